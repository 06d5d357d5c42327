"""Trained networks and maps. Each knows what it was made from, and only the user removes it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Generic, NamedTuple, Self, TypeVar

from ..alphabet import Alphabet
from ..analysis.map_analysis import MapAnalysis
from ..analysis.map_plan import MapPlan
from ..analysis.samples import Samples
from ..arrays import Cells, Floats
from ..data import Data, numbered_repeats
from ..language import current_language, tr
from ..learning.maps.growing_training import GrowingMapSnapshot
from ..learning.maps.map import Map
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings, describe_on
from ..learning.recogniser import Recogniser

MOST_PLOTTED = 8
Measures = list[tuple[int, float, float]]  # rows of step, quantisation error, topographic error


@dataclass(frozen=True, eq=False, kw_only=True)
class Result(ABC):
    source: str  # the name of its data
    number: int = 0  # from 1, given by its history; it stays while the run goes on

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """The fingerprint of the data that it learned."""

    @property
    @abstractmethod
    def moment(self) -> Hashable:
        """Equal for results that are the same step of the same run."""

    @abstractmethod
    def recipe(self) -> str:
        """How it was trained, in a few words."""

    @abstractmethod
    def progress(self) -> str:
        """How far it has got, if its run is unfinished."""

    def method(self) -> str:
        return f"{self.recipe()} ({progress})" if (progress := self.progress()) else self.recipe()

    def title(self) -> str:
        return " · ".join(filter(None, [self.source, self.method()]))


@lru_cache(maxsize=4096)
def _described(settings: TrainingSettings, cells: int, language: str) -> str:
    """This is cached, because the names of the results are asked for very often."""
    return describe_on(settings, cells)


class TestCurve(NamedTuple):
    """The errors on the test patterns, measured during a run."""

    fingerprint: str  # of those patterns
    points: list[tuple[int, float]]  # a step, and the share of the patterns that had a wrong output then


@dataclass(frozen=True, eq=False)
class NetworkResult(Result):
    network: Network
    learned: Data | None  # None from a file of format 1, or from a script whose arrays fit no retina
    label_type: str = "str"  # what a script's labels were: str, int, float or bool
    test_curve: TestCurve | None = field(default=None, kw_only=True)
    start: list[Floats] | None = None  # the layers that it started from, if they were set by hand

    @property
    def recogniser(self) -> Recogniser:
        return self.network

    @property
    def fingerprint(self) -> str:
        return self.network.fingerprint

    @property
    def moment(self) -> Hashable:
        start = b"".join(layer.tobytes() for layer in self.start or ())
        return self.network.settings, self.fingerprint, start, self.network.step

    @property
    def drawings(self) -> Alphabet | None:
        """What it learned, if that was drawings."""
        return self.learned if isinstance(self.learned, Alphabet) else None

    @property
    def is_set_by_hand(self) -> bool:
        """Whether its weights were set by hand, and not trained since."""
        return self.start is not None and self.network.step == 0

    def recipe(self) -> str:
        name = _described(self.network.settings, self.network.size.cells, current_language())
        if self.is_set_by_hand:
            return tr("Set by hand")
        return tr("By hand, then {name}", name=name) if self.start else name

    def progress(self) -> str:
        return "" if self.network.outcome or self.is_set_by_hand else tr("pass {n}", n=len(self.network.errors))

    def is_unlike_learned(self, drawing: Cells) -> bool:
        """Whether the (height, width) drawing is so far from all that it learned that a right answer is luck."""
        return bool(self.drawings and self.network.settings.inputs.is_far(self.drawings, drawing))


@dataclass(frozen=True, eq=False)
class MapResult(Result):
    plan: MapPlan
    map: Map
    curves: Measures = field(default_factory=list)
    growth_state: GrowingMapSnapshot | None = None  # a growing map's whole state, which lets it follow new samples
    groups: int | None = None  # how many the user asked for
    label_type: str = "str"  # as for a network
    new_rows: Samples | None = None  # placed on the map afterwards
    colour_by: int | None = None  # the column of its table that colours its chart, instead of the class

    @classmethod
    def trained(cls, plan: MapPlan, source: str, may_run_code: bool = False) -> "MapResult":
        run = plan.run().allow_code() if may_run_code else plan.run()
        last = run.finish()
        growth_state = last if isinstance(last, GrowingMapSnapshot) else None
        return cls(plan, run.map(last), growth_state=growth_state, source=source)

    @cached_property
    def analysis(self) -> MapAnalysis:
        return MapAnalysis(self.plan.samples, self.map, self.groups)

    @property
    def recogniser(self) -> Recogniser:
        """The map as a recogniser. The first call is slow, because it finds the winner of every sample."""
        return self.analysis.recogniser

    @property
    def fingerprint(self) -> str:
        return self.plan.fingerprint

    @property
    def moment(self) -> Hashable:
        return self.plan.settings, self.fingerprint, self.plan.origin, self.map.step

    def recipe(self) -> str:
        return self.plan.describe()

    def progress(self) -> str:
        return "" if self.map.done else self.position(self.map.step)

    def position(self, step: int) -> str:
        return tr("pass {n}", n=step) if self.plan.in_batch else tr("step {n}", n=step)


R = TypeVar("R", bound=Result)


@dataclass(frozen=True, eq=False)
class ResultHistory(Generic[R]):
    """Results of one kind, oldest first, and the one on show."""

    results: tuple[R, ...] = ()
    chosen: int | None = None  # the number of the one on show
    last_number: int = 0  # a number is never used twice, because Undo may bring any result back
    unplotted: frozenset[int] = frozenset()  # the numbers of those made in a lab's other steps; this is not saved

    @property
    def current(self) -> R | None:
        return next((each for each in self.results if each.number == self.chosen), None)

    @property
    def latest(self) -> R | None:
        """The one on show, or else the newest."""
        return self.current or (self.results[-1] if self.results else None)

    def choosing(self, number: int | None) -> Self:
        return self if number == self.chosen else replace(self, chosen=number)

    def with_result(self, result: R) -> Self:
        """Put `result` on show: in place of the one with its number, or as a new one if it has none."""
        result = result if result.number else replace(result, number=self.last_number + 1)
        history = self.restoring([result])
        return replace(history, chosen=result.number, last_number=max(self.last_number, result.number))

    def merged(self) -> Self:
        """The history without the earlier results that the chosen one repeats exactly."""
        if not (current := self.current):
            return self
        repeats = [each.number for each in self.results if each is not current and each.moment == current.moment]
        return self.without(repeats) if repeats else self

    def without(self, numbers: Collection[int]) -> Self:
        results = tuple(each for each in self.results if each.number not in numbers)
        chosen = self.chosen if self.chosen not in numbers else results[-1].number if results else None
        return replace(self, results=results, chosen=chosen)

    def restoring(self, results: Iterable[R]) -> Self:
        """Put in these results, each in the place that its number gives it."""
        by_number = {each.number: each for each in (*self.results, *results)}
        return replace(self, results=tuple(by_number[number] for number in sorted(by_number)))

    def plotted(self, results: Sequence[R]) -> list[R]:
        """The latest few of `results`, with the one on show however old it is."""
        latest = [each for each in results if each.number not in self.unplotted][-MOST_PLOTTED:]
        return [each for each in results if each.number == self.chosen or each in latest]


def distinct_names(results: Sequence[Result], suffixes: Sequence[str] = ()) -> list[str]:
    """The shortest names that tell these results apart, each followed by its suffix."""
    several_sources = len({each.source for each in results}) > 1
    names = [each.title() if several_sources else each.method() for each in results]
    return numbered_repeats(name + suffix for name, suffix in zip_longest(names, suffixes, fillvalue=""))


def needs_diagnosis(network: Network) -> bool:
    """Whether the run failed. Handwriting is left out, because its inputs are not the retina's cells."""
    return network.outcome in ("pass-limit", "frozen") and network.has_readable_weights
