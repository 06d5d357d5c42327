"""The legend of a figure: what each colour or each kind of line means."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from ...language import tr, tr_count
from ..look import theme
from .text import LEFT, write

LINE_WIDTH, GAP = 28, 14  # pixels: the room for a piece of a curve, and between two entries


class Entry(NamedTuple):
    text: str
    colour: QColor | str = ""
    mark: str | QPen = "●"  # a character, or the pen of a curve

    @property
    def indent(self) -> int:
        return LINE_WIDTH if isinstance(self.mark, QPen) else theme.em(1.2)

    def width(self, metrics: QFontMetrics) -> int:
        return self.indent + metrics.horizontalAdvance(self.text) + 2


class Legend:
    """Entries placed in `room` as words are in a paragraph. Those that do not fit are counted instead."""

    def __init__(
        self, entries: Sequence[Entry], metrics: QFontMetrics, room: QRectF, align: float = 0, in_column: bool = False
    ) -> None:
        """`align` is 0 for the left, 0.5 for the middle and 1 for the right."""
        self._metrics, self._room, self._align, self._in_column = metrics, room, align, in_column
        self.entries, self.boxes = entries, self._place(entries)
        kept = len(self.boxes)
        while len(self.boxes) < len(self.entries) and kept >= 0:
            self.entries = _shortened(entries, kept)
            self.boxes, kept = self._place(self.entries), kept - 1

    @property
    def bottom(self) -> float:
        return self.boxes[-1].bottom() if self.boxes else self._room.top()

    def draw(self, painter: QPainter) -> None:
        for entry, box in zip(self.entries, self.boxes, strict=False):
            is_faint = not entry.mark
            if isinstance(entry.mark, QPen):
                is_faint, middle = entry.mark.color().alphaF() < 1, box.center().y()
                painter.setPen(QPen(theme.adapted(entry.mark.color()), entry.mark.widthF(), entry.mark.style()))
                painter.drawLine(QPointF(box.left() + 2, middle), QPointF(box.left() + LINE_WIDTH - 5, middle))
            else:
                write(painter, box, entry.mark, entry.colour, LEFT)
            ink = theme.colours.muted if is_faint else theme.colours.text
            write(painter, box.adjusted(entry.indent, 0, 0, 0), entry.text, ink, LEFT)

    def _place(self, entries: Sequence[Entry]) -> list[QRectF]:
        """A box for each of the first entries, until the room is full."""
        room, left = self._room, math.inf
        rows: list[list[QRectF]] = []
        for entry in entries:
            width = entry.width(self._metrics)
            if self._in_column or left + width > room.right():
                if (len(rows) + 1) * row_height() > room.height() or room.width() < 2 * LINE_WIDTH:
                    break
                left, rows = room.left(), [*rows, []]
            top = room.top() + (len(rows) - 1) * row_height()
            rows[-1].append(QRectF(left, top, min(width, room.width()), row_height()))
            left += width + GAP
        return [box.translated(self._align * (room.right() - row[-1].right()), 0) for row in rows for box in row]


def row_height() -> int:
    return theme.em(1.2)


def _shortened(entries: Sequence[Entry], kept: int) -> list[Entry]:
    """Of curves, the last ones are kept, because they are the latest runs. Of other entries, the first ones."""
    count = len(entries) - kept
    if isinstance(entries[0].mark, QPen):
        return [Entry(tr_count("{n} other curve", "{n} other curves", count), mark=""), *entries[count:]]
    return [*entries[:kept], Entry(tr("and {n} more", n=count), mark="")]
