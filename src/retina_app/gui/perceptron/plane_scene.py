"""A network and its data, seen on a plane."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ...analysis.plane import Line, Plane, has_one_line, margin
from ...arrays import Floats, Indices
from ...data import Data
from ...learning.perceptron.network import Network

MOST_POINTS = 2000  # of a larger table, an even sample is drawn
FEW_POINTS = 8  # are drawn large, with their labels


@lru_cache(maxsize=4)
def sample_of(data: Data) -> Data:
    if len(data) <= MOST_POINTS:
        return data
    return data.take(np.random.default_rng(0).choice(len(data), MOST_POINTS, replace=False).tolist())


@dataclass(frozen=True, eq=False)
class PlaneScene:
    plane: Plane
    network: Network | None  # None while there is nothing to learn
    learned: Data
    tested: Data | None

    @property
    def names(self) -> tuple[str, str]:
        """Of the two axes."""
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
    def margin(self) -> tuple[float, int] | None:
        """The margin and the point that sets it, when one line parts all the points."""
        if not self.network or not self.line or not self.is_whole or self.wrong is None or len(self.wrong):
            return None
        width, nearest = margin(self.network, self.learned)
        return (width, nearest) if width >= 0 else None
