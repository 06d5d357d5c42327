"""A layer of cells, and the short cuts that make its sums quick.

The retina's cells are 0 or 1, so `x` is kept as the list of those that are lit, and Σ w·x is the sum
of their rows of `w`. The last input is always lit: its weight is minus the threshold.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ...arrays import LANES, Floats, Indices, Words
from ..compiling import kernel_part
from ..lanes import add, load, store, zeros
from ..rng import uniform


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


@kernel_part
def list_lit_inputs(pattern: Words, noise: float, key: int, lit: Indices) -> int:
    """Write them in `lit`, each cell being flipped with probability `noise`; return their count."""
    cells, count = len(lit) - 1, 0
    for place in range(len(pattern)):
        word, first = pattern[place], 64 * place
        if noise > 0:
            for bit in range(min(64, cells - first)):
                word ^= np.uint64(uniform(key, first + bit) < noise) << np.uint64(bit)
        while word:
            lit[count] = first + np.int64(trailing_zeros(word))
            word &= word - np.uint64(1)  # puts out that bit
            count += 1
    lit[count] = cells
    return count + 1


@kernel_part
def weighted_sums(w: Floats, x: Indices, activation: Floats) -> None:
    """activation_j = Σ_i w_ij·x_i"""
    width, fours = len(activation), len(x) - len(x) % 4
    for j in range(0, width, LANES):
        total = zeros()
        # By fours, then the rest. Another order would round differently, and a seed would give another run.
        for k in range(0, fours, 4):
            first = add(load(w, x[k] * width + j), load(w, x[k + 1] * width + j))
            second = add(load(w, x[k + 2] * width + j), load(w, x[k + 3] * width + j))
            total = add(total, add(first, second))
        for k in range(fours, len(x)):
            total = add(total, load(w, x[k] * width + j))
        store(activation, j, total)


@kernel_part
def add_corrections(w: Floats, x: Indices, correction: Floats) -> None:
    """w_ij ← w_ij + correction_j·x_i"""
    width = len(correction)
    for j in range(0, width, LANES):
        change = load(correction, j)
        for k in range(len(x)):
            store(w, x[k] * width + j, add(load(w, x[k] * width + j), change))
