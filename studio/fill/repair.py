"""Mending a fill with the least change, after the word list has changed under it."""

from collections.abc import Callable, Iterable, Iterator

from studio.fill.trials import try_fill
from studio.fill.types import FillOptions, Goal
from studio.puzzle import Entry, Position, Puzzle
from studio.words import WordList

_SECONDS_FOR_A_PATCH = 0.1
_SECONDS_FOR_THE_GRID = 5.0


def _growing_patches(puzzle: Puzzle, entries: Iterable[Entry]) -> Iterator[frozenset[Position]]:
    """The entries' own filled cells, then those within one square of them, within two, and so on."""
    core = [position for entry in entries for position in entry.cells]
    distances = {
        (row, col): min(abs(row - core_row) + abs(col - core_col) for core_row, core_col in core)
        for (row, col), cell in puzzle.cells()
        if cell.filled and core
    }
    for reach in sorted(set(distances.values())):
        yield frozenset(position for position, distance in distances.items() if distance <= reach)


def refill_around(
    puzzle: Puzzle, words: WordList, entries: Iterable[Entry], cancelled: Callable[[], bool] = lambda: False
) -> Puzzle | None:
    """The best-scored refill of the smallest patch around these entries that has one, or None."""
    patches = list(_growing_patches(puzzle, entries))
    for patch in patches:
        limit = _SECONDS_FOR_THE_GRID if patch is patches[-1] else _SECONDS_FOR_A_PATCH
        options = FillOptions(Goal.BEST, region=patch, time_limit=limit)
        best = try_fill(puzzle, words, options, cancelled, seconds_to_improve=_SECONDS_FOR_A_PATCH).fill
        if cancelled():
            return None
        if best:
            return best
    return None
