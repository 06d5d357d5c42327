"""Arrays as pictures: colour scales, their legend, and the cells of a retina."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from ...arrays import Array, Floats
from ...language import number
from ..look import theme
from .text import LEFT, RIGHT, scale_font, write

SMALLEST_NUMBERED = 1.5  # the width of a cell that can hold a number, in text heights


@dataclass(frozen=True)
class Scale:
    """Turns values into colours."""

    low: float
    high: float
    stops: tuple[str, ...]
    spec: str = ".3g"  # the format of the numbers at the legend's ends; empty for no numbers

    @classmethod
    def diverging(cls, values: ArrayLike, least: float = 0) -> "Scale":
        """A scale around 0 that covers these values. It goes at least as far as ±`least`."""
        reach = max(float(np.nan_to_num(np.abs(values), posinf=0).max()), least) or 1
        return cls(-reach, reach, theme.colours.diverging, "+.2g")

    @classmethod
    def spanning(cls, values: Floats) -> "Scale":
        known = values[np.isfinite(values)]
        low, high = (float(known.min()), float(known.max())) if known.size else (0, 1)
        return cls(low, high, theme.colours.sequential)

    @classmethod
    def ink(cls) -> "Scale":
        return cls(0, 1, (theme.colours.paper, theme.colours.ink))

    def pixels(self, values: Array) -> Array:
        """32-bit colours, in the shape of `values`. NaN gets the colour of a blank cell."""
        shares = (np.asarray(values, float) - self.low) / ((self.high - self.low) or 1)
        steps = np.nan_to_num(np.clip(shares, 0, 1) * 255, nan=256).astype(np.uint16)
        stops = tuple(theme.adapted(stop).name() for stop in self.stops)
        return _gradient(stops, theme.colours.paper)[steps]

    def colour(self, value: float) -> QColor:
        return QColor.fromRgba(int(self.pixels(np.array(value))))

    def draw_legend(self, painter: QPainter, box: QRectF, low: str = "", high: str = "") -> None:
        """A bar between its end values, centred in `box`. `low` and `high` say what the ends mean."""
        texts = low, high
        if self.spec:
            texts = f"{low}  {number(self.low, self.spec)}", f"{number(self.high, self.spec)}  {high}"
        width = min(theme.em(9), box.width() / 4)
        bar = QRectF(box.center().x() - width / 2, box.center().y() - 4, width, 8)
        painter.drawImage(bar, image_of(self.pixels(np.linspace(self.low, self.high, 64)[None])))
        side = (box.width() - width) / 2 - 6
        write(painter, QRectF(box.left(), box.top(), side, box.height()), texts[0], align=RIGHT)
        write(painter, QRectF(bar.right() + 6, box.top(), side, box.height()), texts[1], align=LEFT)


def image_of(pixels: Array) -> QImage:
    pixels = np.ascontiguousarray(pixels, np.uint32)
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32).copy()


def image_of_picture(picture: Array) -> QImage:
    """`picture` is (height, width, 3) bytes of red, green and blue."""
    height, width, _ = picture.shape
    return QImage(picture.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def rgb_pixels(colours: Floats) -> Array:
    """32-bit colours from (..., 3) values of red, green and blue, between 0 and 1."""
    red, green, blue = np.moveaxis((np.clip(colours, 0, 1) * 255).astype(np.uint32), -1, 0)
    return 0xFF000000 | red << 16 | green << 8 | blue


def readable_on(colour: QColor) -> str:
    """Dark text for a light background, and white text for a dark one."""
    return "#10131c" if 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.52 else "#ffffff"


def fitted(box: QRectF, width: float, height: float, whole: bool = True) -> QRectF:
    """The largest rectangle of these proportions in the middle of `box`. `whole` gives each cell whole pixels."""
    cell = max(min(box.width() / width, box.height() / height), 0.01)
    cell = int(cell) if whole and cell >= 3 else cell
    left, top = box.center().x() - cell * width / 2, box.center().y() - cell * height / 2
    return QRectF(round(left), round(top), cell * width, cell * height)


def draw_cells(painter: QPainter, area: QRectF, pixels: Array, gaps: bool = True) -> None:
    """Fill `area` with crisp cells, with lines between them if they are large enough."""
    rows, columns = pixels.shape
    width, height = area.width() / columns, area.height() / rows
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, min(width, height) < 1)
    if painter.paintEngine().type() == painter.paintEngine().Type.SVG:  # a viewer would blur a tiny image
        pixels = pixels.repeat(max(1, int(height)), axis=0).repeat(max(1, int(width)), axis=1)
    painter.drawImage(area, image_of(pixels))
    if gaps and min(width, height) >= 9:
        painter.setPen(QPen(QColor(theme.colours.card), 2 if width > 24 else 1))
        xs, ys = area.left() + width * np.arange(1, columns), area.top() + height * np.arange(1, rows)
        lines = [QLineF(x, area.top(), x, area.bottom()) for x in xs]
        painter.drawLines(lines + [QLineF(area.left(), y, area.right(), y) for y in ys])
    painter.restore()


def draw_values(painter: QPainter, area: QRectF, values: Array, scale: Scale) -> None:
    """Draws (rows, columns) values as coloured cells, each with its number when there is room."""
    draw_cells(painter, area, pixels := scale.pixels(values))
    width = area.width() / values.shape[1]
    if width * painter.worldTransform().m11() < theme.em(SMALLEST_NUMBERED):
        return
    painter.save()
    scale_font(painter, min(width / theme.em(2.5), 1.3))
    for cell in np.argwhere(values).tolist():
        ink = readable_on(QColor.fromRgba(int(pixels[*cell])))
        write(painter, cell_box(area, values.shape, *cell), number(values[*cell], ".2f"), ink)
    painter.restore()


def draw_pattern(painter: QPainter, box: QRectF, values: Array) -> QRectF:
    area = fitted(box, values.shape[1], values.shape[0])
    draw_cells(painter, area, Scale.ink().pixels(values))
    return area


def cell_box(area: QRectF, shape: tuple[int, ...], row: int, column: int) -> QRectF:
    width, height = area.width() / shape[1], area.height() / shape[0]
    return QRectF(area.left() + column * width, area.top() + row * height, width, height)


def point_in(area: QRectF, shape: tuple[int, ...], position: QPointF) -> complex:
    """The position as x + y·i, counted in cells from the top left corner."""
    offset = position - area.topLeft()
    return complex(offset.x() / area.width() * shape[1], offset.y() / area.height() * shape[0])


def cell_at(area: QRectF, shape: tuple[int, ...], x: float, y: float) -> tuple[int, int] | None:
    """The row and the column under a point, or None if it is outside."""
    place = point_in(area, shape, QPointF(x, y))
    return (int(place.imag), int(place.real)) if 0 <= place.imag < shape[0] and 0 <= place.real < shape[1] else None


@cache
def _gradient(stops: tuple[str, ...], blank: str) -> Array:
    channels = np.array([[each.redF(), each.greenF(), each.blueF()] for each in map(QColor, stops)]).T
    steps = [np.interp(np.linspace(0, 1, 256), np.linspace(0, 1, len(stops)), channel) for channel in channels]
    return np.append(rgb_pixels(np.transpose(steps) + 1e-6), np.uint32(QColor(blank).rgba()))
