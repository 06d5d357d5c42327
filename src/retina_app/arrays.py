"""Type names for the arrays that modules exchange, and a few helpers for them."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Cells = NDArray[np.uint8]  # 0 is blank, 1 is ink
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Words = NDArray[np.uint64]  # cells, 64 to a word, the first in the lowest bit
LANES = 16  # floats that the processor adds at once
ONE_THREAD = 250_000  # OpenBLAS uses one thread for a product with fewer multiplications than this

_A = TypeVar("_A", bound=Array)


def frozen(array: _A) -> _A:
    """A read-only view, safe to share between threads and undo steps."""
    view = array.view()
    view.flags.writeable = False
    return view


def as_words(flat: Cells) -> Words:
    """Pack (n, cells) bits into (n, words)."""
    bits = np.packbits(flat, axis=1, bitorder="little")
    words = np.zeros((len(bits), -(-bits.shape[1] // 8)), "<u8")
    words.view(np.uint8)[:, : bits.shape[1]] = bits
    return words


def aligned_copy(floats: Floats) -> Floats:
    """A float32 copy of an (n,) array, placed at an address where the processor reads it fastest."""
    room = np.empty(len(floats) + LANES, np.float32)
    copy = room[-room.ctypes.data // room.itemsize % LANES :][: len(floats)]
    copy[:] = floats
    return copy


def product(left: Floats, right: Floats, out: Floats | None = None) -> Floats:
    """(n, k) @ (m, k).T, in slices that BLAS computes on one thread. Its threads are slow on a busy machine."""
    out = np.empty((len(left), len(right)), np.float32) if out is None else out
    rows = max(32, ONE_THREAD // left.size)
    whole = len(right) - len(right) % rows
    slices = right[:whole].reshape(-1, rows, right.shape[1]).swapaxes(1, 2)
    np.matmul(left, slices, out=out[:, :whole].reshape(len(out), -1, rows).swapaxes(0, 1))
    np.matmul(left, right[whole:].T, out=out[:, whole:])
    return out
