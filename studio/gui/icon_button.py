"""A button for tight places."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolButton

from studio.gui import theme


def icon_button(name: str, icon: str, run: Callable[[], object] | None = None, keys: str = "") -> QToolButton:
    """A small flat button that shows only its icon."""
    made = QToolButton()
    made.setIcon(theme.icon(icon, "muted"))
    made.setIconSize(QSize(16, 16))
    made.setStyleSheet("QToolButton { padding: 3px; }")
    made.setAccessibleName(name)
    made.setToolTip(f"{name}   {keys}".strip())
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if run:
        made.clicked.connect(lambda: run())
    return made
