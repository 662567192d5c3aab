"""The one drawing of a grid, in the theme's colours and with the window's overlays."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from studio.gui import theme
from studio.gui.cursor import Cursor
from studio.gui.overlays import Overlay
from studio.puzzle import Position, Puzzle
from studio.render import Drawing, GridLayout, Rect, Style, Text, draw_grid
from studio.render.drawing import Shape
from studio.render.painter import paint

_SMALLEST_NUMBERED_CELL = 20


def themed_style(numbers: bool = True) -> Style:
    colours = theme.colours
    return Style(
        editing=True,
        numbers=numbers,
        paper=colours.paper,
        block=colours.block,
        line=colours.rule,
        border=colours.frame,
        letter=colours.typed,
        filled_letter=colours.filled,
        number=colours.number,
        constraint=colours.warning,
    )


def thumbnail(puzzle: Puzzle, side: int, pixel_ratio: float = 1.0) -> QPixmap:
    """The grid without numbers, centred in a square of this side."""
    pixels = round(side * pixel_ratio)
    layout = GridLayout.fitting(puzzle, pixels, pixels)
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.translate((pixels - layout.width) // 2, (pixels - layout.height) // 2)
        paint(painter, draw_grid(puzzle, themed_style(numbers=False), layout.cell))
    picture.setDevicePixelRatio(pixel_ratio)
    return picture


def _tints(cursor: Cursor, overlays: Sequence[Overlay]) -> dict[Position, str]:
    tints: dict[Position, str] = {}

    def lay(position: Position, colour: str, opacity: float) -> None:
        tints[position] = theme.blend(tints.get(position, theme.colours.paper), colour, opacity)

    if not cursor.selection:
        for entry, opacity in ((cursor.crossing, 0.4), (cursor.entry, 1.0)):
            for position in entry.cells if entry else ():
                lay(position, "entry", opacity)
    for position in cursor.selection:
        lay(position, "entry", 0.7)
    for overlay in overlays:
        for position, (colour, opacity) in overlay.tints.items():
            lay(position, colour, opacity)
    lay(cursor.position, "cursor", 1.0)
    return tints


def _outlines(marks: Mapping[Position, str], layout: GridLayout) -> Iterator[Rect]:
    """A line on each side of a marked cell that no cell of the same colour shares."""
    width = max(2, layout.cell // 18)
    for (row, col), name in marks.items():
        x, y, side, _ = layout.square((row, col))
        x, y, side = x - layout.line, y - layout.line, side + 2 * layout.line
        far = side - width
        edges = {
            (row - 1, col): (x, y, side, width),
            (row + 1, col): (x, y + far, side, width),
            (row, col - 1): (x, y, width, side),
            (row, col + 1): (x + far, y, width, side),
        }
        colour = theme.colour(name).name()
        yield from (Rect(*edge, colour) for neighbour, edge in edges.items() if marks.get(neighbour) != name)


def _notes(notes: Mapping[Position, str], puzzle: Puzzle, layout: GridLayout) -> Iterator[Text]:
    for position, note in notes.items():
        if position in puzzle and not puzzle[position].text:
            x, y, side, _ = layout.square(position)
            size = max(1, round(side * 0.3))
            yield Text(
                x + side / 2, round(y + side * 0.74), note, size, theme.colours.muted, anchor=0.5, room=side * 0.9
            )


def _greyed(shapes: Sequence[Shape], previews: Mapping[Position, str], layout: GridLayout) -> Iterator[Shape]:
    filled, grey = theme.colours.filled, theme.colours.preview
    for shape in shapes:
        is_preview = shape.colour == filled and layout.position_at(shape.x, shape.y) in previews
        yield shape._replace(colour=grey) if is_preview else shape


def compose(puzzle: Puzzle, layout: GridLayout, cursor: Cursor, overlays: Sequence[Overlay]) -> Drawing:
    """Everything that the canvas shows."""
    previews = {
        position: text
        for overlay in overlays
        for position, text in overlay.letters.items()
        if position in puzzle and puzzle[position].is_white
    }
    if previews:
        puzzle = puzzle.with_cells({at: puzzle[at]._replace(text=text, filled=True) for at, text in previews.items()})
    style = themed_style(numbers=layout.cell >= _SMALLEST_NUMBERED_CELL)
    grid = draw_grid(puzzle, style, layout.cell, _tints(cursor, overlays))
    shapes = list(_greyed(grid.shapes, previews, layout) if previews else grid.shapes)
    shapes += _outlines(dict.fromkeys(cursor.selection, "accent"), layout)
    if cursor.position in puzzle and not puzzle[cursor.position].is_white:
        shapes += _outlines({cursor.position: "cursor"}, layout)
    for overlay in overlays:
        shapes += _notes(overlay.notes, puzzle, layout)
        shapes += _outlines(overlay.marks, layout)
    return grid._replace(shapes=tuple(shapes))
