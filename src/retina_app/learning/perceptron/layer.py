"""A layer of cells, and the short cuts that make its sums quick.

The retina's cells are 0 or 1, so `x` is kept as the list of those that are lit, and Σ w·x is the sum
of their rows of `w`. The last input is always lit: its weight is minus the threshold.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Cells, Floats, Indices
from ..chance import uniform
from ..compiling import part


class Layer(NamedTuple):
    """The weights, and what each cell made of the last pattern. All but `output` are padded with idle cells."""

    w: Floats  # [input, cell]
    activation: Floats
    output: Floats
    correction: Floats

    @classmethod
    def of(cls, w: Floats, cells: int) -> "Layer":
        activation, output, correction = np.zeros((3, w.shape[1]), np.float32)
        return cls(w, activation, output[:cells], correction)


@part
def list_lit_inputs(pattern: Cells, noise: float, key: int, lit: Indices) -> int:
    """Write them in `lit`, each cell being flipped with probability `noise`; return their count."""
    count = 0
    for i in range(len(pattern)):
        lit[count] = i  # kept only if the count moves on: an `if` would be guessed wrong half the time
        count += pattern[i] ^ (noise > 0 and uniform(key, i) < noise)
    lit[count] = len(pattern)
    return count + 1


@part
def weighted_sums(w: Floats, x: Indices, activation: Floats) -> None:
    """activation_j = Σ_i w_ij·x_i"""
    for j in range(len(activation)):
        activation[j] = 0
    # By fours, then the rest. Another order would round differently, and a seed would give another run.
    fours = len(x) - len(x) % 4
    for k in range(0, fours, 4):
        a, b, c, d = x[k], x[k + 1], x[k + 2], x[k + 3]
        for j in range(len(activation)):
            activation[j] += (w[a, j] + w[b, j]) + (w[c, j] + w[d, j])
    for k in range(fours, len(x)):
        i = x[k]
        for j in range(len(activation)):
            activation[j] += w[i, j]


@part
def add_corrections(w: Floats, x: Indices, correction: Floats) -> None:
    """w_ij ← w_ij + correction_j·x_i"""
    for k in range(len(x)):
        i = x[k]
        for j in range(len(correction)):
            w[i, j] += correction[j]
