"""What the Kohonen map and the growing map have in common."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from ...arrays import Floats, Indices
from ...language import tr
from ..run import Run, Snapshot
from .lattice import Lattice
from .space import Normalisation

S = TypeVar("S", bound=Snapshot)


@dataclass(frozen=True, eq=False)
class Move:
    """One step in detail, in the samples' own units."""

    sample: int
    winner: int
    neighbours: Indices  # every neuron that moved, the winner included
    before: Floats  # where each of them was


@dataclass(frozen=True, eq=False)
class Map:
    """Neurons among the samples, at one moment."""

    weights: Floats  # (neurons, dimensions), in the samples' own units
    edges: Indices  # (e, 2)
    lattice: Lattice | None  # None for a growing map
    step: int
    done: bool
    move: Move | None = None  # only after a stride of one
    births: int = 0
    deaths: int = 0
    newborn: Indices | None = None
    death_sites: Floats | None = None  # where neurons have just died

    def address(self, neuron: int) -> str:
        if self.lattice and self.lattice.rows > 1:
            row, column = divmod(neuron, self.lattice.columns)
            return tr("row {row}, column {column}", row=row, column=column)
        return tr("neuron {n}", n=neuron)


class MapRun(Run[S]):
    def __init__(self, samples: Floats) -> None:
        self.samples = samples

    @cached_property
    def normalisation(self) -> Normalisation:
        return Normalisation.around(self.samples)

    @cached_property
    def points(self) -> Floats:
        """The samples as the kernels see them."""
        return self.normalisation.apply(self.samples)

    @abstractmethod
    def map(self, snapshot: S) -> Map:
        """The snapshot as others read it."""
