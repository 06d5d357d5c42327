"""Maps for scripts, in the manner of scikit-learn. Their methods are in `map_base.py`."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ..errors import RetinaError
from ..language import tr
from ..learning.maps.recipes import map_settings
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.own_rule.check import verdict_of
from ..learning.own_rule.code import OWN_RECIPE, Function
from ..project.results import MapResult
from .map_base import AnyMap
from .map_data import ScalingSettings


@dataclass(frozen=True, kw_only=True)
class KohonenMapSettings(ScalingSettings, MapSettings):
    pass


@dataclass(frozen=True, kw_only=True)
class GrowingMapSettings(ScalingSettings, GrowthSettings):
    pass


class KohonenMap(AnyMap[KohonenMapSettings], settings=KohonenMapSettings):
    """A lattice of neurons that unfolds over the samples. For real data, start from `map_recipe("analysis")`.

    After `fit`, `weights_` is (rows, columns, dimensions), in the samples' own units.
    """

    _run_settings = MapSettings
    _keywords: ClassVar = {"rule": (None, "A function learn(w, x, places, rate, radius) that returns the new w.")}

    def _as_keywords(self, settings: KohonenMapSettings) -> dict[str, Any]:
        return settings.values() | {"rule": settings.code.learn if isinstance(settings.code, Function) else None}

    def _changed(self, keywords: dict[str, Any]) -> KohonenMapSettings:
        if "rule" in keywords:
            if callable(rule := keywords.pop("rule")):
                keywords |= {"recipe": OWN_RECIPE, "code": Function.of(rule)}
            elif rule is not None:
                raise RetinaError(tr("A map's rule must be a function."))
            elif isinstance(self._base.code, Function):
                keywords |= {"recipe": MapSettings().recipe, "code": ""}
        return super()._changed(keywords)

    def adopt(self, result: MapResult) -> Self:
        super().adopt(result)
        self.matches_, self.difference_ = verdict_of(result.map.check, result.map.check_in_words())
        return self


class GrowingMap(AnyMap[GrowingMapSettings], settings=GrowingMapSettings):
    """A network that grows to fit the samples. Its groups are its connected pieces.

    After `fit`: `weights_` (neurons, dimensions), `edges_` (links, 2), `births_` and `deaths_`.
    """

    _run_settings = GrowthSettings

    def adopt(self, result: MapResult) -> Self:
        self.edges_, self.births_, self.deaths_ = result.map.edges, result.map.births, result.map.deaths
        return super().adopt(result)


def map_recipe(name: str, **changes: Any) -> KohonenMap:
    """A Kohonen map with the settings of course, constant, analysis, tour or palette, and any other keywords."""
    return KohonenMap().take_settings(map_settings(name)).set_params(**changes)


def map_of(result: MapResult) -> KohonenMap | GrowingMap:
    """A map that was trained elsewhere, as a script sees it."""
    samples, scaling = result.plan.samples, {}
    if samples.table and samples.columns and samples.usual_columns:
        if not samples.scaling or (samples.table.header and not samples.is_named):  # or it was a scaled array
            scaling["standardise"] = bool(samples.scaling)
        scaling["log_scale"] = bool(samples.columns.logs or not samples.usual_columns.logs or not samples.scaling)
    model = GrowingMap() if result.plan.grows else KohonenMap()
    return model.take_settings(result.plan.settings, **scaling).adopt(result)
