"""Named bars on either side of zero."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ...arrays import Floats
from ...language import number
from ..look import theme
from .text import RIGHT, write


def draw_bars(painter: QPainter, area: QRectF, names: Sequence[str], values: Floats, reach: float) -> None:
    """One row for each name: the name, its value, and a bar that is full at ±`reach`."""
    height, value_width = area.height() / len(names), theme.em(3)
    name_width = min(max(map(painter.fontMetrics().horizontalAdvance, names)) + 4, 0.45 * area.width())
    left = area.left() + name_width + value_width + 6
    half = (area.right() - left) / 2
    for row, (name, value) in enumerate(zip(names, values.tolist(), strict=True)):
        top = area.top() + row * height
        write(painter, QRectF(area.left(), top, name_width, height), name, align=RIGHT)
        text = number(value, "+.2f" if abs(value) < 100 else "+.3g")
        write(painter, QRectF(area.left() + name_width, top, value_width, height), text, theme.colours.text, RIGHT)
        track = QRectF(left, top + 0.15 * height, 2 * half, 0.7 * height)
        painter.fillRect(track, QColor(theme.colours.paper))
        bar = QRectF(left + half, track.top(), half * min(max(value / reach, -1), 1), track.height()).normalized()
        painter.fillRect(bar, QColor(theme.colours.positive if value > 0 else theme.colours.negative))
