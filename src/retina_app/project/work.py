"""All of a user's work, as one immutable value."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from ..alphabet import Alphabet
from ..analysis.columns import Columns
from ..analysis.holdout import held_rows, hold_out
from ..analysis.map_plan import MapPlan
from ..analysis.noise_settings import NoiseSettings
from ..analysis.samples import Samples, from_alphabet, from_picture, from_points, from_table
from ..analysis.shapes import points_in_ink, shape
from ..analysis.source_settings import OWN_SOURCES, SHAPES, SourceSettings
from ..arrays import Array, Cells, Floats
from ..language import tr
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..settings import Settings
from ..table import Table
from .notebook import Lab, Notebook
from .results import MapResult, NetworkResult, ResultHistory, distinct_names

S = TypeVar("S", bound=Settings)
SETTINGS_FIELDS: dict[type[Settings], str] = {
    TrainingSettings: "training",
    NoiseSettings: "noise",
    SourceSettings: "source",
    MapSettings: "mapping",
    GrowthSettings: "growth",
}


def is_project(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".retina"


@dataclass(frozen=True, eq=False)
class Project:
    alphabet: Alphabet = field(default_factory=Alphabet.empty)
    alphabet_name: str = ""
    drawing: Cells | None = None  # on the retina
    test: Alphabet | None = None
    held_out: float = 0.0
    painted: Floats | None = None
    table: Table | None = None
    table_name: str = ""
    columns: Columns | None = None
    cities: Floats | None = None
    picture: Array | None = None  # (height, width, 3), whose colours are to be mapped
    picture_name: str = ""
    training: TrainingSettings = field(default_factory=TrainingSettings)
    noise: NoiseSettings = field(default_factory=NoiseSettings)
    source: SourceSettings = field(default_factory=SourceSettings)
    grow: bool = False
    mapping: MapSettings = field(default_factory=MapSettings)
    growth: GrowthSettings = field(default_factory=GrowthSettings)
    network_history: ResultHistory[NetworkResult] = field(default_factory=ResultHistory)
    map_history: ResultHistory[MapResult] = field(default_factory=ResultHistory)
    lab: Lab | None = None  # with none, the notebook answers the built-in course
    notebook: Notebook = field(default_factory=Notebook)

    def settings(self, kind: type[S]) -> S:
        return getattr(self, SETTINGS_FIELDS[kind])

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
        marks = [f" ({tr('out of date')})" * self.is_out_of_date(each) for each in results]
        return distinct_names(results, marks)

    def with_result(self, network: Network) -> "Project":
        """With a network that has just learned this project's patterns."""
        result = NetworkResult(network, self.split[0], source=self.alphabet_title)
        return replace(self, network_history=self.network_history.with_result(result).merged())

    def about(self, result: NetworkResult) -> "Project":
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

    @property
    def samples_title(self) -> str:
        own = {"alphabet": self.alphabet_title, "table": self.table_name, "picture": self.picture_name}.get(
            self.source.kind
        )
        return own or tr((SHAPES | OWN_SOURCES)[self.source.kind])

    @property
    def ingredients(self) -> tuple[object, ...]:
        """All that `samples` depends on."""
        own: dict[str, tuple[object, ...]] = {
            "painted": (self.painted,),
            "cities": (self.cities,),
            "picture": (self.picture,),
            "drawing": (self.drawing,),
            "alphabet": (self.alphabet,),
            "table": (self.table, self.columns),
        }
        return self.source, *own.get(self.source.kind, ())

    def samples(self) -> Samples:
        """What the map is to learn. There may be none yet."""
        source = self.source
        if source.kind in SHAPES:
            return from_points(source.kind, shape(source.kind, source.count))
        if source.kind == "alphabet":
            return from_alphabet(self.alphabet, source)
        if source.kind == "table" and self.table and self.columns:
            return from_table(self.table, self.columns, source)
        if source.kind == "drawing" and self.drawing is not None:
            return from_points("drawing", points_in_ink(self.drawing, source.count))
        if source.kind == "picture" and self.picture is not None:
            return from_picture(self.picture, source.count)
        placed = {"painted": self.painted, "cities": self.cities}.get(source.kind)
        return from_points(source.kind, np.empty((0, 2)) if placed is None else placed)

    @property
    def map_settings(self) -> MapSettings | GrowthSettings:
        return self.growth if self.grow else self.mapping

    def map_plan(self, samples: Samples) -> MapPlan:
        return MapPlan(samples, self.map_settings)
