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
BLUR = 0.45  # cells: enough to round the corners, not to lose a lone cell


def draw_smooth_cells(painter: QPainter, area: QRectF, cells: Cells) -> None:
    if not cells.any():
        return painter.fillRect(area, QColor(theme.colours.paper))
    grey = _bells(cells.shape[0]) @ cells.astype(np.float32) @ _bells(cells.shape[1]).T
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
        # Segment by segment: Qt takes far longer over one wide line that crosses itself.
        painter.drawPoint(points[0])
        painter.drawLines([end for pair in pairwise(points) for end in pair] or points * 2)
    painter.restore()


@cache
def _bells(cells: int) -> Floats:
    """[pixel, cell]"""
    places = (np.arange(SMOOTH_SIDE) + 0.5) * cells / SMOOTH_SIDE
    bells = np.exp(-0.5 * ((places[:, None] - np.arange(cells) - 0.5) / BLUR) ** 2)
    return (bells / bells.sum(axis=1, keepdims=True)).astype(np.float32)
