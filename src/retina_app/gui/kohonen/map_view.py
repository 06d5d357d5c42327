"""What the views of a map share: the scene, a heading, a chosen neuron, a colour scale and a footer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen

from ...analysis.colouring import class_palette
from ...analysis.map_fit import u_matrix
from ...analysis.samples import Samples, without_rounding_error
from ...arrays import Array, Floats
from ...formats.charts.cells import HEXAGON, CellLayout
from ...formats.map_csv import weight_rows
from ...language import tr, tr_count
from ...learning.maps.map import Map
from ..look import theme
from ..state.scene import MapMoment, MapScene
from ..views.figure import ARROWS, Canvas, Rows
from ..views.pixels import Scale, draw_cells
from ..views.shapes import polygon
from ..views.text import CENTRE, write, write_title

MOST_HEXAGONS = 900  # With more neurons the cells are tiny, and are drawn as rectangles, which is quicker.


class Shading(NamedTuple):
    name: str  # of its column in a CSV file
    values: Floats  # (neurons,)
    scale: Scale
    low: str  # what the two ends of the scale mean
    high: str = ""

    @property
    def pixels(self) -> Array:
        return self.scale.pixels(self.values)


Shader = Callable[[MapScene], Shading | None]


def shade_u_matrix(scene: MapScene) -> Shading:
    assert scene.map
    gaps = u_matrix(scene.map)
    scale = Scale.spanning(without_rounding_error(gaps, gaps.max()))
    return Shading("u-matrix", gaps, scale, tr("close neighbours"), tr("far neighbours"))


def shade_hits(scene: MapScene) -> Shading | None:
    if not scene.fit:
        return None
    hits = scene.fit.hits * len(scene.samples) / len(scene.fit.rows)
    return Shading("hits", hits, Scale(0, max(hits.max(), 1), theme.colours.diverging[2::-1], ".0f"), tr("samples won"))


def class_colours(samples: Samples) -> list[QColor]:
    """A drawing's label has its colour in the alphabet; a table's classes take theirs in order."""
    if samples.retina:
        return list(map(theme.label_colour, samples.classes))
    return list(map(QColor, class_palette(samples.classes, theme.colours)))


def fill_cells(painter: QPainter, cells: CellLayout, pixels: Array, gaps: bool = True) -> None:
    """Colour each cell. `pixels` is (neurons,) of colours."""
    if cells.outline is HEXAGON and len(pixels) <= MOST_HEXAGONS:
        hexagon = polygon(cells.outline * [cells.width, cells.height])
        for (x, y), pixel in zip(cells.centres.tolist(), pixels.tolist(), strict=True):
            painter.setBrush(colour := QColor.fromRgba(pixel))
            painter.setPen(QColor(theme.colours.card) if gaps else colour)
            painter.drawPolygon(hexagon.translated(x, y))
        return
    gap = 1 if gaps and cells.height > 9 else 0
    for line, strip in cells.lines():
        draw_cells(painter, QRectF(*strip).adjusted(0, 0, 0, -gap), pixels[None, line], gaps)


class MapView(Canvas):
    chosen = Signal(object)  # a neuron, or None
    moment: MapMoment

    def __init__(self, title: str, shader: Shader | None = None) -> None:
        super().__init__(title)
        self.shader = shader
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def scene(self) -> MapScene:
        return self.moment.scene

    @property
    def neurons(self) -> Map:
        assert self.scene.map
        return self.scene.map

    @property
    def heading(self) -> str:
        return f"{self.accessibleName()} · {self.moment.title}" if self.shader else self.moment.title

    def neuron_at(self, x: float, y: float) -> int | None:
        return None

    def show_moment(self, moment: MapMoment) -> None:
        self.moment, samples = moment, moment.scene.samples
        can_be_drawn = len(samples) or samples.kind.in_unit_square
        self.say("" if can_be_drawn else tr(samples.kind.when_empty))

    def shading(self) -> Shading | None:
        return self.shader(self.scene) if self.shader else None

    def table(self) -> Rows:
        if not self.moment.is_trained:
            return [self.scene.samples.names, *self.scene.samples.values.tolist()]
        rows = weight_rows(self.neurons, self.scene.samples)
        if not (shading := self.shading()):
            return rows
        return ([*row, value] for row, value in zip(rows, [shading.name, *shading.values.tolist()], strict=True))

    def stage(self) -> QRectF:
        """The room between the heading and the footer."""
        return QRectF(self.rect()).adjusted(0, theme.em(1.4), 0, -theme.em(1.3))

    def winner_note(self) -> str:
        if self.moment.winner is None:
            return ""
        return tr("The drawing's winner: {address}", address=self.neurons.address(self.moment.winner))

    def draw_heading_and_footer(self, painter: QPainter, note: str = "", shading: Shading | None = None) -> None:
        write_title(painter, self.width(), self.heading, CENTRE)
        box = QRectF(0, self.height() - theme.em(1.3), self.width(), theme.em(1.3))
        if shading:
            shading.scale.draw_legend(painter, box, shading.low, shading.high)
        elif winner := self.winner_note():
            write(painter, box, winner, theme.colours.warning, bold=True)
        else:
            write(painter, box, note)

    def tip_at(self, x: float, y: float) -> str:
        if (neuron := self.neuron_at(x, y)) is None:
            return ""
        parts = [self.neurons.address(neuron), ", ".join(self.scene.names_of(neuron)[:20])]
        if self.scene.grouping:
            parts.append(tr("Group {n}", n=int(self.scene.grouping.of_neuron[neuron])))
        if self.scene.fit:
            parts.append(tr_count("{n} sample", "{n} samples", int(self.scene.fit.hits[neuron])))
        return " · ".join(filter(None, parts))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := ARROWS.get(Qt.Key(event.key()))) and not self.blank and (neurons := self.scene.map):
            step = move[0] * (neurons.lattice.columns if neurons.lattice else 1) + move[1]
            selected = self.moment.selected
            self.chosen.emit(0 if selected is None else int(np.clip(selected + step, 0, len(neurons.weights) - 1)))
        elif event.key() == Qt.Key.Key_Escape:
            self.chosen.emit(None)
        else:
            super().keyPressEvent(event)


class CellView(MapView):
    """A view that gives each neuron a cell."""

    def cells(self) -> CellLayout | None:
        raise NotImplementedError

    def neuron_at(self, x: float, y: float) -> int | None:
        return cells.at(x, y) if (cells := self.cells()) else None

    def click_at(self, x: float, y: float) -> None:
        self.chosen.emit(self.neuron_at(x, y))

    def draw_marks(self, painter: QPainter, cells: CellLayout) -> None:
        """Outline the winners and the chosen neuron."""
        moment, colours = self.moment, theme.colours
        update = self.neurons.update if moment.is_detailed else None
        marks = (update.winner if update else None, colours.bad), (moment.winner, colours.warning)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for neuron, ink in (*marks, (moment.selected, colours.accent)):
            if neuron is not None and neuron < len(cells.centres):
                for colour, thickness in (colours.card, 6), (ink, 3):
                    painter.setPen(QPen(QColor(colour), thickness))
                    painter.drawPolygon(polygon(cells.corners(neuron)))
