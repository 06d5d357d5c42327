"""What the views of a map share: the scene, a heading, a chosen neuron, a colour scale and a footer."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from ...analysis.map_fit import u_matrix
from ...analysis.samples import Samples, without_rounding_error
from ...arrays import Floats
from ...formats.charts.cells import CellLayout
from ...formats.map_csv import weight_rows
from ...language import tr, tr_count
from ..look import theme
from ..state.scene import Scene
from ..views.figure import Canvas, Rows, write
from ..views.heat_map import ARROWS
from ..views.pixels import Scale

Shading = tuple[Floats, Scale, str, str]  # a value per neuron, its scale, and what low and high mean


def class_colours(samples: Samples) -> list[QColor]:
    """A drawing's label has its colour in the alphabet; a table's classes take theirs in order."""
    if samples.retina:
        return list(map(theme.label_colour, samples.classes))
    return list(map(theme.series_colour, range(len(samples.classes))))


def draw_heading(painter: QPainter, width: float, heading: str) -> None:
    write(painter, QRectF(0, 0, width, theme.em(1.4)), heading, theme.colours.text, bold=True)


class MapView(Canvas):
    chosen = Signal(object)  # a neuron, or None

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.scene: Scene | None = None
        self.heading = ""
        self.measure = ""  # u-matrix or hits, to colour the neurons by
        self.selected: int | None = None
        self.winner: int | None = None  # of the drawing on the retina
        self.detailed = True  # show this very step, with its sample and moves, rather than a smooth motion
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def neuron_at(self, x: float, y: float) -> int | None:
        raise NotImplementedError

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self.say("")

    def choose(self, neuron: int | None) -> None:
        self.chosen.emit(neuron)

    def shading(self) -> Shading | None:
        scene = self.scene
        if scene and scene.map and self.measure == "u-matrix":
            gaps = u_matrix(scene.map)
            return (
                gaps,
                Scale.spanning(without_rounding_error(gaps, gaps.max())),
                tr("close neighbours"),
                tr("far neighbours"),
            )
        if scene and scene.fit and self.measure == "hits":
            hits = scene.fit.hits * len(scene.samples) / len(scene.fit.rows)
            stops = theme.colours.diverging[2::-1]
            return hits, Scale(0, max(hits.max(), 1), stops, ".0f"), tr("samples won"), ""
        return None

    def table(self) -> Rows:
        assert self.scene
        if not self.scene.map:
            return [self.scene.samples.names, *self.scene.samples.values.tolist()]
        rows = weight_rows(self.scene.map, self.scene.samples)
        if not (shading := self.shading()):
            return rows
        return ([*row, value] for row, value in zip(rows, [self.measure, *shading[0].tolist()], strict=True))

    def stage(self) -> QRectF:
        """The room between the heading and the footer."""
        return QRectF(self.rect()).adjusted(0, theme.em(1.4), 0, -theme.em(1.3))

    def draw_heading(self, painter: QPainter) -> None:
        draw_heading(painter, self.width(), self.heading)

    def draw_footer(self, painter: QPainter, note: str, shading: Shading | None) -> None:
        box, scene = QRectF(0, self.stage().bottom(), self.width(), theme.em(1.3)), self.scene
        assert scene
        self.draw_heading(painter)
        if shading:
            shading[1].draw_legend(painter, box, *shading[2:])
        elif self.winner is not None and scene.map:
            address = tr("The drawing's winner: {address}", address=scene.map.address(self.winner))
            write(painter, box, address, theme.colours.warning, bold=True)
        else:
            write(painter, box, note)

    def tip_at(self, x: float, y: float) -> str:
        if not self.scene or not self.scene.map or (neuron := self.neuron_at(x, y)) is None:
            return ""
        parts = [self.scene.map.address(neuron), ", ".join(self.scene.names_of(neuron)[:20])]
        if self.scene.grouping:
            parts.append(tr("Group {n}", n=int(self.scene.grouping.of_neuron[neuron])))
        if self.scene.fit:
            parts.append(tr_count("{n} sample", "{n} samples", int(self.scene.fit.hits[neuron])))
        return " · ".join(filter(None, parts))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := ARROWS.get(Qt.Key(event.key()))) and self.scene and (neurons := self.scene.map):
            step = move[0] * (neurons.lattice.columns if neurons.lattice else 1) + move[1]
            self.choose(0 if self.selected is None else int(np.clip(self.selected + step, 0, len(neurons.weights) - 1)))
        elif event.key() == Qt.Key.Key_Escape:
            self.choose(None)
        else:
            super().keyPressEvent(event)


class CellView(MapView):
    """A view that gives each neuron a cell."""

    def cells(self) -> CellLayout | None:
        raise NotImplementedError

    def neuron_at(self, x: float, y: float) -> int | None:
        return cells.at(x, y) if not self.hint and (cells := self.cells()) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.choose(self.neuron_at(event.position().x(), event.position().y()))

    def draw_marks(self, painter: QPainter, cells: CellLayout) -> None:
        """Outline the winners and the chosen neuron."""
        painter.setBrush(Qt.BrushStyle.NoBrush)
        move = self.scene.map.update if self.detailed and self.scene and self.scene.map else None
        for neuron, ink in (move.winner if move else None, "bad"), (self.winner, "warning"), (self.selected, "accent"):
            if neuron is not None and neuron < len(cells.centres):
                for colour, thickness in (theme.colours.card, 6), (getattr(theme.colours, ink), 3):
                    painter.setPen(QPen(QColor(colour), thickness))
                    painter.drawPolygon([QPointF(*corner) for corner in cells.corners(neuron)])
