"""Orca's `.grid`: comment lines, `rows cols`, then the rows. Runs of two are no entries, and comments are notes."""

import re
from dataclasses import replace

from studio.formats._format import Format
from studio.formats._grids import from_rows
from studio.formats._limits import text_lines
from studio.puzzle import Cell, Puzzle
from studio.puzzle.clue_markup import literal, plain
from studio.puzzle.document import check_size
from studio.puzzle.notation import format_cell, parse_row
from studio.support.errors import InputError

_SIZE = re.compile(r"(\d{1,9})\s*[\sxX×,]\s*(\d{1,9})")


def _size(line: str, number: int) -> tuple[int, int]:
    try:
        if not (match := _SIZE.fullmatch(" ".join(line.split()))):
            raise InputError(f'expected the size as "rows cols", not {line[:40]!r}')
        check_size(int(match[1]), int(match[2]))
    except InputError as error:
        raise InputError(error.cause, line=number) from error
    return int(match[1]), int(match[2])


def _row(line: str, number: int, cols: int) -> tuple[Cell, ...]:
    try:
        row = parse_row(line)
    except InputError as error:
        raise InputError(error.cause, line=number) from error
    if len(row) != cols:
        raise InputError(f"the row has {len(row)} cells, but the size says {cols}", line=number)
    return row


def read(content: bytes) -> Puzzle:
    lines = [(number, line.strip()) for number, line in enumerate(text_lines(content), 1) if line.strip()]
    start = next((at for at, (_, line) in enumerate(lines) if not line.startswith("#")), None)
    if start is None:
        raise InputError('has no line with the size, as "rows cols"')
    rows, cols = _size(lines[start][1], lines[start][0])
    body = lines[start + 1 :]
    if len(body) != rows:
        blamed = body[rows][0] if len(body) > rows else lines[-1][0]
        raise InputError(f"the grid has {len(body)} rows, but the size says {rows}", line=blamed)
    puzzle = from_rows((_row(line, number, cols) for number, line in body), shortest_entry=3)
    return replace(puzzle, notes=literal("\n".join(line[1:].removeprefix(" ") for _, line in lines[:start])))


def _symbol(cell: Cell) -> str:
    """A digit or accented letter would mean something else here, or nothing."""
    return format_cell(cell if re.match("[A-Z]", cell.text) else cell._replace(text=""))


def write(puzzle: Puzzle) -> bytes:
    comments = [f"# {line}".rstrip() for line in plain(puzzle.notes).splitlines()]
    rows = ("".join(map(_symbol, row)) for row in puzzle.grid)
    return "\n".join((*comments, f"{puzzle.rows} {puzzle.cols}", *rows, "")).encode(errors="replace")


_START = re.compile(rb"(?:#[^\r\n]*[\r\n]\s*)*\d+[ \t,xX]+\d+[ \t]*[\r\n]")
FORMATS = [Format("grid", "Orca grid", (".grid", ".txt"), _START.match, read, write)]
