"""Barred patterns. Each row and column is cut into runs; a run of one cell is a letter left unchecked."""

import itertools
import random

from studio.puzzle.cell import Cell, Position
from studio.puzzle.checks import Rules, Severity, check
from studio.puzzle.document import Puzzle

_LENGTH_WEIGHTS = {4: 1, 5: 2, 6: 3, 7: 3, 8: 3, 9: 3, 10: 2, 11: 1}
_UNCHECKED_SHARE = 0.22  # Of each line, so about twice this of the grid.
_CUTS_TRIED = 25
_PATTERNS_TRIED = 12


def barred_pattern(rows: int, cols: int, rng: random.Random) -> Puzzle:
    """A symmetric grid with no blocks, and no two unchecked letters together in an entry."""
    for _ in range(_PATTERNS_TRIED):
        puzzle = _random_pattern(rows, cols, rng)
        if all(finding.severity is Severity.NOTE for finding in check(puzzle, Rules.BRITISH).findings):
            break
    return puzzle


def _random_pattern(rows: int, cols: int, rng: random.Random) -> Puzzle:
    across = _cut_lines(rows, cols, set(), rng)
    alone = {(col, row) for row, runs in enumerate(across) for col in _singles(runs)}
    down = _cut_lines(cols, rows, alone, rng)
    right, below = ([{end - 1 for end in itertools.accumulate(runs[:-1])} for runs in cuts] for cuts in (across, down))
    return Puzzle(
        tuple(
            tuple(Cell(bar_right=col in right[row], bar_below=row in below[col]) for col in range(cols))
            for row in range(rows)
        )
    )


def _singles(runs: list[int]) -> set[int]:
    return {end - 1 for end, length in zip(itertools.accumulate(runs), runs, strict=True) if length == 1}


def _cut_lines(count: int, size: int, taken: set[Position], rng: random.Random) -> list[list[int]]:
    """Run lengths for each line, the second half mirroring the first. No single cell is on one in `taken`."""
    half: list[list[int]] = []
    for index in range((count + 1) // 2):
        forbidden = {place for line, place in taken if line == index} | (_singles(half[-1]) if half else set())
        is_centre, meets_mirror = 2 * index + 1 == count, 2 * index + 2 == count
        cuts = [_random_runs(size, forbidden, rng) for _ in range(_CUTS_TRIED)]
        if is_centre:
            cuts = [_palindrome(runs, size) for runs in cuts]
        allowed = [
            runs
            for runs in cuts
            if not {2, 3} & set(runs)
            and max(runs) > 1
            and not _singles(runs) & (forbidden | (_singles(runs[::-1]) if meets_mirror else set()))
        ]
        half.append(min(allowed, key=lambda runs: abs(runs.count(1) - _UNCHECKED_SHARE * size), default=[size]))
    return half + [runs[::-1] for runs in reversed(half[: count // 2])]


def _random_runs(size: int, forbidden: set[int], rng: random.Random) -> list[int]:
    runs: list[int] = []
    while left := size - sum(runs):
        if size - left not in forbidden and (left < 4 or rng.random() < 0.6):
            runs.append(1)
        elif left < 4:
            runs[-1] += left
        else:
            runs.append(min(left, *rng.choices(list(_LENGTH_WEIGHTS), list(_LENGTH_WEIGHTS.values()))))
    return runs


def _palindrome(runs: list[int], size: int) -> list[int]:
    outer = [length for length, end in zip(runs, itertools.accumulate(runs), strict=True) if 2 * end <= size]
    middle = size - 2 * sum(outer)
    return [*outer, *([middle] if middle else []), *outer[::-1]]
