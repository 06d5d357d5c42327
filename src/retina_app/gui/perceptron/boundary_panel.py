"""The plane in the window, with the controls that choose its columns or edit its points."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from ...analysis.plane import Plane
from ...language import tr
from ..controls.choices import NoiseSlider
from ..controls.widgets import choice, column, described, holder, label, row
from ..look import theme
from ..state.workspace import Workspace
from . import plane_tools
from .boundary import BoundaryView
from .errors import ErrorPlot
from .plane_scene import FEW_POINTS, PlaneScene, plane_for
from .plane_tools import REACH, Drag
from .point_tools import PointTools
from .scene import NetworkScene


class BoundaryPanel(QWidget):
    _scene: NetworkScene

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.view = BoundaryView()
        self._workspace, self._document = workspace, workspace.document
        self._drag: Drag | None = None
        self._plane = Plane.square(-1, 1)
        self._subject: object = None  # what that plane was chosen for

        self.tools = PointTools(workspace)
        self.across = choice(tr("Across"), tr("The column on the horizontal axis."), {})
        self.up = choice(tr("Up"), tr("The column on the vertical axis."), {})
        axes = column(label(tr("Across"), "muted"), self.across, label(tr("Up"), "muted"), self.up, gap=3)
        self._axes = holder(axes)
        title = tr("Hidden cells' lines")
        self.hidden_lines = described(
            QCheckBox(title), title, tr("Draw the line at which each hidden cell is half on.")
        )
        self.noise = NoiseSlider(workspace.stimulus)
        self.noise.slider.setToolTip(tr("Jitter the points, by this share of their spread."))
        self.errors = ErrorPlot()
        self.errors.setMaximumHeight(theme.em(16))
        side = column(self.tools, self._axes, self.hidden_lines, self.noise, None, (self.errors, 9))
        self._side, self._side_layouts = holder(side), (side, axes)
        self._is_side_above = False
        self._outer = row(self._side, (self.view, 1))
        self.setLayout(self._outer)

        self.view.pressed.connect(self._press)
        self.view.dragged.connect(self._move)
        self.tools.changed.connect(lambda: self.show_scene(self._scene))
        self.hidden_lines.clicked.connect(self._show_tool)
        for box in self.across, self.up:
            box.setMinimumWidth(theme.em(13))
            box.activated.connect(self._choose_columns)

    def show_scene(self, scene: NetworkScene) -> None:
        self._scene, project, layout = scene, scene.own_project, self._workspace.layout
        data, network, are_points = project.data, scene.network, project.data_kind.is_edited_on_plane
        subject = project.data_title, data.columns, None if are_points else data
        if subject != self._subject or (are_points and not self._plane.holds(data.values)):
            self._begin(scene, subject, are_points)
        # The random answer of an untrained network would only distract from drawing.
        has_tools = are_points and layout.shows("alphabet")
        is_drawing = has_tools and not self.tools.mover.isChecked()
        self.view.show_scene(
            replace(scene, network=None) if is_drawing and not scene.is_trained else scene, self._plane
        )
        if are_points:
            self.tools.offer(data.classes)

        # What is shown here must not depend on the points, or the plane would move while they are drawn.
        has_hidden_layer = bool(project.training.rule.hidden_sizes or (network and network.has_hidden_layer))
        self.tools.setVisible(has_tools)
        self._axes.setVisible(len(data.columns) > 2)
        self.hidden_lines.setVisible(has_hidden_layer)
        self.noise.setVisible(are_points and layout.shows("noise"))
        are_many_points = bool(data.columns) and len(data) > FEW_POINTS
        self._side.setVisible(
            has_tools or len(data.columns) > 2 or (are_many_points and (has_hidden_layer or not layout.views))
        )
        self._is_side_above = bool(layout.views) and len(data.columns) > 2
        self._place_side()
        self.errors.setVisible(not self._is_side_above and scene.is_trained and layout.shows("errors"))
        if self.errors.isVisible():
            self.errors.show_scene(scene)
        self._show_tool()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_side()

    def _place_side(self) -> None:
        """Beside a lab the plane lacks width, so the choice of a table's columns goes above it."""
        down, across = QBoxLayout.Direction.TopToBottom, QBoxLayout.Direction.LeftToRight
        self._outer.setDirection(down if self._is_side_above else across)
        for each in self._side_layouts:
            each.setDirection(across if self._is_side_above else down)
        width = min(max(self.width() // 5, theme.em(13.5)), theme.em(22))
        self._side.setMinimumWidth(width)
        self._side.setMaximumWidth(self.width() if self._is_side_above else width)

    def _begin(self, scene: NetworkScene, subject: object, are_points: bool) -> None:
        """Other data is on show. A table keeps its two columns if it still has them."""
        names, chosen = scene.data.columns, (self.across.currentText(), self.up.currentText())
        columns = None
        if len(names) > 2 and set(chosen) <= set(names) and self.across.count() > 2:
            columns = names.index(chosen[0]), names.index(chosen[1])
        self._subject, self._plane = subject, plane_for(scene.own_project, columns)
        for box, index in zip((self.across, self.up), self._plane.columns, strict=True):
            box.clear()
            box.addItems(names)
            box.setCurrentIndex(index)
        if are_points:
            self.tools.begin(scene.data.classes)
            self.hidden_lines.setChecked(0 < len(scene.data) <= FEW_POINTS)
        else:
            self.hidden_lines.setChecked(not names)

    def _choose_columns(self) -> None:
        """Choosing the other axis's column swaps the two."""
        columns = self.across.currentIndex(), self.up.currentIndex()
        if columns[0] == columns[1]:
            columns = self._plane.columns[::-1]
        self.across.setCurrentIndex(columns[0])
        self.up.setCurrentIndex(columns[1])
        self._plane = plane_for(self._scene.own_project, columns)
        self.show_scene(self._scene)

    @property
    def _is_moving(self) -> bool:
        return self.tools.isHidden() or self.tools.mover.isChecked()

    def _show_tool(self) -> None:
        view, shown, scene = self.view, self.view.shown, self._scene
        view.has_grips = self._is_moving and scene.is_settable and shown.is_whole and shown.line is not None
        view.shows_hidden_lines, view.has_legend = self.hidden_lines.isChecked(), self.tools.isHidden()
        view.setCursor(Qt.CursorShape.ArrowCursor if self._is_moving else Qt.CursorShape.CrossCursor)
        view.advice = self._advice(shown)
        view.update()

    def _advice(self, shown: PlaneScene) -> str:
        if self.view.has_grips and shown.line:
            if any(self.view.area.contains(self.view.position(grip) / self.view.zoom) for grip in shown.line.grips):
                return tr("Drag the line, or turn it by its two grips.")
            if len(self._scene.data) <= FEW_POINTS:
                return tr("Click the plane to bring the line there.")
        if self._is_moving:
            return tr("Click the plane to ask the network.") if shown.network and shown.learned.columns else ""
        if not self.tools.pen:
            return tr("Drag over the points to remove.")
        if len(shown.learned.classes) == 1:
            return tr("Now take another colour, and draw the points of a second class.")
        return tr("Click to place a point of “{label}”, or drag to spray many.", label=self.tools.pen)

    def _press(self, place: complex) -> None:
        if self._is_moving:
            self._drag = self._start_drag(place)
        elif label := self.tools.pen:
            self._drag = plane_tools.spray(self._document, self._plane, label, place)
        else:
            self._drag = plane_tools.eraser(self._document, self._plane, place)
        self._move(place)

    def _move(self, place: complex) -> None:
        if self._drag:
            self._drag(place)

    def _start_drag(self, place: complex) -> Drag | None:
        """Start dragging a grip, a point or the line, in that order. Elsewhere, ask the network about the place."""
        shown, scene, document = self.view.shown, self._scene, self._document
        line = shown.line if self.view.has_grips else None
        is_on_grip = line is not None and min(abs(grip - place) for grip in line.grips) < REACH
        found = plane_tools.point_near(self._plane, scene.data, place) if scene.data.columns else None
        if found is not None and not is_on_grip and not (line and self.tools.isHidden()):
            document.set(row=scene.data.values[found])
            return None if self.tools.isHidden() else plane_tools.point_drag(document, self._plane, found, place)
        if line and (abs(line.distance(place)) < REACH or len(scene.data) <= FEW_POINTS):
            return plane_tools.line_drag(self._workspace.perceptron, shown, line, place)
        return plane_tools.asking(document, self._plane) if scene.data.columns else None
