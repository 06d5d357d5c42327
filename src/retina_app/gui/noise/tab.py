"""The Noise tab: the kept networks compared on the same noisy samples."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from ...analysis.noise import fragile_cells
from ...analysis.noise_settings import USUAL_LEVELS, NoiseSettings
from ...arrays import Indices
from ...language import number, tr
from ...project.comparison import Comparison, Tested
from ...project.results import MapResult
from ..controls.forms import SettingsForm
from ..controls.network_banner import NetworkBanner
from ..controls.results import Results
from ..controls.run_actions import RunActions
from ..controls.widgets import (
    ActionButton,
    ElidedLabel,
    TabContent,
    card,
    choice,
    column,
    holder,
    label,
    row,
    settings_card,
    slider,
)
from ..jobs.worker import Task
from ..look import theme
from ..state.workspace import Tab, Workspace
from ..views.tiles import Tiles
from .chooser import PatternChooser
from .plots import AccuracyPlot, ConfusionMap, FragileCells, VerdictPlot

FIRST_LEVEL = USUAL_LEVELS.index(0.1)


class NoiseTab(TabContent):
    def __init__(self, workspace: Workspace, actions: RunActions) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.player = workspace.perceptron
        self.comparison: Comparison | None = None
        self._question: object = None
        self.task, self._confusing, self._searching, self._probing = (Task(self) for _ in range(4))
        self.accuracy, self.verdicts = AccuracyPlot(), VerdictPlot()
        self.confusion, self.fragile = ConfusionMap(), FragileCells()
        self.examples, self.examples_title = Tiles(tr("Failing drawings")), ElidedLabel("heading")
        self.results = Results(self.player, tr("Networks"))
        self.level = slider(
            tr("Noise level"), tr("The level at which confusions are counted."), len(USUAL_LEVELS) - 1, FIRST_LEVEL
        )
        self.level_text, self.headline = label(), ElidedLabel()
        self.level_text.setMinimumWidth(theme.em(3.4))
        self.form, self.chooser = (
            SettingsForm(self._document, NoiseSettings, folded=False),
            PatternChooser(self._document),
        )

        self._picked_map: int | None = None
        self.subject = choice(tr("Details of"), tr("The network or the map that the other figures describe."), {})
        self._subject = holder(column(label(tr("Details of"), "heading"), self.subject, gap=4))
        self._subject.hide()
        self.subject.activated.connect(self._pick)
        self._document.networks_changed.connect(self._unpick)

        self.caveats = label(role="problem", wrap=True)
        self.caveats.hide()

        self.train = ActionButton(
            actions.play, tr("Train"), tr("Train a network with the settings of the Perceptron tab.")
        )
        self.train.clicked.connect(lambda: workspace.tab_wanted.emit(Tab.PERCEPTRON))
        self.train.setObjectName("primary")
        self.invitation = invitation = label(role="muted", wrap=True)
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        levels = row(label(tr("Noise level"), "muted"), (self.level, 2), self.level_text, (self.headline, 3))
        details = row(
            (self.confusion, 9), (column(self.examples_title, (self.examples, 1), gap=4), 6), (self.fragile, 5), gap=14
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(card(None, invitation, row(None, self.train, None), None))
        plots = card(row((self.accuracy, 3), (self.verdicts, 2)))
        self._stack.addWidget(holder(column((plots, 1), (card(levels, (details, 1)), 1))))
        hint = label(tr("Train other recipes to compare them here."), "muted", wrap=True)
        self.side = settings_card(self.form, self.chooser, self.caveats, self._subject, self.results, hint)
        self.banner = NetworkBanner(self.player, workspace.diagnoser)
        self.setLayout(column(self.banner, (self._stack, 1)))

        self.level.valueChanged.connect(self._show_choice)
        self.confusion.chosen.connect(self._find_examples)
        for signal in self.examples.clicked, self.examples.activated:
            signal.connect(lambda index: self._put_on_retina(index.row()))
        for changed in self._document.networks_changed, self._document.split_changed, self._document.settings_changed:
            changed.connect(self._follow)
        workspace.stimulus.changed.connect(self._probe)
        self.player.changed.connect(self._invite)
        self.player.task.changed.connect(self._follow)
        self._document.maps_changed.connect(self._follow)
        self._invite()

    @property
    def _result(self) -> Tested | None:
        """The one described in detail: a map that was picked, or else the network on show."""
        results, current = self.comparison.results if self.comparison else [], self.player.history.current
        picked = [each for each in results if isinstance(each, MapResult) and each.number == self._picked_map]
        return picked[0] if picked else current if current in results else results[-1] if results else None

    def _pick(self, place: int) -> None:
        assert self.comparison
        result = self.comparison.results[place]
        self._picked_map = result.number if isinstance(result, MapResult) else None
        if not self._picked_map:
            self.player.choose(result.number)
        self._show_choice()

    def _unpick(self) -> None:
        self._picked_map = None

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _invite(self) -> None:
        idle = tr("How well does a network stand up to noise? Train one to find out.")
        self.invitation.setText(
            tr("The network will be tested when its training ends.") if self.player.playing else idle
        )
        self.train.setVisible(not self.player.playing)

    def _follow(self) -> None:
        project = self._document.project
        if not self.isVisible() or self.player.playing:
            return
        question = (compared := Comparison.compared(project)), project.split, project.noise
        if question == self._question:
            return self._show_choice()
        self._question, self.comparison = question, None
        for task in self.task, self._confusing, self._searching:
            task.cancel()
        self._stack.setCurrentIndex(bool(compared))
        for plot in self.accuracy, self.verdicts:
            plot.hint = tr("Testing…")
            plot.show_curves([], (0, 50), (0, 100))
        self.confusion.say(tr("Testing…"))
        self.fragile.say(" ")
        self._subject.setVisible(bool(project.testable_maps))
        self.subject.clear()
        if compared:
            self.task.call(lambda: Comparison.of(project), self._arrive)

    def _arrive(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.subject.addItems(comparison.names(self._document.project))
        self._show_choice()

    def _show_choice(self) -> None:
        """Redraw for the chosen network and level."""
        level = USUAL_LEVELS[self.level.value()]
        self.level_text.setText(number(level, ".1%"))
        if not (comparison := self.comparison) or not (result := self._result):
            return
        self.subject.setCurrentIndex(comparison.results.index(result))
        self.accuracy.show_comparison(comparison, self._document.project, level)
        shown, index = comparison.detailed(result)
        self.verdicts.show_sweep(shown, index, level)
        share, is_test = shown.accuracy[index, self.level.value()], shown is comparison.tested
        text = tr("Test accuracy: {share:.1%}", share=share) if is_test else tr("Accuracy: {share:.1%}", share=share)
        if shown.limit is not None:
            text += " · " + tr("limit {share:.1%}", share=shown.limit[self.level.value()])
        self.headline.setText(text)
        self.caveats.setText(str(comparison.caveats.get(result, "")))
        self.caveats.setVisible(bool(self.caveats.text()))
        self._confusing.call(lambda: shown.trials.confusion(result.recogniser, level), self._show_confusion)
        self._probe()

    def _show_confusion(self, counts: Indices) -> None:
        if self.comparison and (result := self._result):
            labels, guesses = self.comparison.detailed(result)[0].trials.alphabet.classes, result.recogniser.classes
            self.confusion.show_counts(counts, labels, guesses)
            # Open the commonest confusion, so that there is something to look at.
            mistakes = counts * (np.array(labels)[:, None] != np.array(guesses))
            row, column = map(int, np.unravel_index(mistakes.argmax(), counts.shape))
            self.confusion.current = row, column
            self._find_examples(row, column)

    def _find_examples(self, row: int, column: int) -> None:
        if self.comparison and (result := self._result):
            trials, level = self.comparison.detailed(result)[0].trials, USUAL_LEVELS[self.level.value()]
            name, network = trials.alphabet.classes[row], result.recogniser
            self.examples_title.setText(tr("“{label}” read as “{guess}”", label=name, guess=network.classes[column]))
            self.examples.hint = tr("This never happened.")
            self._searching.call(
                lambda: trials.examples(network, level, row, column),
                lambda found: self.examples.show_patterns(found, [name] * len(found)),
            )

    def _put_on_retina(self, row: int) -> None:
        if self.examples.patterns.shape[1:] == self._document.drawing.shape:
            self._workspace.stimulus.set_level(0)
            self._document.draw(tr("Choose a pattern"), self.examples.patterns[row])

    def _probe(self) -> None:
        result, seen = self._result, self._workspace.stimulus.seen
        if result and self.isVisible() and result.recogniser.reads(self._document.alphabet.size):
            self._probing.call(
                lambda: fragile_cells(result.recogniser, seen), lambda found: self.fragile.show_pattern(seen, found)
            )
