"""The data that exported figures are drawn from. Its slow parts are computed once."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from ...arrays import Array
from ...learning.perceptron.network import Network
from ...project.comparison import Comparison
from ...project.own_rules import code_of
from ...project.results import MapResult, Measures, NetworkResult
from ...project.work import Project
from ..look import theme
from ..perceptron.scene import NetworkScene
from ..state.playback import playback_for
from ..state.scene import MapScene

T = TypeVar("T")
Waiter = Callable[[Callable[[], T]], T]  # runs slow work, in a worker if there is a window to keep alive


class FigureData:
    """The network and the map on show, or else the latest. Each is shown with its own data."""

    def __init__(self, project: Project, wait: Waiter[Any] = lambda work: work()) -> None:
        self.wait, self.networks, self.maps = wait, project.network_history.results, project.map_history.results
        if latest := project.network_history.latest:
            project = replace(project, network_history=project.network_history.choosing(latest.number))
            project = project if latest in project.testable else project.about(latest)
        if latest_map := project.map_history.latest:
            project = replace(project, map_history=project.map_history.choosing(latest_map.number))
        self.project = project

    @property
    def result(self) -> NetworkResult:
        assert self.project.network_history.current
        return self.project.network_history.current

    @property
    def network(self) -> Network:
        return self.result.network

    @property
    def can_answer(self) -> bool:
        return self.project.network_history.current in self.project.testable

    @property
    def pattern(self) -> Array:
        return self.project.pattern_or_first

    @cached_property
    def comparison(self) -> Comparison:
        return self.wait(lambda: Comparison.of(self.project))

    @cached_property
    def network_scene(self) -> NetworkScene:
        return NetworkScene(self.project, self.project.network, self.pattern, self.can_answer, wait=self.wait)

    @property
    def map(self) -> MapResult:
        assert self.project.map
        return self.project.map

    @cached_property
    def scene(self) -> MapScene:
        samples, neurons, analysis = self.map.plan.samples, self.map.map, self.map.analysis
        theme.name_labels(samples.classes if samples.retina else [])
        return self.wait(lambda: replace(MapScene.of(samples, neurons), fit=analysis.fit).prepared())

    @cached_property
    def curves(self) -> Measures:
        return self.map.curves or self.wait(self._replayed_curves)

    def _replayed_curves(self) -> Measures:
        """A map trained by a command has no curves yet, so its run is replayed to measure them."""
        if code_of(self.map):  # Exporting never runs a student's code.
            return []
        playback = playback_for(self.map.plan)
        for _ in playback.play(0, self.map.map.step, lambda: math.inf):
            pass
        return playback.measures
