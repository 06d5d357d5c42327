"""The two rules that a student can write, and where a project keeps their texts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..learning.maps.map import Map
from ..learning.maps.recipes import map_settings
from ..learning.own_rule.code import OWN_RECIPE
from ..learning.own_rule.starters import starter
from ..learning.perceptron.network import Network
from .experiment import Experiment
from .results import MapResult, NetworkResult, Result


@dataclass(frozen=True)
class RuleKind:
    name: str  # its key in `Experiment.own_code`
    settings_field: str
    is_chosen: Callable[[Experiment], bool]
    choosing: Callable[[Experiment], dict[str, Any]]  # the fields to replace so that its recipe is chosen
    result: Callable[[Experiment], NetworkResult | MapResult | None]  # the one on show

    def text(self, project: Experiment) -> str:
        """What the editor shows."""
        if self.name in project.own_code:
            return project.own_code[self.name]
        return getattr(project, self.settings_field).code or starter(self.name)

    def writing(self, project: Experiment, text: str) -> dict[str, Any]:
        """The fields to replace so that the editor holds this text."""
        return {"own_code": {**project.own_code, self.name: text}, **self.running(project, text)}

    def running(self, project: Experiment, text: str) -> dict[str, Any]:
        """The fields to replace so that the next run uses this text. There are none if another recipe is chosen."""
        settings = getattr(project, self.settings_field)
        if not self.is_chosen(project) or settings.code == text:
            return {}
        return {self.settings_field: settings.changed(code=text)}


PERCEPTRON_RULE = RuleKind(
    "perceptron",
    "training",
    is_chosen=lambda project: project.training.recipe == OWN_RECIPE,
    choosing=lambda project: {"training": project.training.with_recipe(OWN_RECIPE, project.data)},
    result=lambda project: project.network_history.current,
)
MAP_RULE = RuleKind(
    "map",
    "mapping",
    is_chosen=lambda project: project.mapping.recipe == OWN_RECIPE and not project.grow,
    choosing=lambda project: {"mapping": map_settings(OWN_RECIPE, seed=project.mapping.seed), "grow": False},
    result=lambda project: project.map,
)


def rule_kind(is_about_maps: bool) -> RuleKind:
    return MAP_RULE if is_about_maps else PERCEPTRON_RULE


def code_of(result: Result | None) -> str:
    """The student's text that trained this result. Empty if a built-in rule did."""
    if isinstance(result, NetworkResult):
        return "" if result.is_set_by_hand else result.network.settings.code
    return getattr(result.plan.settings, "code", "") if isinstance(result, MapResult) else ""


def model_of(result: NetworkResult | MapResult) -> Network | Map:
    """The trained network or map. It records how the student's rule compared with the built-in one."""
    return result.network if isinstance(result, NetworkResult) else result.map
