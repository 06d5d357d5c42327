"""Paints one square of a plane: the answers as colours, then lines, then points."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from ...analysis.plane import Line, Plane, zero_contour
from ...arrays import Floats, Indices
from ...language import number
from ..look import theme
from ..views.pixels import image_of, rgb_pixels
from ..views.plot import round_spacing
from ..views.shapes import draw_discs, draw_lines, draw_rings
from ..views.text import RIGHT, centred_box, write, write_upwards

PALEST, DEEPEST = 0.07, 0.34  # how much of a label's colour is mixed into the background
SHADES = 32


class PlanePainter:
    def __init__(self, painter: QPainter, area: QRectF) -> None:
        self._painter, self.area = painter, area

    def pixels(self, places: Floats) -> Floats:
        """(..., 2) positions in the widget."""
        return places * (self.area.width(), -self.area.height()) + (self.area.left(), self.area.bottom())

    def point(self, place: complex) -> QPointF:
        return QPointF(*self.pixels(np.array([place.real, place.imag])))

    def answers(self, activations: Floats, classes: Sequence[str], graded: bool) -> None:
        """Colours the square by best guess, from (side², classes) activations on the `grid`.

        The colour is pale where no output fires, or several do. If `graded`, it deepens with the activation.
        """
        side, by_class = math.isqrt(len(activations)), np.ascontiguousarray(activations.T)
        depth = 0.2 + 0.8 * np.tanh(by_class.max(axis=0) / 5) if graded else 0.6
        shade = np.where((by_class > 0).sum(axis=0) == 1, depth * (SHADES - 1), 0).astype(np.intp)
        inks = np.array([theme.label_colour(name).getRgbF()[:3] for name in classes])  # type: ignore[index]
        paper = np.array(QColor(theme.colours.card).getRgbF()[:3])  # type: ignore[index]
        shades = rgb_pixels(paper + np.linspace(PALEST, DEEPEST, SHADES)[:, None] * (inks[:, None] - paper))
        self.picture(shades[activations.argmax(axis=1), shade].reshape(side, side))

    def picture(self, pixels: Floats) -> None:
        """The outer pixels of the `grid` lie on the square's edge, so half of each is left out."""
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._painter.drawImage(self.area, image_of(pixels), QRectF(0.5, 0.5, len(pixels) - 1, len(pixels) - 1))

    def contour(self, activations: Floats, colour: QColor, width: float = 1.6) -> None:
        """Draws where (side²,) activations on the `grid` are zero."""
        side = math.isqrt(len(activations))
        self._painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.FlatCap))
        draw_lines(self._painter, self.pixels(zero_contour(activations.reshape(side, side))))

    def line(self, line: Line, colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        if abs(line.distance(0.5 + 0.5j)) < 1:
            self._painter.save()
            self._painter.setClipRect(self.area)
            self._painter.setPen(QPen(colour, width, style))
            self._painter.drawLine(*self._ends(line))
            self._painter.restore()

    def band(self, first: Line, second: Line, colour: QColor) -> None:
        """Fills the space between two parallel lines."""
        self._painter.save()
        self._painter.setClipRect(self.area)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(colour)
        self._painter.drawPolygon(QPolygonF([*self._ends(first), *self._ends(second)[::-1]]))
        self._painter.restore()

    def grips(self, line: Line) -> None:
        self._painter.setPen(QPen(QColor(theme.colours.text), 2))
        self._painter.setBrush(QColor(theme.colours.card))
        for grip in map(self.point, line.grips):
            if self.area.contains(grip):
                self._painter.drawEllipse(grip, 7, 7)

    def points(
        self, places: Floats, targets: Indices, classes: Sequence[str], size: float, hollow: bool = False
    ) -> None:
        for index, name in enumerate(classes):
            colour, paper = theme.label_colour(name), QColor(theme.colours.card)
            fill, edge, width = (paper, colour, 1.8) if hollow else (colour, paper, 1.0)
            draw_discs(self._painter, self.pixels(places[targets == index]), size, fill, QPen(edge, width))

    def labels(self, places: Floats, labels: Sequence[str], size: float) -> None:
        """Writes each label inside its point."""
        for centre, label in zip(self.pixels(places), labels, strict=True):
            write(self._painter, centred_box(centre, size, size), label, theme.colours.card, bold=True)

    def rings(self, places: Floats, size: float, colour: str, width: float) -> None:
        draw_rings(self._painter, self.pixels(places), size, colour, width)

    def cross(self, place: Floats, size: float) -> None:
        arms = size * np.array([[[-1, 0], [1, 0]], [[0, -1], [0, 1]]])
        for colour, width in (theme.colours.card, 5), (theme.colours.text, 2):
            self._painter.setPen(QPen(QColor(colour), width))
            draw_lines(self._painter, self.pixels(place) + arms)

    def frame(self) -> None:
        self._painter.setPen(QColor(theme.colours.edge))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRect(self.area)

    def ticks(self, plane: Plane) -> None:
        line, area = theme.em(1.1), self.area
        for value, share in _ticks(plane.low[0], plane.span[0]):
            write(self._painter, QRectF(area.left() + share * area.width() - 30, area.bottom() + 1, 60, line), value)
        ticks = _ticks(plane.low[1], plane.span[1])
        are_long = any(len(value) > 4 for value, _ in ticks)
        for value, share in ticks:
            y = area.bottom() - share * area.height()
            if are_long:
                write_upwards(self._painter, QRectF(area.left() - line - 2, y - 40, line, 80), value)
            else:
                box = QRectF(area.left() - theme.em(2), y - line / 2, theme.em(2) - 4, line)
                write(self._painter, box, value, align=RIGHT)

    def axis_names(self, across: str, up: str, gap: float = 0) -> None:
        """`gap` leaves room for the ticks."""
        line, area = theme.em(1.2), self.area
        write(self._painter, QRectF(area.left(), area.bottom() + 0.55 * gap, area.width(), line), f"{across} →")
        if up:
            write_upwards(self._painter, QRectF(area.left() - gap - line, area.top(), line, area.height()), f"{up} →")

    def _ends(self, line: Line) -> list[QPointF]:
        first, second = line.grips
        return [self.point(first - 2 * (second - first)), self.point(second + 2 * (second - first))]


def _ticks(low: float, span: float) -> list[tuple[str, float]]:
    """A few round values, each with its share of the way along the axis."""
    spacing = round_spacing(span / 5)
    steps = range(math.ceil(low / spacing), math.floor((low + span) / spacing) + 1)
    return [(number(step * spacing, ".6g"), (step * spacing - low) / span) for step in steps]
