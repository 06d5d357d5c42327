"""Curves, drawn by pyqtgraph. Hovering reads their values."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from ...arrays import Array
from ...language import number
from ..look import theme
from .figure import CENTRE, LEFT, Figure, Rows, write

MOST_POINTS = 600  # of a curve on screen; beyond, each stretch shows its mean
STYLES = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dotted": Qt.PenStyle.DotLine,
    "dash-dot": Qt.PenStyle.DashDotLine,
    "points": Qt.PenStyle.NoPen,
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
        return pg.mkPen(self.colour, width=self.width, style=STYLES[self.style])


class _Axis(pg.AxisItem):  # type: ignore[misc]
    whole = False  # no ticks between integers
    least = -np.inf  # no tick in the margin below this

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        levels = super().tickValues(low, high, size)
        return [(spacing, [value for value in values if value >= self.least]) for spacing, values in levels]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [number(round(value, 12) + 0.0, ".7g") for value in values]

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        least = abs(high - low) / max(size / theme.em(4.5 if self.orientation == "bottom" else 1.9), 1.5) or 1
        unit = 10 ** np.floor(np.log10(least))
        spacing = next(factor * unit for factor in (1, 2, 5, 10) if factor * unit >= least)
        return [(max(spacing, 1) if self.whole else spacing, 0)]


class Plot(Figure, pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, title: str, x_title: str, whole: str = "", legend: str = "right", bare: bool = False) -> None:
        """`whole` names the axes that count; `legend` is right, left or free; a `bare` plot has no x axis."""
        axes = {side: _Axis(side, maxTickLength=0) for side in ("left", "bottom")}
        super().__init__(background=theme.colours.card, axisItems=axes, enableMenu=False)
        self.curves: Sequence[Curve] = []
        self.heading, self.hint, self._x_title, self._legend = title, "", x_title, legend
        self._lines: list[Any] = []
        self._traced: list[Any] = []
        self._moment: float | None = None
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.getPlotItem()
        self.item.setContentsMargins(0, theme.em(1.6), theme.em(0.8), 4 if bare else theme.em(1))
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.disableAutoRange()
        self.item.showGrid(y=True, alpha=1)
        self.item.showAxis("bottom", not bare)
        self._bare = bare
        for letter, axis in zip("yx", axes.values(), strict=True):
            axis.whole = letter in whole
            axis.setPen(theme.colours.line if letter == "y" else theme.colours.edge)
            axis.setTextPen(theme.colours.muted)
            axis.setStyle(hideOverlappingLabels=False, tickTextOffset=5)
            axis.setZValue(-1000)
        axes["left"].setWidth(theme.em(2.6))

    @property
    def blank(self) -> bool:
        return not self.curves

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
        earlier, self.curves, self._moment = self.curves, curves, moment
        while len(self._lines) < len(curves):
            self._lines.append(pg.PlotCurveItem(antialias=True))
            self.item.addItem(self._lines[-1])
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(curves))
            if index < len(curves) and curves[index] not in earlier[index : index + 1]:
                x, y = _thinned(np.asarray(curves[index].x), np.asarray(curves[index].y))
                pen = curves[index].pen
                if len(x) > 250 and np.abs(np.diff(y)).sum() > 20 * np.ptp(y):
                    pen.setWidthF(1)  # a wide pen takes Qt seconds on a jagged line
                line.setData(x, y, pen=pen)
        if y_range is None:
            y_range = 0, 1.08 * max((float(np.max(curve.y, initial=0)) for curve in curves), default=0) or 1
        self.item.getAxis("left").least = y_range[0]
        height = self.item.vb.height() if self.item.vb.height() > 30 else self.sizeHint().height()  # not laid out yet
        margin = (y_range[1] - y_range[0]) * theme.em(0.7) / height  # room for the end ticks
        self.item.setRange(xRange=x_range, yRange=(y_range[0] - margin, y_range[1] + margin), padding=0)
        self.viewport().update()

    def table(self) -> Rows:
        curves = list(self.curves)

        def rows() -> Rows:
            yield ["curve", self._x_title, self.accessibleName(), *["low", "high"] * any(each.band for each in curves)]
            for curve in curves:
                columns = [np.asarray(each).tolist() for each in (curve.x, curve.y, *(curve.band or ()))]
                yield from ([curve.name, *values] for values in zip(*columns, strict=True))

        return rows()

    def print_on(self, painter: QPainter) -> None:
        # pyqtgraph's curves need an SVG feature that many viewers lack, so they are traced in pixels instead.
        shown = self._lines[: len(self.curves)]
        self._traced = shown
        for line in shown:
            line.hide()
        self.render(painter, QRectF(self.rect()), self.viewport().rect())
        self._traced = []
        for line in shown:
            line.show()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        painter.setFont(self.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area, line = self.item.vb.sceneBoundingRect(), theme.em(1.15)
        write(painter, QRectF(2, 0, self.width() - 4, line), self.heading, theme.colours.text, LEFT, not self._bare)
        if not self._bare:
            write(painter, QRectF(area.left(), self.height() - line, area.width(), line), self._x_title)
        if not self.curves:
            painter.setPen(QColor(theme.colours.muted))
            painter.drawText(area.adjusted(20, 0, -20, 0), CENTRE | Qt.TextFlag.TextWordWrap, self.hint)
        if self._moment is not None:
            x = self._place(self._moment, 0).x()
            painter.setPen(QPen(QColor(theme.colours.faint), 1))
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        painter.save()
        painter.setClipRect(area.adjusted(-5, -5, 5, 5))
        for item in self._traced:
            pen = QPen(item.opts["pen"])
            pen.setCosmetic(False)
            painter.setPen(pen)
            painter.drawPolyline(list(map(self._place, *item.getData())))
        painter.restore()
        for curve in self.curves:
            self._draw_extras(painter, curve)
        self._draw_legend(painter, area)

    def reading(self, point: QPointF) -> list[str]:
        """The values of the curves nearest to a point of the widget."""
        if not self.curves or not self.item.vb.sceneBoundingRect().contains(point):
            return []
        x = self.item.vb.mapSceneToView(point).x()
        gaps = [(np.abs(np.asarray(curve.x) - x), curve) for curve in self.curves if np.size(curve.x)]
        least = min((gap.min() for gap, _ in gaps), default=0)
        found = [(curve, int(gap.argmin())) for gap, curve in gaps if gap.min() <= least + 1e-9]
        places = [f"{self._x_title} {number(np.asarray(curve.x)[index], '.7g')}" for curve, index in found[:1]]
        return places + [f"{curve.name}: {number(np.asarray(curve.y)[index], '.4g')}" for curve, index in found]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        lines = "<br>".join(map(html.escape, self.reading(event.position()))) or self.accessibleDescription()
        QToolTip.showText(event.globalPosition().toPoint(), lines and f"<p style='white-space:pre'>{lines}</p>", self)

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.ignore()  # the window offers to export the figure

    def _place(self, x: float, y: float) -> QPointF:
        return self.item.vb.mapViewToScene(QPointF(x, y))

    def _draw_extras(self, painter: QPainter, curve: Curve) -> None:
        x, y = np.asarray(curve.x), np.asarray(curve.y)
        painter.setPen(Qt.PenStyle.NoPen)
        if curve.band:
            painter.setBrush(theme.faded(curve.colour, 0.18))
            outline = zip(np.r_[x, x[::-1]], np.r_[curve.band[0], np.asarray(curve.band[1])[::-1]], strict=True)
            painter.drawPolygon([self._place(*corner) for corner in outline])
        if curve.style == "points" or len(x) == 1:
            painter.setBrush(curve.colour)
            for place in map(self._place, x, y):
                painter.drawEllipse(place, 4, 4)
                if curve.style == "points":
                    write(
                        painter,
                        QRectF(place.x() - 40, place.y() - theme.em(1.4), 80, theme.em()),
                        curve.name,
                        curve.colour,
                    )

    def _emptiest(self, box: QRectF, area: QRectF) -> QRectF:
        points = [self._place(x, y) for curve in self.curves for x, y in np.column_stack([curve.x, curve.y]).tolist()]
        lefts = np.linspace(area.right() - box.width(), area.left(), 5)
        tops = np.linspace(area.top(), area.bottom() - box.height(), 5)
        places = (QRectF(QPointF(left, top), box.size()) for top in tops for left in lefts)
        return min(places, key=lambda place: sum(map(place.adjusted(-5, -5, 5, 5).contains, points)))

    def _draw_legend(self, painter: QPainter, area: QRectF) -> None:
        line = theme.em(1.1)
        room = self.height() if self._bare else area.height()
        curves = [curve for curve in self.curves if curve.listed][-max(1, int(room / line) - 1) :]
        if not curves:
            return
        longest = max(painter.fontMetrics().horizontalAdvance(curve.name) for curve in curves)
        box = QRectF(0, 0, min(longest + 36, area.width() * 0.8), line * len(curves) + 4)
        box.moveTopRight(area.topRight())
        if self._legend == "free":
            box = self._emptiest(box, area.adjusted(4, 0, 0, -theme.em(0.8)))
        elif self._bare:
            box.moveTop(0)
        elif self._legend == "left":
            box.moveLeft(area.left() + 4)
        painter.fillRect(box, theme.faded(theme.colours.card, 0.75))
        for index, curve in enumerate(curves):
            middle = box.top() + 2 + line * (index + 0.5)
            painter.setPen(curve.pen)
            painter.drawLine(QPointF(box.left() + 4, middle), QPointF(box.left() + 26, middle))
            place = QRectF(box.left() + 32, middle - line / 2, box.width() - 32, line)
            write(painter, place, curve.name, theme.colours.text if curve.colour.alphaF() == 1 else None, LEFT)


def _thinned(x: Array, y: Array) -> tuple[Array, Array]:
    if len(x) <= MOST_POINTS:
        return x, y
    starts = np.linspace(0, len(x), MOST_POINTS // 2, endpoint=False).astype(int)
    lengths = np.diff(starts, append=len(x))
    means_x, means_y = (np.add.reduceat(values, starts, dtype=float) / lengths for values in (x, y))
    return np.r_[x[0], means_x, x[-1]], np.r_[y[0], means_y, y[-1]]


def result_curve(number: int, name: str, x: ArrayLike, y: ArrayLike, chosen: bool) -> Curve:
    """The curve of a kept result: bold for the one on show, faint and dashed for the others."""
    colour = theme.result_colour(number)
    if chosen:
        return Curve(name, x, y, colour, 2.4)
    return Curve(name, x, y, theme.faded(colour, 0.6), 1.5, DASHES[(number - 1) % len(DASHES)])
