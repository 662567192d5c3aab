"""The shipped statistics: stored small, and unpacked into the arrays that the kernels read."""

import functools
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from studio.cryptic.clue import letters_of
from studio.cryptic.layout import DIMENSIONS, ENTRY, LONGEST_ENTRY, PAIR, PHRASE, SLOT, Knowledge, Source
from studio.cryptic.meaning import AS_PIECE
from studio.cryptic.nodes import BAG_KEYS, BASE, slot_of
from studio.support.errors import InputError
from studio.support.kernels import kernel
from studio.support.locations import DATA

FOLDER = DATA / "cryptic"
PHRASE_BYTES = 32
PRIOR_STEP = -1 / 8
_ROW = LONGEST_ENTRY + 1
_LEAST_COMMON = -13.5

Arrays = Mapping[str, np.ndarray]


def encode(letters: str, width: int = _ROW) -> bytes:
    """Capital letters as a row of `Knowledge.spellings`."""
    return bytes([len(letters), *(ord(letter) - 64 for letter in letters)]).ljust(width, b"\0")


def decode(letters: np.ndarray) -> str:
    """Capitals from the numbers 1 to 26."""
    return (letters + np.uint8(64)).tobytes().decode("ascii")


@dataclass(frozen=True)
class Tables:
    """What the solver knows. Read-only, so threads can share it."""

    known: Knowledge
    phrase_texts: np.ndarray  # Sorted bytes.
    facts: Arrays  # For each entry: breaks, sources, size, list_score, frequency, in_phrases and offered.
    length_starts: np.ndarray

    def find_entry(self, text: str) -> int:
        """The entry that `text` spells, or -1."""
        letters = letters_of(text)
        if len(letters) > LONGEST_ENTRY:
            return -1
        return int(_find(self.known.spellings[:-1].view(f"S{_ROW}")[:, 0], np.array([encode(letters)]))[0])

    def find_phrases(self, texts: list[str]) -> np.ndarray:
        """The number of each phrase, or -1."""
        short = [text if len(text) < PHRASE_BYTES else "" for text in texts]
        return _find(self.phrase_texts, np.array(short, f"S{PHRASE_BYTES}"))

    def letters(self, entry: int) -> str:
        """An entry in capitals, run together."""
        row = self.known.spellings[entry]
        return decode(row[1 : 1 + row[0]])

    def spaced(self, entry: int) -> str:
        """An entry in capitals, with its spaces."""
        letters, breaks = self.letters(entry), int(self.facts["breaks"][entry])
        edges = [0, *(place for place in range(len(letters)) if breaks >> place & 1), len(letters)]
        return " ".join(letters[start:end] for start, end in pairwise(edges))

    def fitting(self, pattern: str) -> np.ndarray:
        """The entries on offer that fit a pattern of capitals and dots."""
        span = self.of_length(len(pattern))
        rows = self.known.spellings[span.start : span.stop]
        fits = self.facts["offered"][span.start : span.stop].copy()
        for place, letter in enumerate(pattern if span else "", 1):
            if letter != ".":
                fits &= rows[:, place] == ord(letter) - 64
        return np.flatnonzero(fits) + span.start

    def is_word(self, entries: np.ndarray, length: int) -> np.ndarray:
        """Whether each of these entries, all of one length, is a single word that a phrase might hold."""
        frequency, in_phrases = self.facts["frequency"][entries], self.facts["in_phrases"][entries]
        known = (frequency >= 9) | (in_phrases > 0) if length > 3 else (in_phrases > 4 * (3 - length)) & (frequency > 9)
        return known & ((self.facts["breaks"][entries] == 0) | (self.facts["sources"][entries] & Source.SOLID > 0))

    def spell_words(self, letters: np.ndarray) -> np.ndarray:
        """Whether each row of letters is a common word."""
        keys = np.zeros(len(letters), np.int64)
        for column in letters.T:
            keys = keys * BASE + column
        _look_up(self.known.common, keys)
        return self.is_word(keys, letters.shape[1])

    def mean_keys(self, phrases: np.ndarray) -> np.ndarray:
        """The meaning of each row of words."""
        return np.rint(self.known.keys[phrases].mean(axis=1, dtype=np.float32)).astype(np.int8)

    def key_of(self, letters: str, lengths: tuple[int, ...]) -> np.ndarray:
        """The meaning of an answer; or of its words, if no list holds it."""
        entries = [self.find_entry(letters)]
        if lengths and not self.facts["offered"][entries[0]]:
            entries = [self.find_entry(letters[start:end]) for start, end in pairwise([0, *accumulate(lengths)])]
        return self.mean_keys(np.array([entries]))[0]

    def anagrams_of(self, letters: str) -> np.ndarray:
        """The entries that have just these letters."""
        span, wanted = self.of_length(len(letters)), np.frombuffer(encode(letters, 0), np.uint8)[1:]
        rows = self.known.spellings[span.start : span.stop, 1 : 1 + len(letters)]
        return span.start + np.flatnonzero(BAG_KEYS[rows].sum(axis=1) == BAG_KEYS[wanted].sum())

    def of_length(self, length: int) -> range:
        """The entries that have so many letters."""
        return range(*self.length_starts[length : length + 2]) if length <= LONGEST_ENTRY else range(0)


