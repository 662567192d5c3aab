"""Autosave to a recovery file, and offering it back after a crash.

Each window holds a lock beside its file. A recovery file whose lock is free was left by a window that died.
"""

import json
import secrets
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from studio import formats
from studio.gui.context import Context
from studio.gui.files import Files, Stamp
from studio.puzzle import Puzzle
from studio.support.errors import InputError
from studio.support.files import write_bytes
from studio.support.locations import user_folder

_DELAY_MILLISECONDS = 1500


class _Draft:
    """A recovery file, a note of where its puzzle came from, and their lock."""

    def __init__(self, path: Path) -> None:
        self.path, self._note = path, path.with_suffix(".json")
        self.lock = QLockFile(str(path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # Only the death of its process frees it.

    def write(self, puzzle: Puzzle, origin: Path | None, stamp: Stamp) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.lock.isLocked():
            self.lock.tryLock(0)
        write_bytes(self._note, json.dumps([origin and str(origin), stamp]).encode())
        formats.write_puzzle(puzzle, self.path, formats.NATIVE)

    def origin(self) -> tuple[Path | None, Stamp]:
        try:
            name, stamp = json.loads(self._note.read_bytes())
            return Path(name), stamp
        except (OSError, ValueError, TypeError):
            return None, None

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            self._note.unlink(missing_ok=True)
        self.lock.unlock()


class Recovery(QObject):
    def __init__(self, context: Context, files: Files) -> None:
        super().__init__(context)
        self._context, self._files, self._job = context, files, context.job()
        self._folder = user_folder() / "recovery"
        self._own = _Draft(self._folder / f"{secrets.token_hex(8)}.ipuz")
        self._offered: _Draft | None = None
        self.timer = QTimer(self)
        self.timer.setSingleShot(True)
        self.timer.setInterval(_DELAY_MILLISECONDS)
        self.timer.timeout.connect(self._autosave)
        context.document.changed.connect(self._schedule)
        context.document.file_state_changed.connect(self._schedule)

    def offer(self) -> None:
        """Offer the newest abandoned puzzle. One that is neither restored nor discarded is offered next time."""
        newest_first = sorted(self._folder.glob("*.ipuz"), key=lambda path: path.stat().st_mtime, reverse=True)
        self._offered = next((draft for draft in map(_Draft, newest_first) if draft.lock.tryLock(0)), None)
        if draft := self._offered:
            origin = draft.origin()[0]
            when = time.strftime("%d %b at %H:%M", time.localtime(draft.path.stat().st_mtime))
            text = f"Unsaved work on {origin.name if origin else 'a new puzzle'} was recovered, from {when}."
            buttons = {"Restore": partial(self._restore, draft), "Discard": partial(self._discard, draft)}
            self._context.messages.notify("recovery", text, "accent", buttons)

    def close(self) -> None:
        """The window is closing with its work saved or given up."""
        self.timer.stop()
        self._job.close()
        self._own.remove()
        if self._offered:
            self._offered.lock.unlock()

    def _schedule(self) -> None:
        if not self.timer.isActive():  # Not restarted, or steady typing would put it off for ever.
            self.timer.start()

    def _autosave(self) -> None:
        document, own, stamp = self._context.document, self._own, self._files.stamp
        # A source that holds more than was read from it must not be saved over after a restore.
        puzzle, origin = document.puzzle, None if document.puzzle.unread else document.path
        if document.is_modified:
            self._job.start(lambda _: own.write(puzzle, origin, stamp), on_error=self._warn)
        else:
            self._job.start(lambda _: own.remove())

    def _warn(self, error: Exception) -> None:
        if not isinstance(error, InputError | OSError):
            raise error
        self._context.messages.notify("autosave", f"Autosave failed, so save your work soon. {error}", "warning")

    def _restore(self, draft: _Draft) -> None:
        puzzle = formats.read_puzzle(draft.path)
        if self._files.may_discard():
            self._files.show(puzzle, *draft.origin(), modified=True)
            # The draft becomes this window's own, so the work is on disk at every moment.
            former, self._own = self._own, draft
            self._job.close()
            self._job = self._context.job()
            former.remove()
        else:
            draft.lock.unlock()
        self.offer()

    def _discard(self, draft: _Draft) -> None:
        draft.remove()
        self.offer()
