"""Kernels for anagrams. An anagram is filed by its letters in any order, so no permutation is ever tried."""

from studio.cryptic.drafts import FIRST_PIECE, LIKELY_CUE, MOST_REMOVED, anagram_cost, blank, finish, offer, write
from studio.cryptic.edits import edit
from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    WORD_COST,
    Desk,
    Record,
    Role,
)
from studio.cryptic.nodes import (
    cue_between,
    gap_score,
    join,
)


@inner
def _jumble(desk: Desk, source: int) -> None:
    node = desk.nodes[source]
    spare = MOST_REMOVED if node.role == Role.FODDER.value else 0
    if 2 <= node.length <= desk.length + spare and (spare or not node.mask & ~desk.allowed):
        draft = blank(desk, source, 0, anagram_cost(desk, node.length))
        draft.fodder, draft.jumbled = False, True
        write(desk, draft, source, 0, node.length)
        offer(desk, draft, Role.ANAGRAM.value)


@inner
def _mix(desk: Desk, first: int, second: int, shortest: int) -> None:
    """Add two nodes, which stand in this order, as one piece of fodder; or as an anagram, if a cue parts them."""
    left, right = desk.nodes[first], desk.nodes[second]
    length = left.length + right.length
    if not (0 <= right.start - left.end <= 3 and shortest <= length <= desk.length):
        return
    if (left.mask | right.mask) & ~desk.allowed:
        return
    cost = 0.5
    for node in (left, right):
        if not node.fodder:
            # Abbreviations may go into an anagram, but synonyms are unfair.
            if node.length > 2 or node.role == Role.LITERAL.value:
                return
            cost += 1.0 * node.length
    draft, made = blank(desk, first, second, cost), desk.count
    write(desk, draft, first, 0, left.length)
    write(desk, draft, second, 0, right.length)
    draft.fodder = True
    unbroken = left.end == right.start and left.role == right.role == Role.FODDER.value
    if not unbroken and gap_score(desk, left, right) > -5:
        join(desk, draft)
    if length > 4 and desk.between[Role.ANAGRAM.value, left.end, right.start].score > LIKELY_CUE:
        draft.fodder, draft.jumbled = False, True
        cue_between(desk, draft, Role.ANAGRAM.value, anagram_cost(desk, length) + 1.0)
    finish(desk, made)


@inner
def _is_fodder(node: Record) -> bool:
    return node.fodder and node.score + WORD_COST * (node.end - node.start) > -5


@inner
def add_anagrams(desk: Desk, words_end: int) -> None:
    """Jumble all fodder: plain, cut, or gathered from two or three places."""
    singles_end = desk.count
    if desk.strongest[Role.ANAGRAM.value] > LIKELY_CUE:
        for index in range(FIRST_PIECE, singles_end):
            if _is_fodder(desk.nodes[index]):
                _gather(desk, index, words_end, 3)
        for index in range(singles_end, desk.count):
            if _is_fodder(desk.nodes[index]):
                _gather(desk, index, words_end, desk.length)
    for index in range(FIRST_PIECE, desk.count):
        if desk.nodes[index].fodder:
            first = desk.count
            _jumble(desk, index)
            for made in range(first, desk.count if index < words_end else first):
                if desk.nodes[made].score + anagram_cost(desk, desk.nodes[made].length) > -10:
                    edit(desk, made)


@inner
def _gather(desk: Desk, index: int, words_end: int, shortest: int) -> None:
    for other in range(FIRST_PIECE, words_end):
        _mix(desk, index, other, shortest)
        if index >= words_end:
            _mix(desk, other, index, shortest)
    for short in range(desk.short_count):
        _mix(desk, index, desk.shorts[short], shortest)
        _mix(desk, desk.shorts[short], index, shortest)
