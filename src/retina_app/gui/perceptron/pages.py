"""The pages under the error plot. Each is there only when it has something to show."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from ...alphabet import Alphabet
from ...analysis.activity import Link, NetworkActivity
from ...language import tr
from ...learning.perceptron.network import Network
from ..controls.widgets import column, scrolling, tool
from ..look.icons import icon
from ..state.network_player import fires_by_chance
from ..state.pen import Pen
from ..state.workspace import Workspace
from .boundary import BoundaryView
from .correction import CorrectionView
from .diagram import Diagram
from .explorer import RateExplorer
from .temperature import TemperaturePage
from .weight_editor import WeightEditor
from .weights import WeightSheet
from .why import WhyPage


class _Page(NamedTuple):
    widget: QWidget
    title: str
    applies: Callable[[], object]
    draw: Callable[[Network], None] | None


class Pages(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document, self._stimulus = workspace, workspace.document, workspace.stimulus
        self._player = player = workspace.perceptron
        self.selected: Link | None = None
        self.diagram, self.weights, self.boundary = Diagram(Pen(self._document)), WeightSheet(), BoundaryView()
        self.why, self.correction, self.temperature = WhyPage(), CorrectionView(), TemperaturePage()
        self.explorer, self.editor = RateExplorer(workspace.exploration, self._document), WeightEditor(player)
        self._pages = [
            _Page(self.diagram, tr("Network"), lambda: True, self._draw_diagram),
            _Page(scrolling(self.weights), tr("Weights"), lambda: True, self.weights.show_network),
            _Page(self.boundary, tr("Boundary"), self._is_planar, self._draw_boundary),
            _Page(self.why, tr("Why?"), lambda: player.can_answer and not self._stimulus.presentation, self._draw_why),
            _Page(self.correction, tr("One correction"), lambda: player.is_stepping, self._draw_correction),
            _Page(self.temperature, tr("Temperature"), self._has_temperature, self._draw_temperature),
            _Page(self.explorer, tr("Rate explorer"), self._has_plain_rule, None),
        ]
        self.tabs = QTabWidget(usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.setStyleSheet("QTabWidget::pane { margin-top: 6px; }")
        for page in self._pages:
            self.tabs.addTab(page.widget, page.title)
        self.enlarge = tool(
            "enlarge",
            tr("Fill the window"),
            self._toggle_filling,
            tr("Give the whole window to this page; Escape gives it back."),
        )
        self.tabs.setCornerWidget(self.enlarge)
        self._escape = QShortcut(Qt.Key.Key_Escape, self, self._toggle_filling)
        self.setLayout(column((self.tabs, 1), self.editor, gap=4))

        self._was_planar = self._is_planar()
        self.tabs.setCurrentIndex(workspace.page)
        self.tabs.currentChanged.connect(self.refresh)
        for view in self.diagram, self.weights:
            view.link_chosen.connect(self.select)
        self.editor.closed.connect(lambda: self.select(None))
        self.boundary.dragged.connect(player.set_by_hand)
        for signal in player.moved, player.changed, self._stimulus.changed:
            signal.connect(self.refresh)
        workspace.filling_changed.connect(self._show_filling)
        self._show_filling()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def show_why(self) -> None:
        self._offer()
        self.tabs.setCurrentWidget(self.why)

    def show_step(self) -> None:
        if self.tabs.currentWidget() not in (self.correction, self.boundary):
            self.tabs.setCurrentWidget(self.diagram)

    def select(self, link: Link | None) -> None:
        self.selected = link
        self._stimulus.dismiss()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._offer()
        player, page = self._player, self._pages[self.tabs.currentIndex()]
        settable = player.network_to_set
        if (
            not settable
            or player.playing
            or page.widget not in (self.diagram, self._pages[1].widget)
            or not _has(settable, self.selected)
        ):
            self.selected = None
        self.diagram.selected = self.weights.selected = self.selected
        self.boundary.is_settable = settable is not None
        self.editor.show_link(settable, self.selected)  # closing it takes a number that was being typed
        if not (network := player.network or player.untrained):
            for view in self.diagram, self.weights, self.boundary:
                view.say(tr("Add some drawings: the network will appear here."))
        elif player.is_warming_up:
            self.diagram.say(tr("Getting ready…"))
        elif page.draw:
            page.draw(network)

    def _offer(self) -> None:
        with QSignalBlocker(self.tabs):
            current = self.tabs.currentIndex()
            for index, page in enumerate(self._pages):
                if self.tabs.isTabVisible(index) != bool(page.applies()):
                    self.tabs.setTabVisible(index, bool(page.applies()))
            if self._is_planar() and not self._was_planar:
                current = self.tabs.indexOf(self.boundary)
            self._was_planar = self._is_planar()
            self.tabs.setCurrentIndex(current if self.tabs.isTabVisible(current) else 0)
        self._workspace.page = self.tabs.currentIndex()

    def _toggle_filling(self) -> None:
        self._workspace.fill_window(not self._workspace.is_filled)

    def _show_filling(self) -> None:
        self.enlarge.setIcon(icon("shrink" if self._workspace.is_filled else "enlarge"))
        self._escape.setEnabled(self._workspace.is_filled)

    @property
    def _alphabet(self) -> Alphabet:
        """The one that the network on show learned."""
        project, result = self._document.project, self._player.history.current
        return project.alphabet if not result or project.is_from_alphabet(result) else project.about(result).alphabet

    def _is_planar(self) -> bool:
        network = self._player.network or self._player.untrained
        return bool(
            network and network.size.cells == self._alphabet.size.cells == 2 and not network.settings.handwriting
        )

    def _has_temperature(self) -> bool:
        network = self._player.network
        return fires_by_chance(self._document.project.training) or bool(network and fires_by_chance(network.settings))

    def _has_plain_rule(self) -> bool:
        settings = self._document.project.training
        return not settings.handwriting and not settings.hidden

    def _draw_diagram(self, network: Network) -> None:
        self.diagram.is_drawable = network.reads(self._document.alphabet.size) and not self._stimulus.presentation
        if step := self._stimulus.presentation:
            self.diagram.show_activity(NetworkActivity.during(network, step))
        elif self.diagram.is_drawable:
            is_untrained = not network.step and not self._player.history.current
            self.diagram.show_activity(
                replace(NetworkActivity.of(network, self._stimulus.seen), is_untrained=is_untrained)
            )
        elif len(self._alphabet) and network.reads(self._alphabet.size):
            self.diagram.show_activity(NetworkActivity.of(network, self._alphabet.patterns[0]))
        else:
            self.diagram.say(tr("This network reads drawings of {size} cells.", size=network.size))

    def _draw_boundary(self, network: Network) -> None:
        self.boundary.show_network(network, self._alphabet)

    def _draw_why(self, network: Network) -> None:
        self.why.show_answer(network, self._player.learned if self._player.playback else None, self._stimulus.seen)

    def _draw_correction(self, network: Network) -> None:
        self.correction.show_presentation(network, self._stimulus.presentation)

    def _draw_temperature(self, network: Network) -> None:
        self.temperature.show_network(self._player.network, self._stimulus.shown)


def _has(network: Network, link: Link | None) -> bool:
    if not link or link.layer >= len(network.layers):
        return False
    sources, targets = network.layers[link.layer].shape
    return link.source < sources and link.target < targets
