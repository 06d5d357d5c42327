"""Names for the arrays that travel between modules."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Cells = NDArray[np.uint8]  # 0 is blank, 1 is ink
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Words = NDArray[np.uint64]  # cells, 64 to a word, the first in the lowest bit
LANES = 16  # floats that the processor adds at once

_A = TypeVar("_A", bound=Array)


def frozen(array: _A) -> _A:
    """A read-only view, safe to share between threads and undo steps."""
    view = array.view()
    view.flags.writeable = False
    return view


def as_words(flat: Cells) -> Words:
    """(n, words) for (n, cells)."""
    bits = np.packbits(flat, axis=1, bitorder="little")
    words = np.zeros((len(bits), -(-bits.shape[1] // 8)), "<u8")
    words.view(np.uint8)[:, : bits.shape[1]] = bits
    return words


def aligned_copy(floats: Floats) -> Floats:
    """A flat copy in which no run of LANES straddles two lines of the processor's cache."""
    room = np.empty(len(floats) + LANES, np.float32)
    copy = room[-room.ctypes.data // room.itemsize % LANES :][: len(floats)]
    copy[:] = floats
    return copy
