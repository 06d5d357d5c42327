"""A plot's legend. It has its own band above the curves, so it never covers one."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from ...language import tr_count
from ..look import theme
from .text import LEFT, write

SAMPLE, GAP = 28, 14  # pixels: the room for a piece of the curve, and between two entries


@dataclass(frozen=True)
class Legend:
    """The places of the entries. The first row is shared with the plot's title."""

    boxes: list[QRectF]  # one for each of the last entries
    left_out: int = 0  # the first entries, when the rows cannot hold them all

    @classmethod
    def arrange(cls, names: Sequence[str], metrics: QFontMetricsF, start: float, width: float, rows: int) -> "Legend":
        """`start` is where the title ends."""
        for left_out in range(len(names)):
            texts = [_more(left_out), *names[left_out:]] if left_out else names
            widths = [min(SAMPLE + metrics.horizontalAdvance(text) + 2, width) for text in texts]
            if start + sum(widths) + GAP * len(widths) <= width:
                return cls(_flow(widths, width - sum(widths) - GAP * (len(widths) - 1), 0, width + 1), left_out)
            boxes = _flow(widths, 0, 1, width)
            if boxes[-1].bottom() <= rows * row_height():
                return cls(boxes, left_out)
        return cls([], len(names))

    @property
    def bottom(self) -> float:
        return self.boxes[-1].bottom() if self.boxes else row_height()

    def draw(self, painter: QPainter, names: Sequence[str], pens: Sequence[QPen]) -> None:
        boxes = self.boxes
        if self.left_out and boxes:
            write(painter, boxes[0], _more(self.left_out), align=LEFT)
            boxes = boxes[1:]
        for box, name, pen in zip(boxes, names[self.left_out :], pens[self.left_out :], strict=True):
            painter.setPen(pen)
            painter.drawLine(QPointF(box.left() + 2, box.center().y()), QPointF(box.left() + 23, box.center().y()))
            ink = theme.colours.text if pen.color().alphaF() == 1 else theme.colours.muted
            write(painter, box.adjusted(SAMPLE, 0, 0, 0), name, ink, LEFT)


def row_height() -> int:
    return theme.em(1.2)


def _more(count: int) -> str:
    return tr_count("{n} other curve", "{n} other curves", count)


def _flow(widths: Sequence[float], left: float, row: int, width: float) -> list[QRectF]:
    """Places boxes from left to right, as words are placed in a paragraph."""
    boxes = []
    for each in widths:
        if left + each > width:
            left, row = 0, row + 1
        boxes.append(QRectF(left, row * row_height(), each, row_height()))
        left += each + GAP
    return boxes
