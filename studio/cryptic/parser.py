"""The Python side of the kernels: puts a clue on the desk, and runs them on it."""

from itertools import accumulate

import numpy as np

from studio.cryptic.clue import MAX_LETTERS, Clue
from studio.cryptic.compounds import read_compound
from studio.cryptic.evidence import COLUMNS, weigh
from studio.cryptic.layout import DESK, LONGEST_PHRASE, MEANING_STEP
from studio.cryptic.pieces import list_pieces
from studio.cryptic.shortlist import TOTAL, cover, scan
from studio.cryptic.tables import Tables, encode

# Words that reverse only a down answer, and only an across one.
UPWARDS = frozenset(
    "up upward upwards upended upturned uprising rise rises rising risen rose raise raised "  # noqa: SIM905
    "raises raising lift lifted lifts lifting climb climbs climbing ascend ascends "
    "ascending mount mounts mounted mounting elevated erected hoisted north northwards "
    "northbound".split()
)
LEFTWARDS = frozenset(["west", "westward", "westwards", "westbound", "leftwards"])
# Small words that belong to the indicator before them, as in "head of".
PARTICLES = frozenset(["of", "in", "by", "to", "up", "out", "with", "from", "at", "for", "off", "on"])
_NUMBERS = bytes.maketrans(bytes(range(ord("a"), ord("z") + 1)), bytes(range(1, 27)))


def wrong_way_words(down: bool | None) -> frozenset[str]:
    """The reversal indicators that don't suit a clue of this direction."""
    return frozenset() if down is None else LEFTWARDS if down else UPWARDS


class Parser:
    """Works on one clue at a time, on one thread at a time."""

    def __init__(self, tables: Tables, discount: float = 0.0) -> None:
        self.tables = tables
        self._desks = np.zeros(1, DESK)
        self.desk = {name: self._desks[name][0] for name in DESK.names or () if DESK[name].shape}
        self._desks["discount"] = discount

    def read(self, clue: Clue, answer: str = "", thorough: bool = False) -> None:
        """List the clue's pieces. Given the answer, skip those that can't be part of it.

        A `thorough` reading keeps unlikelier pieces, for mining to learn from.
        """
        self._desks["slack"] = 3.0 if thorough else 1.5
        desk, keys, count = self.desk, [word.key for word in clue.words], len(clue.words)
        spelled = [key.encode().translate(_NUMBERS, b"'0123456789") for key in keys]
        letters = np.frombuffer(b"".join(spelled), np.uint8)
        desk["letters"][: len(letters)] = letters
        desk["offsets"][1 : count + 1] = list(accumulate(map(len, spelled)))
        desk["pause"][: count + 1] = [*(word.after_pause for word in clue.words), False]
        desk["glued"][: count + 1] = [*(word.glued_to_last for word in clue.words), False]
        desk["clitic"][:count] = [key == "'s" for key in keys]
        desk["wrong_way"][:count] = [key in wrong_way_words(clue.down) for key in keys]
        desk["compounds"][:count] = [ord(found.letter) - 64 if (found := read_compound(key)) else 0 for key in keys]
        spans = [(start, start + size) for size in range(1, LONGEST_PHRASE + 1) for start in range(count + 1 - size)]
        desk["phrases"][:] = -1
        phrases = self.tables.find_phrases([" ".join(keys[start:end]) for start, end in spans])
        desk["phrases"][tuple(zip(*spans, strict=True))] = phrases
        self._desks["words"], self._desks["length"] = count, len(clue.pattern)
        self._desks["allowed"] = sum(1 << ord(letter) - 64 for letter in set(answer)) or -1
        list_pieces(self._desks, self.tables.known)
        self._clue, self._piece_count = clue, int(self._desks["count"][0])

    def scan(self, candidates: np.ndarray) -> np.ndarray:
        """Rough scores, with a column for each of these entries. See `shortlist`."""
        scores = np.empty((len(candidates), TOTAL + 1), np.float32)
        scan(self._desks, self.tables.known, candidates, scores)
        return scores.T

    def pieces(self) -> np.ndarray:
        """The nodes that `read` made."""
        return self.desk["nodes"][: self._piece_count]

    def cover(self, spellings: np.ndarray) -> np.ndarray:
        """After a scan, how well the clue's pieces spell each row."""
        gains = np.zeros(len(spellings), np.float32)
        cover(self._desks, spellings, gains)
        return gains

    def likeness(self, keys: np.ndarray) -> np.ndarray:
        """The best log odds that any one or two clue words, or the whole clue, give each meaning."""
        count = len(self._clue.words)
        spans = [(0, count), *((start, start + size) for size in (1, 2) for start in range(count + 1 - size))]
        queries = self.desk["queries"][tuple(zip(*spans, strict=True))].astype(np.float32)
        return (queries @ keys.astype(np.float32).T).max(axis=0) * MEANING_STEP

    def weigh(self, spellings: np.ndarray, entries: np.ndarray, keys: np.ndarray) -> np.ndarray:
        """A row of evidence for each candidate."""
        rows = np.zeros((len(entries), COLUMNS), np.float32)
        weigh(self._desks, self.tables.known, spellings, entries, keys, rows)
        return rows

    def parse(self, answer: str, entry: int) -> np.ndarray:
        """The evidence for one answer, whose readings stay on the desk."""
        spelling = np.frombuffer(bytearray(encode(answer, MAX_LETTERS + 1)), np.uint8)
        listed = self.tables.facts["offered"][entry]
        key = self.tables.known.keys[entry] if listed else self.tables.key_of(answer, self._clue.lengths)
        return self.weigh(spelling[None], np.array([entry], np.int64), key[None])[0]

    def tree_order(self) -> np.ndarray:
        """The nodes of the best wordplay, parents first."""
        return self.desk["order"][: self._desks["order_count"][0]]
