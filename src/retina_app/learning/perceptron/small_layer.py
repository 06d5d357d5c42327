"""The hidden layer that suits a retina of two cells."""

from ...language import tr
from .recipes import RECIPE_TITLES, RECIPES, TrainingSettings

# Few enough cells to be drawn, and passes enough for the corners to move well apart.
SMALL_HIDDEN_LAYER = TrainingSettings(hidden=2, rate=0.3, max_passes=1000, stop_early=False)


def recipe_for(name: str, cells: int) -> TrainingSettings:
    """The recipe as the window offers it for a retina of this many cells."""
    return SMALL_HIDDEN_LAYER if (name, cells) == ("hidden", 2) else RECIPES[name]


def describe_on(settings: TrainingSettings, cells: int) -> str:
    """Like `describe`, without listing what `recipe_for` chose."""
    small = ", ".join([tr(RECIPE_TITLES["hidden"]), *settings.differences(SMALL_HIDDEN_LAYER)])
    return min(settings.describe(), small, key=len) if settings.hidden and cells == 2 else settings.describe()
