"""Kohonen's self-organising map."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ...arrays import Floats, frozen
from ...progress import blocks
from ..run import WORK_PER_STRIDE, Snapshot
from .lattice import Lattice
from .map import Map, MapRun, Move
from .phases import Phases
from .settings import MapSettings
from .space import nearest, principal_axes

if TYPE_CHECKING:
    from .neighbourhood import Neighbourhood

KNOT_SIZE = 0.04  # of the samples' extent


@dataclass(frozen=True, eq=False)
class KohonenSnapshot(Snapshot):
    weights: Floats  # [dimension, neuron], inside the frame
    move: Move | None = None


class KohonenTraining(MapRun[KohonenSnapshot]):
    """A run of the map. A step presents one sample or, in batch, all of them."""

    def __init__(self, samples: Floats, settings: MapSettings) -> None:
        super().__init__(samples)
        self.settings = settings = settings.sized_for(len(samples))
        self.lattice = Lattice.of(settings)
        self.phases = Phases(settings, self.lattice)
        self.total_steps = self.phases.total
        self.snapshot_bytes = 4 * len(self.lattice) * samples.shape[1]
        online_work = len(self.lattice) * (samples.shape[1] + 4) // 3 + 200
        self.work_per_step = WORK_PER_STRIDE if settings.batch_passes else online_work

    def start(self) -> KohonenSnapshot:
        # A few batch passes are not enough to undo a knot.
        if self.settings.start == "pca" or (self.settings.start == "automatic" and self.settings.batch_passes):
            weights = self._flat_sheet()
        else:
            random = np.random.default_rng(self.settings.seed)
            extents = np.ptp(self.points, axis=0)
            weights = KNOT_SIZE * extents * random.uniform(-1, 1, (len(self.lattice), len(extents)))
        return KohonenSnapshot(0, False, frozen(np.ascontiguousarray(weights.T, np.float32)))

    def advance(self, snapshot: KohonenSnapshot, steps: int) -> KohonenSnapshot:
        from .kohonen_rule import organise

        weights, move = snapshot.weights.copy(), None
        stop = snapshot.step + steps
        moments = np.arange(snapshot.step, stop)
        radii, rates = self.phases.radii(moments), self.phases.rates(moments).astype(np.float32)
        if self.settings.batch_passes:
            for step, radius in zip(moments.tolist(), radii, strict=True):
                self._batch_pass(weights, radius, self._batch(step))
            return KohonenSnapshot(stop, stop == self.total_steps, frozen(weights))

        distance = np.zeros(len(self.lattice), np.float32)
        cuts = [0, *np.flatnonzero(np.diff(radii)) + 1, steps]  # wherever the radius changes
        for first, last in pairwise(cuts):
            around, step = self._neighbourhood(radii[first]), int(moments[first])
            sample, winner = organise(
                self.points, weights, rates[first:last], around, step, self.settings.seed, distance
            )
        if steps == 1:
            moved = np.flatnonzero(self.lattice.pull_around(winner, around.pull))
            move = Move(sample, winner, moved, self.normalisation.undo(snapshot.weights.T[moved]))
        return KohonenSnapshot(stop, stop == self.total_steps, frozen(weights), move)

    def map(self, snapshot: KohonenSnapshot) -> Map:
        weights = self.normalisation.undo(np.ascontiguousarray(snapshot.weights.T))
        return Map(weights, self.lattice.edges, self.lattice, snapshot.step, snapshot.done, snapshot.move)

    def _neighbourhood(self, radius: float) -> "Neighbourhood":
        from .neighbourhood import Neighbourhood

        return Neighbourhood.on(self.lattice, radius, self.settings.neighbourhood == "gaussian")

    def _batch(self, step: int) -> Floats:
        """While the neighbourhood is wide, a draw of the samples gives much the same means as all of them."""
        count = self.settings.glimpse * len(self.lattice)
        if not 0 < count < len(self.points) or step >= min(self.phases.starts[2], self.total_steps - 1):
            return self.points
        rows = np.random.default_rng([self.settings.seed, step]).choice(len(self.points), count, replace=False)
        return frozen(self.points[np.sort(rows)])

    def _batch_pass(self, weights: Floats, radius: float, points: Floats) -> None:
        """Move each neuron to the mean of the samples won in its neighbourhood."""
        from .kohonen_rule import gather, spread

        dimensions, neurons = weights.shape
        around = self._neighbourhood(radius)
        sums, totals = np.zeros((2, neurons, dimensions + 1))
        gather(points, nearest(points, weights.T).ravel(), sums)
        for rows in blocks(neurons, WORK_PER_STRIDE // sums.size):
            spread(sums, rows.start, rows.stop, around, totals)
        reached = totals[:, -1] > 0
        weights[:, reached] = (totals[reached, :-1] / totals[reached, -1:]).T

    def _flat_sheet(self) -> Floats:
        """The map's longer side lies along the first principal axis, its shorter along the second."""
        axes, spreads = principal_axes(self.points, 2)
        places = self.lattice.centres - self.lattice.centres.mean(axis=0)
        places /= np.maximum(np.abs(places).max(axis=0), 1e-9)
        if self.lattice.rows > self.lattice.columns:
            places = places[:, ::-1]
        return 1.5 * (places * spreads) @ axes
