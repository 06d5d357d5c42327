"""A drawing as handwriting: smooth strokes rather than square cells."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...arrays import Array, Cells, Floats
from ..look import theme
from .pixels import Scale, image_of

SMOOTH_SIDE = 192  # pixels
BLUR = 0.45  # in cells; it rounds the corners, but a lone cell stays visible
SECTION = 24  # points
PEN_SHARE = 0.012  # the width of a stroke, as a share of the pad's side


def draw_smooth_cells(painter: QPainter, area: QRectF, cells: Cells) -> None:
    if not cells.any():
        return painter.fillRect(area, QColor(theme.colours.paper))
    grey = _blur_weights(cells.shape[0]) @ cells.astype(np.float32) @ _blur_weights(cells.shape[1]).T
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, image_of(Scale.ink().pixels(0.5 + (grey - 0.45) * SMOOTH_SIDE / max(cells.shape) / 2)))
    painter.restore()


def draw_strokes(painter: QPainter, area: QRectF, cell: float, strokes: Sequence[Array]) -> None:
    """Each stroke is (points,) of x + y·i, in cells that are `cell` pixels wide."""
    width = max(PEN_SHARE * min(area.width(), area.height()), 2)
    painter.setPen(QPen(QColor(theme.colours.ink), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    for stroke in strokes:
        points = [area.topLeft() + QPointF(point.real, point.imag) * cell for point in stroke]
        painter.drawPoint(points[0])
        # Qt takes far longer over one long line that crosses itself than over its short sections.
        for start in range(0, len(points) - 1, SECTION):
            painter.drawPolyline(points[start : start + SECTION + 1])


@cache
def _blur_weights(cells: int) -> Floats:
    """(pixels, cells): the Gaussian weight of each cell in each pixel."""
    places = (np.arange(SMOOTH_SIDE) + 0.5) * cells / SMOOTH_SIDE
    weights = np.exp(-0.5 * ((places[:, None] - np.arange(cells) - 0.5) / BLUR) ** 2)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
