"""A run of Kohonen's self-organising map, one sample at a time."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...arrays import Array, Floats, Indices, frozen
from ..run import Snapshot
from .kohonen_rule import organise
from .lattice import Lattice
from .map import Map, MapRun, WeightUpdate
from .neighbourhood import Neighbourhood
from .phases import Phases
from .settings import MapSettings
from .space import column_ranges, principal_axes

RANDOM_START_SIZE = 0.04  # as a share of the samples' extent


@dataclass(frozen=True, eq=False)
class KohonenSnapshot(Snapshot):
    weights: Floats  # [input, neuron], normalised
    update: WeightUpdate | None = None


class KohonenTraining(MapRun[KohonenSnapshot]):
    """A step presents one sample. The batch rule and a student's rule are subclasses."""

    phases: Phases
    automatic_start = "random"

    def __init__(self, samples: Floats, settings: MapSettings, targets: Indices | None = None) -> None:
        super().__init__(samples, targets)
        self.settings = settings = settings.sized_for(len(samples))
        self.lattice = Lattice.of(settings)
        self.phases = Phases(settings, self.lattice)
        self.total_steps = self.phases.total
        self.snapshot_bytes = 4 * len(self.lattice) * self.inputs
        self.work_per_step = len(self.lattice) * (self.inputs + 4) // 3 + 200

    def start(self) -> KohonenSnapshot:
        start = self.automatic_start if self.settings.start == "automatic" else self.settings.start
        if start == "pca":
            weights = self._flat_sheet()
        else:
            random = np.random.default_rng(self.settings.seed)
            lowest, highest = column_ranges(self.points)
            extents = highest - lowest
            weights = RANDOM_START_SIZE * extents * random.uniform(-1, 1, (len(self.lattice), len(extents)))
        return KohonenSnapshot(0, False, frozen(np.ascontiguousarray(weights.T, np.float32)))

    def advance(self, snapshot: KohonenSnapshot, steps: int) -> KohonenSnapshot:
        weights, stop = snapshot.weights.copy(), snapshot.step + steps
        numbers = np.arange(snapshot.step, stop)
        rates, radii = self.phases.rates(numbers).astype(np.float32), self.phases.radii(numbers)
        presented, update = self._learn(weights, rates, radii, snapshot.step), None
        if presented and steps == 1:
            sample, winner = presented
            moved = np.flatnonzero(self._have_moved(winner, radii[0], snapshot.weights, weights))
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

    def _learn(self, weights: Floats, rates: Floats, radii: Floats, step: int) -> tuple[int, int] | None:
        """Take one step for each rate and radius, changing the (inputs, neurons) weights in place.

        Return the last sample and its winner.
        """
        distance, seed = np.zeros(len(self.lattice), np.float32), self.settings.seed
        cuts = [0, *(np.flatnonzero(np.diff(radii)) + 1).tolist(), len(radii)]  # wherever the radius changes
        for first, last in pairwise(cuts):
            around = self._neighbourhood(radii[first])
            presented = organise(
                self.points, self.has_gaps, weights, rates[first:last], around, step + first, seed, distance
            )
        return presented

    def _have_moved(self, winner: int, radius: float, before: Floats, after: Floats) -> Array:
        """(neurons,): whether the last step moved each neuron."""
        return self._strengths(winner, radius).ravel() > 0

    def _neighbourhood(self, radius: float) -> Neighbourhood:
        return Neighbourhood.on(self.lattice, radius, self.settings.neighbourhood == "gaussian")

    def _strengths(self, winner: int, radius: float) -> Floats:
        """(neurons, 1): h in the course's rule."""
        return self.lattice.strengths_around(winner, self._neighbourhood(radius).table).reshape(-1, 1)

    def _flat_sheet(self) -> Floats:
        """Weights on a flat grid: its longer side follows the first principal axis, and its shorter the second."""
        axes, spreads = principal_axes(self.points, 2)
        places = self.lattice.centres - self.lattice.centres.mean(axis=0)
        places /= np.maximum(np.abs(places).max(axis=0), 1e-9)
        if self.lattice.rows > self.lattice.columns:
            places = places[:, ::-1]
        return 1.5 * (places * spreads) @ axes
