"""The word list that the window fills from, and its score floor."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from studio.gui.jobs import Job
from studio.gui.messages import Messages
from studio.gui.settings import Settings
from studio.support.errors import InputError

if TYPE_CHECKING:
    from studio.words import WordList


def _load(path: Path | None) -> tuple["WordList", int]:
    from studio.words import default_floor, load_word_list

    return load_word_list(path), default_floor(path) or 0


class WordSource(QObject):
    """Loads in the background, and remembers the chosen file and each file's floor."""

    changed = Signal()
    """`current` is another list, or None while one loads."""

    def __init__(self, settings: Settings, messages: Messages, parent: QObject) -> None:
        super().__init__(parent)
        self._settings, self._messages = settings, messages
        self._job = Job(self)
        self.path: Path | None = None
        """The chosen file, or None for the built-in list."""
        self.floor = 0
        """The lowest score allowed. 0 is no floor."""
        self.whole: WordList | None = None
        self.current: WordList | None = None
        """The words at or above the floor: what fills and suggestions use."""

    def start(self) -> None:
        remembered = self._settings.get("words/path", "")
        self.choose(Path(remembered) if remembered else None)

    def choose(self, path: Path | None) -> None:
        """Load a file, or the built-in list for None. If that fails, the list in use stays."""
        self.current = None
        self.changed.emit()
        self._job.start(lambda _: _load(path), lambda loaded: self._use(path, *loaded), on_error=self._failed(path))

    def set_floor(self, floor: int) -> None:
        if floor == self.floor:
            return
        self.floor = floor
        self._settings.set("words/floors", self._floors() | {str(self.path): floor})
        self._publish()

    def _floors(self) -> dict[str, int]:
        saved: dict[str, object] = self._settings.get("words/floors", {})
        return {name: floor for name, floor in saved.items() if isinstance(floor, int)}

    def _use(self, path: Path | None, words: "WordList", usual_floor: int) -> None:
        self.path, self.whole, self.floor = path, words, self._floors().get(str(path), usual_floor)
        self._settings.set("words/path", str(path.absolute()) if path else "")
        self._publish()

    def _publish(self) -> None:
        if self.whole is not None and not self._job.is_busy:
            self.current = self.whole.at_least(self.floor or None)
        self.changed.emit()

    def _failed(self, path: Path | None) -> Callable[[Exception], None]:
        def recover(error: Exception) -> None:
            if self.whole is None and path:
                self.choose(None)
            self._publish()
            if not isinstance(error, InputError):
                raise error
            in_use = self.path.name if self.path else "the built-in list"
            self._messages.notify("words", f"{error}. Still using {in_use}.", "danger")

        return recover
