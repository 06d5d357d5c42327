"""A classic use of a map: a ring of neurons finds a short tour of cities."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Indices
from ..language import tr
from ..learning.maps.map import Map
from ..learning.maps.space import nearest_in_data
from .samples import Samples


@dataclass(frozen=True, eq=False)
class Tour:
    order: Indices  # of the cities
    length: float  # including the return to the first city

    @classmethod
    def of(cls, neurons: Map, samples: Samples) -> "Tour | None":
        """The cities in the order in which the ring passes them. None for any other map."""
        if not samples.kind.is_toured or not (lattice := neurons.lattice) or lattice.rows > 1 or not lattice.wraps:
            return None
        cities, weights = samples.values, neurons.weights
        winners = nearest_in_data(cities, weights)[:, 0]
        heading = np.roll(weights, -1, axis=0) - np.roll(weights, 1, axis=0)
        # Cities that share a neuron are ordered along the direction of the ring there.
        order = np.lexsort((np.einsum("ij,ij->i", cities, heading[winners]), winners))
        return cls(order, float(np.linalg.norm(cities[order] - cities[np.roll(order, 1)], axis=1).sum()))

    def summary(self) -> str:
        return tr("Length of the tour: {length:.2f} sides of the square.", length=self.length)
