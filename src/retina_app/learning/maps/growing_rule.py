"""Fritzke's growing neural gas with utility: neurons are born where the error is large, and die when useless."""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ..compiling import kernel, kernel_part
from ..rng import pick
from .population import Population, is_isolated, remove_neuron
from .winners import smallest, squared_distances

NO_ERROR = 1e-9  # every sample has a neuron on it, so a birth would add nothing


class Steps(NamedTuple):
    """The steps to take, with the `GrowthSettings` of the same names."""

    samples: Floats
    has_gaps: bool
    start: int
    stop: int
    seed: int
    rate: float
    neighbour_rate: float
    max_age: int
    birth_every: int
    last_birth: int  # no neuron is born after this step
    patience: float
    memory: float  # the share of each error and utility that is kept at each step


@kernel_part
def learn(x: Floats, neurons: Population, count: int, steps: Steps) -> int:
    """W_j ← W_j + rate·(X − W_j) for the winner and those linked to it. Return the winner."""
    w, age, error, utility = neurons.w, neurons.age, neurons.error, neurons.utility
    distance = neurons.distance[:count]
    squared_distances(x, w, distance, steps.has_gaps)
    winner = smallest(distance)
    least, distance[winner] = distance[winner], np.inf
    second = smallest(distance)
    error[winner] += least
    utility[winner] += distance[second] - least

    for j in range(count):
        if j == winner or age[winner, j]:
            rate = steps.rate if j == winner else steps.neighbour_rate
            for i in range(len(x)):
                if not (steps.has_gaps and np.isnan(x[i])):  # an unknown input moves no weight
                    w[i, j] += rate * (x[i] - w[i, j])
        if age[winner, j]:  # the winner's links get older, and break at the maximum age
            age[winner, j] = age[j, winner] = age[winner, j] + 1 if age[winner, j] < steps.max_age else 0
    age[winner, second] = age[second, winner] = 1  # the link to the second nearest neuron is created or renewed
    for j in range(count):
        error[j] *= steps.memory
        utility[j] *= steps.memory
    return winner


@kernel_part
def give_birth(neurons: Population, count: int, worst: int, step: int) -> None:
    """Put a neuron halfway between the one with the largest error and its worst neighbour."""
    w, age, error, utility = neurons.w, neurons.age, neurons.error, neurons.utility
    child, other = count, worst
    for j in range(count):
        if age[worst, j] and (other == worst or error[j] > error[other]):
            other = j
    for i in range(len(w)):
        w[i, child] = (w[i, worst] + w[i, other]) / 2
    age[worst, other] = age[other, worst] = 0
    age[worst, child] = age[child, worst] = age[other, child] = age[child, other] = 1
    error[worst] /= 2
    error[other] /= 2
    error[child] = (error[worst] + error[other]) / 2
    utility[child] = (utility[worst] + utility[other]) / 2
    neurons.born[child] = step


@kernel
def grow(steps: Steps, neurons: Population, count: int, deaths: int) -> tuple[int, int, int, int]:
    """Take the steps. Return the new `count` of neurons and of `deaths`, and the last sample and winner."""
    error, utility = neurons.error, neurons.utility
    step, sample, winner = steps.start, 0, 0
    while step < steps.stop:
        sample = pick(steps.seed, step, len(steps.samples))
        winner = learn(steps.samples[sample], neurons, count, steps)
        step += 1
        if step % steps.birth_every:
            continue

        worst = least_useful = 0
        for j in range(count):
            worst = j if error[j] > error[worst] else worst
            least_useful = j if utility[j] < utility[least_useful] else least_useful
        useless = error[worst] > steps.patience * utility[least_useful]
        if count < len(error) and step <= steps.last_birth and error[worst] > NO_ERROR:
            give_birth(neurons, count, worst, step)
            count += 1
        for j in range(count - 1, -1, -1):
            if count > 2 and j != winner and ((useless and j == least_useful) or is_isolated(j, neurons.age, count)):
                remove_neuron(j, neurons, count, deaths, step)
                count, deaths = count - 1, deaths + 1
                winner = j if winner == count else winner
    return count, deaths, sample, winner
