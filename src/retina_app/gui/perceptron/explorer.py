"""The rate explorer: passes needed and runs that learn, for each rate and multiplier."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from ...analysis.rates import RateMap, explore_rates
from ...language import number, tr
from ..controls.widgets import button, choice, column, label, row
from ..look import theme
from ..state.workspace import Workspace
from ..views.heat_map import Grid, HeatMap
from ..views.pixels import Scale
from .scene import NetworkScene


def can_explore(scene: NetworkScene) -> bool:
    return len(scene.project.split[0]) > 0 and scene.project.training.explores_rates


class RateHeatMap(HeatMap):
    def __init__(self, shares: bool = False) -> None:
        """With `shares`, an exported figure shows the share of runs that learn instead of their passes."""
        super().__init__(tr("Median passes"))
        self._shares = shares

    def show_scene(self, scene: NetworkScene) -> None:
        project = scene.project
        found = scene.wait(lambda: explore_rates(project.split[0], project.training))
        self.show_rates(found, self._shares, project.data_title)

    def show_rates(self, found: RateMap, shares: bool, source: str) -> None:
        def tip(row: int, column: int) -> str:
            if np.isnan(found.learned[row, column]):
                return ""
            if share := found.diverged[row, column]:
                return tr("{share:.0%} of the runs diverge: this rate is too high.", share=share)
            return tr(
                "Rate {rate:g}, multiplier {decay:g}: {share:.0%} of {n} runs learn; median passes: {passes}. "
                "Click to use.",
                rate=found.rates[column],
                decay=found.decays[row],
                share=found.learned[row, column],
                n=found.seeds,
                passes=number(found.passes[row, column]).replace("nan", "–"),
            )

        values = 100 * found.learned if shares else found.passes
        span = Scale.spanning(values)
        # Bright is good in both maps.
        scale = Scale(0, 100, span.stops) if shares else Scale(span.low, min(span.high, 5 * span.low), span.stops[::-1])
        self.setAccessibleName((tr("Runs that learn (%)") if shares else tr("Median passes")) + f" · {source}")
        decays, rates = (list(map(number, each)) for each in (found.decays, found.rates))
        grid = Grid(values, scale, decays, rates, tr("Multiplier"), tr("Learning rate"), "{:.0f}".format, tip)
        self.show_grid(replace(grid, crossed=found.diverged >= 0.5, crossed_meaning=tr("diverges")))


class RatePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.view = RateHeatMap()
        self._exploration = exploration = workspace.exploration
        self._document = workspace.document
        self.measure = choice(tr("Show"), "", {"passes": tr("Passes"), "learned": tr("Successes")})
        self.start = button("", tr("Train with every rate and multiplier, on many seeds."), exploration.toggle)
        self.start.setAccessibleName(tr("Explore"))
        self.start.setFixedWidth(theme.em(7))
        self.note = label(role="muted", wrap=True)
        self.note.setFixedWidth(theme.em(7))
        self.setLayout(row((self.view, 1), column(self.start, self.measure, self.note, None)))
        self.measure.currentIndexChanged.connect(self._draw)
        exploration.changed.connect(self._draw)
        self.view.chosen.connect(self._take)

    def show_scene(self, scene: NetworkScene) -> None:
        self._draw()

    def _draw(self) -> None:
        exploration, found = self._exploration, self._exploration.value
        self.start.setText(tr("Stop") if exploration.task.busy else tr("Explore"))
        if not found:
            return self.view.say(tr("Which rate and multiplier learn fastest? Press Explore to try 144 pairs."))
        self.view.show_rates(found, self.measure.currentData() == "learned", exploration.source)
        usual = tr("{n} seeds a cell. Click one to take its settings.", n=found.seeds)
        self.note.setText("⚠ " + tr("out of date") if exploration.out_of_date else usual)

    def _take(self, row: int, column: int) -> None:
        if found := self._exploration.value:
            seed = self._document.project.training.seed
            self._document.set(training=found.settings_at(row, column).changed(seed=seed))
