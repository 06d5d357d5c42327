"""The Perceptron tab: lays out its views and keeps them on the player's moment."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QTabWidget

from ...alphabet import Alphabet
from ...language import later, tr
from ...learning.perceptron.network import Network
from ...learning.perceptron.recipes import RECIPE_TITLES, RECIPES, TrainingSettings, closest_recipe
from ...learning.perceptron.training import Training
from ..controls.forms import SettingsForm
from ..controls.network_banner import NetworkBanner
from ..controls.results import Results
from ..controls.run_actions import RunActions
from ..controls.transport import Timeline, Transport
from ..controls.widgets import Page, card, choice, column, label, scrolling, settings_card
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
    "handwriting": later("Centres each drawing and looks at its strokes, so any hand and any size will do."),
}


class PerceptronTab(Page):
    def __init__(self, workspace: Workspace, actions: RunActions) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.player = player = workspace.perceptron
        self.transport = Transport(actions, tr("Present one pattern and show the correction (F6)."))
        self.timeline, self.banner = Timeline(player), NetworkBanner(player, workspace.doctor)
        self.errors, self.schedule = ErrorPlot(), SchedulePlot()
        self.schedule.setFixedHeight(theme.em(5.2))
        self.weights, self.correction, self.boundary = WeightSheet(), CorrectionView(), BoundaryView()
        self.temperature, self.explorer = TemperaturePage(), RateExplorer(workspace.exploration, self._document)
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
        self.form = SettingsForm(self._document, TrainingSettings)
        self.results = Results(player, tr("Networks"))

        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self.splitter.setObjectName("perceptron")
        self.splitter.addWidget(card((self.errors, 1), self.schedule, self.timeline, gap=2))
        self.splitter.addWidget(card(self.pages))
        self.splitter.setSizes([1100, 900])
        self.side = settings_card(label(tr("Recipe"), "heading"), self.recipe, self.note, self.form, self.results)
        self.setLayout(column(self.transport, self.banner, (self.splitter, 1)))

        self.recipe.activated.connect(self._take_recipe)
        actions.step.triggered.connect(self._show_correction)
        actions.play.triggered.connect(self._leave_correction)
        self.pages.currentChanged.connect(self._show_page)
        player.moved.connect(self._show_moment)
        player.changed.connect(self._show_settings)
        workspace.stimulus.changed.connect(self._show_temperature)
        self._show_settings()

    @property
    def _alphabet_on_show(self) -> Alphabet:
        project = self._document.project
        return project.about(result).alphabet if (result := self.player.shelf.current) else project.alphabet

    def showEvent(self, event: QShowEvent) -> None:
        self._show_moment()

    def _take_recipe(self) -> None:
        seed = self._document.project.training.seed
        self._document.set(training=replace(RECIPES[self.recipe.currentData()], seed=seed))

    def _show_correction(self) -> None:
        self.pages.setCurrentWidget(self.correction)

    def _leave_correction(self) -> None:
        if self.player.playing and self.pages.currentWidget() is self.correction:
            self.pages.setCurrentIndex(0)

    def _show_settings(self) -> None:
        project = self._document.project
        name = closest_recipe(project.training)
        self.recipe.setCurrentIndex(self.recipe.findData(name))
        self.note.setText(tr(RECIPE_NOTES[name]))
        self.form.highlight({*project.training.changes(), *RECIPES[name].changes()} - {"stop_early"})
        place, planar = self.pages.indexOf(self.boundary), self._alphabet_on_show.size.cells == 2
        if planar != self.pages.isTabVisible(place):
            self.pages.setTabVisible(place, planar)
            self.pages.setCurrentIndex(place if planar else 0)

    def _show_moment(self) -> None:
        if not self.isVisible():
            return
        player, latest = self.player, self._document.project.network
        rewound = player.reel and player.step < player.reached
        moment = player.step / player.reel.tempo.lap if player.reel and rewound else None
        self.errors.show_runs(self._document.project, moment, player.test_errors())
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
            return
        elif page is self.temperature:
            self._show_temperature()
        elif not (network := self.player.network or self._untrained()):
            self.weights.say(tr("Each label's weights will appear here."))
            self.boundary.say(self.weights.hint)
        elif page is self._weights_page:
            self.weights.show_network(network)
        elif network.size.cells == self._alphabet_on_show.size.cells == 2:
            self.boundary.show_network(network, self._alphabet_on_show)

    def _show_temperature(self) -> None:
        if self.temperature.isVisible():
            self.temperature.show_network(self.player.network, self._workspace.stimulus.seen)

    def _untrained(self) -> Network | None:
        project = self._document.project
        return Training.on(project.split[0], project.training).start().network if self.player.ready else None
