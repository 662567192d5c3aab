"""The records that the kernels share.

A *phrase* is up to four clue words. An *entry* is a string of letters: an answer, or a piece of one. A *span* is a
run of clue words, from `start` up to but not including `end`. A *node* is a way to get letters from a span, and a
*cue* is the indicator that allows it. Letters are 1 to 26. Scores are natural logarithms of probabilities.

A node's *merit* is its score, less what its words and letters would cost if nothing explained them. It makes nodes
of different sizes comparable.
"""

from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from studio.cryptic.clue import MAX_CHARACTERS, MAX_LETTERS, MAX_WORDS

LONGEST_ENTRY = 31
LONGEST_PHRASE = 4
DIMENSIONS = 128
SOUND_BITS = 6
FIRST_VOWEL = 32
ROLE_STEP = -1 / 8  # A stored role byte, times this, is its score.
MEANING_STEP = 1 / 64  # A dot product of stored vectors, times this, is a log odds ratio.

NEVER = -1e4
WORD_COST = 2.3
LETTER_COST = 2.5

PIECE_NODES = 100_000
ALL_NODES = 250_000
SLOTS = 1 << 17
CELL_SIZE = 14
CUE_CHOICES = 3
PARTS = 3


class Role(IntEnum):
    """What a phrase does in a clue. In each of the last four pairs, the second reads the other way round."""

    NONE = 0
    DEFINITION = 1
    SYNONYM = 2
    LITERAL = 3
    FODDER = 4
    SOURCE = 5
    OPENS = 6  # The first, an inner and the last word of a longer definition or synonym.
    CONTINUES = 7
    CLOSES = 8
    LINK = 9  # Between definition and wordplay.
    JOIN = 10  # Within the wordplay.
    ANAGRAM = 11
    REVERSAL = 12
    HIDDEN = 13
    FIRST = 14
    LAST = 15
    OUTER = 16
    MIDDLE = 17
    ALTERNATE = 18
    BEHEAD = 19
    CURTAIL = 20
    PEEL = 21
    GUT = 22
    HALF = 23
    MOVE = 24
    SWAP = 25
    HOMOPHONE = 26
    SPOONERISM = 27
    AROUND = 28
    INSIDE = 29
    BEFORE = 30
    AFTER = 31
    WITHOUT = 32
    LEAVING = 33
    REPLACES = 34
    BECOMES = 35


ROLES = len(Role)
FIRST_CUE = int(Role.ANAGRAM)


class Source(IntEnum):
    """Bits for the lists that hold an entry."""

    SOLID = 1
    WORDNET = 2
    MOBY = 4
    INFLECTED = 8
    NAME = 16
    CROSSWORDS = 32


class Relation(IntEnum):
    """Bits for what the dictionaries say about a phrase and an entry."""

    SYNONYM = 1
    NARROWER = 2
    NEAR = 4
    GLOSS = 8
    LISTS = 16
    LISTED_BY = 32
    BROADER = 64
    STANDARD = 128  # A standard abbreviation.


class Kind(IntEnum):
    """How a whole clue reads."""

    DEFINITION_ALONE = 0
    WORDPLAY = 1
    ALL_IN_ONE = 2
    DOUBLE = 3


def _record(**fields: Any) -> np.dtype:
    return np.dtype([(name, *form) if isinstance(form, tuple) else (name, form) for name, form in fields.items()], True)


# Fields with two values hold one for definitions (0) and one for pieces of wordplay (1).
ENTRY = _record(sound="i8", prior=("f4", 2), mask="i4", seen="f4")
PHRASE = _record(first="i4", last="i4", vector="i4", share=("f4", 2), novel=("f4", 2), rate="f4")
PAIR = _record(entry="i4", count=("u2", 2), kin="u1", met="u1", relations="u1")
SLOT = _record(key="i8", value="i4")
BRANCH = _record(words="i8", gain="f4", next=("u2", 27), plain="?")  # Plain: the whole answer, with no device.
CUE = _record(score="f4", start="i2", end="i2")
NODE = _record(
    score="f4",
    sense="f4",  # Of a synonym: the chance of its letters, given its phrase.
    main="i4",
    other="i4",
    third="i4",
    next="i4",
    entry="i4",
    mask="i4",
    role="i2",  # Of a leaf, or else of its cue.
    start="i2",
    end="i2",
    cue_start="i2",
    cue_end="i2",
    length="i2",
    split="i2",  # Of a container: the letters that come before the inner part.
    jumbled="?",
    fodder="?",  # Of use only in an anagram.
)
READING = _record(score="f4", kind="i4", root="i4", start="i8", end="i8", second_start="i8", second_end="i8")
PART = _record(node="i4", position="i4")

_W, _L = MAX_WORDS + 1, MAX_LETTERS + 1
# All that is known of the clue in hand. One record, so that kernels pass a single pointer.
DESK = _record(
    words="i8",
    length="i8",
    allowed="i4",  # Letters that the answer may hold.
    slack="f4",  # How far below zero a node's merit may fall.
    discount="f4",  # Taken from each count, so that mining does not confirm its own guesses.
    letters=("u1", 4 * MAX_CHARACTERS),
    offsets=("i4", _W),
    pause=("u1", _W),
    glued=("u1", _W),
    clitic=("u1", _W),
    wrong_way=("u1", _W),
    compounds=("u1", _W),  # The letter that a word such as "hothead" gives.
    literals=("i4", _W),  # The entry that a word spells.
    phrases=("i4", (_W, _W)),
    queries=("i1", (_W, _W, DIMENSIONS)),
    roles=("f4", (ROLES, _W, _W)),
    strongest=("f4", ROLES),
    between=(CUE, (ROLES, _W, _W)),
    beside=(CUE, (ROLES, 2, _W, CUE_CHOICES)),
    count="i4",
    limit="i4",
    nodes=(NODE, ALL_NODES),
    texts=("u1", (PIECE_NODES, _L + 8)),
    slots=(SLOT, SLOTS),
    filled=("i4", SLOTS),
    filled_count="i4",
    shorts=("i4", 400),
    short_count="i4",
    trie=(BRANCH, 1 << 16),
    bag_filter=("u1", 1 << 16),
    gains=("f4", (_L, _L)),
    masks=("i8", (_L, _L)),
    # The rest is about one candidate, forwards (side 0) and backwards (side 1).
    key=("i1", DIMENSIONS),
    hashes=("i8", (2, _L)),
    bags=("i8", (2, _L)),
    cells=("i4", (2 * _L * _L + 4, CELL_SIZE + 1)),
    senses=("f4", (_W, _W)),
    cores=("f4", (_W, _W)),
    outside=(READING, (_W, _W)),
    readings=(READING, 3),  # The best with the definition alone, with wordplay, and as two definitions.
    parts=(PART, PARTS),
    order=("i4", 4 * _W),
    order_count="i4",
)

Desk: TypeAlias = Any
Record: TypeAlias = Any


class Knowledge(NamedTuple):
    """The tables as kernels read them. Row -1 of entries, phrases and vectors stands for one that is unknown."""

    spellings: np.ndarray  # Each row is a length, then letters. Sorted.
    entries: np.ndarray
    keys: np.ndarray  # An entry's meaning.
    phrases: np.ndarray
    roles: np.ndarray
    vectors: np.ndarray  # A clue word's meaning.
    pairs: np.ndarray  # For each phrase, in order of entry.
    boosts: np.ndarray  # For each set of relation bits.
    common: np.ndarray  # A hash table of the entries that are likely enough to guess at.
    sounds: np.ndarray  # Sorted.
    sounded: np.ndarray  # The entry with each sound.
