"""A word list laid out for the kernels."""

import ctypes
import threading
from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from studio.fill.kernels import layout
from studio.fill.kernels.layout import LETTERS, POSITIONS, VECTOR_WORDS
from studio.fill.kernels.machine import BLOCKS, LANES
from studio.fill.kernels.structs import attach
from studio.fill.kernels.tables import index_bucket
from studio.words import WordList


def groups_for(length: int) -> int:
    return -(-length // LANES)


class Index:
    """Has room for every length, but fills a length in only when a grid needs it. Safe to share between threads.

    A tiered index gives each word one more letter, its score tier, so that propagation can reason about scores.
    """

    def __init__(self, words: WordList, tiered: bool) -> None:
        self.state = layout.Index()
        self._waiting = {length + tiered: words.bucket(length) for length in words.lengths}
        self._lock = threading.Lock()
        self._tiered = tiered
        self.lowest_score = min((int(bucket.scores[-1]) for bucket in self._waiting.values()), default=0)
        highest_score = max((int(bucket.scores[0]) for bucket in self._waiting.values()), default=0)
        self.tier_width = max(highest_score - self.lowest_score, 1) / (LETTERS - 1)
        self.counts = [0] * POSITIONS
        self.blocks = [0] * POSITIONS
        rows = bits = total = 0
        for length, bucket in self._waiting.items():
            count = self.counts[length] = len(bucket.scores)
            blocks = self.blocks[length] = -(-count // VECTOR_WORDS) * BLOCKS
            self.state.buckets[length] = layout.Bucket(count, blocks, rows, bits, total)
            rows += count * groups_for(length)
            bits += (length * LETTERS + 1) * blocks
            total += count
        self.letters = np.zeros((rows, LANES), np.uint8)
        self.tiers = np.zeros(rows, np.uint8)
        self._arrays = {
            "letters": self.letters,
            "tiers": self.tiers,
            "bits": np.zeros(bits, np.int64),
            "rows": np.zeros(total, np.int32),
            "shares": np.zeros((POSITIONS, POSITIONS, LETTERS), np.float32),
        }
        for name, array in self._arrays.items():
            attach(self.state, name, array)

    def prepare(self, lengths: Iterable[int]) -> None:
        with self._lock:
            for length in self._waiting.keys() & set(lengths):
                letters, scores = self._waiting[length]
                groups, first = groups_for(length), self.state.buckets[length].first_row
                rows = slice(first, first + len(scores) * groups)
                tiers = np.rint((scores.astype(float) - self.lowest_score) / self.tier_width)
                self.tiers[rows][::groups] = tiers
                padded = self.letters[rows].reshape(len(scores), -1)
                padded[:, : letters.shape[1]] = letters
                if self._tiered:
                    padded[:, length - 1] = tiers
                index_bucket(ctypes.addressof(self.state), length)
                del self._waiting[length]

    def word_numbers(self, length: int, rows: NDArray[np.int32]) -> NDArray[np.int32]:
        """Where these rows' words stand in the word list's bucket."""
        return (rows - self.state.buckets[length].first_row) // groups_for(length)


_indexes: WeakKeyDictionary[WordList, dict[bool, Index]] = WeakKeyDictionary()
_indexes_lock = threading.Lock()


def index_of(words: WordList, tiered: bool = False) -> Index:
    """The index that lives as long as the word list does."""
    with _indexes_lock:
        known = _indexes.setdefault(words, {})
        if tiered not in known:
            known[tiered] = Index(words, tiered)
        return known[tiered]
