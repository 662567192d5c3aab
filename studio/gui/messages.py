"""What the studio tells the constructor without stopping them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from PySide6.QtCore import QObject, Signal

Tone = Literal["accent", "success", "warning", "danger"]


@dataclass(frozen=True)
class Notice:
    text: str
    tone: Tone = "accent"
    buttons: Mapping[str, Callable[[], object]] = field(default_factory=dict)


class Messages(QObject):
    """All text is plain text."""

    said = Signal(str)
    notices_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.notices: dict[str, Notice] = {}

    def say(self, text: str) -> None:
        """A few words in the status bar, for a few seconds."""
        self.said.emit(text)

    def notify(
        self, name: str, text: str, tone: Tone = "accent", buttons: Mapping[str, Callable[[], object]] | None = None
    ) -> None:
        """A banner over the grid until it is dismissed or a button is pressed. It replaces one of the same name."""
        self.notices.pop(name, None)
        self.notices[name] = Notice(text, tone, buttons or {})
        self.notices_changed.emit()

    def dismiss(self, name: str) -> None:
        if self.notices.pop(name, None):
            self.notices_changed.emit()
