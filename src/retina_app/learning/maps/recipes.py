"""Ready-made settings for a Kohonen map."""

from typing import Any

from ...errors import require_choice
from ...language import tr_noop
from ..own_rule.code import OWN_RECIPE
from .settings import MapSettings

MAP_RECIPES = {
    "course": MapSettings(),
    # One rate and one radius, so that the effect of each can be seen.
    "constant": MapSettings(recipe="constant", schedule="constant", rate=0.1, radius=2),
    # The neighbourhood never shrinks to the winner alone, which keeps the lattice ordered.
    "analysis": MapSettings(
        recipe="analysis",
        rows=None, columns=None, neighbourhood="gaussian", start="pca", tuning=0.1, tuning_radius=None,
        tuning_rate=0.03, glimpse=15,
    ),
    # The rates are high, because a neuron must move all the way to each city.
    "tour": MapSettings(
        recipe="tour",
        rows=1, columns=None, topology="ring", neighbourhood="gaussian", rate=0.8, refining_rate=0.5, tuning=0.1,
        tuning_rate=0.3,
    ),
    "palette": MapSettings(recipe="palette", rows=4, columns=4, tuning=0.5, tuning_rate=0.05),
    OWN_RECIPE: MapSettings(recipe=OWN_RECIPE),
}  # fmt: skip
MAP_RECIPE_TITLES = {
    "course": tr_noop("Course"),
    "constant": tr_noop("Constant"),
    "analysis": tr_noop("Analysis"),
    "tour": tr_noop("Tour"),
    "palette": tr_noop("Palette"),
    OWN_RECIPE: tr_noop("My rule"),
}


def map_settings(name: str, **changes: Any) -> MapSettings:
    """The settings of a recipe, with some of them changed."""
    require_choice("recipe", name, list(MAP_RECIPES))
    return MAP_RECIPES[name].changed(**changes)
