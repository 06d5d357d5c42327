"""The dynamic mode: a map whose neurons are born and die (growing neural gas with utility)."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Indices, frozen
from ..run import Snapshot
from .growing_rule import Steps, grow
from .map import Map, MapRun, WeightUpdate
from .population import Population
from .settings import GrowthSettings
from .space import Normalisation

DEATH_SITES_KEPT = 16
FEW_DIMENSIONS = 3
MOST_LENIENCY = 1000  # with this factor, only a neuron that has stopped winning dies
SAMPLES_PER_NEURON = 10
SETTLING_SHARE = 0.1  # no birth at the end of the run, so that the last neurons have time to settle


@dataclass(frozen=True, eq=False)
class GrowingMapSnapshot(Snapshot):
    """The whole state of a growing map."""

    normalisation: Normalisation
    weights: Floats  # [input, living neuron], normalised
    statistics: Floats  # three rows: the error, utility and born of `Population`
    links: Indices  # (e, 3) of neuron, neuron, age
    death_sites: Floats  # a ring buffer of the latest deaths: the weights, then the step
    deaths: int = 0
    earlier_steps: int = 0  # taken on other samples, before this run
    update: WeightUpdate | None = None


class GrowingMapTraining(MapRun[GrowingMapSnapshot]):
    """A run of the growing map. Given an `origin`, that network carries on with the new samples."""

    stages = ("map", "growing")

    def __init__(
        self,
        samples: Floats,
        settings: GrowthSettings,
        origin: GrowingMapSnapshot | None = None,
        targets: Indices | None = None,
    ) -> None:
        super().__init__(samples, targets)
        self.settings, self.origin = settings, origin
        if origin:
            self.normalisation = origin.normalisation
        # Links only form where samples fall between two neurons, so a network with too many neurons falls apart.
        self.capacity = min(settings.max_neurons, max(len(samples) // SAMPLES_PER_NEURON, 16))
        self.capacity = max(self.capacity, origin.weights.shape[1] if origin else 0)
        growing = self.capacity * settings.birth_every
        self.total_steps = settings.steps or max(30_000, 2 * growing)
        self.work_per_step = self.capacity * (self.inputs + 16) + 200
        self.snapshot_bytes = self.capacity * (4 * self.inputs + 200)

    def start(self) -> GrowingMapSnapshot:
        if self.origin:
            earlier = self.origin.earlier_steps + self.origin.step
            return replace(self.origin, step=0, done=False, earlier_steps=earlier, update=None)
        pair = np.random.default_rng(self.settings.seed).choice(len(self.points), 2, replace=len(self.points) < 2)
        death_sites = np.full((DEATH_SITES_KEPT, self.points.shape[1] + 1), -1e9)
        weights = np.nan_to_num(self.points[pair].T)  # an unknown input starts at its mean
        return GrowingMapSnapshot(
            0, False, self.normalisation, weights, np.zeros((3, 2)), np.array([[0, 1, 1]]), death_sites
        )

    def advance(self, snapshot: GrowingMapSnapshot, steps: int) -> GrowingMapSnapshot:
        settings, capacity = self.settings, self.capacity
        count, clock = snapshot.weights.shape[1], snapshot.earlier_steps + snapshot.step
        weights, statistics = np.zeros((len(snapshot.weights), capacity), np.float32), np.zeros((3, capacity))
        weights[:, :count], statistics[:, :count] = snapshot.weights, snapshot.statistics
        ages, death_sites = np.zeros((capacity, capacity), np.int16), snapshot.death_sites.copy()
        first, second, age = snapshot.links.T
        ages[first, second] = ages[second, first] = age
        error, utility, born = statistics
        neurons = Population(weights, ages, error, utility, born, np.zeros(capacity, np.float32), death_sites)
        # In many dimensions the second nearest neuron is almost as near as the winner, so every utility is small.
        leniency = min(max(self.points.shape[1] / FEW_DIMENSIONS, 1) ** 3, MOST_LENIENCY) if settings.lenient else 1
        to_take = Steps(
            samples=self.points,
            has_gaps=self.has_gaps,
            start=clock,
            stop=clock + steps,
            seed=settings.seed,
            rate=settings.rate,
            neighbour_rate=settings.neighbour_rate,
            max_age=settings.max_age,
            birth_every=settings.birth_every,
            last_birth=snapshot.earlier_steps + int(self.total_steps * (1 - SETTLING_SHARE)),
            patience=settings.patience * leniency,
            memory=1 - 1 / max(1000, 20 * capacity),  # errors fade over about twenty wins of each neuron
        )
        living, deaths, sample, winner = grow(to_take, neurons, count, snapshot.deaths)

        update = None
        if steps == 1 and (living, deaths) == (count, snapshot.deaths):
            moved = np.concatenate([[winner], second[first == winner], first[second == winner]])
            update = WeightUpdate(sample, winner, moved, self._in_sample_units(snapshot.weights.T[moved]))
        first, second = np.nonzero(ages[:living, :living])
        links = np.column_stack([first, second, ages[first, second]])[first < second]
        step = snapshot.step + steps
        return GrowingMapSnapshot(
            step, step == self.total_steps, self.normalisation, frozen(weights[:, :living]),
            frozen(statistics[:, :living]), frozen(links), frozen(death_sites), deaths, snapshot.earlier_steps, update,
        )  # fmt: skip

    def map(self, snapshot: GrowingMapSnapshot) -> Map:
        weights = np.ascontiguousarray(snapshot.weights.T)
        lately = max(0, snapshot.earlier_steps + snapshot.step - 4 * self.settings.birth_every)
        return Map(
            self._in_sample_units(weights),
            snapshot.links[:, :2],
            None,
            snapshot.step,
            snapshot.done,
            snapshot.update,
            births=len(weights) - 2 + snapshot.deaths,
            deaths=snapshot.deaths,
            newborn=np.flatnonzero(snapshot.statistics[-1] > lately),
            death_sites=self._in_sample_units(snapshot.death_sites[snapshot.death_sites[:, -1] > lately, :-1]),
            class_weights=self._class_weights(weights),
        )
