"""The data as points on a plane, with the network's answer painted under them."""

from collections import deque

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from ...analysis.plane import Line, Plane, grid
from ...language import tr
from ...learning.perceptron.network import Network
from ..look import theme
from ..views.figure import Canvas, Rows
from . import plane_sidebar
from .plane_painter import PlanePainter
from .plane_scene import PlaneScene, plane_for
from .scene import NetworkScene

SIDE = 96  # The answer is computed at SIDE × SIDE places, and smoothed between them.
EARLIER_LINES, MOST_CONTOURS = 6, 12
SIDEBAR_WIDTH, WIDEST_SIDEBAR = 13.5, 24  # text heights
SIDEBAR_HEIGHT, NOTES_HEIGHT = 17, 8  # text heights under the plane, with the sidebar's picture and without
SMALL_PLANE = 20  # text heights; a smaller plane takes the room of that picture
LEFT_MARGIN, BOTTOM_MARGIN = 3.2, 2.5  # text heights, for the axes


def is_planar(scene: NetworkScene) -> bool:
    """A drawing of two cells is a point too, if those cells are the network's inputs."""
    project, network = scene.own_project, scene.network
    has_two_inputs = network is not None and len(network.layers[0][:-1]) == 2
    return project.data_kind.has_plane(project.data) and (bool(project.data.columns) or has_two_inputs)


