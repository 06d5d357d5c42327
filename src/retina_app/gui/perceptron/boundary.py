"""The data as points on a plane, with the network's answer painted under them."""

from collections import deque

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from ...analysis.plane import Line, Plane, are_corners, grid
from ...arrays import Floats
from ...data import Data
from ...language import tr
from ..look import theme
from ..views.figure import Canvas, Rows
from ..views.text import LEFT, write, write_paragraph
from . import plane_sidebar
from .plane_painter import PlanePainter
from .plane_scene import FEW_POINTS, PlaneScene, plane_for, sample_of
from .scene import NetworkScene
from .wording import presented_label

SIDE = 96  # the answer is computed at SIDE × SIDE places, and smoothed between them
EARLIER_LINES = 6
FEW_HIDDEN_CELLS = 3
SIDEBAR_WIDTH, WIDEST_SIDEBAR = 13.5, 24  # text heights
SIDEBAR_HEIGHT = 17  # text heights, when it is under the plane
LEFT_MARGIN, BOTTOM_MARGIN = 3.2, 2.5  # text heights, for the axes
FIRST_ROWS = 500  # enough to tell what kind of values a table has


def is_planar(scene: NetworkScene) -> bool:
    data, network = scene.data, scene.network
    if len(data.columns) > 2 and are_corners(data.values[:FIRST_ROWS]):
        return False  # any two of these yes-or-no columns would pile every row on four points
    if data.columns:
        return len(data.columns) >= 2 and (len(data) > 0 or scene.project.data_kind.is_edited_on_plane)
    return bool(network and network.size.cells == data.size.cells == 2 and network.has_readable_weights)


