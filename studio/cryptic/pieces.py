"""Kernels that list the strings a clue could give, before any answer is in view.

These are the leaves (words as they stand, and synonyms) and all that is made by cutting, replacing, moving, jumbling
or pronouncing them. Charades, containers and reversals wait for a candidate: see `chart`.

Each device spells its result into the scratch node, adds a copy for each cue that allows it, and calls `_finish`.
"""

import numpy as np

from studio.cryptic.clue import MAX_LETTERS
from studio.cryptic.compiling import inner
from studio.cryptic.layout import (
    FIRST_VOWEL,
    LETTER_COST,
    LONGEST_PHRASE,
    NEVER,
    PIECE_NODES,
    SOUND_BITS,
    WORD_COST,
    Desk,
    Knowledge,
    Record,
    Role,
)
from studio.cryptic.meaning import AS_PIECE, likeness, listed_sense
from studio.cryptic.nodes import (
    BASE,
    cue_beside,
    cue_between,
    cue_pair,
    draft_of,
    gap_score,
    join,
    merit,
    new_node,
    overlap,
    register,
    slot_of,
)
from studio.cryptic.roles import score_roles
from studio.support.kernels import kernel

_DRAFT = 1
_FIRST_PIECE = 2
_MOST_REMOVED = 5
_LIKELY_CUE = -4.0  # Costly devices are tried only if the clue has a cue this good.
# Chance fits a long anagram so rarely that its letters cost less than others do.
_SIZES = np.arange(2 * MAX_LETTERS + 20)
_ANAGRAM_COST = np.maximum(LETTER_COST * _SIZES - 4.2 * _SIZES**0.55, 1.0 + 2.0 * (_SIZES < 3))


@inner
def _write(desk: Desk, draft: Record, source: int, start: int, end: int) -> None:
    """Append some of a node's letters to the draft."""
    for place in range(start, end):
        if draft.length < desk.texts.shape[1]:
            desk.texts[_DRAFT, draft.length] = desk.texts[source, place]
            draft.length += 1


@inner
def _blank(desk: Desk, main: int, other: int, cost: float) -> Record:
    draft = draft_of(desk, main, other, cost)
    draft.length, draft.fodder, draft.jumbled = 0, desk.nodes[main].fodder, desk.nodes[main].jumbled
    return draft


@inner
def _finish(desk: Desk, first: int) -> None:
    """Give the draft's letters to the nodes from `first` on, and make them findable."""
    for index in range(first, desk.count):
        node = desk.nodes[index]
        node.mask = 0
        for place in range(node.length):
            desk.texts[index, place] = desk.texts[_DRAFT, place]
            node.mask |= 1 << desk.texts[_DRAFT, place]
        register(desk, index)


@inner
def _offer(desk: Desk, draft: Record, role: int) -> None:
    if draft.length:
        first = desk.count
        cue_beside(desk, draft, role, 0.0)
        _finish(desk, first)


@inner
def _cut(desk: Desk, source: int, role: int, start: int, end: int, cost: float) -> None:
    """Offer a node's letters from `start` to `end`; or, if `end` comes first, all but those."""
    node = desk.nodes[source]
    if merit(node) + desk.strongest[role] + WORD_COST - cost > -desk.slack:
        draft = _blank(desk, source, 0, cost)
        if start <= end:
            _write(desk, draft, source, start, end)
        else:
            _write(desk, draft, source, 0, end)
            _write(desk, draft, source, start, node.length)
        _offer(desk, draft, role)


@inner
def _add_words(desk: Desk, role: int, start: int, end: int) -> int:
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
def _add_literal(desk: Desk, known: Knowledge, start: int, end: int) -> None:
    index = _add_words(desk, Role.LITERAL.value, start, end)
    if index:
        key = 0
        for place in range(desk.nodes[index].length):
            key = key * BASE + desk.texts[index, place]
        slot = known.common[slot_of(known.common, key)]
        desk.nodes[index].entry = slot.value if slot.key else -1
        register(desk, index)


