"""What a wordplay device is. Each one is defined by a module in `devices`."""

import functools
import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from studio.cryptic import devices

if TYPE_CHECKING:
    from studio.cryptic.bench import Bench
    from studio.cryptic.tree import Node


class Stage(IntEnum):
    """When a device makes its pieces."""

    SELECTING = 0  # Its short results may then be deleted, swapped in or added to an anagram.
    CHANGING = 1
    JUMBLING = 2


class _ByName(type):
    def __getattr__(cls, name: str) -> "Device":
        """`Device.ANAGRAM` is the device of that name."""
        if not name.isupper() or not (device := _named(name, _FRAME) or _named(name, all_devices())):
            raise AttributeError(name)
        setattr(cls, name, device)
        return device


def _named(name: str, among: "tuple[Device, ...]") -> "Device | None":
    return next((device for device in among if device.name == name), None)


def _all_agree(node: "Node") -> bool:
    return all(child.letters == node.letters for child in node.children)


@dataclass(frozen=True, eq=False, repr=False)
class Device(metaclass=_ByName):
    """What a node of a tree does."""

    name: str
    """In capitals. The tables know the device by it."""
    value: str
    """In plain English, for users."""
    indicators: str = ""
    """Phrases of up to four words that signal it, with commas between. Training finds more."""
    make: "Callable[[Bench], None] | None" = None
    """Offers the bench each string that the device could give in this clue."""
    verify: "Callable[[Node], bool]" = _all_agree
    """Whether a node's letters follow from its children's."""
    sentence: "str | Callable[[Node], list[str]]" = ""
    """What the indicator does, as `wording.told` takes it; or a function that tells a node and all below it."""

    stage: Stage = Stage.CHANGING
    converse: str = ""
    """Indicators that name two parts the other way round, as "inside" does beside "around"."""
    unsuited: Mapping[bool | None, frozenset[str]] = field(default_factory=dict)
    """Words that can't signal it in a down clue (True), or an across clue (False)."""
    respells: bool = False
    """Whether its result may have few of its source's letters."""
    verify_as_fodder: "Callable[[Node], bool] | None" = None
    """Takes the place of `verify` inside an anagram."""
    retell: "Callable[[Node, Callable[[Device], float]], Node] | None" = None
    """Gives a clearer node for the same letters, knowing how well the indicator suits each device."""

    @property
    def roles(self) -> dict[str, str]:
        """The names of the roles that its indicators play, and the indicators of each."""
        return {self.name: self.indicators} | ({f"{self.name}_CONVERSE": self.converse} if self.converse else {})

    def __repr__(self) -> str:
        return f"Device.{self.name}"

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (Device, self.name)


# The parts of a tree that are no wordplay.
_FRAME = (
    Device("CLUE", "clue"),  # A root: the definition, then the wordplay if any was found.
    Device("ALL_IN_ONE", "all-in-one"),  # A root whose definition is the whole clue.
    Device("DOUBLE_DEFINITION", "double definition"),  # A root with two definitions.
    Device("DEFINITION", "definition"),
    Device("LITERAL", "literal"),
    Device("SYNONYM", "synonym"),
    Device("ABBREVIATION", "abbreviation"),
    Device("UNEXPLAINED", "unexplained"),
)


@functools.cache
def all_devices() -> tuple[Device, ...]:
    """Every wordplay device, in the order in which they make their pieces."""
    names = (module.name for module in pkgutil.iter_modules(devices.__path__))
    found = (device for name in names for device in importlib.import_module(f"{devices.__name__}.{name}").DEVICES)
    return tuple(sorted(found, key=lambda device: device.stage))