def _find(ordered: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    places = np.minimum(ordered.searchsorted(wanted), len(ordered) - 1)
    return np.where(ordered[places] == wanted, places, -1)


@kernel
def _look_up(common: np.ndarray, keys: np.ndarray) -> None:
    """Replace each key with its entry, or -1."""
    for index, key in enumerate(keys):
        slot = common[slot_of(common, key)]
        keys[index] = slot.value if slot.key else -1


@kernel
def _restore_rows(rows: np.ndarray, shared: np.ndarray, tails: np.ndarray) -> None:
    """Sorted rows are stored as how much each shares with the last, and its other bytes up to a zero."""
    at = 0
    for row in range(len(shared)):
        for place in range(shared[row]):
            rows[row, place] = rows[row - 1, place]
        first = at
        while tails[at]:
            rows[row, shared[row] + at - first] = tails[at]
            at += 1
        at += 1


@kernel
def _index_entries(spellings: np.ndarray, entries: np.ndarray, common: np.ndarray) -> None:
    for index in range(len(entries) - 1):
        entry, key = entries[index], 0
        for place in range(1, spellings[index, 0] + 1):
            entry.mask |= 1 << spellings[index, place]
            key = key * BASE + spellings[index, place]
        if entry.prior[AS_PIECE] > _LEAST_COMMON:
            slot = common[slot_of(common, key)]
            slot.key, slot.value = key, index


@kernel
def _compose_keys(keys: np.ndarray, tokens: np.ndarray, parts: np.ndarray) -> None:
    """An entry's meaning is the mean of its parts': itself, its lemma and ending, or its words."""
    for entry in range(parts.shape[1]):
        first, second, third, fourth = parts[0, entry], parts[1, entry], parts[2, entry], parts[3, entry]
        count = (first >= 0) + (second >= 0) + (third >= 0) + (fourth >= 0)
        scale = np.float32(1 / max(count, 1))
        for axis in range(DIMENSIONS if count else 0):
            total = tokens[first, axis] + tokens[second, axis] + tokens[third, axis] + tokens[fourth, axis]
            keys[entry, axis] = np.rint(np.float32(total) * scale)


@kernel
def _restore_pairs(pairs: np.ndarray, phrases: np.ndarray, steps: np.ndarray) -> None:
    """A phrase's entries are stored as steps from one to the next, a byte of each in each row of `steps`."""
    for index in range(len(phrases)):
        entry = 0
        for at in range(phrases[index].first, phrases[index].last):
            entry += steps[0, at] + (steps[1, at] << 8) + (steps[2, at] << 16)
            pairs[at].entry = entry


def _rows(stored: Arrays, name: str, width: int) -> np.ndarray:
    shared = stored[f"{name}_shared"]
    rows = np.zeros((len(shared) + 1, width), np.uint8)
    _restore_rows(rows, shared, stored[f"{name}_tails"])
    return rows


def _from_bytes(planes: np.ndarray) -> np.ndarray:
    """Numbers that were stored one byte at a time, lowest first, since that compresses better."""
    return functools.reduce(lambda total, plane: total << 8 | plane, planes[::-1], np.zeros(planes.shape[1:], np.int64))


def _unpack_entries(stored: Arrays, spellings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    entries = np.zeros(len(spellings), ENTRY)
    entries["prior"] = stored["priors"].T * np.float32(PRIOR_STEP)
    entries["seen"] = stored["seen"]
    common = np.zeros(4 << int(np.log2(np.count_nonzero(entries["prior"][:, AS_PIECE] > _LEAST_COMMON) + 1)), SLOT)
    _index_entries(spellings, entries, common)
    return entries, common


def _unpack_pairs(stored: Arrays) -> tuple[np.ndarray, np.ndarray]:
    sizes, has_vector = stored["pair_counts"], stored["has_vector"]
    phrases = np.zeros(len(sizes), PHRASE)
    phrases["last"] = np.cumsum(sizes)
    phrases["first"] = phrases["last"] - sizes
    phrases["vector"] = np.where(has_vector, np.cumsum(has_vector) - 1, -1)
    weights = stored["weights"] * np.float32(PRIOR_STEP)
    phrases["share"], phrases["novel"], phrases["rate"] = np.exp(weights[:2].T), weights[2:4].T, np.exp(weights[4])
    pairs = np.zeros(phrases["last"][-1], PAIR)
    _restore_pairs(pairs, phrases, stored["steps"])
    pairs["count"] = stored["counts"].T
    for name in ("kin", "met", "relations"):
        pairs[name] = stored[name]
    return phrases, pairs


def unpack(stored: Arrays) -> Tables:
    """Tables from the arrays that `data/build/cryptic` packs."""
    spellings = _rows(stored, "entry", _ROW)
    entries, common = _unpack_entries(stored, spellings)
    sounds, sounded = np.cumsum(_from_bytes(stored["sound_steps"])), _from_bytes(stored["sounded"])
    entries["sound"][sounded] = sounds
    keys = np.zeros((len(spellings), DIMENSIONS), np.int8)
    _compose_keys(keys, stored["key_vectors"], np.cumsum(_from_bytes(stored["parts"]), axis=1) % (1 << 24) - 1)
    phrases, pairs = _unpack_pairs(stored)
    roles, vectors = np.ascontiguousarray(stored["roles"].T), stored["query_vectors"]
    known = Knowledge(
        spellings, entries, keys, phrases, roles, vectors, pairs, stored["boosts"], common, sounds, sounded
    )
    texts = _rows(stored, "phrase", PHRASE_BYTES)[:-1].view(f"S{PHRASE_BYTES}")[:, 0]
    facts = {
        name: stored[name] for name in ("breaks", "sources", "size", "list_score", "frequency", "in_phrases", "offered")
    }
    return Tables(known, texts, facts, spellings[:-1, 0].searchsorted(np.arange(LONGEST_ENTRY + 2)))


def read_shipped(name: str) -> Arrays:
    """One of the files in `data/cryptic`."""
    try:
        with np.load(FOLDER / name) as file:
            return dict(file)
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        raise InputError("is missing or damaged: install Crossword Studio again", FOLDER / name) from error
