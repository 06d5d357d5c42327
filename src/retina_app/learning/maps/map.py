"""What the Kohonen map and the growing map have in common."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from ...arrays import Floats, Indices
from ...language import tr
from ..own_rule.check import RuleCheck
from ..run import Run, Snapshot
from .lattice import Lattice
from .phases import Phases
from .space import Normalisation, has_gaps

S = TypeVar("S", bound=Snapshot)
CLEAR_SHARE = 0.75  # a neuron has a class if that class has this share of its class weights


@dataclass(frozen=True, eq=False)
class WeightUpdate:
    """What one step did, in the units of the samples."""

    sample: int
    winner: int
    neighbours: Indices  # every neuron that moved, including the winner
    before: Floats  # (neighbours, dimensions): their weights before the step


@dataclass(frozen=True, eq=False)
class Map:
    """The neurons of a map at one step of its run."""

    weights: Floats  # (neurons, dimensions), in the units of the samples
    edges: Indices  # (links, 2)
    lattice: Lattice | None  # None for a growing map
    step: int
    done: bool
    update: WeightUpdate | None = None  # only when the run has just advanced by a single step
    births: int = 0
    deaths: int = 0
    newborn: Indices | None = None
    death_sites: Floats | None = None  # where neurons have just died
    class_weights: Floats | None = None  # (neurons, classes), if the run is supervised
    check: RuleCheck | None = None  # if the rule is a student's code

    def learned_classes(self) -> Indices:
        """(neurons,): the class that each neuron of a supervised map learned, or -1 if it lies between classes."""
        assert self.class_weights is not None
        weights = np.maximum(self.class_weights, 0)
        classes, shares = weights.argmax(axis=1), weights.max(axis=1) / np.maximum(weights.sum(axis=1), 1e-300)
        best_shares = np.zeros(weights.shape[1])  # a rare class keeps its best neuron, even if that is not clear
        np.maximum.at(best_shares, classes, shares)
        return np.where(shares >= np.minimum(best_shares[classes], CLEAR_SHARE), classes, -1)

    def check_in_words(self) -> str:
        """Whether a student's rule is Kohonen's, or where it first departs from it. Empty if nothing is known."""
        if not self.check or not (found := self.check.difference):
            return tr("This is Kohonen's rule.") if self.check and self.check.matches else ""
        place = tr(
            "At step {n}, with sample {sample}, your rule departs from Kohonen's: "
            "see w[{unit}, {input}], a weight of the neuron at {address}.",
            n=found.step + 1,
            sample=found.shown + 1,
            unit=found.unit,
            input=found.input,
            address=self.address(found.unit),
        )
        return found.in_words(place)

    def address(self, neuron: int) -> str:
        if self.lattice and self.lattice.rows > 1:
            row, column = divmod(neuron, self.lattice.columns)
            return tr("row {row}, column {column}", row=row, column=column)
        return tr("neuron {n}", n=neuron)


class MapRun(Run[S]):
    """A run on (n, dimensions) samples, in which NaN is an unknown value.

    Given `targets`, the (n,) classes of the samples, the run is supervised: it learns one more column for each
    class. A target of -1 is an unknown class.
    """

    stages: tuple[str, ...] = ("map",)
    phases: Phases | None = None  # a growing map has none

    def __init__(self, samples: Floats, targets: Indices | None = None) -> None:
        self.samples, self.targets = samples, targets
        self.inputs = samples.shape[1]  # of each neuron
        if targets is not None:
            self.inputs += int(targets.max()) + 1

    @cached_property
    def normalisation(self) -> Normalisation:
        return Normalisation.around(self._with_classes)

    @cached_property
    def points(self) -> Floats:
        """(n, inputs): the normalised samples, which the kernels learn."""
        return self.normalisation.apply(self._with_classes)

    @cached_property
    def has_gaps(self) -> bool:
        return has_gaps(self.points)

    @abstractmethod
    def map(self, snapshot: S) -> Map:
        """The neurons of a snapshot, in the units of the samples."""

    def _in_sample_units(self, points: Floats) -> Floats:
        """(n, dimensions) for (n, inputs) normalised points."""
        return np.ascontiguousarray(self.normalisation.undo(points)[:, : self.samples.shape[1]])

    def _class_weights(self, weights: Floats) -> Floats | None:
        """(neurons, classes) for (neurons, inputs) normalised weights."""
        if self.targets is None:
            return None
        return self.normalisation.undo(weights)[:, self.samples.shape[1] :]

    @cached_property
    def _with_classes(self) -> Floats:
        if self.targets is None:
            return self.samples
        variance = np.nanvar(self.samples, axis=0, dtype=float).sum() or 1.0
        one_hot = self.targets[:, None] == np.arange(self.inputs - self.samples.shape[1])
        columns = one_hot * np.sqrt(variance)  # each weighs as much as all the other columns together
        columns[self.targets < 0] = np.nan
        return np.hstack([self.samples, columns])
