"""The search for the best fill: tear out a patch, refill it as well as it can be, and repeat.

Each slot's score tier is a cell like any other, so the one propagator prunes the words that can't improve the fill.
A patch may now and then be swapped for a slightly worse one, which lets the search climb out of a local best.
"""

import math
import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.fill.engine import Engine
from studio.fill.hunt import Hunt
from studio.fill.kernels.layout import LETTERS, NONE
from studio.fill.problem import Problem
from studio.words import WordList
from studio.words.kinship import shared_roots

_TASTE = 14.0
_PATCH_EFFORT = 3_000_000
# A tier is worth 100, and each step down from the top costs a little more than the last: the worst entries matter most.
_STEPS_DOWN = np.arange(LETTERS)[::-1]
_TIER_VALUES = 4000 - 100 * _STEPS_DOWN - 2 * _STEPS_DOWN**2
_SHARED_ROOT_COST = 5000
_WARMTH = 250.0
_SMALLEST_PATCH = 8


class Rated(NamedTuple):
    cells: NDArray[np.uint8]
    value: int
    """The tiers' values, less the cost of shared roots."""
    weakness: NDArray[np.float64]
    """How much each slot falls short."""


class Judge:
    """Rates fills of one problem."""

    def __init__(self, problem: Problem) -> None:
        self._slots = len(problem.entries)
        self._first_tier = len(problem.positions)
        self._cells = problem.position_cells
        self._given = np.array([max(int(mask).bit_length() - 1, 0) for mask in problem.position_masks], np.uint8)
        ends = np.cumsum(problem.lengths).tolist()
        spans = [
            (end - length, end - (number < self._slots))
            for number, (end, length) in enumerate(zip(ends, problem.lengths.tolist(), strict=True))
        ]
        self._spans = {
            number: (start, end) for number, (start, end) in enumerate(spans) if self._cells[start:end].min() >= NONE
        }

    def rate(self, cells: NDArray[np.uint8]) -> Rated:
        values = _TIER_VALUES[cells[self._first_tier :]]
        weakness = (_TIER_VALUES[-1] - values).astype(float)
        text = (
            (
                np.where(self._cells >= 0, np.append(cells, np.uint8(0))[np.maximum(self._cells, -1)], self._given)
                + ord("A")
            )
            .tobytes()
            .decode()
        )
        numbers = list(self._spans)
        clashes = 0
        for holders in shared_roots(text[start:end] for start, end in self._spans.values()).values():
            # A root that only the constructor's own entries share is theirs to keep.
            slots = [numbers[holder] for holder in holders if numbers[holder] < self._slots]
            clashes += min(len(slots), len(holders) - 1)
            weakness[slots] += _SHARED_ROOT_COST
        return Rated(cells, int(values.sum()) - _SHARED_ROOT_COST * clashes, weakness)


class Polisher:
    """One thread's walk from fill to fill."""

    def __init__(self, problem: Problem, words: WordList, judge: Judge, seed: int) -> None:
        self.engine = Engine(problem, words)
        self.engine.state.tier_values[:] = _TIER_VALUES.tolist()  # type: ignore[index]
        self.current: Rated | None = None
        self.has_proof = False
        """It has shown that no fill is better than the best that it found."""
        self._problem = problem
        self._judge = judge
        self._random = np.random.default_rng(abs(seed))
        self._hunt = Hunt(self.engine, seed, _TASTE)
        self._places = np.array(problem.positions, float).reshape(-1, 2)
        self._slot_cells = [
            [problem.cell_numbers[at] for at in entry.cells if at in problem.cell_numbers] for entry in problem.entries
        ]
        self._patch_size = 20.0
        self._patch_end = 0
        self._patch_best: Rated | None = None
        self._patch_is_whole = False
        self._hunt_from_what_is_there()

    def _hunt_from_what_is_there(self) -> None:
        self.engine.hints[:] = self._problem.masks_from(self._problem.original)

    def work(self, effort: int) -> Rated | None:
        """Search for about `effort` nanoseconds. Returns the fill that it found, if any."""
        fills = self._hunt.work(effort)
        found = self._judge.rate(fills[0]) if len(fills) else None
        if self.current is None:
            self.has_proof = self.engine.is_done
            if found is not None:
                self._patch_best = found
                self._next_patch()
            return found
        state = self.engine.state
        if found is not None and found.value >= state.least_value:
            self._patch_best, state.least_value = found, found.value + 1
        if self.engine.is_done or state.effort > self._patch_end:
            self.has_proof = self.engine.is_done and self._patch_is_whole
            self._patch_size = max(_SMALLEST_PATCH, self._patch_size * (1.02 if self.engine.is_done else 0.95))
            self._next_patch()
        return found

    def _next_patch(self) -> None:
        current = self.current = self._patch_best or self.current
        assert current is not None
        self._patch_best = None
        engine, grid_cells = self.engine, len(self._places)
        masks = self._problem.whole.copy()
        least_value = current.value + 1
        self._patch_is_whole = self._patch_size >= grid_cells
        if not self._patch_is_whole:
            odds = (current.weakness + 300) * [bool(cells) for cells in self._slot_cells]
            centre = self._random.choice(self._slot_cells[self._random.choice(len(odds), p=odds / odds.sum())])
            kept = self._by_distance(centre)[int(self._patch_size) :]
            masks[kept] = 1 << current.cells[kept].astype(np.int32)
            masks[centre] &= ~(1 << int(current.cells[centre]))
            least_value += int(_WARMTH * math.log(1 - self._random.random()))
        engine.hints[:] = 0
        self._hunt.start(masks)
        engine.state.run_length = 0
        engine.state.least_value = max(least_value, 1)
        self._patch_end = engine.state.effort + _PATCH_EFFORT

    def _by_distance(self, centre: int) -> NDArray[np.intp]:
        """The cells, nearest first, stretched and roughened so that patches vary in shape."""
        stretch = self._random.uniform(0.5, 2) ** np.array([1, -1])
        distances = (np.abs(self._places - self._places[centre]) ** 2 @ stretch) ** 0.5
        return np.argsort(distances * self._random.uniform(0.8, 1.2, len(distances)))


class Polish:
    """`work` may be called by all the threads at once, and returns a fill whenever it is the best so far."""

    def __init__(self, problem: Problem, words: WordList) -> None:
        self.problem = problem
        self._words = words
        self._judge = Judge(problem)
        self._polishers: dict[int, Polisher] = {}
        self._best: Rated | None = None
        self._lock = threading.Lock()
        self.is_done = False
        self.shown: Engine | None = None

    @property
    def engines(self) -> list[Engine]:
        return [polisher.engine for polisher in self._polishers.values()]

    @property
    def needs_rest(self) -> bool:
        return self.is_done

    @property
    def saw_a_fill(self) -> bool:
        return self._best is not None

    def work(self, thread: int, effort: int) -> NDArray[np.uint8]:
        if thread not in self._polishers:
            seed = self.problem.options.seed + (thread << 32)
            self._polishers[thread] = Polisher(self.problem, self._words, self._judge, seed)
        polisher = self._polishers[thread]
        if thread == 0:
            self.shown = polisher.engine
        found = polisher.work(effort)
        with self._lock:
            self.is_done |= polisher.has_proof
            if found is not None and (self._best is None or found.value > self._best.value):
                self._best = found
                self.is_done |= not found.weakness.any()
                return found.cells[None]
        return np.empty((0, self.problem.cell_count), np.uint8)

    def rest(self) -> None:
        """Nothing has to wait for the threads to stop."""
