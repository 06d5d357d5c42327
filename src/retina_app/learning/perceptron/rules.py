"""What happens when one pattern is presented.

A layer is an array [input, output] whose last input is always on and carries minus the threshold.
Inputs are 0 or 1, so Σ w·x is the sum of the rows of the `active` inputs. Rows are padded to a
multiple of 16 outputs, which the processor adds in one go.
"""

import math

import numpy as np

from ...arrays import Cells, Floats, Indices
from ..chance import uniform
from ..compiling import part


@part
def look(pattern: Cells, noise: float, key: int, active: Indices) -> int:
    """List the active inputs, each cell being flipped with probability `noise`; return their count."""
    count = 0
    for i in range(len(pattern)):
        active[np.uintp(count)] = i
        count += pattern[i] ^ (noise > 0 and uniform(key, i) < noise)
    active[count] = len(pattern)
    return count + 1


@part
def weighted_sum(weights: Floats, active: Indices, count: int, activations: Floats) -> None:
    """a_j = Σ_i w_ij·x_i"""
    for j in range(len(activations)):
        activations[j] = 0
    for k in range(0, count - 3, 4):  # four inputs at a time: a quarter of the loop's overhead
        a, b, c, d = active[k], active[k + 1], active[k + 2], active[k + 3]
        for j in range(len(activations)):
            activations[j] += (weights[a, j] + weights[b, j]) + (weights[c, j] + weights[d, j])
    for k in range(count - count % 4, count):
        i = active[k]
        for j in range(len(activations)):
            activations[j] += weights[i, j]


@part
def correct(weights: Floats, active: Indices, count: int, corrections: Floats) -> None:
    """w_ij ← w_ij + correction_j·x_i"""
    for k in range(count):
        i = active[k]
        for j in range(len(corrections)):
            weights[i, j] += corrections[j]


@part
def logistic(activation: float) -> float:
    one = np.float32(1)
    return one / (one + math.exp(-activation))  # type: ignore[return-value]


@part
def fires(activation: float, temperature: float, key: int, output: int) -> bool:
    """With probability B(a)."""
    if abs(activation) > 20 * temperature:
        return activation > 0
    return uniform(key, output) < logistic(np.float32(activation / temperature))  # type: ignore[arg-type]


@part
def delta_rule(
    weights: Floats,
    active: Indices,
    count: int,
    label: int,
    rate: float,
    temperature: float,
    key: int,
    activations: Floats,
    given: Floats,
    corrections: Floats,
) -> bool:
    """w_ij ← w_ij + η·(t_j − o_j)·x_i. Return whether any output was wrong."""
    weighted_sum(weights, active, count, activations)
    wrong = False
    for j in range(len(given)):
        fired = fires(activations[j], temperature, key, j) if temperature > 0 else activations[j] > 0
        given[j] = fired
        wrong |= fired != (j == label)
    if wrong:
        for j in range(len(given)):
            corrections[j] = rate * ((j == label) - given[j])
        correct(weights, active, count, corrections)
    return wrong


@part
def back_propagation(
    first: Floats,
    second: Floats,
    active: Indices,
    count: int,
    label: int,
    rate: float,
    hidden: Floats,
    activations: Floats,
    given: Floats,
    corrections: Floats,
    blame: Floats,
) -> bool:
    """One step down the gradient of the cross-entropy. Return whether any output was wrong."""
    always_on = len(second) - 1
    weighted_sum(first, active, count, hidden)
    for j in range(len(activations)):
        activations[j] = second[always_on, j]
    for h in range(always_on):
        hidden[h] = logistic(hidden[h])
    for h in range(always_on):
        answer = hidden[h]
        for j in range(len(activations)):
            activations[j] += answer * second[h, j]

    wrong = False
    for j in range(len(given)):
        given[j] = logistic(activations[j])
        error = (j == label) - given[j]
        corrections[j] = rate * error if abs(error) > 1e-12 else 0  # tinier floats slow the processor
        wrong |= (activations[j] > 0) != (j == label)

    # Each hidden cell is blamed for the outputs' errors, through its weights and its own slope.
    for h in range(always_on):
        answer, share = hidden[h], np.float32(0)
        for j in range(len(given)):
            share += second[h, j] * corrections[j]
        blame[h] = share * answer * (1 - answer)
        for j in range(len(corrections)):
            second[h, j] += answer * corrections[j]
    for j in range(len(corrections)):
        second[always_on, j] += corrections[j]
    correct(first, active, count, blame)
    return wrong
