"""Every figure of a project, drawn away from the window: for `retina export` and the report."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from PySide6.QtCore import Qt

from ...analysis.map_result import MapResult
from ...analysis.noise import Sweep, fragile_cells
from ...analysis.projection import project as project_samples
from ...analysis.rates import explore_rates
from ...analysis.survey import survey
from ...language import number, tr
from ...learning.perceptron.network import Network
from ...project.work import Project
from ..editor.verdict import OutputBars
from ..kohonen.curves import TITLES, MapCurve
from ..kohonen.grid_view import GridView
from ..kohonen.planes import Planes
from ..kohonen.space_view import SpaceView
from ..kohonen.tab import VIEWS
from ..look import theme
from ..noise.plots import AccuracyPlot, ConfusionMap, FragileCells, VerdictPlot, detailed
from ..perceptron.boundary import BoundaryView
from ..perceptron.explorer import RateHeatMap
from ..perceptron.plots import BoltzmannPlot, ErrorPlot, SchedulePlot
from ..perceptron.weights import WeightSheet
from ..state.map_player import curves_of, reel_for
from ..state.scene import Scene
from ..views.figure import Figure

T = TypeVar("T")
F = TypeVar("F", bound=Figure)
Waiter = Callable[[Callable[[], T]], T]  # runs slow work, in a worker if there is a window to keep alive
CONFUSION_LEVEL = 0.1


def sized(figure: F, width: int = 720, height: int = 420) -> F:
    """Lay a figure out without putting it on screen."""
    figure.widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure.widget.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    figure.widget.resize(width, height)
    figure.widget.show()
    return figure


def map_view(scene: Scene, view: str) -> SpaceView | GridView:
    figure = GridView() if view != "lattice" and scene.map and scene.map.lattice else SpaceView()
    figure.measure = view if view in ("u-matrix", "hits") else ""
    figure.setAccessibleName(tr(VIEWS[view][0]))
    figure.show_scene(scene)
    return figure


class Figures:
    def __init__(self, project: Project, wait: Waiter[Any] = lambda work: work()) -> None:
        self._project, self.wait = project, wait

    @property
    def names(self) -> list[str]:
        """Those that this project can show."""
        project, names = self._project, []
        if project.networks:
            names += ["errors", "schedule", "weights"]
        if project.testable:
            names += ["boundary"] * (project.alphabet.size.cells == 2)
            names += ["outputs", "temperature", "noise", "verdicts", "confusion", "fragile"]
        names += ["rates", "successes"] * bool(len(project.alphabet))
        if project.map:
            names += ["lattice", "u-matrix", "hits"]
            if project.map.map.lattice:
                names += ["neurons"] * (project.map.plan.samples.kind in ("alphabet", "colours")) + [
                    "planes",
                    "rate",
                    "radius",
                ]
            names += ["quantisation", "topographic"]
        return names

    def make(self, name: str) -> Figure:
        if name in VIEWS or name in TITLES:
            return self._of_map(name)
        if name in ("rates", "successes"):
            rates = sized(RateHeatMap())
            rates.show_rates(
                self.wait(lambda: explore_rates(self._project.split[0], self._project.training)), name != "rates"
            )
            return rates
        if name in ("errors", "schedule", "weights"):
            return self._of_training(name, self._project.networks[-1])
        return self._of_answers(name, self._project.testable[-1])

    @cached_property
    def sweeps(self) -> tuple[Sweep, Sweep | None]:
        return self.wait(self._project.sweeps)

    @cached_property
    def scene(self) -> Scene:
        result = self._project.map
        assert result
        samples = result.plan.samples
        theme.name_labels(samples.classes)
        return self.wait(
            lambda: Scene(samples, project_samples(samples), result.map, survey(result.map, samples.values))
        )

    def _of_training(self, name: str, network: Network) -> Figure:
        if name == "errors":
            (errors := sized(ErrorPlot())).show_runs(self._project.networks, network)
            return errors
        if name == "schedule":
            (schedule := sized(SchedulePlot(bare=False), height=280)).show_run(network, len(network.errors))
            return schedule
        (weights := sized(WeightSheet(), height=320)).show_network(network)
        return weights

    def _of_answers(self, name: str, network: Network) -> Figure:
        project = self._project
        drawing = project.alphabet.patterns[0] if project.drawing is None else project.drawing
        figure: Any = sized(_OF_ANSWERS[name](), height=220 if name == "outputs" else 420)
        match name:
            case "boundary":
                figure.show_network(network, project.alphabet)
            case "outputs":
                figure.show_answer(network, drawing)
            case "temperature":
                figure.show_temperature(network.settings.temperature or 1, network, drawing)
            case "fragile":
                figure.show_pattern(drawing, fragile_cells(network, drawing))
            case "noise":
                figure.show_sweeps(*self.sweeps)
            case "verdicts":
                figure.show_sweep(detailed(self.sweeps, network), network)
            case "confusion":
                trials = detailed(self.sweeps, network).trials
                counts = self.wait(lambda: trials.confusion(network, CONFUSION_LEVEL))
                figure.show_counts(counts, trials.alphabet.classes, network.classes)
                level = number(CONFUSION_LEVEL, ".0%")
                figure.setAccessibleName(f"{figure.accessibleName()} · {tr('Noise')} {level}")
        return figure

    def _of_map(self, name: str) -> Figure:
        result = self._project.map
        assert result
        if name == "planes":
            (planes := sized(Planes())).show_scene(self.scene)
            return planes
        if name in VIEWS:
            return sized(map_view(self.scene, name), height=560)
        curves = result.curves or self.wait(lambda: replayed_curves(result))
        (plot := sized(MapCurve(name, bare=False), height=280)).show_run(result.plan.run(), curves, result.map.step)
        return plot


def replayed_curves(result: MapResult) -> list[tuple[int, float, float]]:
    """A map trained by a command has no curves yet; its seed gives them again."""
    reel = reel_for(result.plan)
    for _ in reel.play(0, result.map.step, lambda: math.inf):
        pass
    return curves_of(reel)


_OF_ANSWERS: dict[str, Callable[[], Figure]] = {
    "boundary": BoundaryView,
    "outputs": OutputBars,
    "temperature": BoltzmannPlot,
    "fragile": FragileCells,
    "noise": AccuracyPlot,
    "verdicts": VerdictPlot,
    "confusion": ConfusionMap,
}
