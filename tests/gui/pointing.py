"""Using a RowList with the mouse."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

LEFT = Qt.MouseButton.LeftButton


def texts(rows):
    return [rows.row_at(number).text for number in range(rows.count)]


def hover(rows, number):
    point, no_button = QPointF(rows.visualRect(rows.model().index(number, 0)).center()), Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, point, point, no_button, no_button, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(rows.viewport(), move)


def click_verb(qtbot, rows, number):
    hover(rows, number)
    qtbot.mouseClick(rows.viewport(), LEFT, pos=rows.verb_rect(number).center())


def click_item(qtbot, items, number, modifier=Qt.KeyboardModifier.NoModifier):
    """In a QListWidget."""
    qtbot.mouseClick(items.viewport(), LEFT, modifier, items.visualItemRect(items.item(number)).center())
