"""The competition: which neuron is nearest to a sample?

Everything here computes argmin_j |X − W_j|², in ways that let the processor handle many neurons at a time.
The distance skips the inputs of X that are unknown, which are NaN.
"""

from typing import Any

import numpy as np

from ...arrays import Floats, Indices
from ..compiling import kernel, kernel_part


@kernel_part
def squared_distances(x: Floats, w: Floats, distance: Floats, has_gaps: bool) -> None:
    """distance_j = Σ_i (x_i − w_ij)², over the known x_i. NaN is only looked for if `has_gaps`."""
    for j in range(len(distance)):
        distance[j] = 0
    if has_gaps:
        for i in range(len(x)):
            add_one_input(x, w, i, distance)
        return
    # Two inputs at a time is faster. Another order would round differently, and a seed would give another map.
    for i in range(0, len(x) - 1, 2):
        for j in range(len(distance)):
            first, second = x[i] - w[i, j], x[i + 1] - w[i + 1, j]
            distance[j] += first * first + second * second
    if len(x) % 2:
        add_one_input(x, w, len(x) - 1, distance)


@kernel_part
def add_one_input(x: Floats, w: Floats, i: int, distance: Floats) -> None:
    if not np.isnan(x[i]):
        for j in range(len(distance)):
            difference = x[i] - w[i, j]
            distance[j] += difference * difference


@kernel_part
def smallest(distances: Floats) -> int:
    """The position of the first smallest distance.

    Positive floats sort like their bits. With the position in the low bits, argmin becomes a plain
    integer minimum, which the processor computes several at a time.
    """
    best = 2**63 - 1
    for j in range(len(distances)):
        best = min(best, (np.int64(np.float32(distances[j]).view(np.int32)) << 32) | j)  # type: ignore[assignment]
    return best & 0xFFFFFFFF


@kernel
def rank(points: Floats, w: Floats, products: Floats, w_squared: Floats, x_squared: Floats, winners: Indices) -> None:
    """Fill `winners`, (points, places), from the `products` −2·x·w and the squared lengths |w|² and |x|².

    A matrix product rounds coarsely, and differently for each number of threads. So it only selects
    candidates. When there are several, their exact distances decide.
    """
    dimensions, longest = points.shape[1], np.float32(0)
    for length in w_squared:
        longest = max(longest, length)
    for i in range(len(points)):
        rough, length = products[i], x_squared[i]
        if np.isnan(length):  # a matrix product cannot skip unknown inputs
            squared_distances(points[i], w, rough, True)
            tolerance = np.float32(0)
        else:
            for j in range(len(rough)):
                rough[j] = abs(rough[j] + w_squared[j] + length)
            tolerance = np.float32((length + longest) * (4 + dimensions**0.5) * 1e-6)
        for place in range(winners.shape[1]):
            least = np.int32(2**31 - 1)  # compared as bits, as in `smallest`
            for j in range(len(rough)):
                least = min(least, np.float32(rough[j]).view(np.int32))
            limit = np.int32(least).view(np.float32) + tolerance
            candidates = winner = np.int32(0)
            for j in range(len(rough)):
                close = np.int32(rough[j] <= limit)
                candidates, winner = np.int32(candidates + close), np.int32(winner + close * np.int32(j))
            if candidates != 1:
                winner = nearest_within(limit, rough, points[i], w)
            winners[i, place], rough[winner] = winner, np.inf


@kernel_part
def nearest_within(limit: Any, rough: Floats, x: Floats, w: Floats) -> np.int32:
    """The nearest of the neurons whose `rough` distance is at most `limit`."""
    winner, least = 0, np.inf
    for j in range(len(rough)):
        if rough[j] <= limit:
            exact = 0.0
            for i in range(len(x)):
                if not np.isnan(x[i]):
                    exact += (np.float64(x[i]) - w[i, j]) ** 2
            if exact < least:
                winner, least = j, exact
    return np.int32(winner)
