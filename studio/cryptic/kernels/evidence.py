"""Kernels that parse each shortlisted candidate and sum up, as numbers for the ranker, what speaks for it."""

import math

import numpy as np

from studio.cryptic.kernels.layout import (
    ALONE,
    AS_DEFINITION,
    AS_PIECE,
    FIRST_CUE,
    LETTER_COST,
    PARTS,
    TWICE,
    WITH_WORDPLAY,
    WORD_COST,
    Desk,
    Form,
    Kind,
    Knowledge,
    Record,
    Role,
)
from studio.cryptic.kernels.meaning import find_pair, likeness
from studio.cryptic.kernels.nodes import HASH_BASE, merit, slot_of, word_bits
from studio.cryptic.kernels.readings import parse
from studio.support.kernels import inner, kernel

# The columns of a row of evidence. The first four are whole readings, on one scale.
BY_DEFINITION, BY_WORDPLAY, BY_DOUBLE, BY_PARTS = range(4)
FLOOR = -30.0
_D, _E, _G, _I, _L, _N, _S, _U, _Y = (code - 64 for code in b"DEGILNSUY")
_DEFINITION_COLUMNS = 24
_TREE_COLUMNS = 16
_DEFINITIONS_AT = 4
_TREE_AT = _DEFINITIONS_AT + 3 * _DEFINITION_COLUMNS
_REST_AT = _TREE_AT + _TREE_COLUMNS
ROLES_AT = _REST_AT + 10  # The last columns count the uses of each role that the tables were trained on.


@inner
def _put_columns(row: np.ndarray, at: int, values: tuple[float, ...]) -> None:
    for offset, value in enumerate(values):
        row[at + offset] = value


@inner
def _describe_definition(desk: Desk, known: Knowledge, entry: int, span: tuple[int, int], row: np.ndarray) -> None:
    start, end = span
    core_start, core_end = start, end
    while desk.senses[core_start, core_end] < desk.cores[core_start, core_end]:
        if desk.cores[core_start + 1, core_end] > desk.cores[core_start, core_end - 1]:
            core_start += 1
        else:
            core_end -= 1
    phrase = known.phrases[desk.phrases[core_start, core_end]]
    row[0] = desk.cores[start, end] - known.entries[entry].prior[AS_DEFINITION]
    row[1] = max(desk.roles[Role.DEFINITION.value, start, end], -15.0)
    row[2], row[3], row[4] = end - start, core_end - core_start, start == 0
    row[5], row[6] = likeness(desk, desk.key, start, end), phrase.novel[AS_DEFINITION]
    row[7] = desk.pause[end if start == 0 else start]
    at = find_pair(known.pairs, phrase, entry)
    if at >= 0:
        pair = known.pairs[at]
        row[8], row[9] = math.log1p(pair.count[0]), math.log1p(pair.count[1])
        row[10], row[11] = math.log1p(pair.kin), math.log1p(pair.met)
        for bit in range(8):
            row[12 + bit] = pair.relations >> bit & 1


@inner
def _ending(letters: np.ndarray) -> int:
    """A bit for a word that ends in -s, -ed, -ing or -ly."""
    if len(letters) < 4:
        return 0
    third, second, last = letters[-3], letters[-2], letters[-1]
    plural, past = last == _S and second != _S and second != _U, second == _E and last == _D
    participle, adverb = third == _I and second == _N and last == _G, second == _L and last == _Y
    return plural + 2 * past + 4 * participle + 8 * adverb


@inner
def _holds(letters: np.ndarray, word: np.ndarray) -> bool:
    for start in range(len(letters) - len(word) + 1):
        same = 0
        while same < len(word) and letters[start + same] == word[same]:
            same += 1
        if same == len(word):
            return True
    return False


@inner
def _describe_agreement(desk: Desk, letters: np.ndarray, start: int, end: int, row: np.ndarray) -> None:
    """A definition should take the answer's ending, and should not repeat its words."""
    own, theirs = _ending(letters), 0
    for index in range(start, end):
        word = desk.letters[desk.offsets[index] : desk.offsets[index + 1]]
        theirs |= _ending(word)
        row[3] += len(word) > 3 and _holds(letters, word)
    row[0], row[1], row[2] = own & theirs > 0, own & ~theirs > 0, theirs > 0 and own == 0


