"""Kernel helpers that the devices share.

A device spells its result into the scratch node, adds a copy for each cue that allows it, and calls `finish`.
"""

from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    LETTER_COST,
    WORD_COST,
    Desk,
    Record,
)
from studio.cryptic.nodes import (
    cue_beside,
    draft_of,
    merit,
    register,
)

DRAFT = 1
FIRST_PIECE = 2
MOST_REMOVED = 5
LIKELY_CUE = -4.0  # Costly devices are tried only if the clue has a cue this good.


@inner
def write(desk: Desk, draft: Record, source: int, start: int, end: int) -> None:
    """Append some of a node's letters to the draft."""
    for place in range(start, end):
        if draft.length < desk.texts.shape[1]:
            desk.texts[DRAFT, draft.length] = desk.texts[source, place]
            draft.length += 1


@inner
def blank(desk: Desk, main: int, other: int, cost: float) -> Record:
    draft = draft_of(desk, main, other, cost)
    draft.length, draft.fodder, draft.jumbled = 0, desk.nodes[main].fodder, desk.nodes[main].jumbled
    return draft


@inner
def finish(desk: Desk, first: int) -> None:
    """Give the draft's letters to the nodes from `first` on, and make them findable."""
    for index in range(first, desk.count):
        node = desk.nodes[index]
        node.mask = 0
        for place in range(node.length):
            desk.texts[index, place] = desk.texts[DRAFT, place]
            node.mask |= 1 << desk.texts[DRAFT, place]
        register(desk, index)


@inner
def offer(desk: Desk, draft: Record, role: int) -> None:
    if draft.length:
        first = desk.count
        cue_beside(desk, draft, role, 0.0)
        finish(desk, first)


@inner
def cut(desk: Desk, source: int, role: int, start: int, end: int, cost: float) -> None:
    """Offer a node's letters from `start` to `end`; or, if `end` comes first, all but those."""
    node = desk.nodes[source]
    if merit(node) + desk.strongest[role] + WORD_COST - cost > -desk.slack:
        draft = blank(desk, source, 0, cost)
        if start <= end:
            write(desk, draft, source, start, end)
        else:
            write(desk, draft, source, 0, end)
            write(desk, draft, source, start, node.length)
        offer(desk, draft, role)


@inner
def anagram_cost(desk: Desk, length: int) -> float:
    """Chance seldom fits a long anagram, but has many places to fit one that is only part of the answer."""
    return LETTER_COST * length - 4.2 * length**0.6 + (2.5 if length != desk.length else 0.0) + 3.0 * (length < 3)
