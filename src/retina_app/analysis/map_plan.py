"""The samples and settings of a map's run. With these, the run can be replayed."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..arrays import Indices
from ..language import tr
from ..learning.maps.growing_training import GrowingMapSnapshot, GrowingMapTraining
from ..learning.maps.map import Map, MapRun
from ..learning.maps.recipes import MAP_RECIPE_TITLES, MAP_RECIPES
from ..learning.maps.runs import kohonen_run
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.maps.space import as_samples
from .map_fit import MapFit, measure_fit
from .samples import Samples

ESTIMATE_WORK = 30_000_000  # multiply-adds: a few milliseconds


@dataclass(frozen=True, eq=False)
class MapPlan:
    samples: Samples
    settings: MapSettings | GrowthSettings
    origin: GrowingMapSnapshot | None = None  # the growing network that was there when the samples changed

    def __post_init__(self) -> None:
        settings = self.settings
        if isinstance(settings, MapSettings):
            settings = settings.sized_for(len(self.samples))
        if settings.supervised and not self.samples.has_classes:
            settings = replace(settings, supervised=False)
        object.__setattr__(self, "settings", settings)
        if self.origin and len(self.origin.weights) != self.inputs:  # the classes have changed, so it starts again
            object.__setattr__(self, "origin", None)

    def run(self) -> MapRun[Any]:
        values = as_samples(self.samples.values)
        if isinstance(self.settings, GrowthSettings):
            return GrowingMapTraining(values, self.settings, self.origin, self._targets)
        return kohonen_run(values, self.settings, self._targets)

    @cached_property
    def _targets(self) -> Indices | None:
        """The classes that a supervised run learns, with -1 where the label is missing."""
        return self.samples.known_targets if self.settings.supervised else None

    @property
    def inputs(self) -> int:
        """How many weights each neuron has."""
        return self.samples.dimensions + (0 if self._targets is None else int(self._targets.max()) + 1)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for plans that learn the same values and, if they are supervised, the same classes."""
        if self._targets is None:
            return self.samples.fingerprint
        return self.samples.fingerprint + hashlib.sha256(self._targets.tobytes()).hexdigest()

    def learns(self, samples: Samples) -> bool:
        """Whether this run would be the same on these samples."""
        return replace(self, samples=samples).fingerprint == self.fingerprint

    @property
    def grows(self) -> bool:
        return isinstance(self.settings, GrowthSettings)

    @property
    def in_batch(self) -> bool:
        return isinstance(self.settings, MapSettings) and self.settings.batch_passes > 0

    def describe(self) -> str:
        """A short name: the kind of map, and the settings that are not the usual ones."""
        settings = replace(self.settings, supervised=False)
        supervised = [tr("Supervised").lower()] if self.settings.supervised else []
        if isinstance(settings, GrowthSettings):
            differences = settings.differences(GrowthSettings())
            return ", ".join([tr("Growing map"), *self.samples.choice_of_columns(), *supervised, *differences])
        recipe, (rows, columns) = settings.recipe, settings.shape
        usual_topology = settings.topology if settings.is_line else "sheet"
        usual = replace(MAP_RECIPES[recipe], topology=usual_topology, rows=rows, columns=columns)
        settings = replace(settings, rows=rows, columns=columns)
        topology = settings.specs()["topology"].show(settings.topology)
        size = tr("{topology} of {n}", topology=topology, n=columns) if settings.is_line else f"{rows}×{columns}"
        parts = [size, *self.samples.choice_of_columns()]
        if recipe != "course":
            parts.append(tr(MAP_RECIPE_TITLES[recipe]).lower())
        followed = usual.changed(rate=settings.rate)  # later rates that only follow the first are not worth naming
        if (settings.refining_rate, settings.tuning_rate) == (followed.refining_rate, followed.tuning_rate):
            usual = replace(followed, rate=usual.rate)
        return ", ".join([*parts, *supervised, *settings.differences(usual)])

    def estimate_fit(self, neurons: Map) -> MapFit:
        """A fit that is quick enough for every frame. It uses all the samples if they are few."""
        affordable = ESTIMATE_WORK // (len(neurons.weights) * (self.samples.dimensions + 16))
        return measure_fit(neurons, self.samples.values, min(max(affordable, 50), 3000))
