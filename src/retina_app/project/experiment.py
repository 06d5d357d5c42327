"""Data, settings and results, as one immutable value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from ..alphabet import Alphabet
from ..analysis.clouds import NO_POINTS
from ..analysis.holdout import held_rows, hold_out, share_that_leaves
from ..analysis.map_plan import MapPlan
from ..analysis.noise import NoiseSettings
from ..analysis.samples import Samples
from ..analysis.table_rows import as_table
from ..arrays import Array, Cells, Floats
from ..data import Data, Dataset
from ..errors import RetinaError
from ..language import tr
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..limits import MAX_SIDE
from ..settings import Settings
from ..sources.catalogue import FIRST_SOURCE, SOURCES
from ..sources.source import Source
from ..sources.table import TableSource
from .data_kinds import DATA_KINDS, DRAWINGS, POINTS, TABLE, DataKind
from .results import MapResult, NetworkResult, ResultHistory, distinct_names

if TYPE_CHECKING:
    from ..analysis.separability import Separability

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
    data_kind: DataKind = DRAWINGS  # what the perceptron learns
    points: Dataset = NO_POINTS  # on the plane
    points_name: str = ""
    test_rows: Dataset | None = None  # for the points or the table, as `test` is for the alphabet
    row: Floats | None = None  # (columns,): the point or row that is asked about, as `drawing` is
    sources: Mapping[str, Source] = field(default_factory=dict)  # by name; only those that the user has touched
    source_name: str = FIRST_SOURCE  # of the one that a map learns

    training: TrainingSettings = field(default_factory=TrainingSettings)
    noise: NoiseSettings = field(default_factory=NoiseSettings)
    grow: bool = False
    mapping: MapSettings = field(default_factory=MapSettings)
    growth: GrowthSettings = field(default_factory=GrowthSettings)
    own_code: Mapping[str, str] = field(default_factory=dict)  # the student's rules, kept whatever the recipe
    network_history: ResultHistory[NetworkResult] = field(default_factory=ResultHistory)
    map_history: ResultHistory[MapResult] = field(default_factory=ResultHistory)

    def settings(self, kind: type[S]) -> S:
        """The project's settings of this class, or its source of this class."""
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
    def data(self) -> Data:
        """What the perceptron learns, with the patterns that are held out."""
        return self.data_kind.data(self)

    @property
    def data_title(self) -> str:
        return self.data_kind.data_title(self)

    @property
    def test_data(self) -> Data | None:
        return self.data_kind.test_data(self)

    @property
    def pattern(self) -> Array | None:
        return self.data_kind.pattern(self)

    @property
    def pattern_or_first(self) -> Array:
        """Until one is chosen, the data's first pattern is asked about, or a blank one if it has none."""
        if self.pattern is not None:
            return self.pattern
        patterns = self.data.patterns
        return patterns[0] if len(patterns) else np.zeros(patterns.shape[1:], patterns.dtype)

    @property
    def split(self) -> tuple[Data, Data | None]:
        """The patterns to train on, and those to test on, if any."""
        return (self.data, self.test_data) if self.test_data else hold_out(self.data, self.held_out)

    def diagnose(self, network: Network) -> "Separability":
        """Why the network failed on the patterns to train on. The conflicts are given as rows of the whole data."""
        from ..analysis.separability import diagnose  # Its solver is slow to import.

        learned = self.split[0]
        found = diagnose(network, learned)
        rows = found.conflicts
        if len(learned) < len(self.data):
            rows = np.flatnonzero(~held_rows(self.data, self.held_out))[rows].tolist()
        kind = self.data_kind
        return replace(found, conflicts=rows, numbers=kind.row_numbers(self, rows), is_editable=kind.is_editable)

    @property
    def network(self) -> Network | None:
        """The chosen network."""
        return result.network if (result := self.network_history.current) else None

    def require_network(self) -> NetworkResult:
        """The chosen network, or else the latest."""
        if not (result := self.network_history.latest):
            raise RetinaError(tr("This project holds no trained network."))
        return result

    def require_map(self) -> MapResult:
        """The chosen map, or else the latest."""
        if not (result := self.map_history.latest):
            raise RetinaError(tr("This project holds no trained map."))
        return result

    @property
    def networks(self) -> list[Network]:
        """All the networks, oldest first."""
        return [each.network for each in self.network_history.results]

    @property
    def testable(self) -> list[NetworkResult]:
        """The networks that can read the data and know some of its labels.

        A network from a retina of another size is only included if it is the chosen one, or if it learned this data.
        """
        history, cells = self.network_history, self.data.size.cells
        return [
            each
            for each in history.results
            if each.network.size.cells == cells or each is history.current or self.is_from_alphabet(each)
            if each.network.can_be_tested_on(self.data)
        ]

    def is_from_alphabet(self, result: NetworkResult) -> bool:
        """Whether it learned this data, as it is or as it was."""
        return result.source == self.data_title or result.fingerprint == self.split[0].fingerprint

    def is_out_of_date(self, result: NetworkResult) -> bool:
        return result.source == self.data_title and result.fingerprint != self.split[0].fingerprint

    def names_of(self, results: Sequence[NetworkResult]) -> list[str]:
        """The names of the results, for a legend."""
        suffixes = [f" ({tr('out of date')})" if self.is_out_of_date(each) else "" for each in results]
        return distinct_names(results, suffixes)

    def with_result(self, network: Network) -> Self:
        """A copy of the project, with a network that has just learned its patterns."""
        result = NetworkResult(network, self.split[0], source=self.data_title)
        return replace(self, network_history=self.network_history.with_result(result).merged())

    def about(self, result: NetworkResult) -> Self:
        """A copy of the project with only the data that `result` learned, and the networks of that data."""
        project = self
        if not self.is_from_alphabet(result):
            size = result.network.size  # A script's network may have more inputs in a row than a retina has.
            data = result.learned or (Alphabet.empty(size) if max(size) <= MAX_SIDE else Alphabet.empty())
            project = replace(self, **self.returning_to(result) or self.holding(data, result.source))
        own = tuple(filter(project.is_from_alphabet, self.network_history.results))
        return replace(project, network_history=ResultHistory(own, result.number))

    def returning_to(self, result: NetworkResult) -> dict[str, Any]:
        """The fields to replace to be back on the data that `result` learned. Empty if the project no longer has it."""
        for kind in DATA_KINDS.values():
            if result.learned and (share := share_that_leaves(kind.data(self), result.learned)) is not None:
                return {"data_kind": kind, "held_out": share, "row": None}
        return {}

    def holding(self, data: Data, name: str) -> dict[str, Any]:
        """The fields to replace so that the perceptron learns exactly this data, with none of it held out."""
        if isinstance(data, Alphabet):
            own = {"data_kind": DRAWINGS, "alphabet": data, "alphabet_name": name, "drawing": None, "test": None}
            return own | {"held_out": 0}
        assert isinstance(data, Dataset)
        cleared = {"held_out": 0, "test_rows": None, "row": None}
        if data.columns == NO_POINTS.columns and np.abs(data.values).max(initial=0) <= 1:
            return cleared | {"data_kind": POINTS, "points": data, "points_name": name}
        table, columns = as_table(data)
        source = self.table_source.changed(name=name, table=table, columns=columns)
        return cleared | {"data_kind": TABLE} | self.changes_for(source)

    @property
    def map(self) -> MapResult | None:
        """The chosen map."""
        return self.map_history.current

    @property
    def testable_maps(self) -> list[MapResult]:
        """The maps of drawings that can be shown the alphabet, and know some of its labels."""
        size, classes = self.alphabet.size, set(self.alphabet.classes)
        maps = self.map_history.results
        if not self.data_kind.uses_retina:
            return []
        return [it for it in maps if it.plan.samples.retina == size and classes & set(it.plan.samples.classes)]

    def source_named(self, name: str) -> Source:
        return self.sources.get(name) or SOURCES[name]

    @property
    def source(self) -> Source:
        """The source of the samples that a map learns."""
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
