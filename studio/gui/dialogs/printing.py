"""The print dialog. It imports Qt's print support, so import it when it is wanted."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import shiboken6
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QRadioButton, QWidget

Page = TypeVar("Page")


class PrintOrder(NamedTuple):
    printer: QPrinter
    server_picks: bool
    """CUPS picks the pages that were listed, so it must be sent them all."""

    def to_send(self, pages: Sequence[Page]) -> list[Page]:
        if self.server_picks:
            return list(pages)
        ranges = self.printer.pageRanges()
        wanted = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
        return wanted[::-1] if self.printer.pageOrder() == QPrinter.PageOrder.LastPageFirst else wanted


def ask_how_to_print(parent: QWidget, name: str, paper: QPageSize.PageSizeId) -> PrintOrder | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(paper))
    printer.setDocName(name)
    printer.setFromTo(1, 999)  # Without a range to start from, Qt's own dialog refuses every list of pages.
    printer.setPrintRange(QPrinter.PrintRange.AllPages)
    dialog = QPrintDialog(printer, parent)
    is_accepted = dialog.exec()
    listing = dialog.findChild(QRadioButton, "pagesRadioButton")
    server_picks = isinstance(listing, QRadioButton) and listing.isChecked() and not printer.outputFileName()
    shiboken6.delete(dialog)  # At once, since it must not outlive the printer.
    if printer.printRange() == QPrinter.PrintRange.AllPages:
        printer.setFromTo(0, 0)
    printer.setFullPage(True)
    return PrintOrder(printer, server_picks) if is_accepted else None
