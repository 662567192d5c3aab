"""The card that picks the word list and the score floor."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from studio.gui import widgets
from studio.gui.context import Context
from studio.gui.dialogs import questions
from studio.gui.files import working_folder
from studio.gui.widgets import STRETCH, label, row


class WordChoice(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, words = context, context.words
        self.name, self.count = widgets.ShortLabel("strong"), label(role="muted", wrap=True)
        self.skipped = label(role="warning", wrap=True)
        self.floor = widgets.number_box("Lowest score", 0, 999_999)
        self.floor.setSpecialValueText("Any")
        self.floor.setSingleStep(5)
        self.floor.setFixedWidth(96)
        self.floor.valueChanged.connect(words.set_floor)
        context.commands.add("Fill/words", "Choose a word list…", self._choose, icon="ph.book-open")
        context.commands.add("Fill/words", "Use the built-in word list", lambda: words.choose(None))
        self._built_in = widgets.button("Built-in", lambda: words.choose(None))
        names = row(self.name, STRETCH, self._built_in, widgets.button("Choose…", self._choose), spacing=6)
        floor = row(label("Lowest score"), STRETCH, self.floor)
        self.setLayout(widgets.column(widgets.card(names, floor, self.count, self.skipped)))
        words.changed.connect(self._refresh)
        self._refresh()

    def _choose(self) -> None:
        words, suffixes = self._context.words, (".dict", ".txt", ".csv", ".tsv")
        folder = words.path.parent if words.path else working_folder(self._context)
        if path := questions.file_to_open(self.window(), "Choose a word list", folder, "Word lists", suffixes):
            words.choose(path)

    def _refresh(self) -> None:
        words = self._context.words
        self.name.setText(words.path.name if words.path else "Built-in list")
        self._built_in.setVisible(words.path is not None)
        self.floor.setEnabled(words.current is not None)
        with QSignalBlocker(self.floor):
            self.floor.setValue(words.floor)
        if words.whole is None or words.current is None:
            self.count.setText("Loading…")
            self.skipped.hide()
            return
        self.count.setText(f"{len(words.current):,} of {widgets.count_of(len(words.whole), 'word')} in use")
        widgets.show_text(self.skipped, words.whole.report.summary())
        self.skipped.setToolTip(widgets.as_tooltip("\n".join(words.whole.report.details())))
