"""A network and its data, seen on a plane."""

from functools import cached_property, lru_cache

import numpy as np

from ...analysis.noise_kinds import JITTER
from ...analysis.plane import Line, Margin, Plane, has_one_line, margins
from ...arrays import Floats, Indices
from ...data import Data, Dataset
from ...project.experiment import Experiment
from ..look import theme
from .scene import NetworkScene

MOST_POINTS = 2000  # If a table has more rows, this many are chosen at random and drawn.
JITTERED = 600  # about this many noisy copies are drawn
FEW_POINTS = 8  # this many points, or fewer, are drawn large and with their labels


@lru_cache(maxsize=4)
def sample_of(data: Data) -> Data:
    if len(data) <= MOST_POINTS:
        return data
    return data.take(np.random.default_rng(0).choice(len(data), MOST_POINTS, replace=False).tolist())


def plane_for(project: Experiment, columns: tuple[int, int] | None = None) -> Plane:
    return project.data_kind.plane(sample_of(project.data), columns)


class PlaneScene:
    def __init__(self, scene: NetworkScene, plane: Plane) -> None:
        learned, tested = scene.own_project.split
        can_be_shown = scene.network and len(scene.network.classes) > 1 and len(learned)
        self.scene, self.plane, self.network = scene, plane, scene.network if can_be_shown else None
        self.learned, self.drawn = learned, sample_of(learned)
        self.tested = sample_of(tested) if tested and tested.size == learned.size else None
        self.has_few_points = len(learned) <= FEW_POINTS
        self.point_size = theme.em(1.7 if self.has_few_points else 0.7 if len(learned) <= 500 else 0.45)

    @property
    def names(self) -> tuple[str, str]:
        """The names of the two axes."""
        columns = self.learned.columns or ("x1", "x2")
        return columns[self.plane.columns[0]], columns[self.plane.columns[1]]

    @property
    def is_whole(self) -> bool:
        """Whether the data has no other column."""
        return self.learned.size.cells == 2

    @property
    def has_hidden_layer(self) -> bool:
        return self.network is not None and self.network.has_hidden_layer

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
        if not self.network or self.drawn.classes != self.network.classes:
            return None
        return self.network.wrong_outputs(self.drawn.patterns, self.drawn.targets)

    @cached_property
    def margin(self) -> Margin | None:
        """The margin, if one line separates all the points."""
        if not self.network or not self.line or not self.is_whole or self.wrong is None or len(self.wrong):
            return None
        return next((each for each in margins(self.network, self.learned)[-1:] if each.distance >= 0), None)

    @cached_property
    def jittered(self) -> Dataset | None:
        """Noisy copies of the points, several of each if there are few."""
        data, (level, seed) = self.drawn, self.scene.noise
        if not level or not isinstance(data, Dataset) or not len(data):
            return None
        copies = data.take(list(range(len(data))) * max(JITTERED // len(data), 1))
        draws = JITTER.draws(np.random.default_rng(seed), copies.values, data)
        return Dataset(JITTER.add(copies.values, level, draws), copies.labels, copies.columns)
