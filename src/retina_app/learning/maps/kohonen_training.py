"""Kohonen's self-organising map."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ...arrays import Floats, Indices, frozen
from ...errors import RetinaError
from ...language import tr
from ...progress import blocks
from ..own_rule.code import OWN_RECIPE
from ..own_rule.runner import WORK_OF_A_CALL
from ..run import WORK_PER_STRIDE, Snapshot
from .lattice import Lattice
from .map import Map, MapRun, WeightUpdate
from .own_rule import OwnMapRule
from .phases import Phases
from .settings import MapSettings
from .space import column_ranges, nearest, principal_axes

if TYPE_CHECKING:
    from .neighbourhood import Neighbourhood

RANDOM_START_SIZE = 0.04  # as a share of the samples' extent


@dataclass(frozen=True, eq=False)
class KohonenSnapshot(Snapshot):
    weights: Floats  # [input, neuron], normalised
    update: WeightUpdate | None = None


class KohonenTraining(MapRun[KohonenSnapshot]):
    """A run of the map. A step presents one sample or, in batch, all of them."""

    def __init__(self, samples: Floats, settings: MapSettings, targets: Indices | None = None) -> None:
        super().__init__(samples, targets)
        self.settings = settings = settings.sized_for(len(samples))
        self.lattice = Lattice.of(settings)
        self.phases = Phases(settings, self.lattice)
        self.total_steps = self.phases.total
        self.snapshot_bytes = 4 * len(self.lattice) * self.inputs
        online_work = len(self.lattice) * (self.inputs + 4) // 3 + 200
        self.work_per_step = WORK_PER_STRIDE if settings.batch_passes else online_work
        self.runner: OwnMapRule | None = OwnMapRule(settings, self.lattice) if settings.recipe == OWN_RECIPE else None
        if self.runner and (settings.batch_passes or np.isnan(self.points).any()):
            raise RetinaError(
                tr("Your own rule learns from one whole sample at a time: no batch, and no missing value.")
            )
        if self.runner:
            self.work_per_step += WORK_OF_A_CALL

    def start(self) -> KohonenSnapshot:
        # A few batch passes are not enough to untangle a random start.
        if self.settings.start == "pca" or (self.settings.start == "automatic" and self.settings.batch_passes):
            weights = self._flat_sheet()
        else:
            random = np.random.default_rng(self.settings.seed)
            lowest, highest = column_ranges(self.points)
            extents = highest - lowest
            weights = RANDOM_START_SIZE * extents * random.uniform(-1, 1, (len(self.lattice), len(extents)))
        return KohonenSnapshot(0, False, frozen(np.ascontiguousarray(weights.T, np.float32)))

    def advance(self, snapshot: KohonenSnapshot, steps: int) -> KohonenSnapshot:
        from .kohonen_rule import organise

        weights, update = snapshot.weights.copy(), None
        stop = snapshot.step + steps
        step_numbers = np.arange(snapshot.step, stop)
        radii, rates = self.phases.radii(step_numbers), self.phases.rates(step_numbers).astype(np.float32)
        if self.runner:
            sample, winner = self.runner.organise(self.points, weights, rates, radii, snapshot.step)
            if steps == 1:
                moved = np.flatnonzero((weights != snapshot.weights).any(axis=0))
                update = WeightUpdate(sample, winner, moved, self._in_sample_units(snapshot.weights.T[moved]))
            return KohonenSnapshot(stop, stop == self.total_steps, frozen(weights), update)
        if self.settings.batch_passes:
            for step, radius in zip(step_numbers.tolist(), radii, strict=True):
                self._batch_pass(weights, radius, self._batch(step))
            return KohonenSnapshot(stop, stop == self.total_steps, frozen(weights))

        distance = np.zeros(len(self.lattice), np.float32)
        cuts = [0, *np.flatnonzero(np.diff(radii)) + 1, steps]  # wherever the radius changes
        for first, last in pairwise(cuts):
            around, step = self._neighbourhood(radii[first]), int(step_numbers[first])
            sample, winner = organise(
                self.points, self.has_gaps, weights, rates[first:last], around, step, self.settings.seed, distance
            )
        if steps == 1:
            moved = np.flatnonzero(self.lattice.strengths_around(winner, around.table))
            update = WeightUpdate(sample, winner, moved, self._in_sample_units(snapshot.weights.T[moved]))
        return KohonenSnapshot(stop, stop == self.total_steps, frozen(weights), update)

    def map(self, snapshot: KohonenSnapshot) -> Map:
        weights = np.ascontiguousarray(snapshot.weights.T)
        return Map(
            self._in_sample_units(weights),
            self.lattice.edges,
            self.lattice,
            snapshot.step,
            snapshot.done,
            snapshot.update,
            class_weights=self._class_weights(weights),
            check=self.runner.check(snapshot.step) if self.runner else None,
        )

    def _neighbourhood(self, radius: float) -> "Neighbourhood":
        from .neighbourhood import Neighbourhood

        return Neighbourhood.on(self.lattice, radius, self.settings.neighbourhood == "gaussian")

    def _batch(self, step: int) -> Floats:
        """While the neighbourhood is wide, a random part of the samples gives nearly the same means as all of them."""
        count = self.settings.glimpse * len(self.lattice)
        if not 0 < count < len(self.points) or step >= min(self.phases.starts[2], self.total_steps - 1):
            return self.points
        rows = np.random.default_rng([self.settings.seed, step]).choice(len(self.points), count, replace=False)
        return frozen(self.points[np.sort(rows)])

    def _batch_pass(self, weights: Floats, radius: float, points: Floats) -> None:
        """Move each neuron to the mean of the samples won in its neighbourhood."""
        from .kohonen_rule import sum_by_neighbourhood, sum_by_winner

        inputs, neurons = weights.shape
        around, winners = self._neighbourhood(radius), nearest(points, weights.T).ravel()
        count_columns = slice(-1, None)
        if self.has_gaps:  # each input then needs its own count of known values
            points = frozen(np.hstack([np.nan_to_num(points), ~np.isnan(points)]))
            count_columns = slice(inputs, 2 * inputs)
        sums, totals = np.zeros((2, neurons, points.shape[1] + 1))
        sum_by_winner(points, winners, sums)
        for rows in blocks(neurons, WORK_PER_STRIDE // sums.size):
            sum_by_neighbourhood(sums, rows.start, rows.stop, around, totals)
        counts = totals[:, count_columns]
        np.divide(totals[:, :inputs], counts, out=weights.T, where=counts > 0, casting="same_kind")

    def _flat_sheet(self) -> Floats:
        """Weights on a flat grid: its longer side follows the first principal axis, and its shorter the second."""
        axes, spreads = principal_axes(self.points, 2)
        places = self.lattice.centres - self.lattice.centres.mean(axis=0)
        places /= np.maximum(np.abs(places).max(axis=0), 1e-9)
        if self.lattice.rows > self.lattice.columns:
            places = places[:, ::-1]
        return 1.5 * (places * spreads) @ axes
