"""The Export panel: a PNG of the grid, with a live preview."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from studio.gui import widgets
from studio.gui.context import Context
from studio.gui.dialogs import questions
from studio.gui.files import suggested_path
from studio.gui.panels import Panel
from studio.gui.widgets import STRETCH, column, label, row
from studio.render import Drawing
from studio.render.painter import paint
from studio.workflows import export

_NARROWEST = 240


class Preview(QWidget):
    def __init__(self, draw: Callable[[int, int], Drawing]) -> None:
        super().__init__()
        self._draw = draw
        self.setAccessibleName("Preview of the picture")
        self.setMinimumHeight(200)
        self.setMaximumHeight(420)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        width, height = round(self.width() * ratio), round(self.height() * ratio)
        drawing = self._draw(width, height)
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            painter.translate((width - drawing.width) // 2, (height - drawing.height) // 2)
            paint(painter, drawing)


class ExportPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._job = context, context.job()
        self.preview = Preview(self._small_picture)
        self.content = widgets.Segments("What to show", ["Blank", "Solved"])
        self.content.set_index(1)
        self.numbers = QCheckBox("Numbers")
        self.numbers.setChecked(True)
        self.width_box = widgets.number_box("Width in pixels", _NARROWEST, export.LARGEST_PICTURE, 1800, " px")
        self.width_box.setSingleStep(100)
        self.dpi = widgets.number_box("Dots per inch", 36, 1200, 300, " dpi")
        self._printed = label(role="muted")
        action = context.commands.add("File/export", "Export PNG…", self._export, "Ctrl+E", "ph.image")
        self.export_button = widgets.button("Export PNG…", action.trigger, "ph.export", primary=True)
        self._job.busy_changed.connect(action.setDisabled)
        self._job.busy_changed.connect(self.export_button.setDisabled)
        options = (row(self.content, self.numbers, spacing=14), row(label("Width"), STRETCH, self.width_box, self.dpi))
        layout = column(*options, self._printed, self.export_button, spacing=10)
        layout.insertWidget(0, widgets.card(self.preview), 1)
        layout.addStretch()
        self.setLayout(layout)
        changes = (self.content.chosen, self.numbers.toggled, self.width_box.valueChanged, self.dpi.valueChanged)
        for signal in (*changes, context.document.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _options(self) -> export.Options:
        solved, numbers = self.content.index == 1, self.numbers.isChecked()
        return export.Options(solved=solved, numbers=numbers, width=self.width_box.value(), dpi=self.dpi.value())

    def _small_picture(self, width: int, height: int) -> Drawing:
        puzzle = self._context.puzzle
        fitting = min(width, int(height * puzzle.cols / puzzle.rows))
        return export.picture(puzzle, replace(self._options(), width=max(fitting, 4 * (puzzle.cols + 1))))

    def _refresh(self) -> None:
        inches = self.width_box.value() / self.dpi.value()
        self._printed.setText(f"Prints {inches:.1f} in ({inches * 2.54:.1f} cm) wide.")
        self.preview.update()

    def _export(self) -> None:
        context, kinds = self._context, {"PNG picture": (".png",)}
        chosen = questions.file_to_save(context.window, "Export PNG", suggested_path(context, ".png"), kinds)
        if chosen is None:
            return
        path, puzzle, options = chosen[0], context.puzzle, self._options()
        if path.suffix.lower() != ".png":  # It could be the puzzle's own file.
            context.messages.notify("export", f"Not exported: {path.name} does not end in .png.", "warning")
            return
        context.messages.say(f"Exporting {path.name}…")
        self._job.start(
            lambda _: export.export(puzzle, path, "png", options),
            lambda _: context.messages.say(f"Exported {path.name}"),
        )


PANEL = Panel("Export", "ph.export", 90, ExportPanel)
