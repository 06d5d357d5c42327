"""Draws thousands of dots or lines quickly."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from ...arrays import Array, Floats
from ..look import theme

FEW_DISCS = 10


def _polygon(points: Floats) -> QPolygonF:
    polygon = pg.functions.create_qpolygonf(len(points))
    pg.functions.ndarray_from_qpolygonf(polygon)[:] = points
    return polygon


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
        painter.drawPoints(_polygon(points))


def draw_discs(painter: QPainter, points: Floats, size: float, fill: QColor, edge: QPen) -> None:
    """Discs with an outline, at (n, 2) points. On pixels, one disc is drawn and then copied, which is far quicker."""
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


def draw_coloured_dots(painter: QPainter, points: Floats, pixels: Array, size: float, opacity: float = 1) -> None:
    for pixel in np.unique(pixels).tolist():
        draw_dots(painter, points[pixels == pixel], theme.faded(QColor.fromRgba(pixel), opacity), size)
