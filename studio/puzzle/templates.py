"""Block patterns to start from, generated for any size."""

import functools
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from studio.puzzle.cell import BLOCK
from studio.puzzle.document import Puzzle, check_size
from studio.puzzle.templates_barred import barred_pattern
from studio.puzzle.templates_blocked import american_pattern, british_pattern

# Entries for each square. At 15x15 these come to 78, 76 and 74 words.
_AMERICAN = {"American": 78 / 225, "American, open": 76 / 225, "American, wide open": 74 / 225}
_BRITISH = {"British lattice": 32 / 225, "British lattice, long answers": 28 / 225}
_SMALLEST_PATTERNED = 7


class Template(NamedTuple):
    name: str
    puzzle: Puzzle


def templates(rows: int, cols: int, seed: int = 0) -> list[Template]:
    """The blank grid, then each pattern that suits the size. Another seed gives other patterns."""
    return list(iter_templates(rows, cols, seed))


def iter_templates(rows: int, cols: int, seed: int = 0) -> Iterator[Template]:
    """As `templates`, each as soon as it is made."""
    check_size(rows, cols)
    seen = set()
    for name in _makers(rows, cols):
        puzzle = _made(name, rows, cols, seed)
        if puzzle not in seen:
            seen.add(puzzle)
            yield Template(name if name == "Blank" else f"{name} ({len(puzzle.entries)} words)", puzzle)


@functools.lru_cache(maxsize=128)
def _made(name: str, rows: int, cols: int, seed: int) -> Puzzle:
    return _makers(rows, cols)[name](random.Random(f"{name} {seed}"))


def _makers(rows: int, cols: int) -> dict[str, Callable[[random.Random], Puzzle]]:
    makers: dict[str, Callable[[random.Random], Puzzle]] = {"Blank": lambda _: Puzzle.blank(rows, cols)}
    shorter, area = min(rows, cols), rows * cols
    if shorter >= 3 and max(rows, cols) >= _SMALLEST_PATTERNED:
        # Edges end entries for free, so larger grids have fewer for each square: 140 at 21x21.
        thinning = min(1.12, 0.705 + 0.295 * 7.5 * (rows + cols) / area)
        for name, density in _AMERICAN.items():
            makers[name] = functools.partial(american_pattern, rows, cols, 2 * round(area * density * thinning / 2))
    elif shorter >= 5:
        makers["Mini"] = lambda _: _with_corner_blocks(rows, cols)
    if shorter >= 5:
        for name, density in _BRITISH.items():
            makers[name] = functools.partial(british_pattern, rows, cols, 2 * round(area * density / 2))
    if shorter >= _SMALLEST_PATTERNED:
        makers["Barred"] = functools.partial(barred_pattern, rows, cols)
    return makers


def _with_corner_blocks(rows: int, cols: int) -> Puzzle:
    corners = {(0, 0), (0, 1), (1, 0)} if min(rows, cols) > 5 else {(0, 0)}
    partners = {(rows - 1 - row, cols - 1 - col) for row, col in corners}
    return Puzzle.blank(rows, cols).with_cells(dict.fromkeys(corners | partners, BLOCK))
