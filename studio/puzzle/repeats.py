"""Answers that are in the grid more than once."""

from collections import defaultdict
from collections.abc import Mapping

from studio.puzzle.document import Puzzle
from studio.puzzle.geometry import Entry


def is_typed(puzzle: Puzzle, entry: Entry) -> bool:
    """Whether the constructor wrote all of its letters."""
    return all(puzzle.grid[row][col].typed for row, col in entry.cells)


def repeated(answers: Mapping[Entry, str]) -> dict[str, list[Entry]]:
    """Each repeated answer with its entries."""
    places = defaultdict(list)
    for entry, answer in answers.items():
        places[answer].append(entry)
    return {answer: entries for answer, entries in places.items() if len(entries) > 1}


def typed_repeats(puzzle: Puzzle) -> dict[str, list[Entry]]:
    """The repeats among entries that are typed in full."""
    return repeated({entry: puzzle.pattern(entry) for entry in puzzle.entries if is_typed(puzzle, entry)})
