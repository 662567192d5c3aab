"""The one drawing of a grid, in the theme's colours and with the window's overlays."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from studio.gui import theme
from studio.gui.cursor import Cursor
from studio.gui.overlays import Overlay
from studio.puzzle import Cell, Kind, Position, Puzzle
from studio.render import Drawing, GridLayout, Rect, Ring, Style, Text, draw_grid
from studio.render.drawing import Shape
from studio.render.grid import Lines, lines_of
from studio.render.painter import paint

_SMALLEST_NUMBERED_CELL = 20
_SMALLEST_RULED_CELL = 4
_MOST_SQUARES_A_FRAME = 500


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


def _mosaic(puzzle: Puzzle, pixels: int) -> QImage:
    """A dot of colour for each square, for when lines and letters would be a blur."""
    grounds = {Kind.WHITE: theme.blend("paper", "rule", 0.25), Kind.BLOCK: theme.colours.block}
    colours = (cell.shade or grounds.get(cell.kind, theme.colours.surface) for cells in puzzle.grid for cell in cells)
    dots = bytes.fromhex("".join(colours).replace("#", ""))
    image = QImage(dots, puzzle.cols, puzzle.rows, 3 * puzzle.cols, QImage.Format.Format_RGB888).copy()
    return image.scaled(pixels, pixels, Qt.AspectRatioMode.KeepAspectRatio)


def thumbnail_icon(puzzle: Puzzle, side: int, pixel_ratio: float) -> QIcon:
    """The grid without numbers, centred in a square of this side. It keeps its colours when its item is selected."""
    pixels = round(side * pixel_ratio)
    layout = GridLayout.fitting(puzzle, pixels, pixels)
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        if layout.cell < _SMALLEST_RULED_CELL * pixel_ratio:
            dots = _mosaic(puzzle, pixels)
            painter.drawImage((pixels - dots.width()) // 2, (pixels - dots.height()) // 2, dots)
        else:
            painter.translate((pixels - layout.width) // 2, (pixels - layout.height) // 2)
            paint(painter, draw_grid(puzzle, themed_style(numbers=False), layout.cell))
    picture.setDevicePixelRatio(pixel_ratio)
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
    colours = {name: theme.colour(name).name() for name in set(marks.values())}
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        for (row, col), name in marks.items():
            if marks.get((row + down, col + right)) != name:
                x, y, side, _ = layout.square((row, col))
                x, y, side = x - layout.line, y - layout.line, side + 2 * layout.line
                x, y = x + (side - width) * (right > 0), y + (side - width) * (down > 0)
                yield Rect(x, y, width if right else side, width if down else side, colours[name])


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


def _shown_notes(puzzle: Puzzle, overlays: Sequence[Overlay], previews: Mapping[Position, str]) -> dict[Position, str]:
    notes = (pair for overlay in overlays for pair in overlay.notes.items())
    return {at: note for at, note in notes if at in puzzle and not previews.get(at, puzzle[at].text)}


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


def _decorations(puzzle: Puzzle, layout: GridLayout, cursor: Cursor | None, overlays: Sequence[Overlay]) -> Drawing:
    """The outlines that lie over the squares."""
    shapes: list[Shape] = list(_outlines(dict.fromkeys(cursor.selection if cursor else (), "accent"), layout))
    if cursor and cursor.position in puzzle and not puzzle[cursor.position].is_white:
        shapes += _outlines({cursor.position: "cursor_outline"}, layout)
    for overlay in overlays:
        shapes += _outlines(overlay.marks, layout)
    return Drawing(layout.width, layout.height, tuple(shapes))


class _Setting(NamedTuple):
    """A change in any of this redraws every square."""

    layout: GridLayout
    view: QRect
    style: Style
    lines: Lines


class _Looks(NamedTuple):
    """What each square shows besides its cell."""

    numbers: Mapping[Position, int]
    tints: Mapping[Position, str]
    previews: Mapping[Position, str]
    notes: Mapping[Position, str]


class GridPicture:
    """The squares in view, kept as a picture. A frame redraws only those that look different, and not too many."""

    def __init__(self) -> None:
        self._image = QPixmap()
        self._setting: _Setting | None = None
        self._stand_in: tuple[QPixmap, _Setting] | None = None
        """The last whole picture, which is stretched under the new one until that is whole."""
        self._grid: tuple[tuple[Cell, ...], ...] = ()
        self._looks = _Looks({}, {}, {}, {})
        self._stale: dict[Position, None] = {}

    @property
    def is_behind(self) -> bool:
        """Some squares were left for the next frame."""
        return bool(self._stale)

    def paint(
        self,
        painter: QPainter,
        puzzle: Puzzle,
        layout: GridLayout,
        view: QRect,
        overlays: Sequence[Overlay],
        cursor: Cursor | None = None,
    ) -> None:
        """Paint `view`, a part of the layout, at the painter's origin. Paint again soon if `is_behind`."""
        style, previews = themed_style(numbers=layout.cell >= _SMALLEST_NUMBERED_CELL), _previews(puzzle, overlays)
        numbers = puzzle.geometry.numbers if style.numbers else {}
        looks = _Looks(numbers, _tints(puzzle, cursor, overlays), previews, _shown_notes(puzzle, overlays, previews))
        lines = self._setting.lines if self._setting and puzzle.grid is self._grid else lines_of(puzzle)
        self._note_changes(puzzle, _Setting(layout, view, style, lines), looks)
        self._redraw(puzzle, layout, view, style)
        painter.save()
        painter.translate(-view.topLeft())
        if self._stand_in and self._stale:
            image, then = self._stand_in
            scale = layout.width / then.layout.width
            box = QRectF(then.view.topLeft().toPointF() * scale, then.view.size().toSizeF() * scale)
            painter.drawPixmap(box, image, QRectF(image.rect()))
        else:
            self._stand_in = None
        painter.drawPixmap(view.topLeft(), self._image)
        paint(painter, _decorations(puzzle, layout, cursor, overlays))
        painter.restore()

    def _note_changes(self, puzzle: Puzzle, setting: _Setting, looks: _Looks) -> None:
        cell, view = setting.layout.cell, setting.view
        rows = range(max(0, view.top() // cell - 1), min(puzzle.rows, view.bottom() // cell + 1))
        cols = range(max(0, view.left() // cell - 1), min(puzzle.cols, view.right() // cell + 1))
        if setting != self._setting:
            if self._setting and not self._stand_in:
                self._stand_in = self._image, self._setting
            self._image, self._stale = QPixmap(view.size()), dict.fromkeys(itertools.product(rows, cols))
            self._image.fill(Qt.GlobalColor.transparent)
        else:
            then, now = self._grid, puzzle.grid
            edited = (row for row in rows if then[row] != now[row])
            changed = [(row, col) for row in edited for col in cols if then[row][col] != now[row][col]]
            changes = (old.items() ^ new.items() for old, new in zip(self._looks, looks, strict=True) if old != new)
            changed += (at for change in changes for at, _ in change if at[0] in rows and at[1] in cols)
            self._stale.update(dict.fromkeys(sorted(changed)))
        self._setting, self._grid, self._looks = setting, puzzle.grid, looks

    def _redraw(self, puzzle: Puzzle, layout: GridLayout, view: QRect, style: Style) -> None:
        # The oldest come first, so that a search which changes squares on every frame starves none.
        due = list(self._stale)[:_MOST_SQUARES_A_FRAME]
        if not due:
            return
        for at in due:
            del self._stale[at]
        previews, notes = ({at: texts[at] for at in due if at in texts} for texts in self._looks[2:])
        if previews:
            cells = {at: _previewing(puzzle[at], text) for at, text in previews.items()}
            puzzle = replace(puzzle, clues=()).with_cells(cells)
        drawing = draw_grid(puzzle, style, layout.cell, self._looks.tints, only=due)
        shapes = (*_recoloured(drawing.shapes, previews, layout), *_notes(notes, layout))
        with QPainter(self._image) as painter:
            painter.translate(-view.topLeft())
            paint(painter, drawing._replace(shapes=shapes))
