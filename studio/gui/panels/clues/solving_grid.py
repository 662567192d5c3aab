"""The grid as a solver types in it: along the current clue, and with no way to change its pattern."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from studio.gui.canvas.view import GridView
from studio.puzzle import Position, edits
from studio.workflows import attempt

_CHORDS = (Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier)


class SolvingGrid(GridView):
    path: tuple[Position, ...] = ()
    """The cells of the current clue, which in a variety puzzle may wind."""
    _place = 0
    """How far along the path typing is, since a linked answer may cross itself."""

    def _step(self, step: int) -> None:
        cursor, path = self._cursor, self.path
        if cursor.position not in path:
            return
        place = (
            self._place if path[self._place : self._place + 1] == (cursor.position,) else path.index(cursor.position)
        )
        self._place = place = min(max(place + step, 0), len(path) - 1)
        entries = self._document.puzzle.geometry.entries_at(path[place])
        runs = ((entry, path[max(0, place - entry.cells.index(path[place])) :]) for entry in entries)
        along = (entry.direction for entry, rest in runs if rest[: len(entry.cells)] == entry.cells)
        cursor.move_to(path[place], next(along, None))

    def _write(self, text: str) -> None:
        self._document.apply(attempt.enter(self._document.puzzle, self._cursor.position, text), "Typing")

    def _type(self, text: str) -> None:
        self._write(edits.cell_text(text))
        self._step(1)

    def _erase_backwards(self) -> None:
        cell = self._document.puzzle[self._cursor.position]
        if cell.given or not cell.text:
            self._step(-1)
        self._write("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        actions: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Backspace: self._erase_backwards,
            Qt.Key.Key_Delete: partial(self._write, ""),
            Qt.Key.Key_Insert: partial(self.ask_for_rebus, self._type),
            Qt.Key.Key_Return: partial(self._cursor.next_entry, 1),
        }
        if event.matches(QKeySequence.StandardKey.Undo):
            self._document.history.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self._document.history.redo()
        elif event.key() in actions:
            actions[event.key()]()
        elif event.text().isalnum() and event.modifiers() not in _CHORDS:
            self._type(event.text())
        else:
            super().keyPressEvent(event)
