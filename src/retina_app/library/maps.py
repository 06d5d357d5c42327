"""Maps for scripts, in the manner of scikit-learn. Their methods are in `map_base.py`."""

from typing import Any, Self

from ..learning.maps.recipes import map_settings
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..project.results import MapResult
from .map_base import AnyMap


class KohonenMap(AnyMap[MapSettings], settings=MapSettings):
    """A lattice of neurons that unfolds over the samples. For real data, start from `map_recipe("analysis")`.

    After `fit`, `weights_` is (rows, columns, dimensions), in the samples' own units.
    """


class GrowingMap(AnyMap[GrowthSettings], settings=GrowthSettings):
    """A network that grows to fit the samples. Its groups are its connected pieces.

    After `fit`: `weights_` (neurons, dimensions), `edges_` (e, 2), `births_` and `deaths_`.
    """

    def adopt(self, result: MapResult) -> Self:
        self.edges_, self.births_, self.deaths_ = result.map.edges, result.map.births, result.map.deaths
        return super().adopt(result)


def map_recipe(name: str, **changes: Any) -> KohonenMap:
    """A Kohonen map with the settings of course, analysis, tour or palette. `changes` are `KohonenMap`'s keywords."""
    model = KohonenMap()
    model.settings = map_settings(name, **changes)
    return model
