"""Thousands of dots or lines in one call."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from ...arrays import Array, Floats
from ..look import theme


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


def draw_coloured_dots(painter: QPainter, points: Floats, pixels: Array, size: float, opacity: float = 1) -> None:
    for pixel in np.unique(pixels).tolist():
        draw_dots(painter, points[pixels == pixel], theme.faded(QColor.fromRgba(pixel), opacity), size)
