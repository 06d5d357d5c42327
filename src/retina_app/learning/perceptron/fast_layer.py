"""Fast versions of the functions in `layer.py`. Numba chooses among them by the types of the arrays.

For a drawing, x is the list of the positions of its ones, so Σ w·x is a sum of rows of w.
For real numbers, the loops follow the order in which w lies in memory.
"""

from typing import Any

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from ...arrays import LANES, Array, Floats
from ..compiling import PART_OPTIONS
from ..lanes import add, load, prefetch, store, times, zeros
from ..rng import jitter, uniform
from . import layer


@overload(layer.read_inputs, jit_options=PART_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _read_inputs(pattern: Any, noise: Any, spreads: Any, key: Any, x: Any) -> Any:
    return _list_ones if x.dtype == numba.uint32 else _copy_numbers


@overload(layer.weighted_sums, jit_options=PART_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _weighted_sums(w: Any, x: Any, activation: Any) -> Any:
    if x.dtype == numba.uint32:
        return _sum_rows
    return _sum_by_cell if w.layout == "F" else _sum_by_input


@overload(layer.add_weighted_inputs, jit_options=PART_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _add_weighted_inputs(w: Any, x: Any, activation: Any) -> Any:
    return _add_by_input


@overload(layer.add_corrections, jit_options=PART_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _add_corrections(w: Any, x: Any, correction: Any) -> Any:
    if x.dtype == numba.uint32:
        return _correct_rows
    return _correct_by_cell if w.layout == "F" else _correct_by_input


@overload(layer.fetch_ahead, jit_options=PART_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _fetch_ahead(patterns: Any, row: Any) -> Any:
    return _fetch_numbers if patterns.dtype == numba.float32 else layer.fetch_ahead


def _fetch_numbers(patterns: Array, row: int) -> None:
    """A large table does not fit in the processor's cache, and its rows come in a random order."""
    width = patterns.shape[1]
    for i in range(0, min(width, 8 * LANES) + LANES - 1, LANES):
        prefetch(patterns, row * width + i)


def _list_ones(pattern: Array, noise: float, spreads: Floats, key: int, x: Array) -> int:
    """The pattern has 64 cells in each word."""
    cells, count = len(x) - 1, 0
    for place in range(len(pattern)):
        word, first = pattern[place], 64 * place
        if noise > 0:
            for bit in range(min(64, cells - first)):
                word ^= np.uint64(uniform(key, first + bit) < noise) << np.uint64(bit)
        while word:
            x[count] = first + np.int64(trailing_zeros(word))
            word &= word - np.uint64(1)  # clears that bit
            count += 1
    x[count] = cells
    return count + 1


def _copy_numbers(pattern: Array, noise: float, spreads: Floats, key: int, x: Array) -> int:
    for i in range(len(pattern)):
        x[i] = pattern[i]
    if noise > 0:
        for i in range(len(pattern)):
            x[i] += noise * spreads[i] * jitter(key, i)
    x[len(pattern)] = 1
    return len(x)


def _sum_rows(w: Floats, x: Array, activation: Floats) -> None:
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


def _correct_rows(w: Floats, x: Array, correction: Floats) -> None:
    width = len(correction)
    for j in range(0, width, LANES):
        change = load(correction, j)
        for k in range(len(x)):
            store(w, x[k] * width + j, add(load(w, x[k] * width + j), change))


def _sum_by_cell(w: Floats, x: Array, activation: Floats) -> None:
    for j in range(len(activation)):
        activation[j] = _dot(w[:, j], x)


def _correct_by_cell(w: Floats, x: Array, correction: Floats) -> None:
    for j in range(len(correction)):
        weights, change = w[:, j], correction[j]
        if change:
            for i in range(len(x)):
                weights[i] += change * x[i]


def _sum_by_input(w: Floats, x: Array, activation: Floats) -> None:
    for j in range(0, len(activation), LANES):
        store(activation, j, zeros())
    layer.add_weighted_inputs(w, x, activation)


def _add_by_input(w: Floats, x: Array, activation: Floats) -> None:
    width = len(activation)
    for j in range(0, width, LANES):
        total = load(activation, j)
        for i in range(len(x)):
            total = add(total, times(load(w, i * width + j), x[i]))
        store(activation, j, total)


def _correct_by_input(w: Floats, x: Array, correction: Floats) -> None:
    width = len(correction)
    for j in range(0, width, LANES):
        change = load(correction, j)
        for i in range(len(x)):
            store(w, i * width + j, add(load(w, i * width + j), times(change, x[i])))


@numba.njit(fastmath={"reassoc", "contract"}, no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore[untyped-decorator]
def _dot(w: Floats, x: Floats) -> Any:
    """Σ_i w_i·x_i, added in whichever order suits the processor."""
    total = np.float32(0)
    for i in range(len(x)):
        total += w[i] * x[i]
    return total
