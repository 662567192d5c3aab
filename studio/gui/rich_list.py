"""A list whose rows wrap and hold styled text: clues, answers, ideas."""

import functools
import html
import math
import time
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from studio.gui import theme
from studio.gui.jobs import delayed

Index = QModelIndex | QPersistentModelIndex

_PADDING = 5
_GAP = 8
_MOST_COMPARED = 20
_HEADING_HEIGHT = 28
_MEASURING_SECONDS = 0.008
_TONES = ("text", "muted", "faint", "accent", "success", "warning", "danger")
_TOP_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop


class Row(NamedTuple):
    key: Hashable
    """What the row stands for. A row without one is a heading."""
    body: str
    """Safe HTML, as `toned` and `note` make it. A heading's is plain text."""
    label: str = ""
    """Plain text on the left."""
    aside: str = ""
    """Plain text on the right."""
    aside_tone: str = "muted"


def toned(text: str, tone: str = "text") -> str:
    """Plain text as HTML in a colour of the theme."""
    return f"<span class='{tone}'>{html.escape(text)}</span>"


def note(text: str, tone: str = "muted") -> str:
    """Plain text as a small line under a row's body."""
    return f"<div class='{tone}' style='font-size: 11px; margin-top: 2px'>{html.escape(text)}</div>"


@functools.lru_cache(maxsize=4096)
def _laid_out(body: str, width: int, colours: theme.Colours) -> QTextDocument:
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setDefaultFont(theme.font(13))
    document.setDefaultStyleSheet("".join(f".{tone} {{color: {getattr(colours, tone)}}}" for tone in _TONES))
    document.setHtml(f"<div class='text'>{body}</div>")
    document.setTextWidth(width)
    return document


