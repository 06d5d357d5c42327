"""The rate explorer: passes needed and runs that learn, for each rate and multiplier."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from ...analysis.rates import RateMap, rate_maps
from ...language import number, tr
from ...learning.perceptron.recipes import TrainingSettings
from ..controls.widgets import button, choice, column, label, row
from ..jobs.worker import Task
from ..look import theme
from ..state.network_player import PerceptronPlayer
from ..views.heat_map import Grid, HeatMap
from ..views.pixels import Scale


class RateHeatMap(HeatMap):
    def __init__(self) -> None:
        super().__init__(tr("Median passes"))

    def show_rates(self, found: RateMap, shares: bool = False) -> None:
        def tip(row: int, column: int) -> str:
            if np.isnan(found.learned[row, column]):
                return ""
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
        self.setAccessibleName(tr("Runs that learn (%)") if shares else tr("Median passes"))
        names = [list(map(number, each)) for each in (found.decays, found.rates)]
        self.show_grid(Grid(values, scale, *names, tr("Multiplier"), tr("Learning rate"), "{:.0f}".format, tip))  # type: ignore[call-arg, arg-type]


class RateExplorer(QWidget):
    def __init__(self, player: PerceptronPlayer) -> None:
        super().__init__()
        self._player, self._document = player, player.document
        self.found: RateMap | None = None
        self._explored: object = None
        self.task, self.map = Task(self), RateHeatMap()
        self.measure = choice(tr("Show"), "", {"passes": tr("Passes"), "learned": tr("Successes")})
        self.start = button("", tr("Train with every rate and multiplier, on many seeds."), self._toggle)
        self.start.setAccessibleName(tr("Explore"))
        self.start.setFixedWidth(theme.em(7))
        self.note = label(role="muted", wrap=True)
        self.note.setFixedWidth(theme.em(7))
        self.setLayout(row((self.map, 1), column(self.start, self.measure, self.note, None)))
        self.measure.currentIndexChanged.connect(self._draw)
        self.task.changed.connect(self._draw)
        self.map.chosen.connect(self._take)
        self._draw()

    def follow(self) -> None:
        """Forget a map that no longer describes the alphabet, the floor or the limit."""
        if self._explored not in (None, self._question()):
            self.found = self._explored = self.map.current = None
            self.task.cancel()
        self._draw()

    def _question(self) -> object:
        settings = self._document.project.training
        return self._document.project.split[0].fingerprint, settings.floor, settings.max_passes

    def _toggle(self) -> None:
        if self.task.busy:
            return self.task.cancel()
        alphabet, settings, self._explored = (
            self._document.project.split[0],
            self._document.project.training,
            self._question(),
        )

        def explore() -> Iterator[RateMap]:
            self._player.compiler.wait("perceptron")
            yield from rate_maps(alphabet, settings)

        self.task.start(explore, self._arrive)

    def _arrive(self, found: RateMap) -> None:
        self.found = found
        self._draw()

    def _draw(self) -> None:
        self.start.setText(tr("Stop") if self.task.busy else tr("Explore"))
        self.start.setEnabled(self._player.ready)
        self.note.setText(
            tr("{n} seeds a cell. Click one to take its settings.", n=self.found.seeds) if self.found else ""
        )
        if self.found:
            self.map.show_rates(self.found, self.measure.currentData() == "learned")
        else:
            self.map.say(tr("Which rate and multiplier learn fastest? Press Explore to try 144 pairs."))

    def _take(self, row: int, column: int) -> None:
        if self.found:
            now = self._document.project.training
            plain = TrainingSettings(floor=now.floor, max_passes=now.max_passes, seed=now.seed)
            self._document.set(training=replace(plain, rate=self.found.rates[column], decay=self.found.decays[row]))
