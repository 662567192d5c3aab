"""Kernels that run once for a clue: they find its cues and synonyms, and file its pieces by their letters."""

import numpy as np

from studio.cryptic.kernels.layout import (
    AS_PIECE,
    CUE_CHOICES,
    FIRST_CUE,
    FIRST_PIECE,
    LETTER_COST,
    LONGEST_PHRASE,
    NEVER,
    PIECE_NODES,
    SLOTS,
    WORD_COST,
    Desk,
    Form,
    Knowledge,
    Role,
)
from studio.cryptic.kernels.meaning import likeness, listed_sense, surplus
from studio.cryptic.kernels.nodes import BAG_KEYS, HASH_BASE, add_to_filter, merit, new_node, slot_of
from studio.support.kernels import inner, kernel

_CUE_REACH = 5
_MOST_SYNONYMS = PIECE_NODES // 2


@inner
def _find_cues_between(desk: Desk, role: int) -> None:
    joins = desk.roles[Role.JOIN.value]
    for size in range(desk.words + 1):
        for start in range(desk.words + 1 - size):
            end = start + size
            best = desk.between[role, start, end]
            best.score, best.start, best.end = desk.roles[role, start, end] if size else NEVER, start, end
            for drop_first in range(2 if 1 < size <= _CUE_REACH else 0):
                cue = desk.between[role, start + drop_first, end - 1 + drop_first]
                score = cue.score + (joins[start, start + 1] if drop_first else joins[end - 1, end])
                if score > best.score:
                    best.score, best.start, best.end = score, cue.start, cue.end


@inner
def _find_cues_beside(desk: Desk, role: int, side: int, position: int) -> None:
    """Keep the best few cues that end at, or start from, `position`, each reaching a different distance."""
    choices, merits = desk.beside[role, side, position], desk.gains[0]
    for choice in range(CUE_CHOICES):
        choices[choice].score = merits[choice] = NEVER
    for size in range(1, min(_CUE_REACH, desk.words - position if side else position) + 1):
        start, end = (position, position + size) if side else (position - size, position)
        cue = desk.between[role, start, end]
        worst = 0
        for choice in range(CUE_CHOICES):
            worst = choice if merits[choice] < merits[worst] else worst
        value = cue.score + 0.5 * WORD_COST * size
        if (cue.end == end if side else cue.start == start) and cue.score > -12 and value > merits[worst]:
            choices[worst], merits[worst] = cue, value


@inner
def _has_more_bits(bits: int, most: int) -> bool:
    for _ in range(most):
        bits &= bits - 1
    return bits != 0


@inner
def _add_synonyms(desk: Desk, known: Knowledge, start: int, end: int, foreign: int, most_foreign: int) -> None:
    phrase, role_score = known.phrases[desk.phrases[start, end]], desk.roles[Role.SYNONYM.value, start, end]
    for at in range(phrase.first, phrase.last):
        pair = known.pairs[at]
        entry = known.entries[pair.entry]
        if not (pair.relations or pair.kin or pair.count[0] or pair.count[1]):
            continue
        if _has_more_bits(entry.mask & foreign, 3 if pair.count[AS_PIECE] else most_foreign):
            continue
        length = known.spellings[pair.entry, 0]
        if length > desk.length + 3 or desk.node_count > _MOST_SYNONYMS:
            break
        odds = likeness(desk, known.keys[pair.entry], start, end) + known.boosts[pair.relations]
        sense = listed_sense(desk, phrase, entry, pair, odds, AS_PIECE)
        score = role_score + sense - surplus(entry, length)
        repeats = pair.entry == desk.literals[start] or pair.entry == desk.literals[end - 1]
        if score + WORD_COST * (end - start) + LETTER_COST * length > -desk.slack and not repeats:
            node = desk.nodes[new_node(desk, Role.SYNONYM.value, start, end, score)]
            node.entry, node.sense, node.length = pair.entry, sense, length


@kernel
def find_cues_and_synonyms(desks: np.ndarray, known: Knowledge, foreign: int, most_foreign: int) -> None:
    """Start the desk's nodes afresh. `foreign` has a bit for each letter that the answer is known to lack."""
    desk = desks[0]
    for role in range(FIRST_CUE, desk.role_count):
        _find_cues_between(desk, role)
        for position in range(desk.words + 1):
            for side in range(2):
                _find_cues_beside(desk, role, side, position)
    desk.node_count = FIRST_PIECE
    for start in range(desk.words):
        for end in range(start + 1, min(start + LONGEST_PHRASE, desk.words) + 1):
            _add_synonyms(desk, known, start, end, foreign, most_foreign)


@inner
def _file(desk: Desk, index: int, key: int) -> None:
    """Add a piece to the list for its letters. The first in each list has the most merit."""
    node, at = desk.nodes[index], slot_of(desk.slots, key)
    slot = desk.slots[at]
    if not slot.key:
        slot.key, desk.filled[desk.filled_count] = key, at
        desk.filled_count += 1
        add_to_filter(desk.piece_filter, key)
    if slot.value and merit(desk.nodes[slot.value]) >= merit(node):
        head = desk.nodes[slot.value]
        node.next, head.next = head.next, index
    else:
        node.next, slot.value = slot.value, index


@kernel
def file_pieces(desks: np.ndarray, foreign: int) -> None:
    """Make the pieces that could be part of the answer findable by their letters."""
    desk = desks[0]
    for filled in range(desk.filled_count):
        slot = desk.slots[desk.filled[filled]]
        slot.key, slot.value = 0, 0
    desk.filled_count = 0
    for byte in range(len(desk.piece_filter)):
        desk.piece_filter[byte] = 0
    for index in range(FIRST_PIECE, desk.node_count):
        node, key, mask = desk.nodes[index], 0, 0
        for place in range(node.length):
            letter = desk.texts[index, place]
            key = key + BAG_KEYS[letter] if node.form == Form.JUMBLED.value else key * HASH_BASE + letter
            mask |= 1 << letter
        usable = node.form != Form.FODDER.value and node.role != Role.SOURCE.value and not mask & foreign
        if usable and node.length <= desk.length and desk.filled_count <= SLOTS * 2 // 3:
            _file(desk, index, key)
