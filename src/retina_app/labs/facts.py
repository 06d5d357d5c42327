"""All that a goal can ask about a run. Each fact is measured on the evidence, never read from a score."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..alphabet import Alphabet, drawing_keys
from ..analysis.groups import pieces_of
from ..analysis.noise import noise_sweep
from ..analysis.survey import Survey, survey
from ..arrays import Cells
from ..language import later, number, tr
from ..learning.maps.recipes import MAP_RECIPE_TITLES, nearest_recipe
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.perceptron.by_hand import TrainingFrom
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import RECIPE_TITLES, TrainingSettings, closest_recipe
from ..learning.perceptron.training import Training
from ..learning.recogniser import VERDICT_TITLES, Answer
from ..project.notebook import Step
from ..project.questions import Goal, Value
from ..project.results import MapResult, NetworkResult
from ..project.work import Project
from ..settings import Settings, Spec

SETTING = "settings."
SLOW_TRIALS = 2000  # noisy drawings for the handwriting stages, which take far longer over each
LONGEST_REPLAY = 100_000  # presentations
DATA_TITLES = {"same": later("the step's own"), "extended": later("the step's, with more"), "other": later("other")}


def drawing_from(rows: list[str]) -> Cells:
    return np.array([[mark == "#" for mark in row] for row in rows], np.uint8)


@dataclass(frozen=True, eq=False)
class Case:
    """The evidence offered for one goal."""

    step: Step
    goal: Goal
    evidence: Project

    @property
    def is_complete(self) -> bool:
        result = self.evidence.kept_networks.current
        return bool(self.evidence.map if self.step.is_about_maps else result and result.learned)

    @property
    def result(self) -> NetworkResult:
        assert self.evidence.kept_networks.current
        return self.evidence.kept_networks.current

    @property
    def network(self) -> Network:
        return self.result.network

    @property
    def learned(self) -> Alphabet:
        assert self.result.learned
        return self.result.learned

    @property
    def map(self) -> MapResult:
        assert self.evidence.map
        return self.evidence.map

    @property
    def settings(self) -> Settings:
        return self.map.plan.settings if self.step.is_about_maps else self.network.settings

    @cached_property
    def drawing(self) -> Cells | None:
        drawing = drawing_from(self.goal.drawing) if self.goal.drawing else self.evidence.drawing
        return drawing if drawing is not None and drawing.shape == self.learned.size.shape else None

    @cached_property
    def answer(self) -> Answer | None:
        return None if self.drawing is None else self.network.answers(self.drawing[None])[0]

    @cached_property
    def differences(self) -> Any:
        """The number of cells by which the drawing differs from each one that was learned."""
        return None if self.drawing is None else (self.learned.patterns != self.drawing).sum(axis=(1, 2))

    @cached_property
    def survey(self) -> Survey:
        return survey(self.map.map, self.map.plan.samples.values)


class Fact(NamedTuple):
    title: str
    kind: type
    measure: Callable[[Case], Any]  # None if the evidence has no such thing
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


def _patterns_used(case: Case) -> str:
    def pairs(alphabet: Alphabet) -> set[tuple[object, ...]]:
        return {(alphabet.size, *pair) for pair in zip(drawing_keys(alphabet.patterns), alphabet.labels, strict=True)}

    given, learned = pairs(case.step.setup.split[0]), pairs(case.learned)
    return "same" if given == learned else "extended" if given < learned else "other"


def _samples_used(case: Case) -> str:
    given, learned = (each.in_own_units(each.values) for each in (case.step.setup.samples(), case.map.plan.samples))
    # Another computer may round a shape's points otherwise.
    return "same" if given.shape == learned.shape and np.allclose(given, learned, atol=1e-6) else "other"


def _accuracy(case: Case, alphabet: Alphabet | None) -> float | None:
    network, goal = case.network, case.goal
    if not alphabet or not network.can_be_tested_on(alphabet):
        return None
    if not goal.noise:
        return network.accuracy(alphabet)
    trials = max(SLOW_TRIALS // len(alphabet), 1) if network.settings.handwriting else None
    sweep = noise_sweep([network], alphabet, [goal.noise], limit=False, kind=goal.noise_kind, trials=trials)
    return float(sweep.accuracy[0, 0])


def _has_learned(case: Case) -> bool:
    if case.network.settings.handwriting:
        from ..learning.handwriting.training import LEARNED

        return _wrong_patterns(case) <= (1 - LEARNED) * len(case.learned)
    return not _wrong_patterns(case)


def _wrong_patterns(case: Case) -> int:
    return len(case.network.wrong_outputs(case.learned.patterns, case.learned.targets))


def _was_missed(case: Case) -> bool | None:
    """Whether the last pattern presented left its own output silent. The seed gives that presentation again."""
    network, start = case.network, case.result.start
    if not 0 < network.step <= LONGEST_REPLAY or network.settings.handwriting:
        return None
    run = TrainingFrom(case.learned, network.settings, start) if start else Training.on(case.learned, network.settings)
    if network.step > run.total_steps:
        return None
    before = run.advance(run.start(), network.step - 1) if network.step > 1 else run.start()
    last = None if before.done else run.advance(before, 1).presentation
    return bool(last.activations[last.target] <= 0) if last else None


def _is_separable(case: Case) -> bool:
    from ..analysis.separability import separability

    return separability(case.learned.flat, case.learned.targets).separable


def _nearest(case: Case) -> str | None:
    """None if drawings of several labels are as near."""
    if case.differences is None:
        return None
    labels = {case.learned.labels[row] for row in np.flatnonzero(case.differences == case.differences.min())}
    return labels.pop() if len(labels) == 1 else None


def _shift_of(case: Case) -> str | None:
    def ink(drawing: Cells) -> bytes:
        places = np.argwhere(drawing)
        return (places - places[:1]).tobytes()

    if case.drawing is None or not case.differences.all():
        return None
    pairs = zip(case.learned.patterns, case.learned.labels, strict=True)
    return next((label for pattern, label in pairs if ink(pattern) == ink(case.drawing)), None)


def _map_recipe(case: Case) -> str | None:
    return nearest_recipe(case.settings) if isinstance(case.settings, MapSettings) else None


NETWORK_FACTS = {
    "data": Fact(later("Patterns learned"), str, _patterns_used, DATA_TITLES),
    "patterns": Fact(later("Number of patterns"), int, lambda case: len(case.learned)),
    "labels": Fact(later("Number of labels"), int, lambda case: len(case.learned.classes)),
    "twins": Fact(later("Drawings with several labels"), int, lambda case: len(case.learned.twins())),
    "separable": Fact(later("A perceptron can learn it"), bool, _is_separable),
    "recipe": Fact(later("Recipe"), str, lambda case: closest_recipe(case.network.settings), RECIPE_TITLES),
    "finished": Fact(later("Run finished"), bool, lambda case: case.network.outcome is not None),
    "learned": Fact(later("Learned"), bool, _has_learned),
    "by_hand": Fact(later("Set by hand"), bool, lambda case: case.result.is_set_by_hand),
    "missed": Fact(later("The last pattern was missed"), bool, _was_missed),
    "passes": Fact(later("Passes"), int, lambda case: len(case.network.errors)),
    "presentations": Fact(later("Patterns presented"), int, lambda case: int(case.network.step)),
    "errors": Fact(later("Errors in the last pass"), int, lambda case: next(map(int, case.network.errors[::-1]), None)),
    "accuracy": Fact(later("Accuracy"), float, lambda case: _accuracy(case, case.learned), is_share=True),
    "test_accuracy": Fact(
        later("Test accuracy"), float, lambda case: _accuracy(case, case.step.setup.split[1]), is_share=True
    ),
    "nearest": Fact(later("Nearest learned drawing"), str, _nearest),
    "distance": Fact(
        later("Cells changed"), int, lambda case: None if case.drawing is None else int(case.differences.min())
    ),
    "shift_of": Fact(later("Shifted copy of"), str, _shift_of),
    "verdict": Fact(later("Verdict"), str, lambda case: case.answer and case.answer.verdict, VERDICT_TITLES),
    "best_guess": Fact(later("Best guess"), str, lambda case: case.answer and case.answer.best),
}
DRAWING_FACTS = {"nearest", "distance", "shift_of", "verdict", "best_guess"}
MAP_FACTS = {
    "data": Fact(later("Samples learned"), str, _samples_used, {key: DATA_TITLES[key] for key in ("same", "other")}),
    "standardised": Fact(later("Standardised"), bool, lambda case: case.map.plan.samples.means is not None),
    "recipe": Fact(later("Recipe"), str, _map_recipe, MAP_RECIPE_TITLES),
    "growing": Fact(later("Growing map"), bool, lambda case: case.map.plan.grows),
    "followed": Fact(later("Followed a change of samples"), bool, lambda case: case.map.plan.origin is not None),
    "finished": Fact(later("Run finished"), bool, lambda case: bool(case.map.map.done)),
    "neurons": Fact(later("Neurons"), int, lambda case: len(case.map.map.weights)),
    "idle": Fact(later("Neurons that win nothing"), int, lambda case: int((case.survey.hits == 0).sum())),
    "pieces": Fact(later("Separate pieces"), int, lambda case: int(pieces_of(case.map.map).max()) + 1),
    "quantisation_error": Fact(later("Quantisation error"), float, lambda case: case.survey.quantisation_error),
    "topographic_error": Fact(
        later("Topographic error"), float, lambda case: case.survey.topographic_error, is_share=True
    ),
}


def facts_for(about_maps: bool) -> dict[str, Fact]:
    """By name. A run's settings are facts too: `settings.rate`."""

    def setting(name: str, spec: Spec) -> Fact:
        choices = dict(spec.choices) if spec.choices else None
        return Fact(spec.title, spec.kind, lambda case: getattr(case.settings, name, None), choices)

    specs = GrowthSettings.specs() | MapSettings.specs() if about_maps else TrainingSettings.specs()
    settings = {SETTING + name: setting(name, spec) for name, spec in specs.items()}
    return (MAP_FACTS if about_maps else NETWORK_FACTS) | settings
