"""All of a user's work, as one immutable value."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np

from ..alphabet import Alphabet
from ..analysis.columns import Columns
from ..analysis.holdout import hold_out
from ..analysis.map_result import MapPlan, MapResult
from ..analysis.noise import Sweep, noise_sweep
from ..analysis.noise_settings import NoiseSettings
from ..analysis.samples import Samples, from_alphabet, from_points, from_table
from ..analysis.shapes import points_in_ink, shape
from ..analysis.source_settings import SHAPES, SourceSettings
from ..arrays import Cells, Floats
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..table import Table

KEPT_NETWORKS = 8


def is_project(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".retina"


@dataclass(frozen=True, eq=False)
class Project:
    """These field names are the project file's: renaming one needs a new format version."""

    alphabet: Alphabet = field(default_factory=Alphabet.empty)
    drawing: Cells | None = None  # on the retina
    training: TrainingSettings = field(default_factory=TrainingSettings)
    network: Network | None = None
    earlier: tuple[Network, ...] = ()
    test: Alphabet | None = None
    held_out: float = 0.0
    noise: NoiseSettings = field(default_factory=NoiseSettings)
    source: SourceSettings = field(default_factory=SourceSettings)
    painted: Floats | None = None
    table: Table | None = None
    columns: Columns | None = None
    grow: bool = False
    mapping: MapSettings = field(default_factory=MapSettings)
    growth: GrowthSettings = field(default_factory=GrowthSettings)
    map: MapResult | None = None

    @property
    def networks(self) -> list[Network]:
        """The kept networks, oldest first."""
        return [*self.earlier, *([self.network] if self.network else [])]

    @property
    def testable(self) -> list[Network]:
        """The kept networks that can be shown the alphabet."""
        classes = set(self.alphabet.classes)
        return [each for each in self.networks if each.size == self.alphabet.size and classes & set(each.classes)]

    @property
    def split(self) -> tuple[Alphabet, Alphabet | None]:
        """The patterns to train on, and those to test on, if any."""
        return (self.alphabet, self.test) if self.test else hold_out(self.alphabet, self.held_out)

    def sweeps(self) -> tuple[Sweep, Sweep | None]:
        """The networks under noise: on the training patterns, then on the test patterns if there are any."""
        (learned, tested), settings = self.split, asdict(self.noise)
        # A network from before the share was held out has seen those patterns: they would flatter it.
        fair = [each for each in self.testable if self.test or each.fingerprint == learned.fingerprint]
        test = noise_sweep(fair, tested, limit=False, **settings) if tested and fair else None
        return noise_sweep(self.testable, learned, **settings), test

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
        painted = self.painted if source.kind == "painted" else None
        return from_points(source.kind, np.empty((0, 2)) if painted is None else painted)

    def map_plan(self, samples: Samples) -> MapPlan:
        return MapPlan(samples, growing=self.growth) if self.grow else MapPlan(samples, self.mapping)

    def keeping(self, network: Network | None) -> "Project":
        """Make `network` the current one. The others stay, unless their run has been taken further."""
        known = [*self.networks, *filter(None, [network])]
        others = [
            each
            for each in self.networks
            if not any(other.run == each.run and other.step > each.step for other in known)
            and not (network and (network.run, network.step) == (each.run, each.step))
        ]
        return replace(self, network=network, earlier=tuple(others[1 - KEPT_NETWORKS :]))
