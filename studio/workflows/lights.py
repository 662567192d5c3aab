"""A *light* is one answer's cells: an entry, with any linked to it. A *guess* is an answer for one."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.puzzle import Direction, Entry, Position, Puzzle, edits
from studio.puzzle.clue_lines import Line, entry_lines

SURE = 0.9
"""An answer with less confidence than this is doubtful."""

Chances = dict[str, float]


class Light(NamedTuple):
    line: Line
    cells: tuple[Position, ...]
    """One for each letter, so a rebus square repeats."""


class Guess(NamedTuple):
    letters: str
    confidence: float


Guesses = dict[Light, Guess]


def open_lights(puzzle: Puzzle) -> list[Light]:
    """The lights that have an empty cell."""
    lines = (line for line in entry_lines(puzzle).values() if not line.continues)
    return [
        Light(line, tuple(cell for cell in line.cells for _ in puzzle[cell].text or "."))
        for line in lines
        if not all(puzzle[cell].text for cell in line.cells)
    ]


def is_down(line: Line) -> bool | None:
    directions = {entry.direction for entry in line.entries}
    return Direction.DOWN in directions if len(directions) == 1 else None


def write_linked(puzzle: Puzzle, entries: Sequence[Entry], letters: str) -> Puzzle:
    """Type one answer into these entries in turn."""
    rest = letters
    for entry in entries:
        length = len(rest) if entry == entries[-1] else len(puzzle.pattern(entry))
        puzzle, rest = edits.write_answer(puzzle, entry, rest[:length]), rest[length:]
    return puzzle


def letters_of(guesses: Guesses) -> dict[Position, str]:
    return {
        at: letter for light, guess in guesses.items() for at, letter in zip(light.cells, guess.letters, strict=True)
    }


def sure_ones(guesses: Guesses) -> Guesses:
    return {light: guess for light, guess in guesses.items() if guess.confidence >= SURE}


def written(puzzle: Puzzle, guesses: Guesses) -> Puzzle:
    """The puzzle with the answers in its empty cells. Doubtful letters count as fill, to be cleared in one step."""
    sure, letters = letters_of(sure_ones(guesses)), letters_of(guesses)
    empty = (at for at in letters if not puzzle[at].text)
    return puzzle.with_cells({at: puzzle[at]._replace(text=letters[at], filled=at not in sure) for at in empty})
