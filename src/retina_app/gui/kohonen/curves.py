"""The four small plots under the map."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...analysis.map_fit import MapFit
from ...arrays import Floats
from ...language import number, tr, tr_noop
from ...learning.maps.kohonen_training import KohonenTraining
from ...learning.maps.map import MapRun
from ...project.results import MapResult, Measures, ResultHistory
from ..look import theme
from ..views.plot import Curve, Plot, result_curve

TITLES = {
    "rate": tr_noop("Rate"),
    "radius": tr_noop("Radius"),
    "quantisation": tr_noop("Quantisation error"),
    "topographic": tr_noop("Topographic error"),
}
HELP = {
    "rate": tr_noop("η: the share of the way that a neuron moves towards the sample."),
    "radius": tr_noop("How far from the winner, on the lattice, neurons still move."),
    "quantisation": tr_noop("The mean distance from a sample to its winner."),
    "topographic": tr_noop("The share of samples whose two nearest neurons are not neighbours."),
}
ERRORS = {"quantisation": (1, 1), "topographic": (2, 100)}  # the column of `Measures`, and the unit


class MapCurve(Plot):
    def __init__(self, name: str, bare: bool = True) -> None:
        super().__init__(tr(TITLES[name]), tr("step"), bare=bare)
        self.name = name
        self.setAccessibleDescription(tr(HELP[name]))
        self.show_curves([], (0, 1))

    def show_run(
        self,
        run: MapRun[Any] | None,
        measures: Measures,
        step: int,
        now: MapFit | None = None,
        history: ResultHistory[MapResult] | None = None,
    ) -> None:
        """`now` gives the errors at `step` exactly. The `history`'s other maps of the same samples are drawn too."""
        if now:
            exact = step, now.quantisation_error, now.topographic_error
            measures = sorted([*(each for each in measures if each[0] != step), exact])
        steps = np.array([each[0] for each in measures])
        if self.name in ERRORS:
            values = self._errors(measures)
        elif isinstance(run, KohonenTraining):
            steps = np.minimum(steps, run.total_steps - 1).astype(int)
            values = (run.phases.rates if self.name == "rate" else run.phases.radii)(steps)
        else:
            values = steps = steps[:0]
        self.heading = self.accessibleName()
        if not run or not len(steps):
            return self.show_curves([], (0, 1))
        value = np.interp(step, steps, values)
        self.heading += " " + (number(value / 100, ".1%") if self.name == "topographic" else number(value, ".3g"))
        colour, others = theme.series_colour(list(TITLES).index(self.name)), []
        if self.name in ERRORS and history and (current := history.current):
            colour, others = theme.result_colour(current.number), self._rivals(history, current)
        curve = Curve(self.accessibleName(), steps, values, colour, 1.8, listed=False)
        self.show_curves([curve, *others], (0, max(steps[-1], 1)), moment=step if step < steps[-1] - 1 else None)

    def _errors(self, measures: Measures) -> Floats:
        column, unit = ERRORS[self.name]
        return unit * np.array([each[column] for each in measures])

    def _rivals(self, history: ResultHistory[MapResult], current: MapResult) -> list[Curve]:
        rivals = [each for each in history.results if each is not current and each.fingerprint == current.fingerprint]
        curves = []
        for each in history.plotted([each for each in rivals if each.curves]):
            steps = [step for step, _, _ in each.curves]
            curve = result_curve(each.number, each.method(), steps, self._errors(each.curves), chosen=False)
            curves.append(replace(curve, listed=not self._bare))
        return curves
