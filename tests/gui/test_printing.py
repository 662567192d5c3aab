import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSpinBox

from studio.gui.dialogs.printing import ask_how_to_print


@pytest.mark.skipif(sys.platform != "linux", reason="other systems show their own dialog")
@pytest.mark.parametrize(("clicked", "sent"), [((), "abcd"), (("reverse",), "dcba"), (("printRange",), "bc")])
def test_the_pages_chosen_are_those_sent_to_a_file(studio, tmp_path, clicked, sent):
    def answer():
        dialog = QApplication.activeModalWidget()
        printers = dialog.findChild(QComboBox, "printers")
        printers.setCurrentIndex(printers.count() - 1)
        dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "out.pdf"))
        dialog.findChild(QSpinBox, "from").setValue(2)
        dialog.findChild(QSpinBox, "to").setValue(3)
        for name in clicked:
            dialog.findChild(QAbstractButton, name).click()
        dialog.accept()

    QTimer.singleShot(0, answer)
    assert "".join(ask_how_to_print(studio.window, "Puzzle", QPageSize.PageSizeId.A4).to_send("abcd")) == sent
