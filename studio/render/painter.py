"""The QPainter back end, for the canvas, SVG, PDF and the printer. It needs a QGuiApplication."""

import functools

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter, QPen

from studio.render.drawing import FONT_FAMILY, Drawing, Rect, Ring, font_file


@functools.cache
def load_fonts() -> str:
    """Make the bundled font known to Qt, and return its family's name."""
    for bold in (False, True):
        for italic in (False, True):
            QFontDatabase.addApplicationFont(str(font_file(bold, italic)))
    return FONT_FAMILY


@functools.lru_cache(maxsize=256)
def _font(size: int, bold: bool, italic: bool) -> QFont:
    font = QFont(load_fonts())
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setItalic(italic)
    # Unhinted widths grow in step with the size, so one layout suits every device.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@functools.lru_cache(maxsize=1 << 14)
def text_width(text: str, bold: bool = False, italic: bool = False) -> float:
    """The width of text at size 1, with the fonts that Qt falls back on for other scripts."""
    return QFontMetricsF(_font(100, bold, italic)).horizontalAdvance(text) / 100


_colour = functools.lru_cache(maxsize=1024)(QColor)


def paint(painter: QPainter, drawing: Drawing) -> None:
    """Paint the drawing at the painter's origin. For crisp lines, make a unit one device pixel."""
    painter.save()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    font, pen = None, None
    for shape in drawing.shapes:
        if isinstance(shape, Rect):
            painter.fillRect(QRectF(*shape[:4]), _colour(shape.colour))
        elif isinstance(shape, Ring):
            painter.setPen(QPen(_colour(shape.colour), shape.thickness))
            painter.drawEllipse(QPointF(shape.x, shape.y), shape.radius, shape.radius)
            pen = None
        else:
            text, width = shape.fitted(text_width)
            if font is not (wanted := _font(text.size, text.bold, text.italic)):
                painter.setFont(font := wanted)
            if pen != text.colour:
                painter.setPen(_colour(pen := text.colour))
            painter.drawText(QPointF(text.x - width * text.anchor, text.y), text.text)
    painter.restore()
