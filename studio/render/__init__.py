"""Puzzle -> one flat drawing -> a back end.

`studio.render.raster` paints a drawing with Pillow and `studio.render.painter` with Qt. Neither is imported here.
"""

from studio.render.drawing import Drawing, Rect, Ring, Text
from studio.render.grid import GridLayout, draw_grid
from studio.render.style import Style

__all__ = ["Drawing", "GridLayout", "Rect", "Ring", "Style", "Text", "draw_grid"]
