"""What happens when one pattern is presented: the delta rule, then back-propagation."""

import math

import numpy as np

from ...arrays import Indices
from ..compiling import kernel_part
from ..rng import uniform
from .layer import Layer, add_corrections, weighted_sums

CERTAIN = 20  # this many temperatures from the threshold, B(a) is taken as 0 or 1: no number is drawn


@kernel_part
def delta_rule(layer: Layer, x: Indices, label: int, rate: float, temperature: float, key: int) -> bool:
    """w_ij ← w_ij + rate·(target_j − output_j)·x_i. Return whether any output was wrong."""
    w, activation, output, correction = layer
    weighted_sums(w, x, activation)  # activation_j = Σ_i w_ij·x_i
    wrong = False
    for j in range(len(output)):
        target = j == label
        output[j] = fires(activation[j], temperature, key, j) if temperature > 0 else activation[j] > 0
        correction[j] = rate * (target - output[j])
        wrong |= output[j] != target
    if wrong:
        add_corrections(w, x, correction)  # w_ij ← w_ij + correction_j·x_i
    return wrong


@kernel_part
def fires(activation: float, temperature: float, key: int, j: int) -> bool:
    """True with probability B(a) = 1 / (1 + e^(−a/T))."""
    if abs(activation) > CERTAIN * temperature:
        return activation > 0
    return uniform(key, j) < logistic(np.float32(activation / temperature))  # type: ignore[arg-type]


@kernel_part
def logistic(activation: float) -> float:
    one = np.float32(1)
    return one / (one + math.exp(-activation))  # type: ignore[return-value]


@kernel_part
def back_propagation(hidden: Layer, layer: Layer, x: Indices, label: int, rate: float) -> bool:
    """One step down the gradient of the cross-entropy. Return whether any output was wrong."""
    w, activation, output, correction = layer
    y = hidden.output  # what the outputs see in place of x
    always_on = len(y)

    # Forwards: y_h = logistic(Σ_i hidden.w_ih·x_i), then activation_j = Σ_h w_hj·y_h.
    weighted_sums(hidden.w, x, hidden.activation)
    for h in range(len(y)):
        y[h] = logistic(hidden.activation[h])
    for j in range(len(activation)):
        activation[j] = w[always_on, j]
    for h in range(len(y)):
        for j in range(len(activation)):
            activation[j] += w[h, j] * y[h]

    # The outputs follow the delta rule, with answers between 0 and 1.
    wrong = False
    for j in range(len(output)):
        target = j == label
        output[j] = logistic(activation[j])
        correction[j] = rate * (target - output[j])
        wrong |= (activation[j] > 0) != target

    # Backwards: each hidden cell is blamed for the outputs' errors, through its weights and its own slope.
    for h in range(len(y)):
        blame = np.float32(0)
        for j in range(len(output)):
            blame += w[h, j] * correction[j]
        hidden.correction[h] = blame * y[h] * (1 - y[h])
        for j in range(len(correction)):
            w[h, j] += correction[j] * y[h]
    for j in range(len(correction)):
        w[always_on, j] += correction[j]
    add_corrections(hidden.w, x, hidden.correction)
    return wrong