@inner
def _bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inner
def _spell_entry(desk: Desk, known: Knowledge, index: int, entry: int) -> None:
    node = desk.nodes[index]
    node.length, node.mask = known.spellings[entry, 0], known.entries[entry].mask
    for place in range(node.length):
        desk.texts[index, place] = known.spellings[entry, place + 1]


@inner
def _add_synonyms(desk: Desk, known: Knowledge, start: int, end: int) -> None:
    phrase, role_score = known.phrases[desk.phrases[start, end]], desk.roles[Role.SYNONYM.value, start, end]
    spoken = max(desk.strongest[Role.HOMOPHONE.value], desk.strongest[Role.SPOONERISM.value]) > _LIKELY_CUE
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
        odds = likeness(desk, known.keys, start, end, pair.entry) + known.boosts[pair.relations]
        sense = listed_sense(desk, phrase, entry, pair, odds, AS_PIECE)
        if role_score + sense + WORD_COST * (end - start) + LETTER_COST * min(length, 6) > -desk.slack:
            index = new_node(desk, Role.SYNONYM.value, start, end, role_score + sense)
            desk.nodes[index].entry, desk.nodes[index].sense = pair.entry, sense
            _spell_entry(desk, known, index, pair.entry)
            register(desk, index)


@inner
def _select_from_each(desk: Desk, source: int, role: int) -> None:
    """Offer the first, last, outer or middle letters of every word of a span."""
    node = desk.nodes[source]
    if desk.clitic[node.start] or (desk.clitic[node.end - 1] and role != Role.LAST.value):
        return
    draft = _blank(desk, source, 0, 0.0)
    for word in range(node.start, node.end):
        joined = word + 1 < node.end and desk.clitic[word + 1] > 0
        start = desk.offsets[word] - desk.offsets[node.start]
        end = desk.offsets[word + 1 + joined] - desk.offsets[node.start]
        if desk.clitic[word]:
            continue
        if end - start < (3 if role in (Role.OUTER.value, Role.MIDDLE.value) else 1):
            return
        if role == Role.MIDDLE.value:
            _write(desk, draft, source, (start + end - 1) // 2, (start + end) // 2 + 1)
        if role in (Role.FIRST.value, Role.OUTER.value):
            _write(desk, draft, source, start, start + 1)
        if role in (Role.LAST.value, Role.OUTER.value):
            _write(desk, draft, source, end - 1, end)
    _offer(desk, draft, role)


@inner
def _hide(desk: Desk, source: int, first_word: int, last_word: int) -> None:
    """Offer each run as long as the answer that touches a span's first and last words, which have these lengths."""
    length = desk.nodes[source].length
    for start in range(max(0, length - last_word + 1 - desk.length), min(first_word, length - desk.length + 1)):
        flush = (start == 0) + (start + desk.length == length)
        if flush < 2:
            _cut(desk, source, Role.HIDDEN.value, start, start + desk.length, 1.0 + 1.5 * flush)


@inner
def _select(desk: Desk, start: int, end: int) -> None:
    source = _add_words(desk, Role.SOURCE.value, start, end)
    if not source:
        return
    length = desk.nodes[source].length
    for role in range(Role.FIRST.value, Role.MIDDLE.value + 1):
        if role <= Role.LAST.value or end - start <= 3:
            _select_from_each(desk, source, role)
    if 3 <= length <= 2 * desk.length + 1:
        for parity in range(2):
            draft = _blank(desk, source, 0, 0.7)
            for place in range(parity, length, 2):
                _write(desk, draft, source, place, place + 1)
            _offer(desk, draft, Role.ALTERNATE.value)
    if end - start == 1 and length > 3:
        _cut(desk, source, Role.FIRST.value, 0, 2, 4.0)
        _cut(desk, source, Role.LAST.value, length - 2, length, 4.5)
    if end - start <= 2:
        for margin in range(2, (length - 1) // 2):
            _cut(desk, source, Role.MIDDLE.value, margin, length - margin, 2.0)
    first_word, last_word = desk.offsets[start + 1] - desk.offsets[start], desk.offsets[end] - desk.offsets[end - 1]
    _hide(desk, source, first_word, last_word)
    if (
        desk.length < length < desk.length + first_word + last_word
        and desk.strongest[Role.REVERSAL.value] > _LIKELY_CUE
    ):
        draft, first = _blank(desk, source, 0, 0.0), desk.count
        for place in range(length - 1, -1, -1):
            _write(desk, draft, source, place, place + 1)
        _offer(desk, draft, Role.REVERSAL.value)
        for turned in range(first, desk.count):
            _hide(desk, turned, last_word, first_word)


@inner
def _trim(desk: Desk, source: int) -> None:
    node = desk.nodes[source]
    length, half = node.length, node.length // 2
    if length < 3 or (node.fodder and node.end - node.start > 2):
        return
    _cut(desk, source, Role.CURTAIL.value, 0, length - 1, 0.0)
    _cut(desk, source, Role.BEHEAD.value, 1, length, 0.0)
    _cut(desk, source, Role.PEEL.value, 1, length - 1, 0.0)
    if length > 3:
        _cut(desk, source, Role.GUT.value, half + 1, (length - 1) // 2, 0.0)
    if length > 4 and not node.fodder:
        _cut(desk, source, Role.CURTAIL.value, 0, length - 2, 3.0)
        _cut(desk, source, Role.BEHEAD.value, 2, length, 4.5)
    if length % 2 == 0:
        _cut(desk, source, Role.HALF.value, 0, half, 0.4)
        _cut(desk, source, Role.HALF.value, half, length, 1.1)
    if node.role == Role.SYNONYM.value:
        _cut(desk, source, Role.OUTER.value, length - 1, 1, 0.0 if length == 3 else 3.0)


@inner
def _move(desk: Desk, draft: Record, start: int, size: int, to: int) -> None:
    """Offer the draft's main child with `size` letters from `start` moved, so that `to` letters come before them."""
    source, length = draft.main, desk.nodes[draft.main].length
    low, middle, high = (to, start, start + size) if to < start else (start, start + size, to + size)
    _write(desk, draft, source, 0, low)
    _write(desk, draft, source, middle, high)
    _write(desk, draft, source, low, middle)
    _write(desk, draft, source, high, length)
    _offer(desk, draft, Role.MOVE.value)


@inner
def _rearrange(desk: Desk, source: int) -> None:
    node = desk.nodes[source]
    length = node.length
    if node.fodder or not max(3, desk.length - 4) <= length <= desk.length or node.mask & ~desk.allowed:
        return
    if desk.strongest[Role.MOVE.value] > _LIKELY_CUE:
        for size in range(1, length):
            _move(desk, _blank(desk, source, 0, 1.0 if size in (1, length - 1) else 2.5), 0, size, length - size)
        for place in range(1, length - 1):
            _move(desk, _blank(desk, source, 0, 3.5), 0, 1, place)
            _move(desk, _blank(desk, source, 0, 3.5), length - 1, 1, place)
    if desk.strongest[Role.SWAP.value] > _LIKELY_CUE:
        for low in range(length - 1):
            for high in range(low + 1, length if length == desk.length else 0):
                if desk.texts[source, low] != desk.texts[source, high]:
                    draft = _blank(desk, source, 0, 1.0 if low + high == length - 1 else 3.5)
                    _write(desk, draft, source, 0, length)
                    desk.texts[_DRAFT, low], desk.texts[_DRAFT, high] = (
                        desk.texts[source, high],
                        desk.texts[source, low],
                    )
                    _offer(desk, draft, Role.SWAP.value)


@inner
def _occurs_at(desk: Desk, whole: int, part: int, start: int) -> bool:
    place = 0
    while place < desk.nodes[part].length and desk.texts[whole, start + place] == desk.texts[part, place]:
        place += 1
    return place == desk.nodes[part].length


@inner
def _offer_deletion(desk: Desk, draft: Record) -> None:
    first = desk.count
    cue_pair(desk, draft, Role.WITHOUT.value)
    _finish(desk, first)


@inner
def _delete_scattered(desk: Desk, whole: int, part: int) -> None:
    """From letters that will be jumbled, take away others wherever they stand."""
    taken = 0
    for wanted in range(desk.nodes[part].length):
        place = 0
        while taken >> place & 1 or desk.texts[whole, place] != desk.texts[part, wanted]:
            place += 1
            if place == desk.nodes[whole].length:
                return
        taken |= 1 << place
    draft = _blank(desk, whole, part, 0.0)
    for place in range(desk.nodes[whole].length):
        if not taken >> place & 1:
            _write(desk, draft, whole, place, place + 1)
    if draft.jumbled:
        draft.score += _ANAGRAM_COST[desk.nodes[whole].length] - _ANAGRAM_COST[draft.length]
    _offer_deletion(desk, draft)


@inner
def _replace(desk: Desk, whole: int, old: int, start: int) -> None:
    """Offer "whole with new for old" and "whole, old becoming new", the change coming before or after the whole."""
    node, gone = desk.nodes[whole], desk.nodes[old]
    for short in range(desk.short_count):
        new = desk.shorts[short]
        added = desk.nodes[new]
        if overlap(added, node) or overlap(added, gone) or (added.start < node.start) != (gone.start < node.start):
            continue
        role = Role.REPLACES.value + (gone.start < added.start)
        cue = desk.between[role, min(added.end, gone.end), max(added.start, gone.start)]
        if cue.score > _LIKELY_CUE - 1.5 and added.mask != gone.mask:
            draft, first = _blank(desk, old, new, -node.score), desk.count
            draft.score += gap_score(desk, node, draft)
            draft.start, draft.end, draft.third = min(draft.start, node.start), max(draft.end, node.end), whole
            draft.fodder = draft.jumbled = False
            _write(desk, draft, whole, 0, start)
            _write(desk, draft, new, 0, added.length)
            _write(desk, draft, whole, start + gone.length, node.length)
            cue_between(desk, draft, role, 0.5)
            _finish(desk, first)


@inner
def _edit(desk: Desk, whole: int) -> None:
    """Offer a node with a short piece that the clue names deleted, replaced or moved."""
    node = desk.nodes[whole]
    for short in range(desk.short_count if node.length > 1 else 0):
        part = desk.shorts[short]
        piece = desk.nodes[part]
        if piece.mask & ~node.mask or node.mask & ~(piece.mask | desk.allowed) or piece.length >= node.length:
            continue
        if overlap(node, piece) or merit(node) + merit(piece) - 2 * LETTER_COST * piece.length < -desk.slack - 3:
            continue
        if node.fodder or node.jumbled:
            if 3 < node.length - piece.length <= desk.length:
                _delete_scattered(desk, whole, part)
            continue
        for start in range(node.length - piece.length + 1):
            if _occurs_at(desk, whole, part, start):
                _edit_at(desk, whole, part, start)


@inner
def _edit_at(desk: Desk, whole: int, part: int, start: int) -> None:
    node, piece = desk.nodes[whole], desk.nodes[part]
    draft = _blank(desk, whole, part, 0.0)
    _write(desk, draft, whole, 0, start)
    _write(desk, draft, whole, start + piece.length, node.length)
    _offer_deletion(desk, draft)
    if node.length > 2 and node.length >= desk.length - 4:
        _replace(desk, whole, part, start)
    if node.length == desk.length and desk.strongest[Role.MOVE.value] > _LIKELY_CUE:
        for to in range(node.length - piece.length + 1):
            if to != start:
                _move(desk, _blank(desk, whole, part, 1.0 - gap_score(desk, node, piece)), start, piece.length, to)


@inner
def _list_shorts(desk: Desk, end: int) -> None:
    """List the short, likely pieces: those that may be deleted, swapped in or added to fodder."""
    desk.short_count = 0
    for index in range(_FIRST_PIECE, end):
        node = desk.nodes[index]
        plain = node.role == Role.LITERAL.value or node.role == Role.SYNONYM.value
        selected = Role.FIRST.value <= node.role <= Role.MIDDLE.value and node.length <= 2
        likely = node.score + WORD_COST * (node.end - node.start) > (-3.5 if plain else -1.5)
        if (plain or selected) and likely and node.length <= _MOST_REMOVED and desk.short_count < len(desk.shorts):
            desk.shorts[desk.short_count] = index
            desk.short_count += 1


@inner
def _jumble(desk: Desk, source: int) -> None:
    node = desk.nodes[source]
    spare = _MOST_REMOVED if node.role == Role.FODDER.value else 0
    if 2 <= node.length <= desk.length + spare and (spare or not node.mask & ~desk.allowed):
        draft = _blank(desk, source, 0, _ANAGRAM_COST[node.length])
        draft.fodder, draft.jumbled = False, True
        _write(desk, draft, source, 0, node.length)
        _offer(desk, draft, Role.ANAGRAM.value)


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
            if node.length > 3 or node.role == Role.LITERAL.value:
                return
            cost += 1.0 * node.length
    draft, made = _blank(desk, first, second, cost), desk.count
    _write(desk, draft, first, 0, left.length)
    _write(desk, draft, second, 0, right.length)
    draft.fodder = True
    unbroken = left.end == right.start and left.role == right.role == Role.FODDER.value
    if not unbroken and gap_score(desk, left, right) > -5:
        join(desk, draft)
    if length > 4 and desk.between[Role.ANAGRAM.value, left.end, right.start].score > _LIKELY_CUE:
        draft.fodder, draft.jumbled = False, True
        cue_between(desk, draft, Role.ANAGRAM.value, _ANAGRAM_COST[length] + 1.0)
    _finish(desk, made)


@inner
def _is_fodder(node: Record) -> bool:
    return node.fodder and node.score + WORD_COST * (node.end - node.start) > -5


@inner
def _add_anagrams(desk: Desk, words_end: int) -> None:
    """Jumble all fodder: plain, cut, or gathered from two or three places."""
    singles_end = desk.count
    if desk.strongest[Role.ANAGRAM.value] > _LIKELY_CUE:
        for index in range(_FIRST_PIECE, singles_end):
            if _is_fodder(desk.nodes[index]):
                _gather(desk, index, words_end, 3)
        for index in range(singles_end, desk.count):
            if _is_fodder(desk.nodes[index]):
                _gather(desk, index, words_end, desk.length)
    for index in range(_FIRST_PIECE, desk.count):
        if desk.nodes[index].fodder:
            first = desk.count
            _jumble(desk, index)
            for made in range(first, desk.count if index < words_end else first):
                if desk.nodes[made].score + _ANAGRAM_COST[desk.nodes[made].length] > -10:
                    _edit(desk, made)


@inner
def _gather(desk: Desk, index: int, words_end: int, shortest: int) -> None:
    for other in range(_FIRST_PIECE, words_end):
        _mix(desk, index, other, shortest)
        if index >= words_end:
            _mix(desk, other, index, shortest)
    for short in range(desk.short_count):
        _mix(desk, index, desk.shorts[short], shortest)
        _mix(desk, desk.shorts[short], index, shortest)


@inner
def _offer_sound(desk: Desk, known: Knowledge, sound: int, main: int, other: int, role: int) -> None:
    """Offer each entry that sounds like `sound`."""
    low, high = 0, len(known.sounds)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if known.sounds[middle] < sound else (low, middle)
    while low < len(known.sounds) and known.sounds[low] == sound:
        entry = known.sounded[low]
        low += 1
        whole = known.spellings[entry, 0] == desk.length
        if entry != desk.nodes[main].entry and (whole or not other):
            rarity = 0.0 if whole else min(0.5 * (-known.entries[entry].prior[AS_PIECE] - 7), 4.0)
            draft = _blank(desk, main, other, 0.3 + max(rarity, 0.0))
            if other:
                draft.score += gap_score(desk, desk.nodes[main], desk.nodes[other])
            _spell_entry(desk, known, _DRAFT, entry)
            _offer(desk, draft, role)


@inner
def _bits_of(sound: int, onset_only: bool) -> int:
    """The bits that a sound takes up, or that its opening consonants do."""
    bits = 0
    while sound >> bits and not (onset_only and sound >> bits & FIRST_VOWEL):
        bits += SOUND_BITS
    return bits


@inner
def _pronounce_pair(desk: Desk, known: Knowledge, first: int, second: int) -> None:
    left, right = known.entries[desk.nodes[first].entry].sound, known.entries[desk.nodes[second].entry].sound
    left_bits = _bits_of(left, False)
    if not right or left_bits + _bits_of(right, False) > 60:
        return
    if desk.strongest[Role.SPOONERISM.value] <= _LIKELY_CUE:
        _offer_sound(desk, known, left | right << left_bits, first, second, Role.HOMOPHONE.value)
        return
    left_onset, right_onset = _bits_of(left, True), _bits_of(right, True)
    new_left = right & (1 << right_onset) - 1 | left >> left_onset << right_onset
    new_right = left & (1 << left_onset) - 1 | right >> right_onset << left_onset
    if new_left != left:
        sound = new_left | new_right << left_bits - left_onset + right_onset
        _offer_sound(desk, known, sound, first, second, Role.SPOONERISM.value)


@inner
def _pronounce(desk: Desk, known: Knowledge, first: int, end: int) -> None:
    """Offer homophones of the leaves from `first` to `end`, alone and in pairs, and their spoonerisms."""
    spooner = desk.strongest[Role.SPOONERISM.value] > _LIKELY_CUE
    weakest = -11.0 if spooner else -8.0 if desk.strongest[Role.HOMOPHONE.value] > -2.0 else 0.0
    for index in range(first, end):
        node = desk.nodes[index]
        sound = known.entries[node.entry].sound
        if sound and merit(node) + desk.strongest[Role.HOMOPHONE.value] + WORD_COST > -desk.slack:
            _offer_sound(desk, known, sound, index, 0, Role.HOMOPHONE.value)
        if sound and node.score > weakest:
            for other in range(index + 1, end):
                following = desk.nodes[other]
                if following.start > node.end + 1:
                    break
                near_length = abs(node.length + following.length - desk.length) <= 3
                if following.start >= node.end and following.score > weakest and near_length:
                    _pronounce_pair(desk, known, index, other)


@inner
def _clear(desk: Desk) -> None:
    for index in range(desk.filled_count):
        slot = desk.slots[desk.filled[index]]
        slot.key, slot.value = 0, 0
    desk.filled_count, desk.count, desk.limit = 0, _FIRST_PIECE, PIECE_NODES - 1


@kernel
def list_pieces(desks: np.ndarray, known: Knowledge) -> None:
    """Read the clue that is on the desk."""
    desk = desks[0]
    _clear(desk)
    score_roles(desk, known)
    for start in range(desk.words):
        for end in range(start + 1, desk.words + 1):
            if desk.offsets[end] - desk.offsets[start] <= desk.length + _MOST_REMOVED:
                _add_words(desk, Role.FODDER.value, start, end)
    words_end = desk.count
    for start in range(desk.words):
        for end in range(start + 1, min(start + LONGEST_PHRASE, desk.words) + 1):
            if end - start <= 2 or desk.glued[start + 1]:
                _add_literal(desk, known, start, end)
            _add_synonyms(desk, known, start, end)
    leaves_end = desk.count
    for start in range(desk.words):
        for end in range(start + 1, min(start + desk.length + 2, desk.words) + 1):
            _select(desk, start, end)
    _list_shorts(desk, desk.count)
    _pronounce(desk, known, words_end, leaves_end)
    for index in range(_FIRST_PIECE, leaves_end):
        _trim(desk, index)
        _edit(desk, index)
        _rearrange(desk, index)
    _add_anagrams(desk, words_end)
