"""Kernel helpers for making nodes, and for finding them by their letters."""

import numpy as np

from studio.cryptic.kernels.layout import (
    AFFIX_COST,
    ALL_NODES,
    CUE_CHOICES,
    LETTER_COST,
    NEVER,
    WORD_COST,
    Desk,
    Record,
    Role,
)
from studio.support.kernels import inner

LAST_NODE = ALL_NODES - 1
HASH_BASE = 0x2545F4914F6CDD1D
# Summed over a string's letters, these give the same key for all of its anagrams.
BAG_KEYS = np.random.RandomState(1).randint(1, 1 << 62, 27, dtype=np.int64)


@inner
def slot_of(slots: np.ndarray, key: int) -> int:
    """The slot that holds `key`, or the empty one where it belongs."""
    last = len(slots) - 1
    at = (key * HASH_BASE >> 40) & last
    while slots[at].key != key and slots[at].key != 0:
        at = (at + 1) & last
    return at


@inner
def may_hold(bits: np.ndarray, key: int) -> bool:
    """Whether a filter may have been given `key`. It is far smaller than its hash table, and so quicker to ask."""
    mixed = key * HASH_BASE >> 32
    return bits[mixed >> 3 & len(bits) - 1] >> (mixed & 7) & 1 != 0


@inner
def add_to_filter(bits: np.ndarray, key: int) -> None:
    mixed = key * HASH_BASE >> 32
    bits[mixed >> 3 & len(bits) - 1] |= 1 << (mixed & 7)


@inner
def merit(node: Record) -> float:
    return node.score + WORD_COST * (node.end - node.start) + LETTER_COST * node.length


@inner
def word_bits(node: Record) -> int:
    return (1 << node.end) - (1 << node.start)


@inner
def overlap(first: Record, second: Record) -> bool:
    return first.start < second.end and second.start < first.end


@inner
def new_node(desk: Desk, role: int, start: int, end: int, score: float) -> int:
    """A node with no letters or children. When the pool is full, its last node is reused and never kept."""
    index = desk.node_count
    desk.node_count = min(index + 1, LAST_NODE)
    desk.nodes[index] = desk.nodes[0]
    node = desk.nodes[index]
    node.role, node.start, node.end, node.score = role, start, end, score
    return index


@inner
def _add_with_cue(desk: Desk, draft: Record, role: int, cue: Record, cost: float) -> None:
    start, end = min(draft.start, cue.start), max(draft.end, cue.end)
    score = draft.score + cue.score - cost
    if score + WORD_COST * (end - start) + LETTER_COST * draft.length > -desk.slack and desk.node_count < LAST_NODE:
        desk.nodes[desk.node_count] = draft
        node = desk.nodes[desk.node_count]
        node.role, node.start, node.end, node.score = role, start, end, score
        node.cue_start, node.cue_end = cue.start, cue.end
        desk.node_count += 1


@inner
def add_with_cue_beside(desk: Desk, draft: Record, role: int, cost: float) -> None:
    """Add a copy of `draft` for each cue of `role` just before or after it."""
    for side in range(2):
        for choice in range(CUE_CHOICES):
            cue = desk.beside[role, side, draft.end if side else draft.start, choice]
            if cue.score > NEVER:
                _add_with_cue(desk, draft, role, cue, cost)


@inner
def draft_of(desk: Desk, main: int, other: int) -> Record:
    """The scratch node, set to cover one child, or two and the words between them. It has no cue yet."""
    desk.nodes[1] = desk.nodes[0]
    draft, first = desk.nodes[1], desk.nodes[main]
    draft.main, draft.other, draft.length = main, other, first.length
    draft.start, draft.end, draft.score = first.start, first.end, first.score
    if other:
        second = desk.nodes[other]
        draft.start, draft.end = min(first.start, second.start), max(first.end, second.end)
        draft.score += second.score
        draft.length += second.length
    return draft


@inner
def gap_score(desk: Desk, first: Record, second: Record) -> float:
    """The score of the words between two nodes, if they only join them."""
    return desk.roles[Role.JOIN.value, min(first.end, second.end), max(first.start, second.start)]


@inner
def add_with_relating_cue(desk: Desk, draft: Record, role: int) -> None:
    """Add a copy of `draft` for each way that the clue says "main `role` other", in any word order."""
    main, other = desk.nodes[draft.main], desk.nodes[draft.other]
    turned = int(other.start < main.start)
    cue = desk.between[role + turned, min(main.end, other.end), max(main.start, other.start)]
    if cue.score > NEVER:
        _add_with_cue(desk, draft, role + turned, cue, 0.0)
    # "A B holding" and "holding A, B" both mean "B holding A".
    if desk.strongest[role + 1 - turned] > -3.5:
        add_with_cue_beside(desk, draft, role + 1 - turned, AFFIX_COST - gap_score(desk, main, other))


@inner
def add_as_charade(desk: Desk, draft: Record) -> None:
    """Add `draft` as a charade that needs no cue, if its children stand in that order."""
    main, other = desk.nodes[draft.main], desk.nodes[draft.other]
    if main.end <= other.start and desk.node_count < LAST_NODE:
        gap = gap_score(desk, main, other)
        if merit(draft) + gap > -desk.slack:
            desk.nodes[desk.node_count] = draft
            node = desk.nodes[desk.node_count]
            node.role, node.score = Role.CHARADE.value, draft.score + gap
            desk.node_count += 1
