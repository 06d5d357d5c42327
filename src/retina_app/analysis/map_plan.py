"""All that decides a map's run, so that it can be replayed."""

from dataclasses import dataclass, replace
from typing import Any

from ..language import tr
from ..learning.maps.growing_training import GrowingMapSnapshot, GrowingMapTraining
from ..learning.maps.kohonen_training import KohonenTraining
from ..learning.maps.map import Map, MapRun
from ..learning.maps.recipes import MAP_RECIPE_TITLES, MAP_RECIPES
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
        if isinstance(self.settings, MapSettings):
            object.__setattr__(self, "settings", self.settings.sized_for(len(self.samples)))

    def run(self) -> MapRun[Any]:
        values = as_samples(self.samples.values)
        if isinstance(self.settings, GrowthSettings):
            return GrowingMapTraining(values, self.settings, self.origin)
        return KohonenTraining(values, self.settings)

    @property
    def grows(self) -> bool:
        return isinstance(self.settings, GrowthSettings)

    @property
    def in_batch(self) -> bool:
        return isinstance(self.settings, MapSettings) and self.settings.batch_passes > 0

    def describe(self) -> str:
        """A short name: the kind of map, and the settings that are not the usual ones."""
        settings = self.settings
        if isinstance(settings, GrowthSettings):
            return ", ".join(
                [tr("Growing map"), *self.samples.choice_of_columns(), *settings.differences(GrowthSettings())]
            )
        recipe, (rows, columns) = settings.recipe, settings.shape
        usual = replace(
            MAP_RECIPES[recipe], topology=settings.topology if settings.is_line else "sheet", rows=rows, columns=columns
        )
        settings = replace(settings, rows=rows, columns=columns)
        topology = settings.specs()["topology"].show(settings.topology)
        size = tr("{topology} of {n}", topology=topology, n=columns) if settings.is_line else f"{rows}×{columns}"
        name = [tr(MAP_RECIPE_TITLES[recipe]).lower()] * (recipe != "course")
        return ", ".join([size, *self.samples.choice_of_columns(), *name, *settings.differences(usual)])

    def estimate_fit(self, neurons: Map) -> MapFit:
        """A survey quick enough for every frame: of all the samples if they are few."""
        affordable = ESTIMATE_WORK // (len(neurons.weights) * (self.samples.dimensions + 16))
        return measure_fit(neurons, self.samples.values, min(max(affordable, 50), 3000))
