"""How far a perceptron's boundary stays from the patterns."""

from typing import NamedTuple

import numpy as np

from ..data import Data, positions
from ..learning.perceptron.network import Network


class Margin(NamedTuple):
    distance: float  # in the data's own units; below 0 if some pattern is on the wrong side
    row: int  # the pattern that sets it: the nearest to the boundary, or the furthest on the wrong side


def margins(network: Network, data: Data) -> list[Margin]:
    """One for each output cell. There are none unless the boundaries are planes among these patterns."""
    if not network.is_linear or not (len(data) and network.can_read(data)):
        return []
    layer = network.in_data_units()
    lengths = np.maximum(np.linalg.norm(layer[:-1], axis=0), 1e-30)
    is_own = positions(data.labels, network.outputs)[:, None] == np.arange(len(network.outputs))
    distances = np.where(is_own, 1, -1) * (data.values @ layer[:-1] + layer[-1]) / lengths
    return [Margin(float(distances[row, cell]), int(row)) for cell, row in enumerate(distances.argmin(axis=0))]