class _Rows(QAbstractListModel):
    def __init__(self, view: "RichList") -> None:
        super().__init__(view)
        self.rows: list[Row] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.NoItemFlags if self.rows[index.row()].key is None else super().flags(index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        row = self.rows[index.row()]
        return f"{row.label} {_laid_out(row.body, 1000, theme.colours).toPlainText()} {row.aside}".strip()


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "RichList") -> None:
        super().__init__(view)
        self._view = view
        self._label_font, self._small_font = theme.font(13, bold=True), theme.font(11)
        self._labels, self._asides = QFontMetrics(self._label_font), QFontMetrics(self._small_font)
        self._heights: dict[Row, int] = {}
        self._deadline, self._has_guessed = 0.0, False
        self._next_pass = delayed(self, self._measure_more)

    def _parts(self, row: Row) -> tuple[int, QTextDocument, int]:
        """Where the body starts, the body, and the width of the aside."""
        room, gutter = self._view.viewport().width() - 2 * _GAP, self._view.gutter
        label = min(max(gutter, self._labels.horizontalAdvance(row.label)), room // 3) + _GAP if gutter else 0
        aside = min(self._asides.horizontalAdvance(row.aside) + _GAP, int(room * 0.45)) if row.aside else 0
        return _GAP + label, _laid_out(row.body, max(40, room - label - aside), theme.colours), aside

    def height_of(self, row: Row) -> int:
        return _HEADING_HEIGHT if row.key is None else math.ceil(self._parts(row)[1].size().height()) + 2 * _PADDING

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """Measuring hundreds of new rows would stall the window, so the rest get a guess until the next pass."""
        row = self._view.rows[index.row()]
        if row not in self._heights:
            if not self._next_pass.isActive():
                self._next_pass.start(5)
                self._deadline = time.thread_time() + _MEASURING_SECONDS
            if time.thread_time() > self._deadline:
                self._has_guessed = True
                return QSize(10, _HEADING_HEIGHT)
            self._heights[row] = self.height_of(row)
        return QSize(10, self._heights[row])

    def forget_heights(self, but: Sequence[Row] = ()) -> None:
        self._heights = {row: self._heights[row] for row in but if row in self._heights}

    def _measure_more(self) -> None:
        if self._has_guessed:
            self._has_guessed = False
            self._view.doItemsLayout()
            self._view.scrollTo(self._view.currentIndex())

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        row, box = self._view.rows[index.row()], QRectF(option.rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.key is None:
            painter.setFont(theme.font(11, bold=True))
            painter.setPen(theme.colour("muted"))
            painter.drawText(box.adjusted(_GAP, 0, 0, -4), Qt.AlignmentFlag.AlignBottom, row.body.upper())
        else:
            self._paint_background(painter, box, row, option.state)
            self._paint_texts(painter, box.adjusted(0, _PADDING, -_GAP, 0), row)
        painter.restore()

    def _paint_background(self, painter: QPainter, box: QRectF, row: Row, state: QStyle.StateFlag) -> None:
        is_selected = state & QStyle.StateFlag.State_Selected
        painter.setPen(Qt.PenStyle.NoPen)
        is_hovered = state & QStyle.StateFlag.State_MouseOver and self._view.underMouse()
        if is_selected or is_hovered or row.key == self._view.marked:
            painter.setBrush(theme.colour("accent_soft" if is_selected else "raised"))
            painter.drawRoundedRect(box, 6, 6)
        if is_selected and self._view.hasFocus():
            painter.setBrush(theme.colour("accent"))
            painter.drawRoundedRect(QRectF(box.x(), box.y() + 4, 3, box.height() - 8), 1.5, 1.5)

    def _paint_texts(self, painter: QPainter, box: QRectF, row: Row) -> None:
        left, body, aside = self._parts(row)
        painter.setFont(self._label_font)
        painter.setPen(theme.colour("text"))
        label = self._labels.elidedText(row.label, Qt.TextElideMode.ElideRight, left - 2 * _GAP + 1)
        painter.drawText(QRectF(0, box.y(), left - _GAP, box.height()), _TOP_RIGHT, label)
        painter.setFont(self._small_font)
        painter.setPen(theme.colour(row.aside_tone))
        text = self._asides.elidedText(row.aside, Qt.TextElideMode.ElideRight, aside - _GAP + 1)
        painter.drawText(box.adjusted(0, 2, 0, 0), _TOP_RIGHT, text)
        painter.translate(box.x() + left, box.y())
        body.drawContents(painter)


class RichList(QListView):
    picked = Signal(object)
    """The user went to the row with this key."""
    confirmed = Signal(object)
    """By a double click or Enter."""

    def __init__(self, name: str, gutter: int = 0) -> None:
        """`gutter` is the least width kept for labels."""
        super().__init__()
        self.gutter, self.placeholder = gutter, ""
        self.marked: Hashable = None
        """The key of a row that is lightly shaded."""
        self._rows, self._painter, self._is_following = _Rows(self), _Painter(self), False
        self.setModel(self._rows)
        self.setItemDelegate(self._painter)
        self.setAccessibleName(name)
        self.setStyleSheet("QListView { border: none; background: transparent; }")
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)  # It makes the view ask for heights again when its width changes.
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        bar = self.verticalScrollBar()
        bar.setSingleStep(16)
        bar.rangeChanged.connect(lambda _, most: bar.setStyleSheet("" if most else "::handle { background: none; }"))
        bar.rangeChanged.emit(0, 0)
        self.activated.connect(lambda index: self.confirmed.emit(self.rows[index.row()].key))

    @property
    def rows(self) -> list[Row]:
        return self._rows.rows

    @property
    def current(self) -> Any:
        """The key of the selected row, or None."""
        return next((self.rows[index.row()].key for index in self.selectedIndexes()), None)

    def index_of(self, key: Hashable) -> QModelIndex:
        found = (number for number, row in enumerate(self.rows) if key is not None and row.key == key)
        return self._rows.index(next(found, -1))

    def show_rows(self, rows: Sequence[Row], placeholder: str = "") -> None:
        """If the keys are the same as before, the selection and the scroll position stay."""
        before, self.placeholder = self.rows, placeholder
        self._painter.forget_heights(but=rows)
        if [row.key for row in rows] != [row.key for row in before]:
            self._rows.beginResetModel()
            self._rows.rows = list(rows)
            self._rows.endResetModel()
        else:
            self._rows.rows, height = list(rows), self._painter.height_of
            changed = [(old, new) for old, new in zip(before, rows, strict=True) if old != new]
            if len(changed) > _MOST_COMPARED or any(height(old) != height(new) for old, new in changed):
                self.scheduleDelayedItemsLayout()
        self.viewport().update()

    def fit_rows(self, count: int) -> None:
        """Be as tall as this many rows of one line."""
        self.setFixedHeight(count * self._painter.height_of(Row("", "<b>A</b>")) + 2)

    def follow(self, key: Hashable, marked: Hashable = None) -> None:
        """Select a row and bring it into view, with no signal."""
        # A row that the user has just clicked must not slide from under the pointer.
        context = (0,) if key is not None and key == self.current else (1, -1, 0)
        self.marked, self._is_following = marked, True
        self.setCurrentIndex(index := self.index_of(key))
        self._is_following = False
        shown = index if index.isValid() else self.index_of(marked)
        if shown.isValid():
            for offset in context:
                self.scrollTo(self._rows.index(shown.row() + offset))
        self.viewport().update()

    def selectionChanged(self, selected: Any, deselected: Any) -> None:
        super().selectionChanged(selected, deselected)
        if not self._is_following and self.current is not None:
            self.picked.emit(self.current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._painter.forget_heights()
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def sizeHint(self) -> QSize:
        return QSize(200, 70)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(20, 28, -10, 0), flags, self.placeholder)