@inner
def _describe_tree(desk: Desk, known: Knowledge, reading: Record, row: np.ndarray) -> None:
    leaves = guesses = jumbled = longest = senses = weakest = cues = weakest_cue = odds = least_odds = 0.0
    used = (1 << reading.end) - (1 << reading.start) if reading.kind == Kind.WORDPLAY.value else 0
    for place in range(desk.order_count):
        node = desk.nodes[desk.order[place]]
        if ROLES_AT + node.role < len(row):
            row[ROLES_AT + node.role] += node.role < FIRST_CUE or node.cue_end > 0
        if node.form == Form.JUMBLED.value and desk.nodes[node.main].form != Form.JUMBLED.value:
            jumbled += node.length
        if node.cue_end:
            score = desk.roles[node.role, node.cue_start, node.cue_end]
            cues, weakest_cue = cues + score, min(weakest_cue, score)
            used |= (1 << node.cue_end) - (1 << node.cue_start)
        if not node.main:
            leaves, longest, used = leaves + 1, max(longest, node.length), used | word_bits(node)
        if node.role == Role.SYNONYM.value:
            ratio = node.sense - known.entries[node.entry].prior[AS_PIECE]
            senses, weakest = senses + node.sense, min(weakest, node.sense)
            odds, least_odds = odds + ratio, min(least_odds, ratio - 5)
            guesses += find_pair(known.pairs, known.phrases[desk.phrases[node.start, node.end]], node.entry) < 0
    spare = idle = worst_idle = 0.0
    for word in range(desk.words):
        if not used >> word & 1:
            score = max(desk.roles[Role.JOIN.value, word, word + 1], desk.roles[Role.LINK.value, word, word + 1], -12.0)
            spare, idle, worst_idle = spare + 1, idle + score, min(worst_idle, score)
    whole = 1.0 * (reading.kind == Kind.ALL_IN_ONE.value)
    _put_columns(
        row, _TREE_AT, (1.0, whole, leaves, guesses, jumbled / desk.length, longest / desk.length, senses, weakest)
    )
    _put_columns(
        row,
        _TREE_AT + 8,
        (cues, weakest_cue, odds, least_odds, spare, idle, worst_idle, 1.0 * merit(desk.nodes[reading.root])),
    )


@inner
def _ease_of_spelling(desk: Desk, known: Knowledge, spelling: np.ndarray) -> float:
    """How readily common pieces spell a candidate. A parse says less for one that almost any clue could spell."""
    best = desk.gains[0]
    best[: desk.length + 1] = -200
    best[0] = 0
    for start in range(desk.length):
        key = 0
        for end in range(start + 1, desk.length + (start > 0)):
            key = key * HASH_BASE + spelling[end]
            slot = known.common[slot_of(known.common, key)]
            if slot.key:
                best[end] = max(best[end], best[start] + known.entries[slot.value].prior[AS_PIECE])
    return max(best[desk.length] + LETTER_COST * desk.length, FLOOR)


@inner
def _longest_echo(desk: Desk, spelling: np.ndarray) -> int:
    """The most letters that a clue word and the candidate start with alike. Setters avoid repeating the answer."""
    longest = 0
    for word in range(desk.words):
        start, same = desk.offsets[word], 0
        while (
            same < min(desk.length, desk.offsets[word + 1] - start) and desk.letters[start + same] == spelling[same + 1]
        ):
            same += 1
        longest = max(longest, same)
    return longest


@inner
def _describe(desk: Desk, known: Knowledge, spelling: np.ndarray, entry: int, row: np.ndarray) -> None:
    chance = WORD_COST * desk.words + LETTER_COST * desk.length
    for kind in range(3):
        reading = desk.readings[kind]
        row[kind] = max(reading.score + chance, FLOOR)
        start, end = reading.start, reading.end
        if kind == TWICE and reading.score + chance > FLOOR:
            second = reading.second_start, reading.second_end
            row[_REST_AT] = max(desk.cores[start, end], desk.cores[second])
            start, end = second if desk.cores[second] < desk.cores[start, end] else (start, end)
        if reading.score + chance > FLOOR or (kind == WITH_WORDPLAY and reading.root):
            columns = row[_DEFINITIONS_AT + kind * _DEFINITION_COLUMNS :]
            _describe_definition(desk, known, entry, (start, end), columns)
            _describe_agreement(desk, spelling[1 : 1 + desk.length], start, end, columns[_DEFINITION_COLUMNS - 4 :])
    if desk.readings[WITH_WORDPLAY].root:
        _describe_tree(desk, known, desk.readings[WITH_WORDPLAY], row)
    gain = letters = words = 0.0
    for number in range(PARTS):
        node = desk.nodes[desk.parts[number].node]
        gain, letters, words = gain + merit(node), letters + node.length, words + node.end - node.start
    row[BY_PARTS] = row[ALONE] + gain
    likest = all_likeness = 0.0
    for word in range(desk.words):
        odds = likeness(desk, desk.key, word, word + 1)
        likest, all_likeness = max(likest, odds), all_likeness + max(odds - 1, 0.0)
    first = merit(desk.nodes[desk.parts[0].node]) * 1.0
    _put_columns(row, _REST_AT + 1, (letters / desk.length, words / desk.words, first, likest, all_likeness))
    row[_REST_AT + 6] = likeness(desk, desk.key, 0, desk.words)
    row[_REST_AT + 7] = _ease_of_spelling(desk, known, spelling)
    row[_REST_AT + 8] = _longest_echo(desk, spelling) / desk.length
    row[_REST_AT + 9] = desk.length - letters


@kernel
def weigh(
    desks: np.ndarray, known: Knowledge, spellings: np.ndarray, entries: np.ndarray, keys: np.ndarray, rows: np.ndarray
) -> None:
    """Fill a row of zeros for each candidate. The last one's parse stays on the desk."""
    desk = desks[0]
    for number, entry in enumerate(entries):
        for axis in range(len(desk.key)):
            desk.key[axis] = keys[number, axis]
        parse(desk, known, spellings[number], entry)
        _describe(desk, known, spellings[number], entry, rows[number])
