"""The plane in the window, with the controls that choose its columns and edit its points."""

from ...analysis.plane import Plane
from ...language import tr
from ..controls.widgets import column
from ..state.workspace import Workspace
from .boundary import BoundaryView
from .page import FigurePage
from .plane_scene import sample_of
from .plane_tools import Drag, line_drag
from .scene import NetworkScene


class BoundaryPage(FigurePage[BoundaryView]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(BoundaryView())
        self._workspace = workspace
        self._drag: Drag | None = None
        self._plane: tuple[object, Plane] | None = None
        self.view.pressed.connect(self._press)
        self.view.dragged.connect(self._move)
        self.setLayout(column(self.view))

    def show_scene(self, scene: NetworkScene) -> None:
        if not self._plane or self._plane[0] != scene.data:
            self._plane = scene.data, Plane.around(sample_of(scene.data).values)
        self.view.show_scene(scene, self._plane[1])
        shown = self.view.shown
        assert shown
        self.view.has_grips = scene.is_settable and shown.is_whole and shown.line is not None
        self.view.advice = tr("Drag the line, or turn it by its two grips.") if self.view.has_grips else ""

    def _press(self, place: complex) -> None:
        shown, self._drag = self.view.shown, None
        if shown and shown.line and self.view.has_grips:
            self._drag = line_drag(self._workspace.perceptron, shown, shown.line, place)
        self._move(place)

    def _move(self, place: complex) -> None:
        if self._drag:
            self._drag(place)
