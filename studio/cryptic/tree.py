"""A derivation: how a clue's words give an answer's letters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from studio.cryptic.clue import Excerpt, letters_of
from studio.cryptic.device import Device


@dataclass(frozen=True)
class Node:
    """One step. A leaf has `words`; any other node has children, and may have an `indicator`."""

    device: Device
    letters: str
    words: Excerpt | None = None
    indicator: Excerpt | None = None
    children: tuple["Node", ...] = ()
    doubtful: bool = False  # The letters fit, but the tables hardly know this meaning or indicator.

    @property
    def is_plain_charade(self) -> bool:
        return self.device is Device.CHARADE and not self.indicator

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def as_dict(self) -> dict[str, Any]:
        """The tree as JSON holds it."""
        result: dict[str, Any] = {"device": self.device.value, "letters": self.letters}
        for name, excerpt in (("words", self.words), ("indicator", self.indicator)):
            if excerpt:
                result[name] = excerpt._asdict()
        if self.doubtful:
            result["doubtful"] = True
        if self.children:
            result["children"] = [child.as_dict() for child in self.children]
        return result


def rebuilds(node: Node, jumbled: bool = False) -> bool:
    """Whether every node's letters follow from its children's, and a literal's from the clue."""
    device = node.device
    if not node.children:
        return device is not Device.LITERAL or (node.words is not None and letters_of(node.words.text) == node.letters)
    verify = (jumbled and device.verify_as_fodder) or device.verify
    return verify(node) and all(rebuilds(child, jumbled or device is Device.ANAGRAM) for child in node.children)
