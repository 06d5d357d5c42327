"""Fritzke's growing neural gas with utility.

The living neurons are the first `count` columns of `weights`. `ages[a, b]` is the age of the link
between a and b, from 1, or 0 if there is none. `marks` has one column per neuron, and these rows:
"""

import numpy as np

from ...arrays import Floats, Indices
from ..compiling import kernel, part
from .kohonen_rule import pick
from .winners import smallest, squared_distances

ERROR = 0  # how far the samples it won were from it
UTILITY = 1  # how much further they would have been without it
BORN = 2  # the step of its birth


@part
def bury(neuron: int, count: int, weights: Floats, ages: Indices, marks: Floats) -> None:
    """Swap a neuron with the last living one, and cut its links."""
    last = count - 1
    for d in range(len(weights)):
        weights[d, neuron] = weights[d, last]
    for m in range(len(marks)):
        marks[m, neuron] = marks[m, last]
    for j in range(count):
        ages[neuron, j] = ages[j, neuron] = ages[last, j] if j != neuron else 0
    for j in range(count):
        ages[last, j] = ages[j, last] = 0


@part
def is_isolated(neuron: int, count: int, ages: Indices) -> bool:
    links = 0
    for j in range(count):
        links += ages[neuron, j] > 0
    return links == 0


@part
def give_birth(step: int, count: int, worst: int, weights: Floats, ages: Indices, marks: Floats) -> None:
    """Put a neuron halfway between the one with the largest error and its worst neighbour."""
    other = worst
    for j in range(count):
        if ages[worst, j] and (other == worst or marks[ERROR, j] > marks[ERROR, other]):
            other = j
    for d in range(len(weights)):
        weights[d, count] = (weights[d, worst] + weights[d, other]) / 2
    ages[worst, other] = ages[other, worst] = 0
    ages[worst, count] = ages[count, worst] = ages[other, count] = ages[count, other] = 1
    marks[ERROR, worst] /= 2
    marks[ERROR, other] /= 2
    for m in (ERROR, UTILITY):
        marks[m, count] = (marks[m, worst] + marks[m, other]) / 2
    marks[BORN, count] = step


@kernel
def grow(
    samples: Floats,
    weights: Floats,
    ages: Indices,
    marks: Floats,
    count: int,
    step: int,
    stop: int,
    seed: int,
    rate: float,
    neighbour_rate: float,
    max_age: int,
    birth_every: int,
    last_birth: int,
    patience: float,
    memory: float,
    distances: Floats,
    graves: Floats,
    deaths: int,
) -> tuple[int, int, int, int]:
    """Take the steps up to `stop`. Return the living, the dead, and the last sample and winner."""
    index = winner = 0
    while step < stop:
        index = pick(seed, step, len(samples))
        living = distances[:count]
        squared_distances(samples[index], weights, living)
        winner = smallest(living)
        error, living[winner] = living[winner], np.inf
        second = smallest(living)
        marks[ERROR, winner] += error
        marks[UTILITY, winner] += living[second] - error

        # The winner and its neighbours move; its links grow old, except the one just used.
        for j in range(count):
            if j == winner or ages[winner, j]:
                share = rate if j == winner else neighbour_rate
                for d in range(len(weights)):
                    weights[d, j] += share * (samples[index, d] - weights[d, j])
            if ages[winner, j]:
                ages[winner, j] = ages[j, winner] = ages[winner, j] + 1 if ages[winner, j] < max_age else 0
        ages[winner, second] = ages[second, winner] = 1
        for j in range(count):
            marks[ERROR, j] *= memory
            marks[UTILITY, j] *= memory
        step += 1
        if step % birth_every:
            continue

        worst = idlest = 0
        for j in range(count):
            worst = j if marks[ERROR, j] > marks[ERROR, worst] else worst
            idlest = j if marks[UTILITY, j] < marks[UTILITY, idlest] else idlest
        useless = marks[ERROR, worst] > patience * marks[UTILITY, idlest]
        if count < weights.shape[1] and step <= last_birth and marks[ERROR, worst] > 1e-9:
            give_birth(step, count, worst, weights, ages, marks)
            count += 1
        for j in range(count - 1, -1, -1):
            if count > 2 and j != winner and ((useless and j == idlest) or is_isolated(j, count, ages)):
                grave = graves[deaths % len(graves)]
                for d in range(len(weights)):
                    grave[d] = weights[d, j]
                grave[-1] = step
                bury(j, count, weights, ages, marks)
                count, deaths = count - 1, deaths + 1
                winner = j if winner == count else winner
    return count, deaths, index, winner
