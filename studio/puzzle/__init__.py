"""The document: cells, bars, entries, numbering, symmetry, clues, rule checks and edits."""

from studio.puzzle.cell import BLOCK, EMPTY, VOID, Cell, Kind, Position
from studio.puzzle.document import MAX_SIZE, Puzzle, Version
from studio.puzzle.geometry import Direction, Entry, Geometry
from studio.puzzle.notation import format_rows, parse_grid
from studio.puzzle.symmetry import Symmetry

__all__ = [
    "BLOCK",
    "EMPTY",
    "MAX_SIZE",
    "VOID",
    "Cell",
    "Direction",
    "Entry",
    "Geometry",
    "Kind",
    "Position",
    "Puzzle",
    "Symmetry",
    "Version",
    "format_rows",
    "parse_grid",
]
