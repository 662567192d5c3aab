"""Gets the filler's kernels ready without holding up the window."""

import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QObject, Signal

import studio
from studio.gui.jobs import Job, Task

_COMPILE = "from studio.fill import warm_up; warm_up()"


def _compile_elsewhere(task: Task) -> None:
    """Fill the disk cache from a child process, since compiling here would hold the GIL for seconds."""
    with subprocess.Popen(
        [sys.executable, "-c", _COMPILE],
        cwd=Path(studio.__file__).parent.parent,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        while child.poll() is None and not task.cancelled:
            task.sleep(0.05)
        child.kill()


def _prepare(task: Task) -> None:
    from studio import fill

    if not fill.kernels_are_cached():
        task.report("Compiling the filler. This happens once.", always=True)
        _compile_elsewhere(task)
    if not task.cancelled:
        fill.warm_up()


def fill_threads() -> int:
    """All cores but the one that the window keeps."""
    return max(1, (os.cpu_count() or 1) - 1)


class Engine(QObject):
    """Until `is_ready`, nothing on the GUI thread may import the parts of `studio.fill` that use Numba."""

    ready = Signal()
    note_changed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_ready = False
        self._job = Job(self)

    def start(self) -> None:
        self.note_changed.emit("Loading the filler…")
        self._job.start(_prepare, self._finish, self.note_changed.emit)

    def _finish(self, _: None) -> None:
        self.is_ready = True
        self.note_changed.emit("")
        self.ready.emit()
