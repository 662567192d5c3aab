"""Answers that the constructor has typed more than once."""

from collections import defaultdict

from studio.puzzle.document import Puzzle
from studio.puzzle.geometry import Entry


def typed_repeats(puzzle: Puzzle) -> dict[str, list[Entry]]:
    """Each repeated answer with its entries. Only entries typed in full count."""
    places = defaultdict(list)
    for entry in puzzle.entries:
        if all(puzzle[position].typed for position in entry.cells):
            places[puzzle.pattern(entry)].append(entry)
    return {answer: entries for answer, entries in places.items() if len(entries) > 1}
