"""Answers that the constructor has typed more than once."""

from collections import defaultdict

from studio.puzzle.document import Puzzle
from studio.puzzle.geometry import Entry


def typed_repeats(puzzle: Puzzle) -> dict[str, list[Entry]]:
    """Each repeated answer with its entries. Only entries typed in full count."""
    typed = {position: cell.text for position, cell in puzzle.cells() if cell.typed}
    places = defaultdict(list)
    for entry in puzzle.entries:
        if all(map(typed.__contains__, entry.cells)):
            places["".join(map(typed.__getitem__, entry.cells))].append(entry)
    return {answer: entries for answer, entries in places.items() if len(entries) > 1}
