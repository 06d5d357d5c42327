"""The perceptron's settings, and the named recipes that combine them."""

from dataclasses import dataclass, replace
from typing import Any

from ...errors import RetinaError
from ...language import tr, tr_noop
from ...settings import Settings, seed_setting, setting

MAX_PASSES = 10_000_000


@dataclass(frozen=True, kw_only=True)
class TrainingSettings(Settings):
    rate: float = setting(
        0.1,
        tr_noop("Learning rate"),
        tr_noop("η: how far a weight moves at each correction."),
        low=1e-9,
        high=1e9,
        basic=True,
    )
    decay: float = setting(
        1.0,
        tr_noop("Multiplier"),
        tr_noop("The rate is multiplied by this after each pass; 1 keeps it constant."),
        low=1e-9,
        basic=True,
    )
    max_passes: int | None = setting(
        1000,
        tr_noop("Pass limit"),
        tr_noop("Training ends after this many passes. Automatic gives larger alphabets fewer."),
        low=1,
        high=MAX_PASSES,
        automatic=True,
        basic=True,
        flag="passes",
    )
    seed: int = seed_setting()
    floor: float = setting(
        0.01, tr_noop("Rate floor"), tr_noop("The rate never decays below this. At 0 a run may freeze."), high=1e9
    )
    stop_early: bool = setting(
        True, tr_noop("Stop once learned"), tr_noop("End at the first pass with no error, instead of at the limit.")
    )
    temperature: float = setting(
        0.0,
        tr_noop("Temperature"),
        tr_noop("T at the start. Above 0 the outputs fire by chance, the more so the hotter."),
        high=1e6,
    )
    cooling: float = setting(
        1.0, tr_noop("Cooling"), tr_noop("The temperature is multiplied by this after each pass."), low=1e-9
    )
    reheat_every: int = setting(
        0, tr_noop("Reheat every"), tr_noop("Passes between two reheatings; 0 never reheats."), high=MAX_PASSES
    )
    reheat: float = setting(
        0.5, tr_noop("Reheating"), tr_noop("Each reheating returns to this share of the previous peak temperature.")
    )
    noise: float | None = setting(
        0.0,
        tr_noop("Training noise"),
        tr_noop("The share of cells flipped afresh at each presentation. Automatic is 0.15, less for large alphabets."),
        high=0.5,
        automatic=True,
    )
    averaging: float = setting(
        0.0, tr_noop("Averaging"), tr_noop("The share of the run, at its end, over which weights are averaged.")
    )
    hidden: int = setting(
        0,
        tr_noop("Hidden cells"),
        tr_noop("The size of the hidden layer, trained by back-propagation; 0 for a plain perceptron."),
        high=1024,
    )
    centring: bool = setting(
        False,
        tr_noop("Centring"),
        tr_noop("Removes specks, then brings each drawing to the middle, upright and at one size."),
    )
    stroke_cells: bool = setting(
        False,
        tr_noop("Stroke cells"),
        tr_noop("The outputs look at fixed cells that answer edges and bends, instead of at the ink itself."),
    )
    distortion: float = setting(
        0.0,
        tr_noop("Distortion"),
        tr_noop("How much a drawing is turned, stretched and bent afresh at each presentation; 1 is usual."),
        high=3,
    )
    scribbles: float = setting(
        0.0,
        tr_noop("Scribbles"),
        tr_noop("Scribbles shown for each drawing. No output should answer them, so nonsense stays unknown."),
    )

    @property
    def handwriting(self) -> bool:
        """Whether any of the handwriting stages is on."""
        return bool(self.centring or self.stroke_cells or self.distortion or self.scribbles)

    @property
    def recipe(self) -> str:
        return closest_recipe(self)

    def describe(self) -> str:
        """A short name for a curve: the closest recipe, and what differs from it."""
        name = closest_recipe(self)
        return ", ".join([tr(RECIPE_TITLES[name]), *self.differences(RECIPES[name])])


RECIPES = {
    "constant": TrainingSettings(),
    "decaying": TrainingSettings(rate=0.9, decay=0.6),
    "annealed": TrainingSettings(temperature=2, cooling=0.997, stop_early=False),
    "robust": TrainingSettings(temperature=1, noise=None, averaging=0.5, max_passes=None, stop_early=False),
    "hidden": TrainingSettings(hidden=32, rate=0.2, noise=0.05, averaging=0.5, max_passes=None),
    "handwriting": TrainingSettings(
        centring=True,
        stroke_cells=True,
        distortion=1,
        scribbles=0.2,
        rate=1,
        decay=0.95,
        temperature=1,
        averaging=0.5,
        max_passes=None,
        stop_early=False,
    ),
}
RECIPE_TITLES = {
    "constant": tr_noop("Constant rate"),
    "decaying": tr_noop("Decaying rate"),
    "annealed": tr_noop("Annealed"),
    "robust": tr_noop("Robust"),
    "hidden": tr_noop("Hidden layer"),
    "handwriting": tr_noop("Handwriting"),
}
# Few enough cells to be drawn, and passes enough for the corners to move well apart.
SMALL_HIDDEN_LAYER = TrainingSettings(hidden=2, rate=0.3, max_passes=1000, stop_early=False)


def recipe_settings(name: str, **changes: Any) -> TrainingSettings:
    if name not in RECIPES:
        raise RetinaError(tr("There is no recipe “{name}”; try {names}.", name=name, names=", ".join(RECIPES)))
    return replace(RECIPES[name], **changes)


def closest_recipe(settings: TrainingSettings) -> str:
    if settings.handwriting:
        return "handwriting"
    if settings.hidden:
        return "hidden"
    if settings.noise != 0 or settings.averaging:
        return "robust"
    if settings.temperature:
        return "annealed"
    return "decaying" if settings.decay < 1 else "constant"


def recipe_for(name: str, cells: int) -> TrainingSettings:
    """The recipe as the window offers it for a retina of this many cells."""
    return SMALL_HIDDEN_LAYER if (name, cells) == ("hidden", 2) else RECIPES[name]


def describe_on(settings: TrainingSettings, cells: int) -> str:
    """Like `describe`, without listing what `recipe_for` chose."""
    small = ", ".join([tr(RECIPE_TITLES["hidden"]), *settings.differences(SMALL_HIDDEN_LAYER)])
    return min(settings.describe(), small, key=len) if settings.hidden and cells == 2 else settings.describe()
