"""The perceptron's settings, and the named recipes that combine them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ...data import Data
from ...errors import RetinaError
from ...language import tr, tr_noop
from ...limits import MAX_PASSES
from ...settings import Settings, Spec, UnknownSetting, seed_setting, setting
from ..handwriting.inputs import StrokeInputs
from .inputs import Inputs, ScaledColumns
from .part import Part
from .rules import RULES
from .rules.rule import Remedy, Rule

GATE_POINTS = 4
HANDWRITING_SIDE = 16  # on a retina this large, drawings are taken to be written by hand
P = TypeVar("P", bound=Part)
INPUTS: list[type[Inputs]] = [Inputs, StrokeInputs, ScaledColumns]  # the first is the default
_PARTS: list[type[Part]] = [*RULES, *INPUTS]
_PART_DEFAULTS = {name: value for part in _PARTS for name, value in part().saved().items()}
RECIPE_TITLES = {name: recipe.title for part in _PARTS for name, recipe in part.recipes.items()}
RECIPE_NOTES = {name: recipe.note for part in _PARTS for name, recipe in part.recipes.items()}


@dataclass(frozen=True, kw_only=True)
class TrainingSettings(Settings):
    """The settings that every rule shares, with a rule and inputs that hold their own.

    Forms, flags, labs and scripts see them all as one flat list, through `specs`, `values`, `of` and `changed`. In
    that list, the settings of the other rules have their default values.
    """

    recipe: str = "constant"  # the one that these settings started from
    rule: Rule = field(default_factory=RULES[0])
    inputs: Inputs = field(default_factory=INPUTS[0])

    rate: float | None = setting(
        0.1,
        tr_noop("Learning rate"),
        tr_noop("η: how far a weight moves at each correction."),
        low=1e-9,
        high=1e9,
        automatic=True,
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
    noise: float | None = setting(
        0.0,
        tr_noop("Training noise"),
        tr_noop(
            "The share of cells flipped afresh at each presentation; numbers move by this share of their spread. "
            "Automatic is 0.15, less for many patterns."
        ),
        high=0.5,
        automatic=True,
    )
    averaging: float = setting(
        0.0, tr_noop("Averaging"), tr_noop("The share of the run, at its end, over which weights are averaged.")
    )

    if not TYPE_CHECKING:  # only forms and labs read any setting by its name; other code asks the rule or the inputs

        def __getattr__(self, name: str) -> Any:
            if name not in _PART_DEFAULTS:
                raise AttributeError(name)
            return (_PART_DEFAULTS | vars(self.rule) | vars(self.inputs))[name]

    @property
    def code(self) -> str:
        """The text of the student's own rule, if that is the rule."""
        return self.rule.saved().get("code", "")

    @classmethod
    @cache
    def specs(cls) -> dict[str, Spec]:
        return cls.own_specs() | {name: spec for part in _PARTS for name, spec in part.specs().items()}

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From flat values, which may also name a "recipe", a "rule" and "inputs"."""
        values, specs = dict(values), cls.specs()
        recipe, rule_name, inputs_name = (values.pop(key, None) for key in ("recipe", "rule", "inputs"))
        if unknown := values.keys() - specs.keys() - _PART_DEFAULTS.keys():
            raise UnknownSetting(tr("There is no setting “{name}”.", name=min(unknown)))
        for name in values.keys() & specs.keys() & _PART_DEFAULTS.keys():
            values[name] = specs[name].check(values[name])
        rule, inputs = _chosen(RULES, rule_name, values), _chosen(INPUTS, inputs_name, values)
        recipe = _known_recipe(recipe or "constant")
        for part in rule, inputs:
            # The default rule and inputs serve any recipe. Others bring their own, whose form shows their settings.
            if type(part) not in (RULES[0], INPUTS[0]) and recipe not in part.recipes:
                recipe = next(iter(part.recipes), recipe)
        shared = {name: values[name] for name in values.keys() & cls.own_specs().keys()}
        return cls(recipe=recipe, rule=rule, inputs=inputs, **shared)

    def values(self) -> dict[str, Any]:
        return {name: default for name, default in _PART_DEFAULTS.items() if name in self.specs()} | self.saved()

    def saved(self) -> dict[str, Any]:
        """Like `values`, without the settings of other rules and inputs."""
        names = {"recipe": self.recipe, "rule": self.rule.name, "inputs": self.inputs.name}
        return (
            names | {name: getattr(self, name) for name in self.own_specs()} | self.rule.saved() | self.inputs.saved()
        )

    def changed(self, **values: Any) -> Self:
        if values.keys() <= self.own_specs().keys():
            return replace(self, **values)
        return self.of(self.saved() | values)

    def offered(self, data: Data) -> list[str]:
        """The names of the settings that a form should show: the shared ones, and those of the recipe's parts."""
        recipe = RECIPES[self.recipe]
        parts = recipe.rule, self.rule, recipe.inputs, ScaledColumns() if data.columns else self.inputs
        return list(dict.fromkeys([*self.own_specs(), *(name for part in parts for name in part.specs())]))

    @property
    def fires_by_chance(self) -> bool:
        """Whether outputs fire at random. With the handwriting stages they do not: they answer B(a) itself."""
        return self.rule.fires_by_chance and self.inputs.are_direct

    @property
    def is_standardised(self) -> bool:
        return isinstance(self.inputs, ScaledColumns)

    @property
    def explores_rates(self) -> bool:
        """Whether the rate explorer applies."""
        return self.rule.explores_rates and self.inputs.are_direct

    @property
    def _decays_under_constant(self) -> bool:
        """Whether the recipe's name, "Constant rate", would be untrue."""
        return self.recipe == "constant" and self.decay < 1

    @property
    def title(self) -> str:
        """The name of the recipe that these settings follow."""
        return tr(RECIPE_TITLES["decaying" if self._decays_under_constant else self.recipe])

    def describe(self, base: "TrainingSettings | None" = None) -> str:
        """A short name for a curve: the recipe, and what differs from it."""
        if self._decays_under_constant:
            return replace(self, recipe="decaying").describe()
        unscaled = replace(self, inputs=Inputs()) if self.is_standardised else self
        words = [self.title, *unscaled.differences(base or RECIPES[self.recipe])]
        return ", ".join([*words, tr("standardised")] if self.is_standardised else words)

    def with_recipe(self, name: str, data: Data) -> "TrainingSettings":
        """Another recipe, as the window offers it for this data. The seed and the scaling of columns stay."""
        are_many_numbers = data.columns and len(data) != GATE_POINTS  # an empty plane is expected to get many points
        settings = RECIPES[name] if are_many_numbers else recipe_for(name, data.size.cells)
        return settings.changed(seed=self.seed, standardise=bool(data.columns) and self.is_standardised)

    def remedied(self, remedy: Remedy, data: Data, passes: int) -> "TrainingSettings":
        """The settings to try after a run of this many passes has failed."""
        if remedy.recipe:
            return self.with_recipe(remedy.recipe, data)
        floor = max(self.floor, TrainingSettings().floor)
        return self.changed(**remedy.changes or {"max_passes": min(max(10 * passes, 1000), MAX_PASSES), "floor": floor})


