"""The controls that make up a brief."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from studio.fill.design import Brief, Style
from studio.gui import widgets
from studio.gui.context import Context
from studio.gui.widgets import ENTER_KEYS, STRETCH, column, label, row
from studio.puzzle import MAX_SIZE, Puzzle, Symmetry
from studio.support.errors import InputError

_STYLES = {Style.AMERICAN: "American", Style.BRITISH: "British", Style.FREEFORM: "Freeform"}
_THEME_HINT = (
    "Theme entries, one on each line.\nPut a rebus in brackets: NO[STAR]CH.\n"
    "Leave it empty for a themeless.\nCtrl+Enter starts."
)
_FREEFORM_HINT = "Your words, one on each line.\nThey are all placed, and no others.\nCtrl+Enter starts."


class _ThemeBox(QPlainTextEdit):
    submitted = Signal()
    """By Ctrl+Enter, which elsewhere in the window goes to the clue."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and _is_submit(event):
            if event.type() == QEvent.Type.KeyPress:
                self.submitted.emit()
            event.accept()
            return True
        return super().event(event)


def _is_submit(event: QKeyEvent) -> bool:
    is_enter = event.key() in ENTER_KEYS
    return is_enter and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


class BriefForm(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._usual_limit = 0
        self._kind: object = None
        self.styles = widgets.Segments("Style", list(_STYLES.values()))
        self.theme = _ThemeBox()
        self.theme.setAccessibleName("Theme entries")
        self.theme.setTabChangesFocus(True)
        self.theme.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 24)
        self.note = label(wrap=True)
        self.rows = widgets.number_box("Rows of the design", 3, MAX_SIZE, 15)
        self.cols = widgets.number_box("Columns of the design", 3, MAX_SIZE, 15)
        self.max_words = widgets.number_box("Word limit", 1, 999, suffix=" words")
        self.max_words.setPrefix("up to ")
        self.keep, self.in_order = QCheckBox("Finish the open grid"), QCheckBox("Keep this order")
        self.keep.setToolTip("Keep its blocks and typed letters, and add what it lacks")
        self.in_order.setToolTip("The theme entries read from top to bottom as they are listed")
        size = row(self.rows, label("×", "muted"), self.cols, STRETCH, self.max_words, spacing=5)
        self.setLayout(
            column(self.styles, self.theme, self.note, size, row(self.keep, STRETCH, self.in_order), spacing=6)
        )
        for signal in (
            self.styles.chosen,
            self.theme.textChanged,
            self.rows.valueChanged,
            self.cols.valueChanged,
            self.keep.toggled,
            self.in_order.toggled,
        ):
            signal.connect(self._refresh)
        context.document.changed.connect(self._follow_document)
        context.document.replaced.connect(self._take_size)
        self._refresh()

    @property
    def keeps_grid(self) -> bool:
        return self.keep.isChecked() and self.keep.isEnabled()

    def brief(self) -> Brief:
        for box in (self.rows, self.cols, self.max_words):
            box.interpretText()
        return replace(self._without_limit(), max_words=self.max_words.value())

    def _without_limit(self) -> Brief:
        draft = self._context.puzzle
        if not self.keeps_grid:
            symmetry = Symmetry.MIRROR if draft.symmetry is Symmetry.MIRROR else Symmetry.ROTATIONAL
            draft = replace(Puzzle.blank(self.rows.value(), self.cols.value()), symmetry=symmetry)
        theme = tuple(filter(str.strip, self.theme.toPlainText().splitlines()))
        return Brief(draft, theme, list(_STYLES)[self.styles.index], in_order=self.in_order.isChecked())

    def _follow_document(self) -> None:
        if self.keeps_grid:
            self._refresh()

    def _take_size(self) -> None:
        self.rows.setValue(self._context.puzzle.rows)
        self.cols.setValue(self._context.puzzle.cols)

    def _refresh(self) -> None:
        is_freeform = list(_STYLES)[self.styles.index] is Style.FREEFORM
        self.theme.setPlaceholderText(_FREEFORM_HINT if is_freeform else _THEME_HINT)
        for control in (self.keep, self.in_order, self.max_words):
            control.setEnabled(not is_freeform)
        for box in (self.rows, self.cols):
            box.setEnabled(not self.keeps_grid)
        if self.keeps_grid:
            self._take_size()
        brief = self._without_limit()
        kind = brief.style, brief.draft.rows, brief.draft.cols
        if kind != self._kind or self.max_words.value() == self._usual_limit:
            self.max_words.setValue(brief.word_limit)
        self._kind, self._usual_limit = kind, brief.word_limit
        widgets.show_text(self.note, *_remark(brief))


def _remark(brief: Brief) -> tuple[str, str]:
    """The entries' lengths or what is wrong with them, and the label's role."""
    if not brief.theme:
        return "", "muted"
    from studio.fill.design.entries import theme_answers

    try:
        lengths = [len(answer) for answer in theme_answers(brief)]
    except InputError as error:
        return str(error)[:400], "warning"
    if not lengths:
        return "", "muted"
    if brief.style is Style.FREEFORM:
        return widgets.count_of(len(lengths), "word"), "muted"
    return f"{' + '.join(map(str, lengths))} = {sum(lengths)} squares", "muted"
