"""Gets the filler's kernels ready without holding up the window."""

import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QObject, Signal

import studio
from studio import fill
from studio.gui.jobs import Job, Task
from studio.gui.word_source import WordSource

_COMPILE = "from studio.fill import warm_up; warm_up()"


def compile_elsewhere(task: Task, script: str) -> None:
    """Fill the disk cache by a script in a child process, since compiling here would hold the GIL for seconds."""
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=Path(studio.__file__).parent.parent,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        while child.poll() is None and not task.cancelled:
            task.sleep(0.05)
        child.kill()


def _prepare(task: Task) -> None:
    if not fill.kernels_are_cached():
        task.report("Compiling the filler. This happens once.", always=True)
        compile_elsewhere(task, _COMPILE)
    if not task.cancelled:
        fill.warm_up()


def fill_threads() -> int:
    """All cores but the one that the window keeps."""
    return max(1, (os.cpu_count() or 1) - 1)


class Engine(QObject):
    """Until `is_ready`, nothing on the GUI thread may import the parts of `studio.fill` that use Numba."""

    ready = Signal()
    note_changed = Signal(str)

    def __init__(self, words: WordSource, parent: QObject) -> None:
        super().__init__(parent)
        self.is_ready = False
        self.note = ""
        """What it is busy with, for the user."""
        self._words, self._job, self._indexing = words, Job(self), Job(self)
        words.changed.connect(self._index_words)

    def start(self) -> None:
        self._set_note("Loading the filler…")
        self._job.start(_prepare, self._finish, self._set_note)

    def _set_note(self, note: str) -> None:
        self.note = note
        self.note_changed.emit(note)

    def _finish(self, _: None) -> None:
        self.is_ready = True
        self._set_note("")
        self._index_words()
        self.ready.emit()

    def _index_words(self) -> None:
        """Do ahead of need what the first fill from a list would otherwise wait for."""
        if self.is_ready and (words := self._words.current) is not None:
            self._indexing.start(lambda _: fill.warm_up(words))
