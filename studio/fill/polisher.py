"""One thread's search for the best fill: tear out a patch, refill it as well as it can be, and repeat.

Each slot's score tier is a cell like any other, so the one propagator prunes the words that can't improve the fill.
When patches stop helping, half the grid is refilled at a stroke and polished in turn, and kept if it comes out well.
"""

import random

import numpy as np
from numpy.typing import NDArray

from studio.fill.engine import MOST_ROOTS, Engine
from studio.fill.hunt import Hunt
from studio.fill.problem import Problem
from studio.fill.rating import TIER_VALUES, Judge, Rated
from studio.words import WordList

_TASTE = 12.0
_PATCH_EFFORT = 2_000_000
_UPHEAVAL_EFFORT = 40_000_000
_FIRST_PATCH = 30.0  # Cells.
_SMALLEST_PATCH = 8.0
_UPHEAVAL = (0.8, 2.0)  # Times the size of a patch.
_PATIENCE = 25  # Patches in a row that bring nothing.
_SETBACK = 500  # How much worse an upheaval may come out and still be kept.


class Polisher:
    def __init__(self, problem: Problem, words: WordList, judge: Judge, seed: int) -> None:
        self.engine = engine = Engine(problem, words)
        self.has_proof = False
        """It has shown that there is no better fill than the best that it has found."""
        self._problem = problem
        self._judge = judge
        self._random = random.Random(seed)
        self._places = np.array(problem.positions, float).reshape(-1, 2)
        self._current: Rated | None = None
        self._settled: Rated | None = None  # The fill to go back to if an upheaval comes to nothing.
        self._patch_size = _FIRST_PATCH
        self._is_upheaval = self._is_whole = False
        self._give_up_at = np.inf
        self._idle_patches = 0
        self._root_numbers: dict[str, int] = {}
        for tier, value in enumerate(TIER_VALUES.tolist()):
            engine.state.tier_values[tier] = value
        engine.hints[:] = problem.masks_from(problem.original)  # A fill that is there already is the place to start.
        self._hunt = Hunt(engine, seed, _TASTE, varied=True)
        engine.run(0)
        if not engine.is_done:
            self._hunt.weigh_first()

    def work(self, effort: int) -> Rated | None:
        """Search for about `effort` nanoseconds. Returns the fill that it found, if any."""
        engine = self.engine
        fills = self._hunt.work(effort)
        found = self._rate(fills[0]) if len(fills) else None
        takes_any_fill = self._current is None or self._is_upheaval
        if found and (takes_any_fill or found.value >= engine.state.least_value):
            self._current, self._idle_patches = found, 0
            engine.state.least_value = max(found.value + 1, 1)
        if self._current is None:
            self.has_proof = engine.is_done
        elif takes_any_fill and found:
            self._begin_patch(self._current)
        elif engine.is_done or engine.state.effort > self._give_up_at:
            self._end_patch(self._current)
        return found

    def _rate(self, cells: NDArray[np.uint8]) -> Rated:
        """Rate the fill that the engine stands at, and teach it the shared roots, to prune them from now on."""
        rated = self._judge.rate(cells)
        for root, slots, is_given in rated.shared:
            number = self._root_numbers.setdefault(root, len(self._root_numbers) + 1)
            for slot in slots if number <= MOST_ROOTS else ():
                self.engine.roots[self.engine.rows(slot)] = -number if is_given else number
        return rated

    def _end_patch(self, current: Rated) -> None:
        was_exhausted = self.engine.is_done
        self.has_proof = was_exhausted and self._is_whole
        if not self._is_upheaval:
            self._patch_size = max(_SMALLEST_PATCH, self._patch_size * (1.03 if was_exhausted else 0.93))
        if self._idle_patches < _PATIENCE * len(self._places) / 190 or self._patch_size >= len(self._places):
            self._begin_patch(current)
            return
        if self._settled is None or current.value > self._settled.value - _SETBACK:
            self._settled = current
        self._current = self._settled
        self._begin_upheaval(self._settled)

    def _begin_patch(self, current: Rated) -> None:
        self._is_upheaval, self._is_whole = False, self._patch_size >= len(self._places)
        self._idle_patches += 1
        masks = (
            self._problem.whole
            if self._is_whole
            else self._masks_around(current, self._weak_cell(current), self._patch_size)
        )
        self._begin(masks, max(current.value + 1, 1), _PATCH_EFFORT)

    def _begin_upheaval(self, current: Rated) -> None:
        self._is_upheaval, self._is_whole = True, False
        centre = self._weak_cell(current)
        masks = self._masks_around(current, centre, self._patch_size * self._random.uniform(*_UPHEAVAL))
        masks[centre] &= ~(1 << int(current.cells[centre]))
        self._begin(masks, 0, _UPHEAVAL_EFFORT)

    def _begin(self, masks: NDArray[np.int32], least_value: int, effort: int) -> None:
        self.engine.hints[:] = 0
        self.engine.state.least_value = least_value
        self._give_up_at = self.engine.state.effort + effort
        self._hunt.start(masks, restarts=self._is_upheaval)

    def _weak_cell(self, current: Rated) -> int:
        """A cell drawn by the weakness of its slots, and mostly from those that the last upheaval changed."""
        slots, _, others, _ = self.engine.cell_places[: len(self._places)].T
        odds = (
            current.weakness[slots]
            + current.weakness[np.where(others < 0, slots, others)]
            - 2 * current.weakness.min()
            + 100
        )
        if self._settled is not None:
            odds *= 0.05 + (current.cells != self._settled.cells)[: len(odds)]
        return self._random.choices(range(len(odds)), cum_weights=odds.cumsum().tolist())[0]

    def _masks_around(self, current: Rated, centre: int, size: float) -> NDArray[np.int32]:
        """Masks that keep all but about `size` cells. The patch is stretched and shifted, so that no two are alike."""
        stretch = 2 ** self._random.uniform(-1.5, 1.5)
        middle = self._places[centre] + [self._random.uniform(-1.5, 1.5) for _ in range(2)]
        distances = (self._places - middle) ** 2 @ [stretch, 1 / stretch]
        distances[centre] = 0
        kept = np.argsort(distances)[int(size) :]
        masks = self._problem.whole.copy()
        masks[kept] = 1 << current.cells[kept].astype(np.int32)
        return masks
