"""The errors of each pass, and the rate and temperature that went with them."""

from functools import lru_cache

import numpy as np

from ...language import tr
from ...learning.perceptron import schedules
from ...learning.perceptron.network import Network
from ...learning.perceptron.recipes import TrainingSettings
from ...project.results import MOST_PLOTTED, NetworkResult
from ..controls.widgets import column
from ..look import theme
from ..state.workspace import Workspace
from ..views.plot import Curve, Plot, result_curve
from .page import FigurePage
from .scene import NetworkScene


class ErrorPlot(Plot):
    def __init__(self, bare: bool = False) -> None:
        super().__init__(tr("Errors per pass"), tr("pass"), whole="xy", bare=bare)
        self.hint = tr("The errors of each pass will appear here.")
        self.last_pass = 10

    def show_scene(self, scene: NetworkScene) -> None:
        """Draws the latest runs on the data on show."""
        project, moment = scene.project, scene.moment
        history, current = project.network_history, project.network
        focus = project.about(history.current) if history.current else project
        # The handwriting stages count errors on many more copies, and would flatten the other curves.
        on_copies = (current.settings if current else project.training).handwriting
        alike = [each for each in history.results if each.network.settings.handwriting == on_copies]
        results = [
            each for each in history.plotted(list(filter(focus.is_from_alphabet, alike))) if not each.is_set_by_hand
        ]
        networks, curves = [each.network for each in results], []
        for result, name in zip(results, project.names_of(results), strict=True):
            curves.append(_error_curve(result, name, result is history.current, theme.colours))
        self.heading = " · ".join([self.accessibleName(), *[focus.alphabet_title] * bool(results), *_shown(current)])
        if history.current and (tested := focus.split[1]):
            curves += _test_curves(history.current, tested.fingerprint)
        # The axis follows the run on show; a far longer earlier one runs off to the right.
        longest = max((len(network.errors) for network in networks), default=0)
        wanted = min(longest, max(4 * len(current.errors), 60)) if current else longest
        self.last_pass = max(wanted, 10)
        highest = max((network.steps_per_pass for network in networks if network.steps_per_pass <= 100), default=0)
        top = max([highest, *(np.max(curve.y, initial=1) for curve in curves)]) if curves else 10
        self.show_curves(curves, (0, self.last_pass * 1.02), (0, 1.05 * top), moment)


def _test_curves(result: NetworkResult, fingerprint: str) -> list[Curve]:
    """The errors on the test patterns, unless those patterns have changed since."""
    curve, per_pass = result.test_curve, result.network.steps_per_pass
    if not curve or curve.fingerprint != fingerprint or len(curve.points) < 2:
        return []
    steps, shares = np.transpose(curve.points[1:])  # the first is from before any pass
    name, colour = tr("test patterns, to the same scale"), theme.result_colour(result.number)
    return [Curve(name, steps // per_pass, shares * per_pass, colour, style="dotted")]


def _shown(network: Network | None) -> list[str]:
    """What the errors are made on, if not the patterns themselves."""
    if network and network.settings.handwriting:
        return [tr("out of {n} copies", n=network.steps_per_pass)]
    return [tr("on noisy copies")] if network and network.settings.noise != 0 else []


@lru_cache(maxsize=2 * MOST_PLOTTED)
def _error_curve(result: NetworkResult, name: str, chosen: bool, _: theme.Colours) -> Curve:
    """Cached, so that an earlier run is not worked over at each frame."""
    errors = result.network.errors
    return result_curve(result.number, name, np.arange(1, len(errors) + 1, dtype=np.int32), errors, chosen)


def has_schedule(scene: NetworkScene) -> bool:
    """Whether the rate or the temperature changes during the run on show."""
    if not (network := scene.project.network):
        return False
    settings = network.settings
    return (settings.decay < 1 or _cools(settings)) and not settings.handwriting


def _cools(settings: TrainingSettings) -> bool:
    return bool(settings.temperature) and settings.cooling < 1 and not settings.hidden


class SchedulePlot(Plot):
    def __init__(self, bare: bool = True) -> None:
        super().__init__(tr("Rate and temperature"), tr("pass"), whole="x", bare=bare)

    def show_scene(self, scene: NetworkScene, last_pass: int = 0) -> None:
        """`last_pass` lines the plot up with the errors above it."""
        network = scene.project.network
        assert network
        settings, last_pass = network.settings, last_pass or len(network.errors)
        passes = np.unique(np.linspace(0, max(len(network.errors) - 1, 0), 400).astype(int))
        curves, self.heading = [], self.accessibleName() if _cools(settings) else tr("Learning rate")
        if settings.decay < 1 or not _cools(settings):
            curves.append(Curve(tr("rate η"), passes + 1, schedules.rates(settings, passes), theme.series_colour(2)))
        if _cools(settings):
            heat = schedules.temperatures(settings, passes)
            curves.append(Curve(tr("temperature T"), passes + 1, heat, theme.series_colour(5), style="dashed"))
        self.show_curves(curves, (0, last_pass * 1.02), moment=scene.moment)


class ErrorPage(FigurePage[ErrorPlot]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(ErrorPlot())
        self.schedule: SchedulePlot | None = None  # made when first needed, as each plot slows the start
        self._column = column((self.view, 4), gap=2)
        self.setLayout(self._column)

    def show_scene(self, scene: NetworkScene) -> None:
        self.view.show_scene(scene)
        if has_schedule(scene):
            if not self.schedule:
                self.schedule = SchedulePlot()
                self.schedule.setFixedHeight(theme.em(5.5))
                self._column.addWidget(self.schedule)
            self.schedule.show_scene(scene, self.view.last_pass)
        if self.schedule:
            self.schedule.setVisible(has_schedule(scene))
