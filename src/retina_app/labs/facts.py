"""The facts that a goal can ask about. Each is measured on the student's run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from ..analysis.groups import pieces_of
from ..analysis.map_fit import MapFit, measure_fit
from ..analysis.map_plan import MapPlan
from ..analysis.noise import noise_sweep
from ..analysis.plane import margins
from ..arrays import Cells
from ..data import Data
from ..language import number, tr, tr_noop
from ..learning.maps.map import Map
from ..learning.maps.recipes import MAP_RECIPE_TITLES
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import RECIPE_TITLES, TrainingSettings
from ..learning.perceptron.rules.delta import DeltaRule
from ..learning.perceptron.training import Training
from ..learning.recogniser import VERDICT_TITLES, Answer
from ..project.notebook import LabStep
from ..project.own_rules import model_of
from ..project.questions import Goal, Value
from ..project.results import MapResult, NetworkResult
from ..settings import Settings, Spec

SETTING = "settings."
SEED = SETTING + "seed"
SLOW_TRIALS = 2000  # the most noisy drawings to try with the handwriting stages, which are slow
LONGEST_REPLAY = 100_000  # presentations
DATA_TITLES = {
    "same": tr_noop("the step's own"),
    "extended": tr_noop("the step's, with more"),
    "other": tr_noop("other"),
}


def drawing_from(rows: list[str]) -> Cells:
    return np.array([[sign == "#" for sign in row] for row in rows], np.uint8)


@dataclass(frozen=True, eq=False)
class Attempt:
    """A run that is offered as evidence for one goal."""

    step: LabStep
    goal: Goal
    run: NetworkResult | MapResult
    on_retina: Cells | None

    @property
    def result(self) -> NetworkResult:
        assert isinstance(self.run, NetworkResult)
        return self.run

    @property
    def network(self) -> Network:
        return self.result.network

    @property
    def learned(self) -> Data:
        assert self.result.learned
        return self.result.learned

    @property
    def map(self) -> Map:
        assert isinstance(self.run, MapResult)
        return self.run.map

    @property
    def plan(self) -> MapPlan:
        assert isinstance(self.run, MapResult)
        return self.run.plan

    @property
    def settings(self) -> Settings:
        return self.plan.settings if self.step.is_about_maps else self.network.settings

    @cached_property
    def wrong_patterns(self) -> int:
        """How many of the patterns that it was trained on get a wrong output."""
        return len(self.network.wrong_outputs(self.learned.patterns, self.learned.targets))

    @cached_property
    def drawing(self) -> Cells | None:
        drawing = drawing_from(self.goal.drawing) if self.goal.drawing else self.on_retina
        fits = drawing is not None and not self.learned.columns and drawing.shape == self.learned.size.shape
        return drawing if fits else None

    @cached_property
    def answer(self) -> Answer | None:
        return None if self.drawing is None else self.network.answers(self.drawing[None])[0]

    @cached_property
    def differences(self) -> Any:
        """The number of cells by which the drawing differs from each one that was learned."""
        return None if self.drawing is None else (self.learned.patterns != self.drawing).sum(axis=(1, 2))

    @cached_property
    def fit(self) -> MapFit:
        return measure_fit(self.map, self.plan.samples.values)


class Fact(NamedTuple):
    title: str
    kind: type
    measure: Callable[[Attempt], Any]  # None if the evidence has no such thing
    choices: dict[str, str] | None = None
    is_share: bool = False

    def show(self, value: Value | None) -> str:
        if value is None or value == "":
            return tr("none")
        if isinstance(value, bool):
            return tr("yes") if value else tr("no")
        if isinstance(value, str):
            return tr(self.choices[value]) if self.choices and value in self.choices else value
        return number(value, ".1%" if self.is_share else "d" if isinstance(value, int) else ".4g")


def _patterns_used(attempt: Attempt) -> str:
    def pairs(data: Data) -> set[tuple[object, ...]]:
        if data.size.cells == 2:  # A logic gate is the same as four points or, as in Retina 2.0, as four drawings.
            return {(*values, label) for values, label in zip(data.values.tolist(), data.labels, strict=True)}
        return {(data.size, data.columns, *pair) for pair in zip(data.row_keys(), data.labels, strict=True)}

    given, learned = pairs(attempt.step.setup.split[0]), pairs(attempt.learned)
    return "same" if given == learned else "extended" if given < learned else "other"


def _samples_used(attempt: Attempt) -> str:
    given, learned = (each.in_own_units(each.values) for each in (attempt.step.setup.samples(), attempt.plan.samples))
    # Another computer may round the points of a shape differently.
    is_same = given.shape == learned.shape and np.allclose(given, learned, atol=1e-6, equal_nan=True)
    return "same" if is_same else "other"


def _accuracy(attempt: Attempt, data: Data | None) -> float | None:
    network, goal = attempt.network, attempt.goal
    if not data or not network.can_be_tested_on(data):
        return None
    if not goal.noise:
        return network.accuracy(data)
    trials = max(SLOW_TRIALS // len(data), 1) if network.is_slow else None
    sweep = noise_sweep([network], data, [goal.noise], limit=False, kind=goal.noise_kind, trials=trials)
    return float(sweep.accuracy[0, 0])


def _has_learned(attempt: Attempt) -> bool:
    return attempt.wrong_patterns <= (1 - attempt.network.settings.inputs.learned_share) * len(attempt.learned)


def _was_missed(attempt: Attempt) -> bool | None:
    """Whether the last pattern presented left its own output silent. The run is replayed to find out."""
    network, start = attempt.network, attempt.result.start
    if not 0 < network.step <= LONGEST_REPLAY or network.is_slow or network.settings.code:
        return None
    run = Training.on(attempt.learned, network.settings, start)
    if network.step > run.total_steps:
        return None
    before = run.advance(run.start(), network.step - 1) if network.step > 1 else run.start()
    last = None if before.done else run.advance(before, 1).presentation
    return bool(last.activations[last.target] <= 0) if last and last.target >= 0 else None


def _margin(attempt: Attempt) -> float | None:
    return min((each.distance for each in margins(attempt.network, attempt.learned)), default=None)


def _right_outputs(attempt: Attempt) -> int:
    """How many output cells give the right answer for every pattern learned."""
    network, learned = attempt.network, attempt.learned
    wanted = np.array(learned.labels)[:, None] == np.array(network.outputs)
    return int(((network.cell_activations(learned.patterns) > 0) == wanted).all(axis=0).sum())


def _is_separable(attempt: Attempt) -> bool:
    from ..analysis.separability import separability

    return separability(attempt.learned).separable


def _nearest(attempt: Attempt) -> str | None:
    """The label of the nearest drawing, or None if several labels are equally near."""
    if attempt.differences is None:
        return None
    labels = {attempt.learned.labels[row] for row in np.flatnonzero(attempt.differences == attempt.differences.min())}
    return labels.pop() if len(labels) == 1 else None


def _shift_of(attempt: Attempt) -> str | None:
    """The label of the learned drawing that has the same ink in another place."""

    def ink(drawing: Cells) -> bytes:
        places = np.argwhere(drawing)
        return (places - places[:1]).tobytes()

    if attempt.drawing is None or not attempt.differences.all():
        return None
    pairs = zip(attempt.learned.patterns, attempt.learned.labels, strict=True)
    return next((label for pattern, label in pairs if ink(pattern) == ink(attempt.drawing)), None)


def _recipe(attempt: Attempt) -> str:
    """The recipe that the student chose, unless their settings have turned it into another.

    Typing a multiplier under "constant" is what "decaying" does, so a goal must treat the two runs alike.
    """
    settings = attempt.network.settings
    if not isinstance(settings.rule, DeltaRule) or settings.recipe == "handwriting":
        return settings.recipe
    signs = {
        "robust": settings.noise != 0 or settings.averaging,
        "annealed": settings.rule.temperature,
        "decaying": settings.decay < 1,
    }
    fitting = [name for name, is_present in signs.items() if is_present] or ["constant"]
    return settings.recipe if settings.recipe in fitting else fitting[0]


def _matches(attempt: Attempt) -> bool | None:
    """Whether the student's rule did what the course's does, as the run recorded it.

    One difference is enough to say no. The answer can only be yes once the run is finished.
    """
    model = model_of(attempt.run)
    if not model.check or not (model.check.matches or model.check.difference):
        return None
    is_finished = model.done if isinstance(model, Map) else model.outcome is not None
    return None if model.check.matches and not is_finished else model.check.matches


def _map_recipe(attempt: Attempt) -> str | None:
    return attempt.settings.recipe if isinstance(attempt.settings, MapSettings) else None


NETWORK_FACTS = {
    "data": Fact(tr_noop("Patterns learned"), str, _patterns_used, DATA_TITLES),
    "patterns": Fact(tr_noop("Number of patterns"), int, lambda attempt: len(attempt.learned)),
    "labels": Fact(tr_noop("Number of labels"), int, lambda attempt: len(attempt.learned.classes)),
    "twins": Fact(tr_noop("Drawings with several labels"), int, lambda attempt: len(attempt.learned.twins())),
    "separable": Fact(tr_noop("A perceptron can learn it"), bool, _is_separable),
    "recipe": Fact(tr_noop("Recipe"), str, _recipe, RECIPE_TITLES),
    "matches": Fact(tr_noop("The rule matches the course's"), bool, _matches),
    "finished": Fact(tr_noop("Run finished"), bool, lambda attempt: attempt.network.outcome is not None),
    "learned": Fact(tr_noop("Learned"), bool, _has_learned),
    "right_outputs": Fact(tr_noop("Outputs that make no error"), int, _right_outputs),
    "margin": Fact(tr_noop("Margin"), float, _margin),
    "columns": Fact(tr_noop("Number of columns"), int, lambda attempt: len(attempt.learned.columns) or None),
    "standardised": Fact(tr_noop("Standardised"), bool, lambda attempt: attempt.network.settings.is_standardised),
    "by_hand": Fact(tr_noop("Set by hand"), bool, lambda attempt: attempt.result.is_set_by_hand),
    "missed": Fact(tr_noop("The last pattern was missed"), bool, _was_missed),
    "passes": Fact(tr_noop("Passes"), int, lambda attempt: len(attempt.network.errors)),
    "presentations": Fact(tr_noop("Patterns presented"), int, lambda attempt: int(attempt.network.step)),
    "errors": Fact(
        tr_noop("Errors in the last pass"), int, lambda attempt: next(map(int, attempt.network.errors[::-1]), None)
    ),
    "accuracy": Fact(tr_noop("Accuracy"), float, lambda attempt: _accuracy(attempt, attempt.learned), is_share=True),
    "test_accuracy": Fact(
        tr_noop("Test accuracy"), float, lambda attempt: _accuracy(attempt, attempt.step.setup.split[1]), is_share=True
    ),
    "nearest": Fact(tr_noop("Nearest learned drawing"), str, _nearest),
    "distance": Fact(
        tr_noop("Cells changed"),
        int,
        lambda attempt: None if attempt.drawing is None else int(attempt.differences.min()),
    ),
    "shift_of": Fact(tr_noop("Shifted copy of"), str, _shift_of),
    "verdict": Fact(tr_noop("Verdict"), str, lambda attempt: attempt.answer and attempt.answer.verdict, VERDICT_TITLES),
    "best_guess": Fact(tr_noop("Best guess"), str, lambda attempt: attempt.answer and attempt.answer.best),
}
DRAWING_FACTS = {"nearest", "distance", "shift_of", "verdict", "best_guess"}
MAP_FACTS = {
    "data": Fact(tr_noop("Samples learned"), str, _samples_used, {key: DATA_TITLES[key] for key in ("same", "other")}),
    "standardised": Fact(tr_noop("Standardised"), bool, lambda attempt: attempt.plan.samples.scaling is not None),
    "recipe": Fact(tr_noop("Recipe"), str, _map_recipe, MAP_RECIPE_TITLES),
    "growing": Fact(tr_noop("Growing map"), bool, lambda attempt: attempt.plan.grows),
    "followed": Fact(tr_noop("Followed a change of samples"), bool, lambda attempt: attempt.plan.origin is not None),
    "matches": Fact(tr_noop("The rule matches the course's"), bool, _matches),
    "finished": Fact(tr_noop("Run finished"), bool, lambda attempt: bool(attempt.map.done)),
    "neurons": Fact(tr_noop("Neurons"), int, lambda attempt: len(attempt.map.weights)),
    "idle": Fact(tr_noop("Neurons that win nothing"), int, lambda attempt: int((attempt.fit.hits == 0).sum())),
    "pieces": Fact(tr_noop("Separate pieces"), int, lambda attempt: int(pieces_of(attempt.map).max()) + 1),
    "quantisation_error": Fact(tr_noop("Quantisation error"), float, lambda attempt: attempt.fit.quantisation_error),
    "topographic_error": Fact(
        tr_noop("Topographic error"), float, lambda attempt: attempt.fit.topographic_error, is_share=True
    ),
}


@cache
def facts_for(about_maps: bool) -> dict[str, Fact]:
    """The facts by name. A run's settings are facts too, such as `settings.rate`."""

    def setting(name: str, spec: Spec) -> Fact:
        choices = dict(spec.choices) if spec.choices else None
        return Fact(spec.title, spec.kind, lambda attempt: getattr(attempt.settings, name, None), choices)

    specs = GrowthSettings.specs() | MapSettings.specs() if about_maps else TrainingSettings.specs()
    settings = {SETTING + name: setting(name, spec) for name, spec in specs.items()}
    return (MAP_FACTS if about_maps else NETWORK_FACTS) | settings
