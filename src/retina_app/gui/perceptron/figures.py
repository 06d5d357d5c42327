"""The table of a network's figures, for the window, `retina export` and the report.

To add a figure, write a view that has `show_scene`, and give it a line here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from ...language import tr_noop
from ..state.workspace import Workspace
from .boundary import BoundaryView, is_planar
from .boundary_panel import BoundaryPanel
from .correction import CorrectionView
from .diagram import Diagram, DiagramPanel
from .errors import ErrorPanel, ErrorPlot, LossPlot, SchedulePlot, has_loss, has_schedule, plotted_network
from .explorer import RateHeatMap, RatePanel, can_explore
from .scene import NetworkScene
from .scores import ScoreMap, ScorePanel, has_scores
from .sums import InkSumView, sum_view
from .temperature import BoltzmannPlot, TemperaturePanel, has_temperature
from .weights import WeightPanel, WeightSheet, weight_view
from .why import WhyPanel


class SceneView(Protocol):
    def show_scene(self, scene: NetworkScene) -> None: ...


@dataclass(frozen=True)
class NetworkFigure:
    title: str
    applies: Callable[[NetworkScene], object]
    view: Callable[[], SceneView]  # the figure alone, as it is exported
    panel: Callable[[Workspace], SceneView] | None  # the figure with its controls; None if another panel shows it
    in_report: bool = False
    height: int = 420  # in pixels, when exported
    on_request: Callable[[NetworkScene], object] = lambda _: False  # when else `--figure` can ask for it
    other_view: Callable[[NetworkScene], Callable[[], SceneView] | None] = lambda _: None  # if `view` does not suit

    def view_for(self, scene: NetworkScene) -> Callable[[], SceneView]:
        return self.other_view(scene) or self.view


def _has_network(scene: NetworkScene) -> bool:
    return scene.network is not None


NETWORK_FIGURES = {
    "errors": NetworkFigure(tr_noop("Errors"), _has_network, ErrorPlot, ErrorPanel, in_report=True),
    "schedule": NetworkFigure(
        tr_noop("Rate and temperature"),
        has_schedule,
        SchedulePlot,
        None,
        in_report=True,
        height=280,
        on_request=plotted_network,
    ),
    "loss": NetworkFigure(tr_noop("Squared error"), has_loss, LossPlot, None, in_report=True, height=280),
    "network": NetworkFigure(tr_noop("Network"), _has_network, Diagram, DiagramPanel),
    "weights": NetworkFigure(
        tr_noop("Weights"),
        _has_network,
        WeightSheet,
        WeightPanel,
        in_report=True,
        height=320,
        other_view=weight_view,
    ),
    "boundary": NetworkFigure(tr_noop("Boundary"), is_planar, BoundaryView, BoundaryPanel, in_report=True),
    "scores": NetworkFigure(tr_noop("Confusions"), has_scores, ScoreMap, ScorePanel, in_report=True),
    "why": NetworkFigure(tr_noop("Why?"), lambda scene: scene.can_answer, InkSumView, WhyPanel, other_view=sum_view),
    "correction": NetworkFigure(
        tr_noop("One correction"), lambda scene: scene.step, CorrectionView, lambda _: CorrectionView()
    ),
    "temperature": NetworkFigure(
        tr_noop("Temperature"), has_temperature, BoltzmannPlot, TemperaturePanel, on_request=_has_network
    ),
    "rates": NetworkFigure(tr_noop("Rate explorer"), can_explore, RateHeatMap, RatePanel),
    "successes": NetworkFigure(tr_noop("Successes"), can_explore, partial(RateHeatMap, True), None),
}
