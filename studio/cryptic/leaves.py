"""Kernels for the pieces that come straight from the clue: its words as they stand, and their synonyms."""

from studio.cryptic.drafts import LIKELY_CUE
from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    LETTER_COST,
    NEVER,
    WORD_COST,
    Desk,
    Knowledge,
    Role,
)
from studio.cryptic.meaning import AS_PIECE, likeness, listed_sense, surplus
from studio.cryptic.nodes import (
    BASE,
    new_node,
    register,
    slot_of,
)

_MOST_LITERAL_MERIT = 12.0


@inner
def add_words(desk: Desk, role: int, start: int, end: int) -> int:
    """A leaf for clue words as they stand, or 0."""
    length = desk.offsets[end] - desk.offsets[start]
    score = desk.roles[role, start, end]
    if not 0 < length <= desk.texts.shape[1] or score <= NEVER / 2:
        return 0
    index = new_node(desk, role, start, end, score)
    node = desk.nodes[index]
    node.length, node.entry, node.fodder = length, -1, role == Role.FODDER.value
    for place in range(length):
        desk.texts[index, place] = desk.letters[desk.offsets[start] + place]
        node.mask |= 1 << desk.texts[index, place]
    return index


@inner
def add_literal(desk: Desk, known: Knowledge, start: int, end: int) -> None:
    index = add_words(desk, Role.LITERAL.value, start, end)
    if index:
        key = 0
        for place in range(desk.nodes[index].length):
            key = key * BASE + desk.texts[index, place]
        slot = known.common[slot_of(known.common, key)]
        desk.nodes[index].entry = slot.value if slot.key else -1
        desk.nodes[index].score -= max(LETTER_COST * desk.nodes[index].length - _MOST_LITERAL_MERIT, 0.0)
        register(desk, index)
    if end == start + 1:
        desk.literals[start] = desk.nodes[index].entry if index else -1


@inner
def _bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inner
def spell_entry(desk: Desk, known: Knowledge, index: int, entry: int) -> None:
    node = desk.nodes[index]
    node.length, node.mask = known.spellings[entry, 0], known.entries[entry].mask
    for place in range(node.length):
        desk.texts[index, place] = known.spellings[entry, place + 1]


@inner
def _add_entry(desk: Desk, known: Knowledge, index: int, entry: int, sense: float) -> None:
    desk.nodes[index].entry, desk.nodes[index].sense = entry, sense
    spell_entry(desk, known, index, entry)
    register(desk, index)


@inner
def add_synonyms(desk: Desk, known: Knowledge, start: int, end: int) -> None:
    phrase, role_score = known.phrases[desk.phrases[start, end]], desk.roles[Role.SYNONYM.value, start, end]
    spoken = max(desk.strongest[Role.HOMOPHONE.value], desk.strongest[Role.SPOONERISM.value]) > LIKELY_CUE
    for at in range(phrase.first, phrase.last):
        pair = known.pairs[at]
        entry = known.entries[pair.entry]
        if not (pair.relations or pair.kin or pair.count[0] or pair.count[1]):
            continue
        if _bit_count(entry.mask & ~desk.allowed) > (3 if spoken or pair.count[1] else 1):
            continue
        length = known.spellings[pair.entry, 0]
        if length > desk.length + 3:
            break
        odds = likeness(desk, known.keys[pair.entry], start, end) + known.boosts[pair.relations]
        sense = listed_sense(desk, phrase, entry, pair, odds, AS_PIECE)
        score = role_score + sense - surplus(entry, length)
        repeats = pair.entry == desk.literals[start] or pair.entry == desk.literals[end - 1]
        if score + WORD_COST * (end - start) + LETTER_COST * length > -desk.slack and not repeats:
            _add_entry(desk, known, new_node(desk, Role.SYNONYM.value, start, end, score), pair.entry, sense)
    if end == start + 1 and desk.compounds[start] and role_score > NEVER:
        _add_entry(desk, known, new_node(desk, Role.SYNONYM.value, start, end, -2.0), desk.compounds[start] - 1, -1.0)
