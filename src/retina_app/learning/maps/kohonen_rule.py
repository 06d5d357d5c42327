"""Kohonen's rule, online and in batch. Weights are [dimension, neuron]; see `Lattice.pull` for `pull`."""

import numpy as np

from ...arrays import Floats, Indices
from ..chance import ORDER, mix, uniform
from ..compiling import kernel, part
from .winners import smallest, squared_distances


@part
def pick(seed: int, step: int, count: int) -> int:
    """The sample presented at this step."""
    return int(uniform(mix(seed, ORDER), step) * count)


@part
def neighbourhood(winner: int, pull: Floats, reach: int, strengths: Floats) -> tuple[int, int]:
    """Note how strongly each neuron within `reach` rows follows the winner; return their range."""
    rows, columns = (pull.shape[1] + 1) // 2, (pull.shape[2] + 1) // 2
    row, column = winner // columns, winner % columns
    if reach < 0:  # the winner alone
        strengths[winner] = 1
        return winner, winner + 1
    top, bottom = max(row - reach, 0), min(row + reach + 1, rows)
    for r in range(top, bottom):
        for c in range(columns):  # unsigned indices spare Numba its check for negative ones
            offset = np.uintp(columns - 1 - column + c)
            strengths[np.uintp(r * columns + c)] = pull[row % 2, rows - 1 - row + r, offset]
    return top * columns, bottom * columns


@kernel
def organise(
    samples: Floats,
    weights: Floats,
    step: int,
    rates: Floats,
    pull: Floats,
    reach: int,
    seed: int,
    distances: Floats,
    strengths: Floats,
) -> tuple[int, int]:
    """W_j ← W_j + η·(X − W_j) around the winner, once per rate. Return the last sample and winner."""
    index = winner = 0
    for rate in rates:
        index = pick(seed, step, len(samples))
        squared_distances(samples[index], weights, distances)
        winner = smallest(distances)
        first, last = neighbourhood(winner, pull, reach, strengths)
        for d in range(len(weights)):
            x = samples[index, d]
            for j in range(np.uintp(first), np.uintp(last)):
                weights[d, j] += rate * strengths[j] * (x - weights[d, j])
        step += 1
    return index, winner


@kernel
def gather(samples: Floats, winners: Indices, sums: Floats) -> None:
    """Add each sample to its winner's row of `sums`, whose last column counts them."""
    dimensions = samples.shape[1]
    for i in range(len(samples)):
        winner = winners[i]
        for d in range(dimensions):
            sums[winner, d] += samples[i, d]
        sums[winner, dimensions] += 1


@kernel
def spread(sums: Floats, start: int, pull: Floats, reach: int, strengths: Floats, totals: Floats) -> None:
    """Share out the `sums` of the winners from `start` on among their neighbours' `totals`."""
    for k in range(len(sums)):
        if sums[k, -1] > 0:
            first, last = neighbourhood(start + k, pull, reach, strengths)
            for j in range(first, last):
                strength = strengths[j]
                if strength > 0:
                    for d in range(sums.shape[1]):
                        totals[j, d] += strength * sums[k, d]
