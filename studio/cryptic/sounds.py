"""Kernels for homophones and spoonerisms. A sound is a number that holds a phoneme in every six bits, first lowest."""

from studio.cryptic.drafts import DRAFT, LIKELY_CUE, blank, offer
from studio.cryptic.kernels import inner
from studio.cryptic.layout import (
    FIRST_VOWEL,
    SOUND_BITS,
    WORD_COST,
    Desk,
    Knowledge,
    Role,
)
from studio.cryptic.leaves import spell_entry
from studio.cryptic.meaning import AS_PIECE
from studio.cryptic.nodes import (
    gap_score,
    merit,
)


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
            draft = blank(desk, main, other, 0.3 + max(rarity, 0.0))
            if other:
                draft.score += gap_score(desk, desk.nodes[main], desk.nodes[other])
            spell_entry(desk, known, DRAFT, entry)
            offer(desk, draft, role)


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
    if desk.strongest[Role.SPOONERISM.value] <= LIKELY_CUE:
        _offer_sound(desk, known, left | right << left_bits, first, second, Role.HOMOPHONE.value)
        return
    left_onset, right_onset = _bits_of(left, True), _bits_of(right, True)
    new_left = right & (1 << right_onset) - 1 | left >> left_onset << right_onset
    new_right = left & (1 << left_onset) - 1 | right >> right_onset << left_onset
    if new_left != left:
        sound = new_left | new_right << left_bits - left_onset + right_onset
        _offer_sound(desk, known, sound, first, second, Role.SPOONERISM.value)


@inner
def pronounce(desk: Desk, known: Knowledge, first: int, end: int) -> None:
    """Offer homophones of the leaves from `first` to `end`, alone and in pairs, and their spoonerisms."""
    spooner = desk.strongest[Role.SPOONERISM.value] > LIKELY_CUE
    weakest = -11.0 if spooner else -8.0 if desk.strongest[Role.HOMOPHONE.value] > -2.0 else 0.0
    for index in range(first, end):
        node = desk.nodes[index]
        sound = known.entries[node.entry].sound
        if sound and merit(node) + desk.strongest[Role.HOMOPHONE.value] + WORD_COST > -desk.slack:
            _offer_sound(desk, known, sound, index, 0, Role.HOMOPHONE.value)
        if sound and node.score > weakest:
            for other in range(first, end):
                following = desk.nodes[other]
                near_length = abs(node.length + following.length - desk.length) <= 3
                if 0 <= following.start - node.end <= 1 and following.score > weakest and near_length:
                    _pronounce_pair(desk, known, index, other)
