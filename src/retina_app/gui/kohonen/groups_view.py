"""The map's chart on screen: its classes, its groups and their descriptions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...analysis.map_analysis import MapAnalysis
from ...arrays import Array, Floats
from ...formats.charts.cells import CellLayout
from ...formats.charts.map_chart import MapChart
from ...formats.map_csv import placed_rows
from ...sketch import Box
from ..look import theme
from ..look.svg_files import save_svg_or_png
from ..state.scene import MapMoment
from ..views.figure import Rows
from ..views.pixels import draw_cells, rgb_pixels
from ..views.shapes import draw_lines, polygon
from ..views.text import CENTRE, LEFT, scale_font, write
from .map_view import CellView, class_colours

WIDEST = 2.2  # The largest width for a height of 1. A wider chart leaves a gap between the cells and their texts.


class PaintedSketch:
    """A `Sketch` on a painter."""

    def __init__(self, painter: QPainter) -> None:
        self._painter, self.em, self.colours = painter, float(theme.em()), theme.colours

    def polygon(self, corners: Floats, fill: str, edge: str = "") -> None:
        self._painter.setPen(QColor(edge) if edge else Qt.PenStyle.NoPen)
        self._painter.setBrush(QColor(fill))
        self._painter.drawPolygon(polygon(corners))

    def lines(self, ends: Floats, colour: str, width: float = 1) -> None:
        self._painter.setPen(QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))
        draw_lines(self._painter, ends)

    def picture(self, box: Box, pixels: Array) -> None:
        draw_cells(self._painter, QRectF(*box), rgb_pixels((pixels + 0.5) / 255), gaps=False)

    def text(self, box: Box, text: str, colour: str, size: float = 1, bold: bool = False, left: bool = False) -> None:
        usual = self._painter.font()
        scale_font(self._painter, size)
        write(self._painter, QRectF(*box), text, colour, LEFT if left else CENTRE, bold)
        self._painter.setFont(usual)

    def width_of(self, text: str) -> float:
        return self._painter.fontMetrics().horizontalAdvance(text)


class GroupsView(CellView):
    usual_size = 66, 38

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._chart: MapChart | None = None
        self._cells: CellLayout | None = None  # as last drawn

    def show_moment(self, moment: MapMoment) -> None:
        scene = moment.scene
        if self.blank or scene is not self.scene or moment.title != self.heading:
            self._chart = self._cells = None
            if scene.map and scene.fit:
                # The labels of drawings keep the colours that they have in the alphabet.
                inks = [colour.name() for colour in class_colours(scene.samples)] if scene.samples.retina else []
                self._chart = MapChart(
                    moment.title, scene.samples, scene.map, scene.fit, scene.colouring, scene.grouping, scene.places,
                    scene.new_rows, inks,
                )  # fmt: skip
        super().show_moment(moment)

    def cells(self) -> CellLayout | None:
        return self._cells

    def draw(self, painter: QPainter) -> None:
        if self._chart:
            width = min(self.box.width() - 8, WIDEST * self.box.height())
            box = Box((self.box.width() - width) / 2, 2, width, self.box.height() - 4)
            self._cells = self._chart.draw(PaintedSketch(painter), box)
            self.draw_marks(painter, self._cells)

    def saver(self, path: Path) -> Callable[[], None]:
        """The file is the one that `retina map --figure` writes, whatever the window's size and theme."""
        if not self._chart or path.suffix.lower() not in (".svg", ".png"):
            return super().saver(path)
        return partial(save_svg_or_png, replace(self._chart, class_inks=()).svg(), path)

    def table(self) -> Rows:
        scene = self.scene
        return placed_rows(
            MapAnalysis(scene.samples, self.neurons, scene.choices.group_count if scene.choices else None)
        )
