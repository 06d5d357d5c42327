"""A drawing as handwriting: smooth strokes rather than square cells."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...arrays import Cells, Floats
from ..look import theme
from ..state.pen import Stroke
from .pixels import Scale, image_of

SMOOTH_SIDE = 192  # pixels
BLUR = 0.45  # in cells; it rounds the corners, but a lone cell stays visible


def draw_smooth_cells(painter: QPainter, area: QRectF, cells: Cells) -> None:
    if not cells.any():
        return painter.fillRect(area, QColor(theme.colours.paper))
    grey = _blur_weights(cells.shape[0]) @ cells.astype(np.float32) @ _blur_weights(cells.shape[1]).T
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, image_of(Scale.ink().pixels(0.5 + (grey - 0.45) * SMOOTH_SIDE / max(cells.shape) / 2)))
    painter.restore()


def draw_strokes(painter: QPainter, area: QRectF, cell: float, strokes: Sequence[Stroke]) -> None:
    painter.save()
    painter.setClipRect(area)
    for stroke in strokes:
        colour = QColor(theme.colours.paper if stroke.erases else theme.colours.ink)
        painter.setPen(QPen(colour, stroke.width * cell, c=Qt.PenCapStyle.RoundCap))
        points = [area.topLeft() + QPointF(point.real, point.imag) * cell for point in stroke.points]
        # Each segment is drawn alone, because Qt is very slow with one wide line that crosses itself.
        painter.drawPoint(points[0])
        painter.drawLines([end for pair in pairwise(points) for end in pair] or points * 2)
    painter.restore()


@cache
def _blur_weights(cells: int) -> Floats:
    """(pixels, cells): the Gaussian weight of each cell in each pixel."""
    places = (np.arange(SMOOTH_SIDE) + 0.5) * cells / SMOOTH_SIDE
    weights = np.exp(-0.5 * ((places[:, None] - np.arange(cells) - 0.5) / BLUR) ** 2)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