class BoundaryView(Canvas):
    usual_size = 50, 34
    pressed = Signal(complex)  # with a place of the plane
    dragged = Signal(complex)
    shown: PlaneScene

    def __init__(self) -> None:
        super().__init__(tr("Decision boundary"))
        self.has_grips = self.shows_hidden_lines = False
        self.has_legend = True  # False when the pens beside the plane name the colours.
        self.advice = ""  # what the mouse does
        self.earlier_lines: deque[Line] = deque(maxlen=EARLIER_LINES)
        self._pointed: int | None = None  # the hidden cell under the mouse
        self._is_dragging = False

    def show_scene(self, scene: NetworkScene, plane: Plane | None = None) -> None:
        shown = PlaneScene(scene, plane or plane_for(scene.own_project))
        if plane is None:  # An exported figure has no tick box.
            self.shows_hidden_lines = shown.has_few_points
        # The line's last positions stay in sight while Step is pressed again and again.
        if not scene.step or self.blank or self.shown.plane is not shown.plane:
            self.earlier_lines.clear()
        elif self.shown.line and self.shown.line != shown.line and scene.step.corrections.any():
            self.earlier_lines.append(self.shown.line)
        self.shown = shown
        self.redraw()

    def table(self) -> Rows:
        rows, network = self.shown.plane.rows(grid(35)), self.shown.network
        header = list(self.shown.learned.columns or self.shown.names)
        if not network:
            return [header]
        return [[*header, *network.classes], *np.column_stack([rows, network.activations(rows)]).tolist()]

    @property
    def area(self) -> QRectF:
        """The square of the plane. It is centred together with its sidebar."""
        box, left, side = self.box, theme.em(LEFT_MARGIN), max(*self._sides(), 40)
        spare = max(box.width() - left - side - theme.em(WIDEST_SIDEBAR + 1), 0)
        return QRectF(round(left + spare / 2), 2, round(side), round(side))

    @property
    def sidebar(self) -> QRectF:
        """The room for the score and the notes. In a narrow figure it is under the plane."""
        box, area = self.box, self.area
        beside, above = self._sides()
        if above > beside:
            top = area.bottom() + theme.em(BOTTOM_MARGIN + 0.5)
            return QRectF(2, top, box.width() - 4, box.bottom() - top)
        left = area.right() + theme.em()
        return QRectF(left, area.top(), min(box.right() - left - 2, theme.em(WIDEST_SIDEBAR)), area.height())

    def _sides(self) -> tuple[float, float]:
        """The side that the plane can have beside its sidebar, and above it."""
        width, height = self.box.width() - theme.em(LEFT_MARGIN), self.box.height() - theme.em(BOTTOM_MARGIN)
        beside, above = min(width - theme.em(SIDEBAR_WIDTH + 1), height), height - theme.em(SIDEBAR_HEIGHT)
        if max(beside, above) < theme.em(SMALL_PLANE):
            above = height - theme.em(NOTES_HEIGHT)
        return beside, min(width - theme.em(0.5), above)

    def position(self, place: complex) -> QPointF:
        """Where a place of the plane is in the widget."""
        area = self.area
        return QPointF(area.left() + place.real * area.width(), area.bottom() - place.imag * area.height()) * self.zoom

    def place_at(self, position: QPointF) -> complex:
        offset = (position / self.zoom - self.area.bottomLeft()) / self.area.width()
        return complex(offset.x(), -offset.y())

    def draw(self, painter: QPainter) -> None:
        shown, pane = self.shown, PlanePainter(painter, self.area)
        if shown.network:
            self._draw_answers(pane, shown.network)
        pane.frame()
        pane.ticks(shown.plane)
        pane.axis_names(*shown.names, gap=theme.em(2))
        self._draw_points(pane)
        if shown.line and self.has_grips:
            pane.grips(shown.line)
        room = plane_sidebar.draw_score_and_picture(painter, self.sidebar, shown, self._pointed)
        room.setBottom(self.box.bottom())
        plane_sidebar.draw_notes(painter, room, shown, self.advice, self.has_legend)

    def click_at(self, x: float, y: float) -> None:
        if self.area.contains(x, y):
            self._is_dragging = True
            self.pressed.emit(self.place_at(QPointF(x, y) * self.zoom))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging:
            self.dragged.emit(self.place_at(event.position()))
        elif not self.blank:
            boxes, point = plane_sidebar.thumbnail_boxes(self.sidebar, self.shown), event.position() / self.zoom
            self._point_at(next((index for index, box in enumerate(boxes) if box.contains(point)), None))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._is_dragging = False

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, cell: int | None) -> None:
        if cell != self._pointed:
            self._pointed = cell
            self.update()

    def _draw_answers(self, pane: PlanePainter, network: Network) -> None:
        shown = self.shown
        activations = shown.plane.restrict(network).activations(grid(SIDE))
        if shown.line:
            activations = np.column_stack([-activations[:, 1], activations[:, 1]])
        pane.answers(activations, network.classes, graded=network.has_hidden_layer)
        if shown.line:
            return self._draw_line(pane, shown.line)
        if network.has_hidden_layer:
            self._draw_hidden_lines(pane)
        if len(network.classes) == 2:
            return pane.contour(activations[:, 1], QColor(theme.colours.text))
        for name, output in list(zip(network.classes, activations.T, strict=True))[:MOST_CONTOURS]:
            pane.contour(output, theme.label_colour(name))

    def _draw_line(self, pane: PlanePainter, line: Line) -> None:
        shown = self.shown
        if shown.margin:
            weights = shown.layer[:, -1]
            shift = np.array([0, 0, shown.margin.distance * np.linalg.norm(weights[:-1])])
            edges = shown.plane.line(weights - shift), shown.plane.line(weights + shift)
            pane.band(*edges, theme.faded(theme.colours.card, 0.6))
            for edge in edges:
                pane.line(edge, QColor(theme.colours.faint), 1, Qt.PenStyle.DashLine)
        for age, earlier in enumerate(reversed(self.earlier_lines)):
            pane.line(earlier, theme.faded(theme.colours.text, 0.45 * 0.65**age), 1.5)
        pane.line(line, QColor(theme.colours.text), 2.2)

    def _draw_hidden_lines(self, pane: PlanePainter) -> None:
        for cell, weights in enumerate(self.shown.layer.T[: plane_sidebar.MOST_THUMBNAILS]):
            if cell == self._pointed:
                pane.line(self.shown.plane.line(weights), QColor(theme.colours.accent), 3)
            elif self.shows_hidden_lines:
                pane.line(self.shown.plane.line(weights), QColor(theme.colours.muted), 1, Qt.PenStyle.DashLine)

    def _draw_points(self, pane: PlanePainter) -> None:
        shown, scene, plane, size = self.shown, self.shown.scene, self.shown.plane, self.shown.point_size
        if copies := shown.jittered:
            inside = (np.abs((spots := plane.places(copies.values)) - 0.5) < 0.5).all(axis=1)
            pane.points(spots[inside], copies.targets[inside], copies.classes, theme.em(0.36))
        if tested := shown.tested:
            pane.points(plane.places(tested.values), tested.targets, tested.classes, size - 1, hollow=True)
        pane.points(places := plane.places(shown.drawn.values), shown.drawn.targets, shown.drawn.classes, size)
        if shown.has_few_points:
            pane.labels(places, shown.drawn.labels, size)
        if shown.wrong is not None and scene.is_trained:
            pane.rings(places[shown.wrong], size + 3, theme.colours.bad, 2 if shown.has_few_points else 1.2)
        if shown.margin and not shown.has_few_points:
            pane.rings(plane.places(shown.learned.values[[shown.margin.row]]), size + 6, theme.colours.text, 1.5)
        if scene.step:
            pane.rings(plane.places(scene.pattern.reshape(1, -1)), size + 14, theme.colours.accent, 3)
        elif scene.is_asked:
            pane.cross(plane.places(scene.pattern.reshape(1, -1))[0], theme.em(0.6))
