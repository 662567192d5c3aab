"""Crossword Studio: draw a grid, fill it, polish it, clue it and export it."""

__version__ = "0.1.0"