def _chosen(kinds: list[type[P]], name: object, values: Mapping[str, Any]) -> P:
    """Choose a rule or inputs: the kind that a setting switches on, or else the one named, or else the first."""
    named = [kind for kind in kinds if kind.name == name]
    if name is not None and not named:
        known = ", ".join(kind.name for kind in kinds)
        raise UnknownSetting(tr("“{name}” is unknown; try {names}.", name=name, names=known))
    switched_on = [kind for kind in kinds if any(map(values.get, kind.switches))]
    insisted = [kind for kind in named if not kind.switches and kind is not kinds[0]]
    if switched_on and insisted:
        raise RetinaError(
            tr("The rule “{name}” has no setting “{setting}”.", name=name, setting=switched_on[0].switches[0])
        )
    kind = next(iter([*switched_on, *insisted]), kinds[0])
    return kind(**{name: values[name] for name in (each.name for each in fields(kind)) if name in values})


def _known_recipe(name: object) -> str:
    if not isinstance(name, str) or name not in RECIPE_TITLES:
        raise UnknownSetting(tr("There is no recipe “{name}”; try {names}.", name=name, names=", ".join(RECIPE_TITLES)))
    return name


RECIPES = {
    name: TrainingSettings.of({"recipe": name, "rule" if part in RULES else "inputs": part.name, **recipe.values})
    for part in _PARTS
    for name, recipe in part.recipes.items()
}
# For the logic gates. Two hidden cells get stuck on XOR for a third of the seeds, and four almost never do.
# The run goes on after it has learned, so that the corners move well apart in the hidden space.
SMALL_HIDDEN_LAYER = TrainingSettings.of({"hidden": 4, "rate": 0.3, "max_passes": 1000, "stop_early": False})


def recipe_settings(name: str, **changes: Any) -> TrainingSettings:
    """The settings of a recipe, with some of them changed."""
    return RECIPES[_known_recipe(name)].changed(**changes)


def usual_recipe(data: Data) -> str:
    """The name of the recipe that suits this data best."""
    return "handwriting" if min(data.size) >= HANDWRITING_SIDE else "constant"


def recipe_for(name: str, cells: int) -> TrainingSettings:
    """The recipe as the window offers it for a retina of this many cells."""
    return SMALL_HIDDEN_LAYER if (name, cells) == ("hidden", 2) else RECIPES[name]


def describe_on(settings: TrainingSettings, cells: int) -> str:
    """Like `TrainingSettings.describe`, but it does not list the values that `recipe_for` chose."""
    return min(settings.describe(), settings.describe(recipe_for(settings.recipe, cells)), key=len)
