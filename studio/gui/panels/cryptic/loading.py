"""Gets the cryptic solver ready, the first time that it is wanted, without holding up the window."""

from PySide6.QtCore import QObject, Signal

from studio import cryptic
from studio.gui.context import Context
from studio.gui.engine import prepare_kernels
from studio.gui.jobs import Task


def _prepare(task: Task) -> None:
    prepare_kernels(task, "solver", cryptic.kernels_are_cached, cryptic.load)


class Loader(QObject):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._job, self._is_wanted = context, context.job(), False
        self.is_ready = False
        self.note = "Loading the solver…"
        context.engine.ready.connect(self._begin)

    def want(self) -> None:
        if not self._is_wanted:
            self._is_wanted = True
            self._begin()

    def _begin(self) -> None:
        if self._is_wanted and self._context.engine.is_ready:
            self._job.start(_prepare, self._finish, self._set_note, self._fail)

    def _set_note(self, note: str) -> None:
        self.note = note
        self.changed.emit()

    def _finish(self, _: None) -> None:
        self.is_ready = True
        self._set_note("")

    def _fail(self, error: Exception) -> None:
        self._set_note(f"The solver could not be loaded: {error}")
