"""A derivation: how a clue's words give an answer's letters, and a check of it that shares nothing with the parser."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import combinations
from typing import Any, NamedTuple

from studio.cryptic.clue import letters_of


class Device(Enum):
    """What a node does. The value is its name in plain English."""

    CLUE = "clue"  # A root: the definition, then the wordplay if any was found.
    ALL_IN_ONE = "all-in-one"  # A root whose definition is the whole clue.
    DOUBLE_DEFINITION = "double definition"  # A root with two definitions.
    DEFINITION = "definition"
    LITERAL = "literal"
    SYNONYM = "synonym"
    ABBREVIATION = "abbreviation"
    UNEXPLAINED = "unexplained"
    CHARADE = "charade"
    CONTAINER = "container"  # The outer part, then the inner.
    ANAGRAM = "anagram"
    REVERSAL = "reversal"
    HIDDEN = "hidden word"
    FIRST = "first letters"
    LAST = "last letters"
    OUTER = "outer letters"
    MIDDLE = "middle letters"
    ALTERNATE = "alternate letters"
    BEHEAD = "beheading"
    CURTAIL = "curtailment"
    PEEL = "ends removed"
    GUT = "middle removed"
    HALF = "half"
    DELETION = "deletion"  # The whole, then the part that goes.
    SUBSTITUTION = "substitution"  # The whole, the part that goes, then the part that comes.
    MOVE = "letter move"
    SWAP = "letter swap"
    HOMOPHONE = "homophone"
    SPOONERISM = "spoonerism"


class Excerpt(NamedTuple):
    """Some of a clue: `text` is `clue[start:end]`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Node:
    """One step. A leaf has `words`; any other node has children, and may have an `indicator`."""

    device: Device
    letters: str
    words: Excerpt | None = None
    indicator: Excerpt | None = None
    children: tuple["Node", ...] = ()
    doubtful: bool = False  # The letters fit, but the tables hardly know this meaning or indicator.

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


def insertion_point(node: Node) -> int | None:
    """How many letters of a container's outer part come before the inner."""
    outer, inner = (child.letters for child in node.children)
    return next((at for at in range(1, len(outer)) if outer[:at] + inner + outer[at:] == node.letters), None)


def _runs(text: str) -> Iterator[tuple[str, str, str]]:
    for start, end in combinations(range(len(text) + 1), 2):
        yield text[:start], text[start:end], text[end:]


def _each_word(source: Node, pick: Callable[[str], str]) -> str:
    texts = re.split(r"[\s_\-–—/,;:.!?…]+|(?=&)|(?<=&)", source.words.text) if source.words else []
    return (
        "".join(pick(word) for text in texts if (word := letters_of(text))) if source.device is Device.LITERAL else ""
    )


def _results(node: Node, jumbled: bool) -> set[str]:
    """All that a node's device can make of its children."""
    source, parts = node.children[0], [child.letters for child in node.children]
    text, size = parts[0], len(parts[0])
    match node.device:
        case Device.CHARADE:
            return {"".join(parts)}
        case Device.CONTAINER:
            return {text[:at] + parts[1] + text[at:] for at in range(1, size)}
        case Device.ANAGRAM:
            return {node.letters} - {"".join(parts)} if sorted("".join(parts)) == sorted(node.letters) else set()
        case Device.REVERSAL:
            return {text[::-1]}
        case Device.HIDDEN:
            return {run for _, run, _ in _runs(text)} - {text}
        case Device.FIRST:
            return {_each_word(source, lambda word: word[0]), text[:2]}
        case Device.LAST:
            return {_each_word(source, lambda word: word[-1]), text[-2:]}
        case Device.OUTER:
            return {_each_word(source, lambda word: word[0] + word[-1]), text[0] + text[-1]}
        case Device.MIDDLE:
            centres = _each_word(source, lambda word: word[(len(word) - 1) // 2 : len(word) // 2 + 1])
            return {centres, *(text[margin:-margin] for margin in range(1, size))}
        case Device.ALTERNATE:
            return {text[::2], text[1::2]}
        case Device.BEHEAD:
            return {text[1:], text[2:]}
        case Device.CURTAIL:
            return {text[:-1], text[:-2]}
        case Device.PEEL:
            return {text[1:-1]}
        case Device.GUT:
            return {text[: (size - 1) // 2] + text[size // 2 + 1 :]}
        case Device.HALF:
            return set() if size % 2 else {text[: size // 2], text[size // 2 :]}
        case Device.DELETION if jumbled:
            return {node.letters} if Counter(node.letters + parts[1]) == Counter(text) else set()
        case Device.DELETION | Device.SUBSTITUTION:
            return {before + "".join(parts[2:]) + after for before, run, after in _runs(text) if run == parts[1]}
        case Device.MOVE:
            rests = ((before + after, run) for before, run, after in _runs(text) if parts[1:] in ([], [run]))
            return {rest[:at] + run + rest[at:] for rest, run in rests for at in range(len(rest) + 1)} - {text}
        case Device.SWAP:
            pairs = combinations(range(size), 2)
            return {text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :] for i, j in pairs} - {text}
        case Device.HOMOPHONE | Device.SPOONERISM:
            return {node.letters}  # Spelling can't confirm a sound.
    return {text} if len(set(parts)) == 1 else set()


def rebuilds(node: Node, jumbled: bool = False) -> bool:
    """Whether every node's letters follow from its children's, and a literal's from the clue."""
    if not node.children:
        return node.device is not Device.LITERAL or (
            node.words is not None and letters_of(node.words.text) == node.letters
        )
    below = jumbled or node.device is Device.ANAGRAM
    return node.letters in _results(node, jumbled) and all(rebuilds(child, below) for child in node.children)
