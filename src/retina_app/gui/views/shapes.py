"""Draws lines, dots, discs and bars. Thousands of dots or lines take a few milliseconds."""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from ...arrays import Array, Floats
from ...language import number
from ..look import theme
from .text import RIGHT, write

FEW_DISCS = 10


def polygon(points: Floats) -> QPolygonF:
    """`points` is (n, 2), with at least one point."""
    result = pg.functions.create_qpolygonf(len(points))
    pg.functions.ndarray_from_qpolygonf(result)[:] = points
    return result


def draw_lines(painter: QPainter, lines: Floats) -> None:
    """`lines` is (n, 2, 2). They reach Qt as one block of memory."""
    if len(lines):
        block = pg.Qt.internals.PrimitiveArray(QLineF, 4)
        block.resize(len(lines))
        block.ndarray()[:] = lines.reshape(-1, 4)
        painter.drawLines(*block.drawargs())


def draw_dots(painter: QPainter, points: Floats, colour: QColor, size: float) -> None:
    if len(points):
        painter.setPen(QPen(colour, size, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(polygon(points))


def draw_discs(painter: QPainter, points: Floats, size: float, fill: QColor, edge: QPen) -> None:
    """Discs with an outline, at (n, 2) points. On screen, one disc is drawn and then copied, which is far quicker."""
    painter.setPen(edge)
    painter.setBrush(fill)
    if len(points) < FEW_DISCS or painter.paintEngine().type() != painter.paintEngine().Type.Raster:
        for x, y in points.tolist():
            painter.drawEllipse(QPointF(x, y), size / 2, size / 2)
        return
    zoom = painter.deviceTransform().m11()
    side = math.ceil(zoom * (size + edge.widthF())) + 2
    disc = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    disc.fill(0)
    with QPainter(disc) as small:
        small.setRenderHint(QPainter.RenderHint.Antialiasing)
        small.translate(side / 2, side / 2)
        small.scale(zoom, zoom)
        draw_discs(small, np.zeros((1, 2)), size, fill, edge)
    disc.setDevicePixelRatio(zoom)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    for x, y in (points - side / zoom / 2).tolist():
        painter.drawImage(QPointF(x, y), disc)


def draw_rings(painter: QPainter, points: Floats, size: float, colour: QColor | str, width: float) -> None:
    """Circles of diameter `size` around (n, 2) points."""
    draw_discs(painter, points, size, QColor(Qt.GlobalColor.transparent), QPen(QColor(colour), width))


def draw_coloured_dots(painter: QPainter, points: Floats, pixels: Array, size: float, opacity: float = 1) -> None:
    for pixel in np.unique(pixels).tolist():
        draw_dots(painter, points[pixels == pixel], theme.faded(QColor.fromRgba(pixel), opacity), size)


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
