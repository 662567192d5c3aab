"""Named versions of the grid: kept with the puzzle, compared, and returned to."""

import itertools
from dataclasses import replace
from typing import NamedTuple

from studio.puzzle import Position, Puzzle, Version, edits
from studio.puzzle.document import MOST_SQUARES_IN_VERSIONS
from studio.support.errors import InputError


def unused_name(puzzle: Puzzle, wanted: str = "") -> str:
    """`wanted`, with a number after it if it is taken."""
    taken, wanted = {version.name for version in puzzle.versions}, " ".join(wanted.split())
    numbered = (f"{wanted or 'Version'} {number}" for number in itertools.count(2 if wanted else len(taken) + 1))
    return next(name for name in itertools.chain(filter(None, [wanted]), numbered) if name not in taken)


def keep(puzzle: Puzzle, name: str = "") -> Puzzle:
    """Add the grid as it stands. No version is ever overwritten."""
    versions = (*puzzle.versions, Version(unused_name(puzzle, name), puzzle.grid))
    if sum(len(row) for version in versions for row in version.grid) > MOST_SQUARES_IN_VERSIONS:
        raise InputError(f"A puzzle's versions hold at most {MOST_SQUARES_IN_VERSIONS:,} squares. Delete one first.")
    return replace(puzzle, versions=versions)


def delete(puzzle: Puzzle, index: int) -> Puzzle:
    return replace(puzzle, versions=puzzle.versions[:index] + puzzle.versions[index + 1 :])


def rename(puzzle: Puzzle, index: int, name: str) -> Puzzle:
    renamed = replace(puzzle.versions[index], name=unused_name(delete(puzzle, index), name))
    return replace(puzzle, versions=(*puzzle.versions[:index], renamed, *puzzle.versions[index + 1 :]))


def restore(puzzle: Puzzle, version: Version) -> Puzzle:
    """The puzzle with the version's grid. Its title, clues and versions stay."""
    source = Puzzle(version.grid)
    is_same_size = (source.rows, source.cols) == (puzzle.rows, puzzle.cols)
    return edits.take_grid(puzzle if is_same_size else edits.resize(puzzle, source.rows, source.cols), source)


class Difference(NamedTuple):
    """What one grid has that another lacks."""

    cells: list[Position]
    answers: list[str]


def difference(puzzle: Puzzle, other: Puzzle) -> Difference:
    def look(of: Puzzle, at: Position) -> object:
        return at in of and (of[at].kind, of[at].text, of[at].bar_right, of[at].bar_below)

    theirs = set(map(other.answer, other.entries))
    return Difference(
        [at for at, _ in puzzle.cells() if look(puzzle, at) != look(other, at)],
        [answer for answer in map(puzzle.answer, puzzle.entries) if answer and answer not in theirs],
    )
