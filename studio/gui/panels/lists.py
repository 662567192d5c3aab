"""The Lists panel: word lists in layers, and the user's own bans and scores on top of them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QMenu, QSizePolicy, QToolButton, QWidget

from studio.gui import theme, widgets
from studio.gui.context import Context
from studio.gui.dialogs import questions
from studio.gui.dialogs.waiting import wait_or_cancel
from studio.gui.files import working_folder
from studio.gui.jobs import Task
from studio.gui.panels import Panel
from studio.gui.panels.word_choice import FloorChoice, ask_for_list
from studio.gui.polishing.rows import Row, RowList
from studio.gui.polishing.score_dialog import HIGHEST_SCORE, USUAL_SCORE
from studio.gui.widgets import STRETCH, column, heading, icon_button, label, row

if TYPE_CHECKING:
    from studio.words import Layer


def _export(path: Path, edits_only: bool, task: Task) -> bool:
    from studio.words import Library

    Library().export(path, edits_only, lambda: task.cancelled)
    return True


class Layers(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._words = context, context.words
        self._layers: list[Layer] = []
        self.list, self.details = QListWidget(), label(role="warning", wrap=True)
        self.list.setAccessibleName("Word lists, the top layer first")
        self.list.setFixedHeight(104)
        self.list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        add = context.commands.add("Fill/words", "Add a word list…", self._add, icon="ph.plus")
        self.up = icon_button("Move up", "ph.arrow-up", lambda: self._move(-1))
        self.down = icon_button("Move down", "ph.arrow-down", lambda: self._move(1))
        self.remove = icon_button("Stop using this list", "ph.trash", self._remove)
        buttons = row(
            widgets.button("Add a list…", add.trigger, "ph.plus"), STRETCH, self.up, self.down, self.remove, spacing=2
        )
        self.setLayout(column(self.list, buttons, self.details, spacing=6))
        self.list.itemChanged.connect(self._switch)
        self.list.currentRowChanged.connect(self._show_details)
        context.words.changed.connect(self._refresh)
        self._refresh()

    def _add(self) -> None:
        if path := ask_for_list(self._context, "Add a word list"):
            self.list.setCurrentRow(-1)
            self._words.add(path)

    def _switch(self, item: QListWidgetItem) -> None:
        self._words.switch(self._layers[self.list.row(item)].path, item.checkState() == Qt.CheckState.Checked)

    def _move(self, by: int) -> None:
        paths, index = [layer.path for layer in self._layers], self.list.currentRow()
        paths.insert(index + by, paths.pop(index))
        self._words.reorder(paths)

    def _remove(self) -> None:
        if path := self._layers[self.list.currentRow()].path:
            self._words.remove(path)

    def _trouble(self, layer: "Layer") -> list[str]:
        report = self._words.reports.get(layer)
        if report and report.skipped:
            return [report.summary(), *(f"line {each.line}: {each.text}" for each in report.examples)]
        return [self._words.problems[layer]] if layer in self._words.problems else []

    def _refresh(self) -> None:
        if self._words.current is not None:
            chosen = [layer.path for index, layer in enumerate(self._layers) if index == self.list.currentRow()]
            self._layers = self._words.layers
            with QSignalBlocker(self.list):
                self.list.clear()
                for layer in self._layers:
                    self.list.addItem(self._item(layer))
                self.list.setCurrentRow(next((n for n, each in enumerate(self._layers) if each.path in chosen), 0))
        self._show_details()

    def _item(self, layer: "Layer") -> QListWidgetItem:
        item, trouble = QListWidgetItem(layer.name), self._trouble(layer)
        item.setCheckState(Qt.CheckState.Checked if layer.enabled else Qt.CheckState.Unchecked)
        item.setToolTip(widgets.as_tooltip("\n".join([str(layer.path or layer.name), *trouble])))
        if trouble:
            item.setIcon(theme.icon("ph.warning-fill", "danger" if layer in self._words.problems else "warning"))
        return item

    def _show_details(self) -> None:
        index = self.list.currentRow()
        layer = self._layers[index] if index >= 0 else None
        self.up.setEnabled(index > 0)
        self.down.setEnabled(0 <= index < len(self._layers) - 1)
        self.remove.setEnabled(bool(layer and layer.path))
        widgets.show_text(self.details, "\n".join(self._trouble(layer)[:5]) if layer else "")


class Edits(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._words = context.words
        self._edited: list[str] = []
        self.word, self.score = QLineEdit(), widgets.number_box("Its score", 0, HIGHEST_SCORE, USUAL_SCORE)
        self.word.setAccessibleName("A word to add or ban")
        self.word.setPlaceholderText("A word")
        self.score.setFixedWidth(66)
        self.rows = RowList("Your edits", "Forget")
        ban = icon_button("Ban it", "ph.prohibit", lambda: self._edit(None))
        layout = column(row(self.word, self.score, widgets.button("Add", self._add), ban, spacing=4), spacing=6)
        layout.addWidget(self.rows, 1)
        self.setLayout(layout)
        self.word.returnPressed.connect(self._add)
        self.rows.chosen.connect(lambda number: context.words.forget(self._edited[number]))
        context.words.changed.connect(self._refresh)
        self._refresh()

    def _add(self) -> None:
        self.score.interpretText()
        self._edit(self.score.value())

    def _edit(self, score: int | None) -> None:
        if self.word.text().strip():
            self._words.edit(self.word.text(), score)
            self.word.clear()

    def _refresh(self) -> None:
        edits = self._words.edits
        words = self._edited = list(reversed(edits))

        def row_at(number: int) -> Row:
            score = edits[words[number]]
            return Row(words[number], ("ban" if score is None else str(score),), is_struck=score is None)

        hint = "In the grid, “-” bans the current word and “=” rescores it."
        self.rows.show_rows(len(words), row_at, hint, stay=True)


class ListsPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.layers, self.floor, self.edits = Layers(context), FloorChoice(context), Edits(context)
        export, menu = QToolButton(), QMenu(self)
        for title, edits_only in (("Export your edits…", True), ("Export all lists as one…", False)):
            menu.addAction(context.commands.add("Fill/words", title, partial(self._export, edits_only)))
        export.setText("Export…")
        export.setMenu(menu)
        export.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        hint = label("A word takes its score from the highest list that has it.", "muted", wrap=True)
        layout = column(
            hint, self.layers, widgets.card(self.floor), row(heading("Your edits"), STRETCH, export), spacing=6
        )
        layout.addWidget(self.edits, 1)
        self.setLayout(layout)

    def _export(self, edits_only: bool) -> None:
        suggestion = working_folder(self._context) / ("my-edits.dict" if edits_only else "my-words.dict")
        if chosen := questions.file_to_save(self.window(), "Export words", suggestion, {"Word lists": (".dict",)}):
            path = chosen[0]
            if wait_or_cancel(self._context, f"Exporting {path.name}…", partial(_export, path, edits_only)):
                self._context.messages.say(f"Exported {path.name}")


PANEL = Panel("Lists", "ph.stack", 40, ListsPanel)
