"""A layer of cells, and the arithmetic that every rule is written with.

The weights are w[input, cell]. The last input is always 1, and its weight is minus the threshold.
The plain functions say what is computed. Kernels run their equivalents in `fast_layer.py`.
"""

import math
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Floats
from ..compiling import kernel_part
from ..rng import jitter, uniform


class Layer(NamedTuple):
    """The weights of a layer, and each cell's values for the last pattern.

    `w` is (inputs + 1, cells), and the others are (cells,). For speed, all but `output` may end with unused cells.
    """

    w: Floats
    activation: Floats
    output: Floats
    correction: Floats

    @classmethod
    def of(cls, w: Floats, cells: int) -> "Layer":
        activation, output, correction = np.zeros((3, w.shape[1] if w.flags.c_contiguous else cells), np.float32)
        return cls(w, activation, output[:cells], correction)


def weighted_sums(w: Floats, x: Array, activation: Floats) -> None:
    """activation_j = Σ_i w_ij·x_i"""
    for j in range(len(activation)):
        activation[j] = sum(w[i, j] * x[i] for i in range(len(x)))


def add_weighted_inputs(w: Floats, x: Floats, activation: Floats) -> None:
    """activation_j ← activation_j + Σ_i w_ij·x_i"""
    for j in range(len(activation)):
        activation[j] += sum(w[i, j] * x[i] for i in range(len(x)))


def add_corrections(w: Floats, x: Array, correction: Floats) -> None:
    """w_ij ← w_ij + correction_j·x_i"""
    for j in range(len(correction)):
        for i in range(len(x)):
            w[i, j] += correction[j] * x[i]


def read_inputs(pattern: Array, noise: float, spreads: Floats, key: int, x: Array) -> int:
    """Write a noisy copy of the pattern in x, then the input that is always 1. Return the length of x.

    Noise flips a cell of a drawing with probability `noise`. It moves a number by about `noise` times its spread.
    """
    for i, value in enumerate(pattern):
        x[i] = value + noise * spreads[i] * jitter(key, i) if len(spreads) else value ^ (uniform(key, i) < noise)
    x[-1] = 1
    return len(x)


def fetch_ahead(patterns: Array, row: int) -> None:
    """Tell the processor that this row will soon be read. It changes no result."""


@kernel_part
def logistic(activation: float) -> float:
    one = np.float32(1)
    return one / (one + math.exp(-activation))  # type: ignore[return-value]
