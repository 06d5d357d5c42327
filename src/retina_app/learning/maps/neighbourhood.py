"""Who follows the winner, and how strongly: looked up in a table, as it is the same around every winner."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ..compiling import kernel_part
from .lattice import Lattice


class Neighbourhood(NamedTuple):
    pull: Floats  # see `Lattice.pull`
    reach: int  # in rows
    strength: Floats  # for each neuron, filled in by `neighbours_of`

    @classmethod
    def on(cls, lattice: Lattice, radius: float, gaussian: bool) -> "Neighbourhood":
        return cls(*_pull_and_reach(lattice, radius, gaussian), np.zeros(len(lattice), np.float32))


@lru_cache(maxsize=4)
def _pull_and_reach(lattice: Lattice, radius: float, gaussian: bool) -> tuple[Floats, int]:
    pull = lattice.pull(radius, gaussian)
    return pull, lattice.rows - 1 - int(pull.any(axis=(0, 2)).argmax())


@kernel_part
def neighbours_of(winner: int, around: Neighbourhood) -> tuple[np.uintp, np.uintp]:
    """The range of the neurons in the rows within reach; each one's `strength` is noted.

    Indices are unsigned: Numba then skips its check for negative ones, and takes several neurons at a time.
    """
    pull, reach, strength = around
    rows, columns = (pull.shape[1] + 1) // 2, (pull.shape[2] + 1) // 2
    row, column = winner // columns, winner % columns
    top, bottom = max(row - reach, 0), min(row + reach + 1, rows)
    for r in range(top, bottom):
        for c in range(columns):
            across = np.uintp(columns - 1 - column + c)
            strength[np.uintp(r * columns + c)] = pull[row % 2, rows - 1 - row + r, across]
    return np.uintp(top * columns), np.uintp(bottom * columns)
