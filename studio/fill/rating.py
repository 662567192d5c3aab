"""What makes one fill better than another."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.fill.kernels.layout import LETTERS, SHARED_ROOT_COST, WILD
from studio.fill.problem import Problem
from studio.words.kinship import shared_roots

# A tier is worth 100, and each step down from the top costs a little more than the last: the worst entries matter most.
_STEPS_DOWN = np.arange(LETTERS)[::-1]
TIER_VALUES = 4000 - 100 * _STEPS_DOWN - 2 * _STEPS_DOWN**2


class Rated(NamedTuple):
    cells: NDArray[np.uint8]
    value: int
    """The values of its entries' score tiers, less the cost of shared roots."""
    weakness: NDArray[np.float64]
    """How much each slot falls short."""
    shared: list["SharedRoot"]


class SharedRoot(NamedTuple):
    root: str
    slots: list[int]
    is_given: bool
    """One of the constructor's own entries has it too."""


class Judge:
    """Rates the fills of one tiered problem."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._given = np.log2(np.maximum(problem.position_masks, 1)).astype(np.uint8)
        spans = (problem.span(number) for number in range(len(problem.lengths)))
        self._spans = {number: span for number, span in enumerate(spans) if WILD not in problem.position_cells[span]}

    def _answers(self, cells: NDArray[np.uint8]) -> list[str]:
        numbers, letters = self._problem.position_cells, self._given.copy()
        letters[numbers >= 0] = cells[numbers[numbers >= 0]]
        text = (letters + ord("A")).tobytes().decode()
        return [text[span] for span in self._spans.values()]

    def rate(self, cells: NDArray[np.uint8]) -> Rated:
        values = TIER_VALUES[cells[len(self._problem.positions) :]]
        weakness = (TIER_VALUES[-1] - values).astype(float)
        numbers, clashes, shared = list(self._spans), 0, []
        for root, holders in shared_roots(self._answers(cells)).items():
            # A root that only the constructor's own entries share is theirs to keep.
            slots = [numbers[holder] for holder in holders if numbers[holder] < len(values)]
            clashes += min(len(slots), len(holders) - 1)
            weakness[slots] += SHARED_ROOT_COST
            shared.append(SharedRoot(root, slots, len(slots) < len(holders)))
        return Rated(cells, int(values.sum()) - SHARED_ROOT_COST * clashes, weakness, shared)
