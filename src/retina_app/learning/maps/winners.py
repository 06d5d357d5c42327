"""The competition: which neuron is nearest to a sample?

All it computes is argmin_j |X − W_j|², in ways that let the processor take many neurons at a time.
"""

from typing import Any

import numpy as np

from ...arrays import Floats, Indices
from ..compiling import kernel, kernel_part


@kernel_part
def squared_distances(x: Floats, w: Floats, distance: Floats) -> None:
    """distance_j = Σ_i (x_i − w_ij)²"""
    for j in range(len(distance)):
        distance[j] = 0
    # By pairs, then the odd one. Another order would round differently, and a seed would give another map.
    for i in range(0, len(x) - 1, 2):
        for j in range(len(distance)):
            across, down = x[i] - w[i, j], x[i + 1] - w[i + 1, j]
            distance[j] += across * across + down * down
    if len(x) % 2:
        i = len(x) - 1
        for j in range(len(distance)):
            across = x[i] - w[i, j]
            distance[j] += across * across


@kernel_part
def smallest(distances: Floats) -> int:
    """The position of the first smallest distance.

    Positive floats sort like their bits. With the position in the low bits, argmin becomes a plain
    integer minimum, which the processor takes several at a time.
    """
    best = 2**63 - 1
    for j in range(len(distances)):
        best = min(best, (np.int64(np.float32(distances[j]).view(np.int32)) << 32) | j)  # type: ignore[assignment]
    return best & 0xFFFFFFFF


@kernel
def rank(points: Floats, neurons: Floats, products: Floats, lengths: Floats, owns: Floats, winners: Indices) -> None:
    """Fill `winners` from the `products` −2·x·w, the neurons' `lengths` |w|² and the points' `owns` |x|².

    A matrix product rounds coarsely, and differently on each number of threads. So it only draws
    up a shortlist, and close calls are settled by the distances themselves.
    """
    dimensions, longest = points.shape[1], np.float32(0)
    for length in lengths:
        longest = max(longest, length)
    for i in range(len(points)):
        rough, own = products[i], owns[i]
        doubt = np.float32((own + longest) * (4 + dimensions**0.5) * 1e-6)
        for j in range(len(rough)):
            rough[j] = abs(rough[j] + lengths[j] + own)
        for place in range(winners.shape[1]):
            least = np.int32(2**31 - 1)  # as bits, like `smallest`
            for j in range(len(rough)):
                least = min(least, np.float32(rough[j]).view(np.int32))
            limit = np.int32(least).view(np.float32) + doubt
            rivals = winner = np.int32(0)
            for j in range(len(rough)):
                close = np.int32(rough[j] <= limit)
                rivals, winner = np.int32(rivals + close), np.int32(winner + close * np.int32(j))
            if rivals != 1:
                winner = nearest_within(limit, rough, points[i], neurons)
            winners[i, place], rough[winner] = winner, np.inf


@kernel_part
def nearest_within(limit: Any, rough: Floats, point: Floats, neurons: Floats) -> np.int32:
    winner, least = 0, np.inf
    for j in range(len(rough)):
        if rough[j] <= limit:
            exact = 0.0
            for d in range(len(point)):
                exact += (np.float64(point[d]) - neurons[j, d]) ** 2
            if exact < least:
                winner, least = j, exact
    return np.int32(winner)
