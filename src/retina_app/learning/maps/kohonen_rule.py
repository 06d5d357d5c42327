"""Kohonen's rule, online and in batch. The weights are w[i, j], from input i to neuron j."""

import numpy as np

from ...arrays import Floats, Indices
from ..compiling import kernel
from ..rng import pick
from .neighbourhood import Neighbourhood, neighbours_of
from .winners import smallest, squared_distances


@kernel
def organise(
    samples: Floats,
    has_gaps: bool,
    w: Floats,
    rates: Floats,
    around: Neighbourhood,
    step: int,
    seed: int,
    distance: Floats,
) -> tuple[int, int]:
    """W_j ← W_j + rate·(X − W_j) around the winner, once for each rate. Return the last sample and winner.

    `samples` is (n, inputs), `w` is (inputs, neurons) and `rates` is (steps,). `distance` is (neurons,) of work
    space.
    """
    sample = winner = 0
    for rate in rates:
        sample = pick(seed, step, len(samples))
        x = samples[sample]
        squared_distances(x, w, distance, has_gaps)
        winner = smallest(distance)
        first, last = neighbours_of(winner, around)
        for i in range(len(x)):
            if has_gaps and np.isnan(x[i]):  # an unknown input moves no weight
                continue
            for j in range(first, last):
                w[i, j] += rate * around.strength[j] * (x[i] - w[i, j])
        step += 1
    return sample, winner


# In batch, W_j becomes the mean of the samples won in its neighbourhood. That takes two sums and a division.


@kernel
def sum_by_winner(samples: Floats, winners: Indices, sums: Floats) -> None:
    """Add each of the (n, inputs) samples to its winner's row of `sums`, (neurons, inputs + 1).

    The last column of `sums` counts the samples.
    """
    inputs = samples.shape[1]
    for sample in range(len(samples)):
        winner = winners[sample]
        for i in range(inputs):
            sums[winner, i] += samples[sample, i]
        sums[winner, inputs] += 1


@kernel
def sum_by_neighbourhood(sums: Floats, start: int, stop: int, around: Neighbourhood, totals: Floats) -> None:
    """Add the `sums` of the winners from `start` to `stop` to the `totals` of their neighbours."""
    for winner in range(start, stop):
        if sums[winner, -1] > 0:
            first, last = neighbours_of(winner, around)
            for j in range(first, last):
                for i in range(sums.shape[1]):
                    totals[j, i] += around.strength[j] * sums[winner, i]
