"""Rows of cells as text: `#` block, `.` open, `*` wild, a letter, `[ABC]` a subset, a digit a branching priority."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from studio.puzzle.cell import BLOCK, EMPTY, Cell
from studio.puzzle.document import Puzzle
from studio.support.errors import InputError

_SYMBOLS = (
    {"#": BLOCK, ".": EMPTY, "*": Cell(wild=True)}
    | {letter: Cell(text=letter.upper()) for letter in ascii_uppercase + ascii_uppercase.lower()}
    | {str(digit): Cell(priority=digit) for digit in range(10)}
)


def subset(letters: Iterable[str]) -> str:
    """The value of `Cell.allowed` for these letters."""
    chosen = {letter.upper() for letter in letters}
    allowed = "".join(letter for letter in ascii_uppercase if letter in chosen)
    return "" if allowed == ascii_uppercase else allowed


def _parse_cell(token: str) -> Cell:
    if token in _SYMBOLS:
        return _SYMBOLS[token]
    if token == "[":
        raise InputError("a subset is one or more letters between [ and ]")
    if not token.startswith("["):
        raise InputError(f"{token!r} is not a cell: use # . * a letter, a digit or [ABC]")
    allowed = subset(token)
    return Cell(text=allowed) if len(allowed) == 1 else Cell(allowed=allowed)


def parse_row(text: str) -> tuple[Cell, ...]:
    return tuple(_parse_cell(token) for token in re.findall(r"\[[A-Za-z]+\]|\S", text))


def parse_grid(text: str) -> Puzzle:
    """A puzzle from rows that white space separates, such as `"CAT ..# [AE].*"`."""
    return Puzzle(tuple(parse_row(row) for row in text.split()))


def format_cell(cell: Cell) -> str:
    """The cell's symbol. A rebus gives its first letter, and a void a block."""
    if not cell.is_white:
        return "#"
    if cell.text:
        return cell.text[0]
    if cell.wild:
        return "*"
    if cell.allowed:
        return f"[{cell.allowed}]"
    return "." if cell.priority is None else str(cell.priority)


def format_rows(puzzle: Puzzle) -> list[str]:
    return ["".join(map(format_cell, row)) for row in puzzle.grid]
