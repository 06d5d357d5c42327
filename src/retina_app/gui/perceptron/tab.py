"""The Perceptron tab: lays out its views and keeps them on the player's moment."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from ...language import later, tr
from ...learning.perceptron.network import Network
from ...learning.perceptron.recipes import RECIPE_TITLES, RECIPES, closest_recipe
from ...learning.perceptron.training import Training
from ..controls.banner import Banner
from ..controls.forms import SettingsForm
from ..controls.transport import Timeline, Transport
from ..controls.widgets import button, card, choice, column, label, scrolling, settings_card
from ..look import theme
from ..state.workspace import Workspace
from .boundary import BoundaryView
from .correction import CorrectionView
from .explorer import RateExplorer
from .plots import ErrorPlot, SchedulePlot
from .temperature import TemperaturePage
from .weights import WeightSheet

RECIPE_NOTES = {
    "constant": later("The delta rule, with the same rate from start to end."),
    "decaying": later("Large corrections first, then smaller ones."),
    "annealed": later("Outputs fire by chance, less so as they cool."),
    "robust": later("Learns from noisy copies, so some errors remain, and averages its weights."),
    "hidden": later("An extra layer, for what a perceptron cannot learn."),
}


class PerceptronTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.player = player = workspace.perceptron
        self.transport = Transport(player, tr("Present one pattern and show the correction (F6)."), has_passes=True)
        self.timeline, self.banner = Timeline(player), Banner(player, workspace.doctor)
        self.errors, self.schedule = ErrorPlot(), SchedulePlot()
        self.schedule.setFixedHeight(theme.em(5.2))
        self.weights, self.correction, self.boundary = WeightSheet(), CorrectionView(), BoundaryView()
        self.temperature, self.explorer = TemperaturePage(), RateExplorer(player)
        self.pages, self._weights_page = QTabWidget(), scrolling(self.weights)
        self.pages.setStyleSheet("QTabWidget::pane { margin-top: 6px; }")
        self.pages.setElideMode(Qt.TextElideMode.ElideRight)
        self.pages.setUsesScrollButtons(False)
        for page, title in [
            (self._weights_page, tr("Weights")),
            (self.boundary, tr("Boundary")),
            (self.correction, tr("One correction")),
            (self.temperature, tr("Temperature")),
            (self.explorer, tr("Rate explorer")),
        ]:
            self.pages.addTab(page, title)

        titles = {name: tr(title) for name, title in RECIPE_TITLES.items()}
        self.recipe = choice(tr("Recipe"), tr("A set of settings to start from."), titles)
        self.note = label(role="muted", wrap=True)
        self.form = SettingsForm(self._document, "training")
        self.forget = button(
            tr("Clear earlier runs"), tr("Forget the fainter curves and their networks."), self._forget
        )

        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self.splitter.setObjectName("perceptron")
        self.splitter.addWidget(card((self.errors, 1), self.schedule, self.timeline, gap=2))
        self.splitter.addWidget(card(self.pages))
        self.splitter.setSizes([1100, 900])
        self.side = settings_card(label(tr("Recipe"), "heading"), self.recipe, self.note, self.form, self.forget)
        self.setLayout(column(self.transport, self.banner, (self.splitter, 1)))

        self.recipe.activated.connect(self._take_recipe)
        self.transport.step.clicked.connect(lambda: self.pages.setCurrentWidget(self.correction))
        self.transport.play.clicked.connect(self._leave_correction)
        self.pages.currentChanged.connect(self._show_page)
        player.moved.connect(self._show_moment)
        player.changed.connect(self._show_settings)
        workspace.stimulus.changed.connect(self._show_temperature)
        self._show_settings()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_moment()

    def _take_recipe(self) -> None:
        seed = self._document.project.training.seed
        self._document.set(training=replace(RECIPES[self.recipe.currentData()], seed=seed))

    def _forget(self) -> None:
        self._document.set(earlier=())

    def _leave_correction(self) -> None:
        if self.player.playing and self.pages.currentWidget() is self.correction:
            self.pages.setCurrentIndex(0)

    def _show_settings(self) -> None:
        project = self._document.project
        name = closest_recipe(project.training)
        self.recipe.setCurrentIndex(self.recipe.findData(name))
        self.note.setText(tr(RECIPE_NOTES[name]))
        self.form.highlight({*project.training.changes(), *RECIPES[name].changes()} - {"stop_early"})
        self.forget.setVisible(bool(project.earlier))
        place, planar = self.pages.indexOf(self.boundary), project.alphabet.size.cells == 2
        if planar != self.pages.isTabVisible(place):
            self.pages.setTabVisible(place, planar)
            self.pages.setCurrentIndex(place if planar else 0)

    def _show_moment(self) -> None:
        if not self.isVisible():
            return
        player, latest = self.player, self.player.latest
        rewound = player.reel and player.step < player.reached
        moment = player.step / player.reel.tempo.lap if player.reel and rewound else None
        kept = self._document.project.keeping(latest)
        runs = [each for each in kept.networks if each is latest or each in kept.testable]
        self.errors.show_runs(runs, latest, moment, player.test_errors())
        varies = latest and (latest.settings.decay < 1 or latest.settings.temperature)
        self.schedule.setVisible(bool(varies))
        if latest and varies:
            self.schedule.show_run(latest, self.errors.last_pass, moment)
        self._show_page()

    def _show_page(self) -> None:
        page = self.pages.currentWidget()
        if page is self.correction:
            self.correction.show_presentation(self.player.network, self.player.presentation)
        elif page is self.explorer:
            self.explorer.follow()
        elif page is self.temperature:
            self._show_temperature()
        elif not (network := self.player.network or self._untrained()):
            self.weights.say(tr("Each label's weights will appear here."))
            self.boundary.say(self.weights.hint)
        elif page is self._weights_page:
            self.weights.show_network(network)
        elif network.size.cells == self._document.alphabet.size.cells == 2:
            self.boundary.show_network(network, self._document.alphabet)

    def _show_temperature(self) -> None:
        if self.temperature.isVisible():
            self.temperature.show_network(self.player.network, self._workspace.stimulus.seen)

    def _untrained(self) -> Network | None:
        project = self._document.project
        return Training.on(project.split[0], project.training).start().network if self.player.ready else None
