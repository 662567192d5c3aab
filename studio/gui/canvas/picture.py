"""The one drawing of a grid, in the theme's colours and with the window's overlays."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from studio.gui import theme
from studio.gui.cursor import Cursor
from studio.gui.overlays import Overlay
from studio.puzzle import Cell, Kind, Position, Puzzle
from studio.render import Drawing, GridLayout, Rect, Ring, Style, Text, draw_grid
from studio.render.drawing import Shape
from studio.render.painter import paint

_SMALLEST_NUMBERED_CELL = 20
_MOST_SQUARES_A_FRAME = 700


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


def _thumbnail(puzzle: Puzzle, side: int, pixel_ratio: float) -> QPixmap:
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


def thumbnail_icon(puzzle: Puzzle, side: int, pixel_ratio: float) -> QIcon:
    """A thumbnail that keeps its colours when its item is selected."""
    picture = _thumbnail(puzzle, side, pixel_ratio)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


def _tints(puzzle: Puzzle, cursor: Cursor | None, overlays: Sequence[Overlay]) -> dict[Position, str]:
    tints: dict[Position, str] = {}

    def lay(position: Position, colour: str, opacity: float) -> None:
        tints[position] = theme.blend(tints.get(position, theme.colours.paper), colour, opacity)

    marked = {position for overlay in overlays for position in overlay.marks if position in overlay.tints}
    if cursor and not cursor.selection:
        for entry, opacity in ((cursor.crossing, 0.4), (cursor.entry, 1.0)):
            for position in set(entry.cells if entry else ()) - marked:
                lay(position, "entry", opacity)
    for position in cursor.selection if cursor else ():
        lay(position, "entry", 0.7)
    for overlay in overlays:
        for position, (colour, opacity) in overlay.tints.items():
            lay(position, colour, opacity)
    if cursor and cursor.position in puzzle and puzzle[cursor.position].is_white:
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


def _notes(notes: Mapping[Position, str], layout: GridLayout) -> Iterator[Text]:
    for position, note in notes.items():
        x, y, side, _ = layout.square(position)
        size, colour = max(1, round(side * 0.3)), theme.colours.preview
        yield Text(x + side / 2, round(y + side * 0.74), note, size, colour, anchor=0.5, room=side * 0.9)


def _previews(puzzle: Puzzle, overlays: Sequence[Overlay]) -> dict[Position, str]:
    letters = (pair for overlay in overlays for pair in overlay.letters.items())
    return {position: text for position, text in letters if position in puzzle and puzzle[position].is_white}


def _previewing(cell: Cell, text: str) -> Cell:
    return cell._replace(text=text, filled=True, allowed="", given="", also_right=())


def _is_bare(puzzle: Puzzle, position: Position, previews: Mapping[Position, str]) -> bool:
    return position in puzzle and not previews.get(position, puzzle[position].text)


def _changes_the_lines(cell: Cell) -> bool:
    return cell.bar_right or cell.bar_below or cell.kind is Kind.VOID


def _recoloured(shapes: Sequence[Shape], previews: Mapping[Position, str], layout: GridLayout) -> Iterator[Shape]:
    """Previewed letters go grey, and circles stand out from the faint lines."""
    filled, grey = theme.colours.filled, theme.colours.preview
    for shape in shapes:
        if isinstance(shape, Ring):
            yield shape._replace(colour=theme.colours.number)
        elif shape.colour == filled and layout.position_at(shape.x, shape.y) in previews:
            yield shape._replace(colour=grey)
        else:
            yield shape


def decorations(puzzle: Puzzle, layout: GridLayout, cursor: Cursor | None, overlays: Sequence[Overlay]) -> Drawing:
    """The outlines and notes that lie over the squares."""
    shapes: list[Shape] = list(_outlines(dict.fromkeys(cursor.selection if cursor else (), "accent"), layout))
    if cursor and cursor.position in puzzle and not puzzle[cursor.position].is_white:
        shapes += _outlines({cursor.position: "cursor_outline"}, layout)
    previews = _previews(puzzle, overlays) if any(overlay.notes for overlay in overlays) else {}
    for overlay in overlays:
        shapes += _notes({at: note for at, note in overlay.notes.items() if _is_bare(puzzle, at, previews)}, layout)
        shapes += _outlines(overlay.marks, layout)
    return Drawing(layout.width, layout.height, tuple(shapes))


class SquaresPicture:
    """The squares in view, kept as a picture. An update redraws only those that look different."""

    def __init__(self) -> None:
        self.image = QPixmap()
        self.is_behind = False
        """So many squares changed that some were left for the next update."""
        self._setting: object = None
        self._looks: dict[Position, object] = {}

    def update(
        self, puzzle: Puzzle, layout: GridLayout, view: QRect, cursor: Cursor | None, overlays: Sequence[Overlay]
    ) -> None:
        """`view` is the part of the layout that is on screen."""
        style = themed_style(numbers=layout.cell >= _SMALLEST_NUMBERED_CELL)
        tints, previews, numbers = (
            _tints(puzzle, cursor, overlays),
            _previews(puzzle, overlays),
            puzzle.geometry.numbers,
        )
        rows = range(max(0, view.top() // layout.cell - 1), min(puzzle.rows, view.bottom() // layout.cell + 1))
        cols = range(max(0, view.left() // layout.cell - 1), min(puzzle.cols, view.right() // layout.cell + 1))
        cells = {(row, col): puzzle.grid[row][col] for row in rows for col in cols}
        # Bars and voids reach beyond their own squares, so a change in them redraws everything.
        edges = [(at, c.kind, c.bar_right, c.bar_below) for at, c in cells.items() if _changes_the_lines(c)]
        is_first = self._setting is None
        if (setting := (layout, view, style, edges)) != self._setting:
            self._setting, self._looks, self.image = setting, {}, QPixmap(view.size())
            self.image.fill(theme.colour("backdrop"))
        looks: dict[Position, object] = {
            at: (cell, style.numbers and numbers.get(at), tints.get(at), previews.get(at)) for at, cell in cells.items()
        }
        changed = [at for at, look in looks.items() if self._looks.get(at) != look]
        stale = set(changed[:_MOST_SQUARES_A_FRAME] if self._looks or is_first else changed)
        self._looks.update((at, looks[at]) for at in stale)
        self.is_behind = len(stale) < len(changed)
        if previews := {at: text for at, text in previews.items() if at in stale}:
            puzzle = puzzle.with_cells({at: _previewing(cells[at], text) for at, text in previews.items()})
        drawing = draw_grid(puzzle, style, layout.cell, tints, only=stale)
        with QPainter(self.image) as painter:
            painter.translate(-view.topLeft())
            paint(painter, drawing._replace(shapes=tuple(_recoloured(drawing.shapes, previews, layout))))
