"""Captioned pictures of numbers, as large as they fit: weights, component planes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QResizeEvent

from ...arrays import Floats
from ...language import number
from ..look import theme
from .figure import Canvas, Rows
from .pixels import Scale, cell_at, draw_cells, fitted
from .text import write

FLATTEST, TALLEST = 0.15, 16  # limits of a picture's height divided by its width; beyond them it is stretched


@dataclass(frozen=True, eq=False)
class Picture:
    caption: str
    values: Floats  # (rows, columns)
    scale: Scale
    colour: QColor | None = None
    note: str = ""  # a second line


class PictureSheet(Canvas):
    """It belongs in a scroll area, because it grows taller when the pictures would get too small."""

    top = 1.7  # the room above the pictures, in text heights
    pictures: Sequence[Picture] = ()
    legend: tuple[Scale, str, str] | None = None  # a scale, and what its two ends mean

    def show_pictures(self, pictures: Sequence[Picture], legend: tuple[Scale, str, str] | None) -> None:
        self.pictures, self.legend = pictures, legend
        self._make_room()
        self.redraw()

    def table(self) -> Rows:
        pictures = list(self.pictures)
        width = pictures[0].values.shape[1]
        rows = ([each.caption, k + 1, *row] for each in pictures for k, row in enumerate(each.values.tolist()))
        return [["picture", "row", *range(1, width + 1)], *rows]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def draw(self, painter: QPainter) -> None:
        line = theme.em(1.15)
        for picture, area, slot in self.places(QRectF(self.exposed)):
            self.draw_picture(painter, picture, area)
            below = QRectF(slot.left() + 1, area.bottom() + 1, slot.width() - 2, line)
            write(painter, below, picture.caption, picture.colour or theme.colours.text, bold=bool(picture.colour))
            if picture.note:
                write(painter, self.note_box(area, slot), picture.note)
        if self.legend:
            scale, low, high = self.legend
            scale.draw_legend(painter, QRectF(0, 0, self.width(), theme.em(self.top) - 4), low, high)

    def draw_picture(self, painter: QPainter, picture: Picture, area: QRectF) -> None:
        draw_cells(painter, area, picture.scale.pixels(picture.values))

    def proportions(self) -> tuple[float, float]:
        """The height and the width of a picture, in any unit."""
        rows, columns = self.pictures[0].values.shape
        return rows, columns

    def smallest_width(self) -> int:
        return theme.em(max(2.4, 0.42 * len(self.pictures[0].note)))

    @staticmethod
    def note_box(area: QRectF, slot: QRectF) -> QRectF:
        return QRectF(slot.left() + 1, area.bottom() + 1 + theme.em(1.15), slot.width() - 2, theme.em(1.15))

    def tip_at(self, x: float, y: float) -> str:
        for picture, area, _ in self.places(QRectF(x, y, 1, 1)):
            if cell := cell_at(area, picture.values.shape, x, y):
                return f"{picture.caption}: {number(picture.values[cell], '.3g')}"
        return ""

    @property
    def _caption_height(self) -> int:
        return theme.em(2.7 if self.pictures[0].note else 1.6)

    def _arrangement(self) -> tuple[int, float, float]:
        """The number of columns that makes the pictures largest, and the width and height of each slot."""
        count, (rows, columns) = len(self.pictures), self.proportions()
        shape = min(max(rows / columns, FLATTEST), TALLEST)
        height = (self.parentWidget() or self).height() - theme.em(self.top)
        caption, smallest = self._caption_height, self.smallest_width()

        def width(across: int) -> float:
            return min(self.width() / across, (height / math.ceil(count / across) - caption) / shape + 10)

        across = max(range(1, min(count, 60) + 1), key=width)
        slot = min(width(across), theme.em(30))
        if slot < smallest:
            across = min(count, max(1, self.width() // smallest))
            slot = min(self.width() / across, 1.3 * smallest)
        return across, slot, (slot - 10) * shape + caption

    def _make_room(self) -> None:
        if self.pictures:
            across, _, height = self._arrangement()
            self.setMinimumHeight(int(theme.em(self.top) + height * math.ceil(len(self.pictures) / across)) - 1)

    def places(self, within: QRectF) -> list[tuple[Picture, QRectF, QRectF]]:
        """The pictures at the height of `within`. Each comes with its area, and its slot with the caption."""
        across, width, height = self._arrangement()
        rows, columns = self.proportions()
        pitch = min(self.width() / across, 1.5 * width)
        left = (self.width() - across * pitch) / 2
        spare = self.height() - theme.em(self.top) - height * math.ceil(len(self.pictures) / across)
        top = theme.em(self.top) + max(0, spare) / 2
        places = []
        for index in range(max(0, int((within.top() - top) / height)) * across, len(self.pictures)):
            slot = QRectF(left + index % across * pitch, top + index // across * height, pitch, height)
            if slot.top() > within.bottom():
                break
            box = slot.adjusted((pitch - width) / 2 + 5, 0, -(pitch - width) / 2 - 5, -self._caption_height)
            area = fitted(box, columns, rows) if FLATTEST <= rows / columns <= TALLEST else box
            places.append((self.pictures[index], area, slot))
        return places
