"""The four small plots under the map."""

from typing import Any

import numpy as np

from ...analysis.survey import Survey
from ...language import later, number, tr
from ...learning.maps.map import MapRun
from ...learning.maps.unfolding import Unfolding
from ..look import theme
from ..views.plot import Curve, Plot

TITLES = {
    "rate": later("Rate"),
    "radius": later("Radius"),
    "quantisation": later("Quantisation error"),
    "topographic": later("Topographic error"),
}
HELP = {
    "rate": later("η: the share of the way that a neuron moves towards the sample."),
    "radius": later("How far from the winner, on the lattice, neurons still move."),
    "quantisation": later("The mean distance from a sample to its winner."),
    "topographic": later("The share of samples whose two nearest neurons are not neighbours."),
}


class MapCurve(Plot):
    def __init__(self, name: str, bare: bool = True) -> None:
        super().__init__(tr(TITLES[name]), tr("step"), bare=bare)
        self.name = name
        self.setAccessibleDescription(tr(HELP[name]))
        self.show_curves([], (0, 1))

    def show_run(
        self, run: MapRun[Any] | None, measures: list[tuple[int, float, float]], step: int, now: Survey | None = None
    ) -> None:
        """`now`, if there is one, gives the errors at `step` exactly."""
        if now:
            exact = step, now.quantisation_error, now.topographic_error
            measures = sorted([*(each for each in measures if each[0] != step), exact])
        steps, *errors = np.array(measures).reshape(-1, 3).T
        if self.name in ("quantisation", "topographic"):
            values = 100 * errors[1] if self.name == "topographic" else errors[0]
        elif isinstance(run, Unfolding):
            steps = np.minimum(steps, run.total_steps - 1).astype(int)
            values = (run.phases.rates if self.name == "rate" else run.phases.radii)(steps)
        else:
            values = steps = steps[:0]
        self.heading = self.accessibleName()
        if not run or not len(steps):
            return self.show_curves([], (0, 1))
        value = np.interp(step, steps, values)
        self.heading += " " + (number(value / 100, ".1%") if self.name == "topographic" else number(value, ".3g"))
        curve = Curve(
            self.accessibleName(), steps, values, theme.series_colour(list(TITLES).index(self.name)), 1.8, listed=False
        )
        self.show_curves([curve], (0, max(steps[-1], 1)), moment=step if step < steps[-1] - 1 else None)
