"""The network's figures in the window: one at a time, chosen from those that apply."""

from functools import cached_property
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...language import tr
from ..controls.figure_bar import FigureBar
from ..controls.widgets import column
from ..state.workspace import Workspace
from .errors import ErrorPlot
from .figures import NETWORK_FIGURES, SceneView
from .scene import NetworkScene


class SceneFollower(QWidget):
    """Calls `show_scene` whenever the moment on show changes, unless the widget is hidden."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        player = workspace.perceptron
        for signal in player.moved, player.changed, workspace.stimulus.changed, workspace.layout.changed:
            signal.connect(self.refresh)

    def show_scene(self, scene: NetworkScene) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible():
            self.show_scene(NetworkScene.on_show(self._workspace))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


class ErrorStrip(SceneFollower):
    """The error curve alone, low enough to stay in sight under another figure."""

    @cached_property
    def view(self) -> ErrorPlot:
        """It is built when first needed, because a plot slows the start."""
        self.setLayout(layout := column(view := ErrorPlot(bare=True)))
        view.show()
        layout.activate()
        return view

    def show_scene(self, scene: NetworkScene) -> None:
        self.view.show_scene(scene)


class FigureStack(SceneFollower):
    changed = Signal()  # another figure is on show

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.bar, self._stack = FigureBar(workspace.layout), QStackedWidget()
        self.current, self.shows_errors = workspace.figure, workspace.figure == "errors"
        self._panels: dict[str, SceneView] = {}
        self._was_planar = NETWORK_FIGURES["boundary"].applies(NetworkScene.on_show(workspace))
        self.setLayout(column(self.bar, (self._stack, 1), gap=6))
        self.bar.chosen.connect(self.choose)

    def panel(self, name: str) -> SceneView:
        """A panel is built when first needed, which keeps the start quick."""
        if name not in self._panels:
            build = NETWORK_FIGURES[name].panel
            assert build
            self._panels[name] = build(self._workspace)
            self._stack.addWidget(cast(QWidget, self._panels[name]))
        return self._panels[name]

    def choose(self, name: str) -> None:
        """The choice is remembered: if the figure does not apply yet, it is shown as soon as it does."""
        if name in NETWORK_FIGURES:
            self._workspace.figure = name
            self.refresh()

    def show_scene(self, scene: NetworkScene) -> None:
        figures = {name: kind for name, kind in NETWORK_FIGURES.items() if kind.panel and kind.applies(scene)}
        is_planar = "boundary" in figures
        if is_planar and not self._was_planar and not self._workspace.layout.figures:
            self._workspace.figure = "boundary"
        self._was_planar = is_planar

        figures = figures or {"errors": NETWORK_FIGURES["errors"]}
        name = self.bar.offer({name: tr(kind.title) for name, kind in figures.items()}, self._workspace.figure)
        self._stack.setCurrentWidget(panel := cast(QWidget, self.panel(name)))
        self.panel(name).show_scene(scene)
        shows_errors = any(plot.isVisibleTo(panel) for plot in panel.findChildren(ErrorPlot))
        if (name, shows_errors) != (self.current, self.shows_errors):
            self.current, self.shows_errors = name, shows_errors
            self.changed.emit()
