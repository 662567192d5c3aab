"""Crossword Studio: draw a grid, fill it, polish it, clue it and export it."""
