"""Which cells mirror each other."""

from enum import Enum

from studio.puzzle.cell import Position


class Symmetry(Enum):
    ROTATIONAL = "rotational"
    MIRROR = "mirror"  # Left to right.
    NONE = "none"

    def partner(self, position: Position, rows: int, cols: int) -> Position:
        """The cell that matches this one, which may be itself."""
        row, col = position
        if self is Symmetry.NONE:
            return position
        return (rows - 1 - row if self is Symmetry.ROTATIONAL else row, cols - 1 - col)
