"""The list of clues, which follows the cursor and moves it, over the card that edits one."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from studio.gui import widgets
from studio.gui.context import Context
from studio.gui.jobs import delayed
from studio.gui.panels.clues.details import Details
from studio.gui.panels.clues.editor import ClueEditor
from studio.gui.panels.clues.rows import LOOSE_HEADING, Flags, all_lines, clue_rows, flags_by_target
from studio.gui.panels.clues.solving import SolvingMode
from studio.gui.rich_list import RichList
from studio.gui.widgets import column, label, row
from studio.puzzle import Entry
from studio.puzzle.clue_checks import check_clues
from studio.puzzle.clue_edits import Target, enumerate_clues
from studio.puzzle.clue_lines import Line

_ALL, _TO_CHECK, _DETAILS = range(3)
_AFTER_THE_PAINT_MILLISECONDS = 20


class CluesPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._checking = context, context.job()
        self._lines: dict[Target, Line] = {}
        self._flags: Flags = {}
        self._unplaced: int | None = None
        """The free or loose clue that is being edited in place of the cursor's."""
        self._listed = context.puzzle
        """The puzzle that `_lines` are of."""
        self._missed_an_edit = True
        self._catching_up = delayed(self, self._refresh, _AFTER_THE_PAINT_MILLISECONDS)
        self.solving = SolvingMode(context)
        self.views = widgets.Segments("What to list", ["All", "To check", "Details"])
        self.list, self.editor, self.details = RichList("Clues", gutter=20), ClueEditor(context), Details(context)
        self.count, self._progress = label(role="muted"), QProgressBar()
        self._progress.setAccessibleName("Clues written")
        self._lay_out()
        self._add_commands()
        self.views.chosen.connect(self._show_view)
        self.list.picked.connect(self._go_to)
        self.list.pressed.connect(lambda: self.editor.text.setFocus())
        self.list.confirmed.connect(lambda: self.editor.text.setFocus())
        self.editor.stepped.connect(self._step)
        context.cursor.moved.connect(self._return_to_cursor)
        context.document.replaced.connect(lambda: setattr(self, "_flags", {}))
        context.document.changed.connect(self._follow_edit)

    @property
    def is_settled(self) -> bool:
        """Whether the list and its flags are up to date."""
        return not (self._catching_up.isActive() or self._checking.is_busy)

    def _lay_out(self) -> None:
        test = widgets.button("Test solve", self.solving.toggle, "ph.game-controller")
        listing, layout = (
            QWidget(),
            column(self.editor, row(column(self.count, self._progress, spacing=4), test, spacing=16)),
        )
        layout.insertWidget(0, self.list, 1)
        listing.setLayout(layout)
        self._pages = QStackedWidget()
        self._pages.addWidget(listing)
        self._pages.addWidget(self.details)
        self.setLayout(column(self.views, self._pages, spacing=4))
        self.setFocusProxy(self.editor.text)

    def _add_commands(self) -> None:
        context, add = self._context, self._context.commands.add

        def add_enumerations() -> None:
            context.document.apply(enumerate_clues(context.puzzle), "Add enumerations")

        write = add("Clues/write", "Write the clue", lambda: self._open(_ALL), "Ctrl+Return", "ph.pencil-simple")
        context.commands.cell_menu.addAction(write)
        add("Clues/write", "Clues to check", lambda: self._open(_TO_CHECK), icon="ph.warning")
        add("Clues/write", "Add missing enumerations", add_enumerations, icon="ph.brackets-round")
        add("Clues/write", "Title, author and notes", lambda: self._open(_DETAILS))

    def _open(self, view: int) -> None:
        self._context.show_panel("Clues")
        self.views.set_index(view)
        self._show_view(view)
        self.setFocus()

    def _show_view(self, view: int) -> None:
        self._pages.setCurrentIndex(int(view == _DETAILS))
        if self._catching_up.isActive():
            self._refresh()
        self.setFocusProxy(self.details if view == _DETAILS else self.editor.text)
        self._show()

    @property
    def _target(self) -> Target | None:
        return self._context.cursor.entry if self._unplaced is None else self._unplaced

    def _go_to(self, target: Target) -> None:
        if isinstance(target, Entry):
            self._context.cursor.go_to_entry(target)
            return
        if cells := self._lines[target].cells:
            self._context.cursor.select(cells)
        self._unplaced = target
        self._show()

    def _step(self, step: int) -> None:
        """Go to the next clue listed, past the entries that only continue another."""
        keys = [each.key for each in self.list.rows]
        targets = [key for key in keys if isinstance(key, Entry | int) and not self._lines[key].continues]
        if self._target in targets:
            self._go_to(targets[(targets.index(self._target) + step) % len(targets)])
        else:
            self._context.cursor.next_entry(step)

    def _return_to_cursor(self) -> None:
        self._unplaced = None
        if self._catching_up.isActive() or not self.isVisible():
            return
        if self.views.index == _TO_CHECK:
            self._show()
        else:
            self._follow()

    def _follow_edit(self) -> None:
        """A letter typed in the grid is painted first, since listing a large grid's clues would hold it up."""
        puzzle, listed = self._context.puzzle, self._listed
        has_same_clues = puzzle.geometry is listed.geometry and len(puzzle.clues) == len(listed.clues)
        if has_same_clues and puzzle.grid != listed.grid and not self.isAncestorOf(self.window().focusWidget()):
            self._checking.cancel()
            if not self._catching_up.isActive():
                self._catching_up.start()
        else:
            self._refresh()

    def _refresh(self) -> None:
        puzzle = self._context.puzzle
        self._catching_up.stop()
        self._missed_an_edit = not self.isVisible()
        if self._missed_an_edit:
            return
        self._lines = all_lines(puzzle)
        if self._unplaced not in self._lines or len(puzzle.clues) != len(self._listed.clues):
            self._unplaced = None
        self._listed = puzzle
        self._checking.start(lambda _: flags_by_target(check_clues(puzzle)), self._take_flags)
        self._show()

    def _take_flags(self, flags: Flags) -> None:
        self._flags = flags
        self.views.buttons[_TO_CHECK].setText(f"To check ({len(flags)})" if flags else "To check")
        self._show()

    def _show(self) -> None:
        lines, placeholder = self._lines, "The grid has no entries yet."
        clues = self._context.puzzle.clues
        if clues and not any(clue.places for clue in clues):  # In such a variety puzzle, a run is no answer.
            lines = {target: line for target, line in lines.items() if not line.entries}
        written = [bool(line.text) for line in lines.values() if line.heading != LOOSE_HEADING]
        self.count.setText(f"{sum(written)} of {len(written)} clued")
        self._progress.setRange(0, max(1, len(written)))
        self._progress.setValue(sum(written))
        if self.views.index == _TO_CHECK:
            # The clue in hand stays listed once it is mended, so that the list does not move under the typing.
            listed = {*self._flags, self._target} if self._flags else set()
            lines = {target: line for target, line in lines.items() if target in listed}
            placeholder = "Nothing to check: every entry has a clue, and none is flagged."
        self.list.show_rows(clue_rows(self._context.puzzle, lines, self._flags), placeholder)
        self._follow()

    def _follow(self) -> None:
        target = self._target
        if target is None or target not in self._lines:
            self.editor.show_clue(None, None, ())
        else:
            self.editor.show_clue(target, self._lines[target], self._flags.get(target, ()))
        self.list.follow(target, self._context.cursor.crossing if self._unplaced is None else None)

    def showEvent(self, event: QShowEvent) -> None:
        if self._missed_an_edit:
            self._refresh()
        else:
            self._return_to_cursor()
