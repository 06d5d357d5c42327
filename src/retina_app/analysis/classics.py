"""Two classic uses of a map: a ring finds a short tour of cities, and a small lattice finds a picture's palette."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices
from ..language import tr
from ..learning.maps.map import Map
from ..learning.maps.space import nearest_in_data
from .samples import Samples


@dataclass(frozen=True, eq=False)
class Tour:
    order: Indices  # of the cities
    length: float  # back to the first one

    @classmethod
    def of(cls, neurons: Map, samples: Samples) -> "Tour | None":
        """The cities in the order in which the ring passes them. None for any other map."""
        if samples.kind != "cities" or not (lattice := neurons.lattice) or lattice.rows > 1 or not lattice.wraps:
            return None
        cities, weights = samples.values, neurons.weights
        winners = nearest_in_data(cities, weights)[:, 0]
        heading = np.roll(weights, -1, axis=0) - np.roll(weights, 1, axis=0)
        order = np.lexsort((np.einsum("ij,ij->i", cities, heading[winners]), winners))  # some share a neuron
        return cls(order, float(np.linalg.norm(cities[order] - cities[np.roll(order, 1)], axis=1).sum()))

    def summary(self) -> str:
        return tr("Length of the tour: {length:.2f} sides of the square.", length=self.length)


def repainted(neurons: Map, picture: Array) -> Array:
    """A (height, width, 3) picture in which each pixel takes its winner's colour."""
    palette = (255 * np.clip(neurons.weights, 0, 1)).round().astype(np.uint8)
    return palette[nearest_in_data(picture.reshape(-1, 3) / 255, neurons.weights)[:, 0]].reshape(picture.shape)
