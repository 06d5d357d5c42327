"""The network's figures in the window: one at a time, chosen from those that apply."""

from functools import cached_property
from typing import cast

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ...language import tr
from ..controls.figure_bar import FigureBar
from ..controls.widgets import column
from ..look import theme
from ..state.workspace import Workspace
from .boundary import is_planar
from .errors import ErrorPlot
from .figures import NETWORK_FIGURES, SceneView
from .scene import NetworkScene


class FigureStack(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._layout, self.current = workspace, workspace.layout, workspace.figure
        self._panels: dict[str, SceneView] = {}
        self._was_planar = is_planar(NetworkScene.on_show(workspace))
        self._was_stepping = False
        self.bar, self._stack = FigureBar(self._layout), QStackedWidget()
        self.strip = QWidget()  # It keeps the error curve in sight under the other figures.
        self.strip.setFixedHeight(theme.em(5.5))
        self.setLayout(column((column(self.bar, (self._stack, 1), gap=6), 1), self.strip, gap=2))
        self.bar.chosen.connect(self.choose)
        player = workspace.perceptron
        for signal in player.moved, player.changed, workspace.stimulus.changed, self._layout.changed:
            signal.connect(self._refresh)

    def panel(self, name: str) -> SceneView:
        """A panel is built when first needed, which keeps the start quick."""
        if name not in self._panels:
            build = NETWORK_FIGURES[name].panel
            assert build
            self._panels[name] = build(self._workspace)
            self._stack.addWidget(cast(QWidget, self._panels[name]))
        return self._panels[name]

    def choose(self, name: str) -> None:
        """The choice is remembered. If the figure does not apply yet, it is shown as soon as it does."""
        if name in NETWORK_FIGURES:
            self._workspace.figure = name
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @cached_property
    def _strip_plot(self) -> ErrorPlot:
        self.strip.setLayout(layout := column(plot := ErrorPlot(bare=True)))
        plot.show()
        layout.activate()
        return plot

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        workspace, layout, scene = self._workspace, self._layout, NetworkScene.on_show(self._workspace)
        titles = {name: tr(kind.title) for name, kind in NETWORK_FIGURES.items() if kind.panel and kind.applies(scene)}
        if "boundary" in titles and not self._was_planar and not layout.figures:
            workspace.figure = "boundary"
        # One step adds nothing to the curve of the errors, so the first Step shows its correction instead.
        if "correction" in titles and not self._was_stepping and workspace.figure == "errors" and not layout.figures:
            workspace.figure = "correction"
        self._was_planar, self._was_stepping = "boundary" in titles, "correction" in titles

        name = self.bar.offer(titles or {"errors": tr(NETWORK_FIGURES["errors"].title)}, workspace.figure)
        self._stack.setCurrentWidget(panel := cast(QWidget, self.panel(name)))
        self.panel(name).show_scene(scene)
        wants_errors = layout.shows("errors") and workspace.perceptron.has_learned and not layout.figure_only
        self.strip.setVisible(wants_errors and not any(plot.isVisible() for plot in panel.findChildren(ErrorPlot)))
        if self.strip.isVisible():
            self._strip_plot.show_scene(scene)
        if name != self.current:
            self.current = name
            layout.welcome(False)  # This leaves more room for the figure that was chosen.
