"""The Noise tab: the kept networks compared on the same noisy samples."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from ...analysis.noise import NoiseSettings, fragile_cells
from ...arrays import Array, Cells
from ...language import tr
from ...project.comparison import Comparison, Tested
from ...project.results import MapResult
from ..controls.banner import NetworkBanner
from ..controls.choices import NoiseSlider
from ..controls.figure_bar import FigureBar
from ..controls.forms import SettingsForm
from ..controls.results import Results
from ..controls.run_controls import RunActions
from ..controls.widgets import (
    ActionButton,
    ElidedLabel,
    TabContent,
    card,
    choice,
    column,
    holder,
    label,
    refresh_on,
    row,
    settings_card,
    show_text,
)
from ..jobs.background_value import BackgroundValue
from ..state.workspace import Tab, Workspace
from .chooser import PatternChooser
from .level import ConfusionPanel, NoiseScene
from .plots import FIGURE_TITLES, AccuracyPlot, FragileCells, VerdictPlot, noise_figures


class NoiseTab(TabContent):
    def __init__(self, workspace: Workspace, actions: RunActions) -> None:
        super().__init__()
        self._workspace, self._document, self.player = workspace, workspace.document, workspace.perceptron
        self.sweeps, self._scene = BackgroundValue[Comparison](self), BackgroundValue[NoiseScene](self)
        self._fragile_cells = BackgroundValue[tuple[Cells, Array]](self)

        self.current = "accuracy"
        self.bar, self._figures = FigureBar(workspace.layout), QStackedWidget()
        self.accuracy, self.verdicts = AccuracyPlot(), VerdictPlot()
        self.confusion, self.fragile = ConfusionPanel(workspace), FragileCells()
        for figure in self.accuracy, self.verdicts, self.confusion, self.fragile:
            self._figures.addWidget(figure)
        self.level = NoiseSlider(workspace.stimulus)
        self.headline, self.explanation = ElidedLabel("heading"), label(role="muted", wrap=True)
        self.caveats = label(role="problem", wrap=True)
        self.caveats.hide()

        self.results = Results(self.player, tr("Networks"))
        self.form = SettingsForm(self._document, NoiseSettings, folded=False)
        self.chooser = PatternChooser(self._document)
        self._picked_map: int | None = None
        self.subject = choice(tr("Details of"), tr("The network or the map that the other figures describe."), {})
        self._subject = holder(column(label(tr("Details of"), "heading"), self.subject, gap=4))
        self._subject.hide()
        self.subject.activated.connect(self._pick)

        self.train = ActionButton(
            actions.play, tr("Train"), tr("Train a network with the settings of the Perceptron tab.")
        )
        self.train.clicked.connect(lambda: workspace.tab_wanted.emit(Tab.PERCEPTRON))
        self.train.setObjectName("primary")
        self.invitation = label(role="muted", wrap=True)
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        level = row((self.level, 1), (self.headline, 1), gap=14)
        self._stack = QStackedWidget()
        self._stack.addWidget(card(None, self.invitation, row(None, self.train, None), None))
        self._stack.addWidget(card(self.bar, (self._figures, 1), level, self.explanation, self.caveats, gap=6))
        hint = label(tr("Train other recipes to compare them here."), "muted", wrap=True)
        self.side = settings_card(self.form, self.chooser, self._subject, self.results, hint)
        self.banner = NetworkBanner(workspace)
        self.setLayout(column(self.banner, (self._stack, 1)))

        self.bar.chosen.connect(self._choose_figure)
        self.sweeps.changed.connect(self._show)
        self._scene.arrived.connect(self._describe)
        self._fragile_cells.arrived.connect(lambda found: self.fragile.show_pattern(*found))
        self._document.networks_changed.connect(self._unpick)
        document = self._document
        for changed in document.networks_changed, document.maps_changed, document.split_changed:
            changed.connect(self._follow)
        for changed in document.settings_changed, self.player.task.changed, workspace.layout.changed:
            changed.connect(self._follow)
        workspace.stimulus.changed.connect(self._show)
        refresh_on(self._invite, self.player.changed)

    @property
    def comparison(self) -> Comparison | None:
        return self.sweeps.value

    @property
    def _result(self) -> Tested | None:
        """The one described in detail: a map that was picked, or else the network on show."""
        results, current = self.comparison.results if self.comparison else [], self.player.history.current
        for each in results:
            if isinstance(each, MapResult) and each.number == self._picked_map:
                return each
        if current in results:
            return current
        return results[-1] if results else None

    def _choose_figure(self, name: str) -> None:
        if name in FIGURE_TITLES:
            self.current = name
            self._show()

    def _pick(self, place: int) -> None:
        assert self.comparison
        result = self.comparison.results[place]
        self._picked_map = result.number if isinstance(result, MapResult) else None
        if not self._picked_map:
            self.player.choose(result.number)
        self._show()

    def _unpick(self) -> None:
        self._picked_map = None

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _invite(self) -> None:
        if self.player.playing:
            self.invitation.setText(tr("The network will be tested when its training ends."))
        else:
            self.invitation.setText(tr("How well does a network stand up to noise? Train one to find out."))
        self.train.setVisible(not self.player.playing)

    def _follow(self) -> None:
        project = self._document.project
        if not self.isVisible() or self.player.playing:
            return
        compared = Comparison.compared(project)
        self._stack.setCurrentIndex(1 if compared else 0)
        self._subject.setVisible(bool(project.testable_maps))
        if compared:
            self.sweeps.follow_in_steps((compared, project.split, project.noise), lambda: Comparison.refined(project))
        else:
            self.sweeps.clear()
        self._show()

    def _show(self) -> None:
        if not self.isVisible():
            return
        project = self._document.project
        self.current = self.bar.offer({name: tr(FIGURE_TITLES[name]) for name in noise_figures(project)}, self.current)
        self.form.show_only(project.noise.names_for(project.data))
        self._figures.setCurrentIndex(list(FIGURE_TITLES).index(self.current))
        self.explanation.setVisible(self.current == "verdicts")
        comparison, result, level = self.comparison, self._result, self._workspace.stimulus.level
        if not comparison or not result:
            return self._show_waiting()
        self._list_subjects(comparison, result)
        show_text(self.caveats, str(comparison.caveats.get(result, "")))
        self.accuracy.show_comparison(comparison, self._document.project, level)
        self.verdicts.show_sweep(*comparison.detailed(result), level)
        self._scene.follow((self.sweeps.inputs, result, level), lambda: NoiseScene.measure(comparison, result, level))
        if self._scene.value:
            self._describe(self._scene.value)
        seen, recogniser = self._workspace.stimulus.seen, result.recogniser
        if self.current == "fragile" and recogniser.reads(self._document.alphabet.size):
            self._fragile_cells.follow((result, seen.tobytes()), lambda: (seen, fragile_cells(recogniser, seen)))

    def _show_waiting(self) -> None:
        for plot in self.accuracy, self.verdicts:
            plot.hint = self.sweeps.problem or tr("Testing…")
            plot.show_curves([], (0, 50), (0, 100))
        self._scene.clear()
        self._fragile_cells.clear()
        self.confusion.show_scene(None)
        self.fragile.say(tr("Testing…"))
        self.headline.clear()

    def _list_subjects(self, comparison: Comparison, result: Tested) -> None:
        names = comparison.names(self._document.project)
        if names != [self.subject.itemText(place) for place in range(self.subject.count())]:
            self.subject.clear()
            self.subject.addItems(names)
        self.subject.setCurrentIndex(comparison.results.index(result))

    def _describe(self, scene: NoiseScene) -> None:
        self.headline.setText(scene.headline())
        self.explanation.setText(scene.explanation())
        if self.current == "confusion":
            self.confusion.show_scene(scene)
