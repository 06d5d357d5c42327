"""The plots that follow a map's run: its rate, its radius and its two errors."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from ...arrays import Floats, Indices
from ...language import number, tr
from ...learning.maps.phases import Phases
from ...project.results import MapResult, Measures, ResultHistory
from ..look import theme
from ..state.scene import MapMoment
from ..views.plot import Curve, Plot, result_curve


@dataclass(frozen=True)
class Series:
    """What a plot shows: either a schedule, or one of the errors measured during the run."""

    schedule: Callable[[Phases, Indices], Floats] | None = None
    column: int = 0  # of the error in `Measures`
    is_share: bool = False

    @property
    def is_error(self) -> bool:
        return self.schedule is None

    def errors(self, measures: Measures) -> Floats:
        values = np.array([each[self.column] for each in measures])
        return 100 * values if self.is_share else values

    def text(self, value: float) -> str:
        return number(value / 100, ".1%") if self.is_share else number(value, ".3g")


RATE, RADIUS = Series(Phases.rates), Series(Phases.radii)
QUANTISATION, TOPOGRAPHIC = Series(column=1), Series(column=2, is_share=True)


class MapCurve(Plot):
    clicked = Signal()

    def __init__(self, title: str, series: Series, bare: bool = False) -> None:
        super().__init__(title, tr("step"), bare=bare)
        self._series = series
        self.show_curves([], (0, 1))

    def show_moment(self, moment: MapMoment) -> None:
        """An error's curve is drawn with those of the other maps of the same samples."""
        series, step = self._series, moment.scene.map.step if moment.scene.map else 0
        steps, values = self._points(moment, step)
        self.heading = self.accessibleName()
        if not len(steps):
            return self.show_curves([], (0, 1))
        self.heading += " " + series.text(float(np.interp(step, steps, values)))
        current = moment.history.current
        colour = theme.result_colour(current.number if current else 1)
        others = self._other_maps(moment.history, current) if series.is_error and current else []
        name = current.method() if current and others else self.accessibleName()
        curve = Curve(name, steps, values, colour, 1.8, listed=bool(others) and not self._bare)
        self.show_curves([curve, *others], (0, max(steps[-1], 1)), moment=step if step < steps[-1] - 1 else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def _points(self, moment: MapMoment, step: int) -> tuple[Indices, Floats]:
        measures, run = moment.curves(), moment.run
        if fit := moment.scene.fit:  # The curves are estimates, but the errors of this step are known exactly.
            exact = step, fit.quantisation_error, fit.topographic_error
            measures = sorted([*(each for each in measures if each[0] != step), exact])
        steps = np.array([each[0] for each in measures], int)
        if not self._series.schedule:
            return steps, self._series.errors(measures)
        if not run or not run.phases:
            return steps[:0], np.zeros(0)
        steps = np.minimum(steps, run.total_steps - 1)
        return steps, self._series.schedule(run.phases, steps)

    def _other_maps(self, history: ResultHistory[MapResult], current: MapResult) -> list[Curve]:
        others = [each for each in history.results if each is not current and each.fingerprint == current.fingerprint]
        curves = []
        for each in history.plotted([each for each in others if each.curves]):
            steps = [step for step, _, _ in each.curves]
            curve = result_curve(each.number, each.method(), steps, self._series.errors(each.curves), chosen=False)
            curves.append(replace(curve, listed=not self._bare))
        return curves
