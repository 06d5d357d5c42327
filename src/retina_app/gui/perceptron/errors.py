"""The errors of each pass, and the curves that go with them: the rule's loss, the rate and the temperature."""

from functools import lru_cache

import numpy as np
from PySide6.QtWidgets import QWidget

from ...language import tr
from ...learning.perceptron.network import Network
from ...project.results import MOST_PLOTTED, NetworkResult
from ..controls.widgets import column
from ..look import theme
from ..state.workspace import Workspace
from ..views.plot import Curve, Plot, result_curve
from .scene import NetworkScene

HIGHEST_LOSS = 20  # The axis ends at this many times the first loss, even if the loss grows further.


def plotted_results(scene: NetworkScene) -> list[NetworkResult]:
    """The latest runs on the open data. The run on show stays after that data is edited."""
    project, history = scene.project, scene.project.network_history
    fingerprint = project.split[0].fingerprint
    results = [
        each
        for each in history.results
        if each.fingerprint == fingerprint or (each is history.current and project.is_out_of_date(each))
    ]
    # Handwriting counts its errors on many copies of the patterns. Other curves would look flat beside its own.
    settings = history.current.network.settings if history.current in results and history.current else project.training
    alike = [each for each in results if each.network.settings.inputs.is_like(settings.inputs)]
    return [each for each in history.plotted(alike) if not each.is_set_by_hand]


def plotted_network(scene: NetworkScene) -> Network | None:
    """The network on show as far as it was trained, if its errors are plotted."""
    return scene.project.network if scene.project.network_history.current in plotted_results(scene) else None


def has_schedule(scene: NetworkScene) -> bool:
    """Whether the rate or the temperature changes during the run on show."""
    network = plotted_network(scene)
    return bool(network and network.has_schedule)


def has_loss(scene: NetworkScene) -> bool:
    network = plotted_network(scene)
    return network is not None and network.losses is not None


class ErrorPlot(Plot):
    def __init__(self, bare: bool = False) -> None:
        super().__init__(tr("Errors per pass"), tr("pass"), whole="xy", bare=bare)
        self.hint = tr("Train a network (F5), and the errors of each pass will appear here.")

    def show_scene(self, scene: NetworkScene) -> None:
        project, results, network = scene.project, plotted_results(scene), plotted_network(scene)
        current = project.network_history.current
        curves = [
            _error_curve(result, name, result is current, theme.colours)
            for result, name in zip(results, project.names_of(results), strict=True)
        ]
        if network and current and current.test_curve and current.test_curve.points[1:]:
            steps, shares = np.transpose(current.test_curve.points[1:])  # the first is from before any pass
            passes, errors = steps // network.steps_per_pass, shares * network.steps_per_pass
            colour = theme.result_colour(current.number)
            curves.append(Curve(tr("test patterns, to the same scale"), passes, errors, colour, style="dotted"))
        titles = [self.accessibleName(), results[0].source if results else "", _counted_on(network)]
        self.heading = " · ".join(filter(None, titles)) if self.width() > theme.em(25) else titles[0]
        counts = [each.network.steps_per_pass for each in results if each.network.steps_per_pass <= 100]
        top = max([*counts, *(np.max(curve.y, initial=1) for curve in curves)], default=10)
        self.show_curves(curves, _pass_range(scene), (0, 1.05 * top), scene.moment)


class LossPlot(Plot):
    """For a rule that lowers a number of its own, such as Adaline's squared error."""

    def __init__(self, bare: bool = False) -> None:
        super().__init__("", tr("pass"), whole="x", bare=bare)

    def show_scene(self, scene: NetworkScene) -> None:
        project, network = scene.project, plotted_network(scene)
        assert network
        title = network.settings.rule.loss_title
        results = [each for each in plotted_results(scene) if each.network.settings.rule.loss_title == title]
        curves, top = [], 0.0
        for result, name in zip(results, project.names_of(results), strict=True):
            assert result.network.losses is not None
            losses = np.nan_to_num(result.network.losses.astype(float), nan=np.inf)
            highest = HIGHEST_LOSS * float(losses[0]) if len(losses) else 0
            passes, is_chosen = np.arange(1, len(losses) + 1), result.network is network
            curves.append(result_curve(result.number, name, passes, np.minimum(losses, 1e15), is_chosen))
            if is_chosen:
                top = min(losses.max(initial=0), highest, 1e15)
        self.setAccessibleName(tr(title))
        self.heading = tr(title)
        self.show_curves(curves, _pass_range(scene), (0, 1.05 * top or 1), scene.moment)


class SchedulePlot(Plot):
    def __init__(self, bare: bool = False) -> None:
        super().__init__(tr("Rate and temperature"), tr("pass"), whole="x", bare=bare)

    def show_scene(self, scene: NetworkScene) -> None:
        network = plotted_network(scene)
        assert network
        passes = np.unique(np.linspace(0, max(len(network.errors) - 1, 0), 400).astype(int))
        curves, self.heading = [], tr("Temperature") if network.cools else tr("Learning rate")
        if network.settings.decay < 1 or not network.cools:
            curves.append(Curve(tr("rate η"), passes + 1, network.rates(passes), theme.series_colour(2)))
        if network.cools:
            heat = network.settings.rule.temperatures(passes)
            curves.append(Curve(tr("temperature T"), passes + 1, heat, theme.series_colour(5), style="dashed"))
        if len(curves) > 1:
            self.heading = self.accessibleName()
        self.show_curves(curves, _pass_range(scene), moment=scene.moment)


class ErrorPanel(QWidget):
    """The errors, with the loss and the schedule under them when the run has any."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.view = ErrorPlot()
        self.below: dict[str, LossPlot | SchedulePlot] = {}  # Each is built when needed, as a plot slows the start.
        self._column = column((self.view, 3), gap=2)
        self.setLayout(self._column)

    def show_scene(self, scene: NetworkScene) -> None:
        self.view.show_scene(scene)
        for name, kind, share, has in ("loss", LossPlot, 2, has_loss), ("schedule", SchedulePlot, 1, has_schedule):
            if (applies := has(scene)) and name not in self.below:
                self.below[name] = kind(bare=True)
                self._column.addWidget(self.below[name], share)
            if plot := self.below.get(name):
                plot.setVisible(applies)
                if applies:
                    plot.show_scene(scene)


def _pass_range(scene: NetworkScene) -> tuple[float, float]:
    """The axis follows the run on show. A far longer run goes off to the right."""
    longest = max((len(each.network.errors) for each in plotted_results(scene)), default=0)
    if network := plotted_network(scene):
        longest = min(longest, max(4 * len(network.errors), 60))
    return 0, 1.02 * max(longest, 10)


def _counted_on(network: Network | None) -> str:
    """What the errors are made on, if that is not the patterns themselves."""
    if network and network.steps_per_pass != network.pattern_count:
        return tr("out of {n} copies", n=network.steps_per_pass)
    return tr("on noisy copies") if network and network.settings.noise != 0 else ""


@lru_cache(maxsize=2 * MOST_PLOTTED)
def _error_curve(result: NetworkResult, name: str, chosen: bool, _: theme.Colours) -> Curve:
    """The cache keeps an earlier run from being prepared again at each frame."""
    errors = result.network.errors
    return result_curve(result.number, name, np.arange(1, len(errors) + 1, dtype=np.int32), errors, chosen)