class BoundaryView(Canvas):
    usual_size = 50, 34
    pressed = Signal(complex)  # with a place of the plane
    dragged = Signal(complex)

    def __init__(self) -> None:
        super().__init__(tr("Decision boundary"))
        self.shown: PlaneScene | None = None
        self.has_grips = self.shows_hidden_lines = self.has_key_elsewhere = False
        self.advice = ""  # what the mouse does
        self.earlier_lines: deque[Line] = deque(maxlen=EARLIER_LINES)
        self._scene: NetworkScene | None = None
        self._pointed: int | None = None  # the hidden cell under the mouse
        self._is_dragging = False

    def show_scene(self, scene: NetworkScene, plane: Plane | None = None) -> None:
        learned, tested = scene.own_project.split
        if tested and tested.size != learned.size:
            tested = None
        if plane is None:  # an exported figure has no tick box
            self.shows_hidden_lines = len(learned) <= FEW_POINTS
        network = scene.network if scene.network and len(scene.network.classes) > 1 and len(learned) else None
        shown = PlaneScene(plane or plane_for(scene.own_project), network, learned, tested, *scene.noise)
        self._remember_line(scene, shown)
        self._scene, self.shown = scene, shown
        self.update()

    def table(self) -> Rows:
        assert self.shown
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
        return (
            min(width - theme.em(SIDEBAR_WIDTH + 1), height),
            min(width - theme.em(0.5), height - theme.em(SIDEBAR_HEIGHT)),
        )

    def position(self, place: complex) -> QPointF:
        """Where a place of the plane is in the widget."""
        area = self.area
        return QPointF(area.left() + place.real * area.width(), area.bottom() - place.imag * area.height()) * self.zoom

    def place_at(self, position: QPointF) -> complex:
        offset = (position / self.zoom - self.area.bottomLeft()) / self.area.width()
        return complex(offset.x(), -offset.y())

    def draw(self, painter: QPainter) -> None:
        if not (shown := self.shown):
            return
        pane = PlanePainter(painter, self.area)
        if shown.network:
            self._draw_answers(pane, shown)
        pane.frame()
        pane.ticks(shown.plane)
        pane.axis_names(*shown.names, gap=theme.em(2))
        self._draw_points(pane, shown)
        if shown.line and self.has_grips:
            pane.grips(shown.line)
        self._draw_sidebar(painter, shown)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.area.contains(event.position() / self.zoom):
            self._is_dragging = True
            self.pressed.emit(self.place_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging:
            self.dragged.emit(self.place_at(event.position()))
        elif self.shown and self._has_thumbnails(self.shown):
            boxes = plane_sidebar.thumbnail_boxes(self._picture_box(self.shown), self.shown.layer.shape[1])
            point = event.position() / self.zoom
            self._point_at(next((index for index, box in enumerate(boxes) if box.contains(point)), None))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging and event.button() == Qt.MouseButton.LeftButton:
            self._is_dragging = False

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, cell: int | None) -> None:
        if cell != self._pointed:
            self._pointed = cell
            self.update()

    def _remember_line(self, scene: NetworkScene, shown: PlaneScene) -> None:
        """Keeps the line's last positions while Step is pressed again and again."""
        before = self.shown
        if not scene.step or not before or before.plane is not shown.plane:
            self.earlier_lines.clear()
        elif before.line and before.line != shown.line and scene.step.corrections.any():
            self.earlier_lines.append(before.line)

    def _draw_answers(self, pane: PlanePainter, shown: PlaneScene) -> None:
        network, ink = shown.network, QColor(theme.colours.text)
        assert network
        activations = shown.plane.restrict(network).activations(grid(SIDE))
        if shown.line:
            activations = np.column_stack([-activations[:, 1], activations[:, 1]])
        pane.answers(activations, network.classes, graded=network.has_hidden_layer)
        if shown.line:
            return self._draw_line(pane, shown, shown.line)
        if network.has_hidden_layer:
            self._draw_hidden_lines(pane, shown)
        if len(network.classes) == 2:
            return pane.contour(activations[:, 1], ink)
        for name, output in list(zip(network.classes, activations.T, strict=True))[:12]:
            pane.contour(output, theme.label_colour(name))

    def _draw_line(self, pane: PlanePainter, shown: PlaneScene, line: Line) -> None:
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

    def _draw_hidden_lines(self, pane: PlanePainter, shown: PlaneScene) -> None:
        for cell, weights in enumerate(shown.layer.T[: plane_sidebar.MOST_THUMBNAILS]):
            if cell == self._pointed:
                pane.line(shown.plane.line(weights), QColor(theme.colours.accent), 3)
            elif self.shows_hidden_lines:
                pane.line(shown.plane.line(weights), QColor(theme.colours.muted), 1, Qt.PenStyle.DashLine)

    def _draw_points(self, pane: PlanePainter, shown: PlaneScene) -> None:
        scene, plane, learned = self._scene, shown.plane, sample_of(shown.learned)
        assert scene
        size, places = point_size(learned), plane.places(learned.values)
        if copies := shown.jittered:
            inside = (np.abs((spots := plane.places(copies.values)) - 0.5) < 0.5).all(axis=1)
            pane.points(spots[inside], copies.targets[inside], copies.classes, theme.em(0.36), hollow=False)
        if shown.tested:
            tested = sample_of(shown.tested)
            pane.points(plane.places(tested.values), tested.targets, tested.classes, size - 1, hollow=True)
        pane.points(places, learned.targets, learned.classes, size, hollow=False)
        if len(learned) <= FEW_POINTS:
            pane.labels(places, learned.labels, size)
        if shown.wrong is not None and scene.is_trained:
            pane.rings(places[shown.wrong], size + 3, theme.colours.bad, 2 if len(learned) <= FEW_POINTS else 1.2)
        if shown.margin and len(learned) > FEW_POINTS:
            pane.rings(plane.places(shown.learned.values[[shown.margin.row]]), size + 6, theme.colours.text)
        if scene.step:
            pane.rings(self._place_of(scene, plane), size + 14, theme.colours.accent, 3)
        elif scene.is_asked:
            pane.cross(self._place_of(scene, plane)[0], theme.em(0.6))

    @staticmethod
    def _place_of(scene: NetworkScene, plane: Plane) -> Floats:
        return plane.places(scene.pattern.reshape(1, -1))

    @staticmethod
    def _has_thumbnails(shown: PlaneScene) -> bool:
        if not shown.network or not shown.network.has_hidden_layer:
            return False
        return shown.layer.shape[1] > FEW_HIDDEN_CELLS and len(shown.learned) > FEW_POINTS

    def _picture_box(self, shown: PlaneScene) -> QRectF:
        """The part of the sidebar, under the score, where the cell or the hidden layer is drawn."""
        sidebar = self.sidebar
        width, height = sidebar.width(), 0.0
        if shown.network and shown.network.has_hidden_layer and len(shown.learned):
            height = min(width, sidebar.height() - theme.em(7))
            if self._has_thumbnails(shown):
                room = QRectF(0, 0, width, 0.5 * sidebar.height())
                height = plane_sidebar.thumbnail_boxes(room, shown.layer.shape[1])[-1].bottom() + 5
        elif shown.line and shown.is_whole:
            width, height = min(width, theme.em(17)), theme.em(7)
        return QRectF(sidebar.left(), sidebar.top() + theme.em(2), width, height)

    def _notes(self, shown: PlaneScene) -> list[str]:
        if not shown.network or not (scene := self._scene):
            return []
        notes = plane_sidebar.notes(shown)
        if scene.step:
            label = presented_label(shown.network, scene.step)
            if scene.step.corrections.any():
                return [tr("The circled “{label}” was presented, and the weights were corrected.", label=label), *notes]
            return [tr("The circled “{label}” was presented. It was right, so nothing changed.", label=label), *notes]
        if scene.is_asked:
            return [tr("At the cross: {answer}", answer=shown.network.answers(scene.pattern[None])[0]), *notes]
        return notes

    def _draw_sidebar(self, painter: QPainter, shown: PlaneScene) -> None:
        box, colours = self._picture_box(shown), theme.colours
        heading = QRectF(box.left(), self.sidebar.top(), box.width(), theme.em(1.4))
        is_right = shown.wrong is not None and not len(shown.wrong)
        write(painter, heading, plane_sidebar.score(shown), colours.good if is_right else colours.text, LEFT, bold=True)
        if self._has_thumbnails(shown):
            plane_sidebar.draw_thumbnails(painter, box, shown, self._pointed)
        elif box.height() and shown.line:
            plane_sidebar.draw_cell(painter, box, shown)
        elif box.height():
            plane_sidebar.draw_hidden_space(painter, box, shown, point_size(shown.learned))
        text = QRectF(box.left(), box.bottom() + theme.em(0.4), box.width(), theme.em(9))
        if len(shown.learned) > FEW_POINTS and not self.has_key_elsewhere:
            text.translate(0, plane_sidebar.draw_key(painter, text, shown.learned.classes) + theme.em(0.4))
        notes = self._notes(shown)
        needed = painter.boundingRect(text, Qt.TextFlag.TextWordWrap, "\n".join([*notes, self.advice])).height()
        excess = (needed + len(notes) * theme.em(0.4)) / max(self.box.bottom() - text.top(), 1)
        if excess > 1:  # smaller type takes fewer lines, and each is lower
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() / min(1.05 * excess**0.5, 1.4))
            painter.setFont(font)
        for note in notes:
            text.translate(0, write_paragraph(painter, text, note) + theme.em(0.4))
        write_paragraph(painter, text, self.advice, colours.muted)


def point_size(data: Data) -> float:
    if len(data) <= FEW_POINTS:
        return theme.em(1.7)
    return theme.em(0.7 if len(data) <= 500 else 0.45)
