"""Curves on pyqtgraph's axes. Hovering reads their values."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QToolTip

from ...arrays import Floats
from ...language import number
from ..look import theme
from .figure import Figure, Rows
from .legend import GAP, Entry, Legend, row_height
from .shapes import draw_dots, polygon
from .text import LEFT, centred_box, write, write_hint

MOST_POINTS = 600  # A longer curve is drawn from the means of groups of its points.
LEGEND_SHARE = 0.4  # of a plot's height, at most
STYLES = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dotted": Qt.PenStyle.DotLine,
    "dash-dot": Qt.PenStyle.DashDotLine,
    "point": Qt.PenStyle.NoPen,
}
DASHES = ("solid", "dashed", "dash-dot", "dotted")


@dataclass(frozen=True, eq=False)
class Curve:
    name: str
    x: ArrayLike
    y: ArrayLike
    colour: QColor
    width: float = 2
    style: str = "solid"
    band: tuple[ArrayLike, ArrayLike] | None = None
    listed: bool = True  # in the legend

    @property
    def pen(self) -> QPen:
        return QPen(theme.adapted(self.colour), self.width, STYLES[self.style])

    @cached_property
    def points(self) -> Floats:
        """(n, 2): the points to draw."""
        points = np.column_stack([self.x, self.y]).astype(float)
        if len(points) <= MOST_POINTS:
            return points
        starts = np.linspace(0, len(points), MOST_POINTS // 2, endpoint=False).astype(int)
        means = np.add.reduceat(points, starts) / np.diff(starts, append=len(points))[:, None]
        return np.vstack([points[0], means, points[-1]])


class _Axis(pg.AxisItem):  # type: ignore[misc]
    whole = False  # no ticks between integers
    least, most = -np.inf, np.inf  # the range of the values, without its margins

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        levels = super().tickValues(low, high, size)
        return [(spacing, [value for value in values if value >= self.least]) for spacing, values in levels]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.orientation == "left" and spacing >= 1e4:  # such numbers are too wide in full
            power = int(np.log10(spacing))
            return [f"{value / 10**power:.0f}e{power}" if value else "0" for value in values]
        return [number(round(value, 12) + 0.0, ".7g") for value in values]

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        least = abs(high - low) / max(size / theme.em(4.5 if self.orientation == "bottom" else 1.9), 1.5) or 1
        spacing = round_spacing(least)
        if 0 < self.most < spacing:  # a very low plot would show no tick but 0
            unit = 10 ** np.floor(np.log10(self.most))
            spacing = self.most // unit * unit
        return [(max(spacing, 1) if self.whole else spacing, 0)]


class Plot(Figure, pg.PlotWidget):  # type: ignore[misc]
    curves: Sequence[Curve] = ()  # pyqtgraph resizes the widget before __init__ ends

    def __init__(self, title: str, x_title: str, whole: str = "", bare: bool = False) -> None:
        """`whole` names the axes whose ticks are whole numbers, such as "xy". A `bare` plot has no x axis."""
        axes = {side: _Axis(side, maxTickLength=0) for side in ("left", "bottom")}
        super().__init__(axisItems=axes, enableMenu=False)
        self.heading, self.hint, self.x_title = title, "", x_title
        self._moment: float | None = None
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.disableAutoRange()
        self.item.showGrid(y=True, alpha=1)
        self.item.showAxis("bottom", not bare)
        self._bare = bare
        for letter, axis in zip("yx", axes.values(), strict=True):
            axis.whole = letter in whole
            axis.setStyle(hideOverlappingLabels=False, tickTextOffset=5)
            axis.setZValue(-1000)
        axes["left"].setWidth(theme.em(2.6))
        self._colours = theme.colours
        self._colour_frame(theme.colours)
        self._place_legend()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(14), theme.em(8))

    def show_curves(
        self,
        curves: Sequence[Curve],
        x_range: tuple[float, float],
        y_range: tuple[float, float] | None = None,
        moment: float | None = None,
    ) -> None:
        """By default y runs from 0 to the highest value. `moment` is marked by a vertical line."""
        self.curves, self._moment, self.blank = curves, moment, not curves
        self._place_legend()
        if y_range is None:
            y_range = 0, 1.08 * max((float(np.max(curve.y, initial=0)) for curve in curves), default=0) or 1
        axis = self.item.getAxis("left")
        axis.least, axis.most = y_range
        height = self.item.vb.height() if self.item.vb.height() > 30 else self.sizeHint().height()  # not laid out yet
        margin = (y_range[1] - y_range[0]) * theme.em(0.7) / height  # room for the end ticks
        self.item.setRange(xRange=x_range, yRange=(y_range[0] - margin, y_range[1] + margin), padding=0)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.curves:
            self._place_legend()

    def table(self) -> Rows:
        curves, header = list(self.curves), ["curve", self.x_title, self.accessibleName()]
        if any(each.band for each in curves):
            header += ["low", "high"]

        def rows() -> Rows:
            yield header
            for curve in curves:
                columns = [np.asarray(each).tolist() for each in (curve.x, curve.y, *(curve.band or ()))]
                yield from ([curve.name, *values] for values in zip(*columns, strict=True))

        return rows()

    def print_on(self, painter: QPainter) -> None:
        self._colour_frame(theme.colours)
        self.render(painter, QRectF(self.rect()), self.viewport().rect())
        self._colour_frame(self._colours)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        """The curves are drawn here, because pyqtgraph's own need an SVG feature that many viewers lack."""
        painter.setFont(self.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area, line = self.item.vb.sceneBoundingRect(), theme.em(1.15)
        title = QRectF(2, 0, self.width() - 4, row_height())
        write(painter, title, self.heading, theme.colours.text, LEFT, bold=not self._bare)
        if not self._bare:
            write(painter, QRectF(area.left(), self.height() - line, area.width(), line), self.x_title)
        if not self.curves:
            write_hint(painter, area.adjusted(20, 0, -20, 0), self.hint)
        if self._moment is not None:
            x = self.pixels([self._moment, 0])[0]
            painter.setPen(QPen(QColor(theme.colours.faint), 1))
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        for curve in self.curves:
            if len(curve.points):
                self._draw_curve(painter, curve, area)
        self.legend.draw(painter)

    def reading(self, point: QPointF) -> list[str]:
        """The values of the curves nearest to a point of the widget."""
        if not self.curves or not self.item.vb.sceneBoundingRect().contains(point):
            return []
        x = self.item.vb.mapSceneToView(point).x()
        gaps = [(np.abs(np.asarray(curve.x) - x), curve) for curve in self.curves if np.size(curve.x)]
        least = min((gap.min() for gap, _ in gaps), default=0)
        found = [(curve, int(gap.argmin())) for gap, curve in gaps if gap.min() <= least + 1e-9]
        places = [f"{self.x_title} {number(np.asarray(curve.x)[index], '.7g')}" for curve, index in found[:1]]
        return places + [f"{curve.name}: {number(np.asarray(curve.y)[index], '.4g')}" for curve, index in found]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        lines = "<br>".join(map(html.escape, self.reading(event.position()))) or self.accessibleDescription()
        QToolTip.showText(event.globalPosition().toPoint(), lines and f"<p style='white-space:pre'>{lines}</p>", self)

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.ignore()  # the window offers to export the figure

    def pixels(self, points: ArrayLike) -> Floats:
        """Where (..., 2) values of x and y are in the widget."""
        area, (low, high) = self.item.vb.rect().translated(self.item.vb.scenePos()), np.transpose(self.item.viewRange())
        return (points - low) / (high - low) * [area.width(), -area.height()] + area.bottomLeft().toTuple()

    def _draw_curve(self, painter: QPainter, curve: Curve, area: QRectF) -> None:
        points, colour = self.pixels(curve.points), theme.adapted(curve.colour)
        pen, heights = curve.pen, points[:, 1]
        if len(points) > 250 and np.abs(np.diff(heights)).sum() > 20 * np.ptp(heights):
            pen.setWidthF(1 / self.devicePixelRatio())  # With a wide pen, Qt takes seconds over a jagged line.
        painter.save()
        painter.setClipRect(area.adjusted(0, -5, 5, 5))
        painter.setPen(pen)
        painter.drawPolyline(polygon(points))
        if curve.band:
            low, high = (self.pixels(np.column_stack([curve.x, edge])) for edge in curve.band)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(colour, 0.18))
            painter.drawPolygon(polygon(np.vstack([low, high[::-1]])))
        painter.restore()
        if len(points) == 1:
            draw_dots(painter, points, colour, 8)
        if curve.style == "point":
            write(painter, centred_box(points[0] - [0, theme.em(0.9)], 80, theme.em()), curve.name, colour)

    def _colour_frame(self, colours: theme.Colours) -> None:
        self.setBackground(colours.card)
        for side, ink in ("left", colours.line), ("bottom", colours.edge):
            self.item.getAxis(side).setPen(ink)
            self.item.getAxis(side).setTextPen(colours.muted)

    def _place_legend(self) -> None:
        """The legend is beside the title, unless more of it can be shown under the title. It never covers a curve."""
        entries = [Entry(curve.name, mark=curve.pen) for curve in self.curves if curve.listed]
        metrics, line, width = self.fontMetrics(), row_height(), self.width() - theme.em(0.8)
        left = 1.2 * metrics.horizontalAdvance(self.heading) + GAP  # The title is bold, so it is wider.
        beside = Legend(entries, metrics, QRectF(left, 0, width - left, line), align=1)
        under = Legend(entries, metrics, QRectF(0, line, width, LEGEND_SHARE * self.height() - line))
        self.legend = max(beside, under, key=lambda legend: sum(box.width() for box in legend.boxes))
        margins = 0, max(self.legend.bottom, line) + theme.em(0.4), theme.em(0.8), 4 if self._bare else theme.em(1)
        if margins != self.item.getContentsMargins():
            self.item.setContentsMargins(*margins)
            self.item.layout.invalidate()
            self.item.layout.activate()


def round_spacing(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20… (or 0.5, 0.2…) that is at least this large."""
    unit = 10 ** np.floor(np.log10(least))
    return float(next(factor * unit for factor in (1, 2, 5, 10) if factor * unit >= least))


def result_curve(number: int, name: str, x: ArrayLike, y: ArrayLike, chosen: bool) -> Curve:
    """The result on show is drawn bold. The others are faint and dashed."""
    colour = theme.result_colour(number)
    if chosen:
        return Curve(name, x, y, colour, 2.4)
    return Curve(name, x, y, theme.faded(colour, 0.6), 1.5, DASHES[(number - 1) % len(DASHES)])
