"""A network and its data, seen on a plane."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ...analysis.margin import Margin, margins
from ...analysis.noise import JITTER, add_noise
from ...analysis.plane import Line, Plane, are_corners, has_one_line, telling_columns
from ...arrays import Floats, Indices
from ...data import Data, Dataset
from ...learning.perceptron.network import Network
from ...project.experiment import Experiment

MOST_POINTS = 2000  # of a larger table, an even sample is drawn
JITTERED = 600  # about this many noisy copies are drawn
FEW_POINTS = 8  # this many points, or fewer, are drawn large and with their labels


@lru_cache(maxsize=4)
def sample_of(data: Data) -> Data:
    if len(data) <= MOST_POINTS:
        return data
    return data.take(np.random.default_rng(0).choice(len(data), MOST_POINTS, replace=False).tolist())


def plane_for(project: Experiment, columns: tuple[int, int] | None = None) -> Plane:
    """Drawn points have a fixed square, so that it does not move as they are placed."""
    data, square = sample_of(project.data), Plane.square(-1.05, 1.05)
    if not len(data) or (
        project.data_kind.is_edited_on_plane and square.holds(data.values) and not are_corners(data.values)
    ):
        return square
    return Plane.around(data.values, columns or telling_columns(data))


@dataclass(frozen=True, eq=False)
class PlaneScene:
    plane: Plane
    network: Network | None  # None while there is nothing to learn
    learned: Data
    tested: Data | None
    jitter: float = 0  # the level of noise
    seed: int = 0  # the seed of that noise

    @property
    def names(self) -> tuple[str, str]:
        """The names of the two axes."""
        columns = self.learned.columns or ("x1", "x2")
        return columns[self.plane.columns[0]], columns[self.plane.columns[1]]

    @property
    def is_whole(self) -> bool:
        """Whether the data has no other column."""
        return self.learned.size.cells == 2

    @cached_property
    def layer(self) -> Floats:
        """The first layer, in the data's units."""
        assert self.network
        return self.network.in_data_units()

    @property
    def line(self) -> Line | None:
        """The boundary, when it is one straight line."""
        return self.plane.line(self.layer[:, -1]) if self.network and has_one_line(self.network) else None

    @cached_property
    def wrong(self) -> Indices | None:
        """Among the points that are drawn, those with a wrong output. None if the network has other labels."""
        drawn = sample_of(self.learned)
        if not self.network or drawn.classes != self.network.classes:
            return None
        return self.network.wrong_outputs(drawn.patterns, drawn.targets)

    @cached_property
    def margin(self) -> Margin | None:
        """The margin, if one line separates all the points."""
        if not self.network or not self.line or not self.is_whole or self.wrong is None or len(self.wrong):
            return None
        return next((each for each in margins(self.network, self.learned)[-1:] if each.distance >= 0), None)

    @cached_property
    def jittered(self) -> Dataset | None:
        """Noisy copies of the points, several of each if there are few."""
        data = sample_of(self.learned)
        if not self.jitter or not isinstance(data, Dataset) or not len(data):
            return None
        copies = data.take(list(range(len(data))) * max(JITTERED // len(data), 1))
        draws = np.random.default_rng(self.seed).standard_normal(copies.values.shape) * data.deviations
        return Dataset(add_noise(copies.values, JITTER, self.jitter, draws), copies.labels, copies.columns)
