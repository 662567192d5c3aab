"""Fields that mean nothing to the studio, which a puzzle, cell or clue carries as JSON in ipuz's terms."""

import json
from typing import Any

from studio.puzzle.document import Puzzle

Fields = dict[str, Any]


def packed(fields: Fields) -> str:
    return json.dumps(fields, sort_keys=True) if fields else ""


def unpacked(extras: str) -> Fields:
    return json.loads(extras) if extras else {}


def without_empty(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value}


def saved_letters(puzzle: Puzzle) -> list[list[str]]:
    """What a solver has entered in each square, from ipuz's `saved`, if that still fits the grid."""
    saved = unpacked(puzzle.extras).get("saved")
    rows = saved if isinstance(saved, list) and len(saved) == puzzle.rows else []
    if not rows or any(not isinstance(row, list) or len(row) != puzzle.cols for row in rows):
        return [[""] * puzzle.cols] * puzzle.rows
    return [[text if isinstance(text, str) and text.isalpha() else "" for text in row] for row in rows]
