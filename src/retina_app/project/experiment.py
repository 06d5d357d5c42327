"""Data, settings and results, as one immutable value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import numpy as np

from ..alphabet import Alphabet
from ..analysis.holdout import held_rows, hold_out
from ..analysis.map_plan import MapPlan
from ..analysis.noise_settings import NoiseSettings
from ..analysis.samples import Samples
from ..arrays import Cells
from ..language import tr
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..settings import Settings
from ..sources.catalogue import FIRST_SOURCE, SOURCES
from ..sources.source import Source
from ..sources.table import TableSource
from .results import MapResult, NetworkResult, ResultHistory, distinct_names

S = TypeVar("S", bound=Settings)
SETTINGS_FIELDS: dict[type[Settings], str] = {
    TrainingSettings: "training",
    NoiseSettings: "noise",
    MapSettings: "mapping",
    GrowthSettings: "growth",
}


@dataclass(frozen=True, eq=False)
class Experiment:
    """A project without its lab. A lab's steps hold experiments too: their set-up, and the evidence for each goal."""

    alphabet: Alphabet = field(default_factory=Alphabet.empty)
    alphabet_name: str = ""
    drawing: Cells | None = None  # on the retina
    test: Alphabet | None = None
    held_out: float = 0.0
    sources: Mapping[str, Source] = field(default_factory=dict)  # by name; only those that the user has touched
    source_name: str = FIRST_SOURCE  # of the one that a map learns

    training: TrainingSettings = field(default_factory=TrainingSettings)
    noise: NoiseSettings = field(default_factory=NoiseSettings)
    grow: bool = False
    mapping: MapSettings = field(default_factory=MapSettings)
    growth: GrowthSettings = field(default_factory=GrowthSettings)
    network_history: ResultHistory[NetworkResult] = field(default_factory=ResultHistory)
    map_history: ResultHistory[MapResult] = field(default_factory=ResultHistory)

    def settings(self, kind: type[S]) -> S:
        if not issubclass(kind, Source):
            return getattr(self, SETTINGS_FIELDS[kind])
        return next(each for each in (self.source, *self.all_sources) if isinstance(each, kind))

    def changes_for(self, settings: Settings) -> dict[str, Any]:
        """The fields to replace so that the project has these settings, or this source."""
        if isinstance(settings, Source):
            return {"sources": {**self.sources, settings.kind.name: settings}}
        return {SETTINGS_FIELDS[type(settings)]: settings}

    @property
    def alphabet_title(self) -> str:
        return self.alphabet_name or tr("My drawings")

    @property
    def split(self) -> tuple[Alphabet, Alphabet | None]:
        """The patterns to train on, and those to test on, if any."""
        return (self.alphabet, self.test) if self.test else hold_out(self.alphabet, self.held_out)

    def in_alphabet(self, learned_rows: list[int]) -> list[int]:
        """Where these of the patterns to train on stand in the whole alphabet."""
        if self.split[0] is self.alphabet:
            return learned_rows
        return np.flatnonzero(~held_rows(self.alphabet, self.held_out))[learned_rows].tolist()

    @property
    def network(self) -> Network | None:
        """The one on show."""
        return result.network if (result := self.network_history.current) else None

    @property
    def networks(self) -> list[Network]:
        """All of them, oldest first."""
        return [each.network for each in self.network_history.results]

    @property
    def testable(self) -> list[NetworkResult]:
        """The networks that can read the alphabet and know some of its labels; of another retina's, the chosen one."""
        history, cells = self.network_history, self.alphabet.size.cells
        near = (
            it
            for it in history.results
            if it.network.size.cells == cells or it is history.current or self.is_from_alphabet(it)
        )
        return [each for each in near if each.network.can_be_tested_on(self.alphabet)]

    def is_from_alphabet(self, result: NetworkResult) -> bool:
        """Whether it learned this alphabet, as it is or as it was."""
        return result.source == self.alphabet_title or result.fingerprint == self.split[0].fingerprint

    def is_out_of_date(self, result: NetworkResult) -> bool:
        return result.source == self.alphabet_title and result.fingerprint != self.split[0].fingerprint

    def names_of(self, results: Sequence[NetworkResult]) -> list[str]:
        """For a legend."""
        marks = [f" ({tr('out of date')})" if self.is_out_of_date(each) else "" for each in results]
        return distinct_names(results, marks)

    def with_result(self, network: Network) -> Self:
        """With a network that has just learned this project's patterns."""
        result = NetworkResult(network, self.split[0], source=self.alphabet_title)
        return replace(self, network_history=self.network_history.with_result(result).merged())

    def about(self, result: NetworkResult) -> Self:
        """The project narrowed to the alphabet that `result` learned, and to that alphabet's networks."""
        project = self
        if not self.is_from_alphabet(result):
            alphabet = result.learned or Alphabet.empty(result.network.size)
            project = replace(self, alphabet=alphabet, alphabet_name=result.source, drawing=None, test=None, held_out=0)
        own = tuple(filter(project.is_from_alphabet, self.network_history.results))
        return replace(project, network_history=ResultHistory(own, result.number))

    @property
    def map(self) -> MapResult | None:
        """The one on show."""
        return self.map_history.current

    @property
    def testable_maps(self) -> list[MapResult]:
        """The maps of drawings that can be shown the alphabet, and know some of its labels."""
        size, classes = self.alphabet.size, set(self.alphabet.classes)
        maps = self.map_history.results
        return [it for it in maps if it.plan.samples.retina == size and classes & set(it.plan.samples.classes)]

    def source_named(self, name: str) -> Source:
        return self.sources.get(name) or SOURCES[name]

    @property
    def source(self) -> Source:
        """The one that a map learns."""
        return self.source_named(self.source_name)

    @property
    def all_sources(self) -> list[Source]:
        return list(map(self.source_named, SOURCES))

    @property
    def table_source(self) -> TableSource:
        return self.settings(TableSource)

    def with_source_settings(self, values: Mapping[str, Any]) -> Self:
        """Each source takes those of the values that are its own settings."""
        sources = dict(self.sources)
        for source in self.all_sources:
            if own := {name: value for name, value in values.items() if name in source.specs()}:
                sources[source.kind.name] = source.changed(**own)
        return replace(self, sources=sources)

    @property
    def samples_title(self) -> str:
        return self.source.title(self)

    def samples(self) -> Samples:
        """What the map is to learn. There may be none yet."""
        return self.source.samples(self)

    @property
    def map_settings(self) -> MapSettings | GrowthSettings:
        return self.growth if self.grow else self.mapping

    def map_plan(self, samples: Samples) -> MapPlan:
        return MapPlan(samples, self.map_settings)
