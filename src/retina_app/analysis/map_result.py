"""A trained map together with all that is needed to show it, export it or replay it."""

from dataclasses import dataclass, field
from typing import Any

from ..learning.maps.growth import Gas, Growth
from ..learning.maps.map import Map, MapRun
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.maps.space import as_samples
from ..learning.maps.unfolding import Unfolding
from .samples import Samples
from .survey import Survey, survey

GLANCE_WORK = 30_000_000  # multiply-adds: a few milliseconds


@dataclass(frozen=True, eq=False)
class MapPlan:
    """Everything that decides a run."""

    samples: Samples
    fixed: MapSettings | None = None
    growing: GrowthSettings | None = None
    origin: Gas | None = None  # the growing network that was there when the samples changed

    def run(self) -> MapRun[Any]:
        values = as_samples(self.samples.values)
        if self.growing:
            return Growth(values, self.growing, self.origin)
        return Unfolding(values, self.fixed or MapSettings())

    def glance(self, neurons: Map) -> Survey:
        """A survey quick enough for every frame: of all the samples if they are few."""
        affordable = GLANCE_WORK // (len(neurons.weights) * (self.samples.dimensions + 16))
        return survey(neurons, self.samples.values, min(max(affordable, 50), 3000))


@dataclass(frozen=True, eq=False)
class MapResult:
    plan: MapPlan
    map: Map
    # Rows of step, quantisation error, topographic error.
    curves: list[tuple[int, float, float]] = field(default_factory=list)
    gas: Gas | None = None  # lets a growing map follow new samples
