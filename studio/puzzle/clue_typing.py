"""A clue typed as it is printed, with its enumeration at the end."""

import re

from studio.puzzle.clue_edits import Target, clue_of, set_clue, set_enumeration
from studio.puzzle.document import Puzzle

_ENUMERATION = re.compile(r"\((\d{1,2}(?:[,\- ]+\d{1,2})*)\)\s*$")


def set_printed_clue(puzzle: Puzzle, target: Target, text: str) -> Puzzle:
    """Write the clue. A final "(4,3)" becomes its enumeration if it counts the answer: in "Hit (45)" it may not."""
    puzzle, found = set_clue(puzzle, target, text), _ENUMERATION.search(text)
    clue = clue_of(puzzle, target)
    letters = sum(len(held) or 1 for place in clue.places for held in place.letters) or len(clue.path)
    if not found or sum(map(int, re.findall(r"\d+", found[1]))) != letters:
        return puzzle
    return set_enumeration(set_clue(puzzle, target, text[: found.start()].rstrip()), target, found[1])
