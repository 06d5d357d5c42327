"""The Noise tab: the kept networks compared on the same noisy samples."""

from collections.abc import Set

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPixmap, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedLayout, QWidget

from ...analysis.noise import Sweep, fragile_cells
from ...analysis.noise_settings import USUAL_LEVELS
from ...arrays import Indices
from ...language import number, tr
from ...learning.perceptron.network import Network
from ...project.work import Project
from ..controls.banner import Banner
from ..controls.forms import SettingsForm
from ..controls.widgets import ElidedLabel, button, card, column, described, holder, label, row, settings_card, slider
from ..jobs.worker import Task
from ..look import theme
from ..perceptron.plots import run_name
from ..state.workspace import Workspace
from ..views.tiles import Tiles
from .chooser import PatternChooser
from .plots import AccuracyPlot, ConfusionMap, FragileCells, VerdictPlot, detailed

FIRST_LEVEL = USUAL_LEVELS.index(0.1)


class NoiseTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.player = workspace.perceptron
        self.sweeps: tuple[Sweep, Sweep | None] | None = None
        self._outdated = True
        self.task, self._confusing, self._searching, self._probing = (Task(self) for _ in range(4))
        self.accuracy, self.verdicts = AccuracyPlot(), VerdictPlot()
        self.confusion, self.fragile = ConfusionMap(), FragileCells()
        self.examples, self.examples_title = Tiles(tr("Failing drawings")), ElidedLabel("heading")
        self.networks = described(QListWidget(), tr("Networks"), tr("Choose the network to look at in detail."))
        self.networks.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.networks.setWordWrap(True)
        self.networks.setMinimumHeight(theme.em(5))
        self.level = slider(
            tr("Noise level"), tr("The level at which confusions are counted."), len(USUAL_LEVELS) - 1, FIRST_LEVEL
        )
        self.level_text, self.headline = label(), ElidedLabel()
        self.level_text.setMinimumWidth(theme.em(3.4))
        self.form, self.chooser = SettingsForm(self._document, "noise", folded=False), PatternChooser(self._document)

        self.train = button(tr("Train"), tr("Train a network with the settings of the Perceptron tab."), self._train)
        self.train.setObjectName("primary")
        self.invitation = invitation = label(role="muted", wrap=True)
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        levels = row(label(tr("Noise level"), "muted"), (self.level, 2), self.level_text, (self.headline, 3))
        details = row(
            (self.confusion, 9), (column(self.examples_title, (self.examples, 1), gap=4), 6), (self.fragile, 5), gap=14
        )
        self._stack = QStackedLayout()
        self._stack.addWidget(card(None, invitation, row(None, self.train, None), None))
        plots = card(row((self.accuracy, 3), (self.verdicts, 2)))
        self._stack.addWidget(holder(column((plots, 1), (card(levels, (details, 1)), 1))))
        hint = label(tr("Train other recipes to compare them here."), "muted", wrap=True)
        self.side = settings_card(self.form, self.chooser, label(tr("Networks"), "heading"), hint, (self.networks, 99))
        self.banner = Banner(self.player, workspace.doctor)
        self.setLayout(column(self.banner, (self._stack, 1)))

        self.networks.currentRowChanged.connect(self._show_choice)
        self.level.valueChanged.connect(self._show_choice)
        self.confusion.chosen.connect(self._find_examples)
        for signal in self.examples.clicked, self.examples.activated:
            signal.connect(lambda index: self._put_on_retina(index.row()))
        self._document.changed.connect(self._follow)
        workspace.stimulus.changed.connect(self._probe)
        self.player.changed.connect(self._invite)
        self._invite()

    @property
    def _network(self) -> Network | None:
        return self.sweeps[0].networks[self.networks.currentRow()] if self.sweeps else None

    def showEvent(self, event: QShowEvent) -> None:
        self._follow(set())

    def _invite(self) -> None:
        idle = tr("How well does a network stand up to noise? Train one to find out.")
        self.invitation.setText(
            tr("The network will be tested when its training ends.") if self.player.playing else idle
        )
        self.train.setEnabled(self.player.ready and not self.player.playing)

    def _train(self) -> None:
        self._workspace.tab_wanted.emit("perceptron")
        self.player.toggle()

    def _follow(self, changed: Set[str]) -> None:
        self._outdated |= bool(changed & {"alphabet", "network", "earlier", "test", "held_out", "noise"})
        if not self._outdated or not self.isVisible():
            return
        project, self._outdated, self.sweeps = self._document.project, False, None
        for task in self.task, self._confusing, self._searching:
            task.cancel()
        self._stack.setCurrentIndex(bool(project.testable))
        self._list(project)
        for plot in self.accuracy, self.verdicts:
            plot.hint = tr("Testing…")
            plot.show_curves([], (0, 50), (0, 100))
        self.confusion.say(tr("Testing…"))
        if project.testable:
            self.task.call(project.sweeps, self._arrive)

    def _list(self, project: Project) -> None:
        with QSignalBlocker(self.networks):
            self.networks.clear()
            for network in project.testable:
                swatch = QPixmap(12, 12)
                swatch.fill(theme.series_colour(theme.run_slot(network.run)))
                self.networks.addItem(QListWidgetItem(swatch, run_name(network, project.split[0].fingerprint)))
            self.networks.setCurrentRow(self.networks.count() - 1)

    def _arrive(self, sweeps: tuple[Sweep, Sweep | None]) -> None:
        self.sweeps = sweeps
        self._show_choice()

    def _show_choice(self) -> None:
        """Redraw for the chosen network and level."""
        level = USUAL_LEVELS[self.level.value()]
        self.level_text.setText(number(level, ".1%"))
        if not self.sweeps or not (network := self._network) or self._outdated:
            return
        sweep, test = self.sweeps
        self.accuracy.show_sweeps(sweep, test, level)
        shown = detailed(self.sweeps, network)
        self.verdicts.show_sweep(shown, network, level)
        share = shown.accuracy[shown.networks.index(network), self.level.value()]
        text = (
            tr("Test accuracy: {share:.1%}", share=share) if shown is test else tr("Accuracy: {share:.1%}", share=share)
        )
        if shown.limit is not None:
            text += " · " + tr("limit {share:.1%}", share=shown.limit[self.level.value()])
        self.headline.setText(text)
        self._confusing.call(lambda: shown.trials.confusion(network, level), self._show_confusion)
        self._probe()

    def _show_confusion(self, counts: Indices) -> None:
        if self.sweeps and (network := self._network):
            labels = detailed(self.sweeps, network).trials.alphabet.classes
            self.confusion.show_counts(counts, labels, network.classes)
            # Open the commonest confusion, so that there is something to look at.
            mistakes = counts * (np.array(labels)[:, None] != np.array(network.classes))
            row, column = map(int, np.unravel_index(mistakes.argmax(), counts.shape))
            self.confusion.current = row, column
            self._find_examples(row, column)

    def _find_examples(self, row: int, column: int) -> None:
        if self.sweeps and (network := self._network):
            trials, level = detailed(self.sweeps, network).trials, USUAL_LEVELS[self.level.value()]
            name = trials.alphabet.classes[row]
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
        network, seen = self._network, self._workspace.stimulus.seen
        if network and self.isVisible() and network.size.shape == seen.shape:
            self._probing.call(
                lambda: fragile_cells(network, seen), lambda found: self.fragile.show_pattern(seen, found)
            )
