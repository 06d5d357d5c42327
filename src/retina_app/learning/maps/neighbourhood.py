"""Which neurons follow the winner, and how strongly. This is the same around every winner, so one table holds it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ..compiling import kernel_part
from .lattice import Lattice


class Neighbourhood(NamedTuple):
    table: Floats  # see `Lattice.neighbourhood_table`
    reach: int  # how many rows above and below the winner can move
    strength: Floats  # h_j for each neuron j, filled in by `neighbours_of`

    @classmethod
    def on(cls, lattice: Lattice, radius: float, gaussian: bool) -> "Neighbourhood":
        return cls(*_table_and_reach(lattice, radius, gaussian), np.zeros(len(lattice), np.float32))


@lru_cache(maxsize=4)
def _table_and_reach(lattice: Lattice, radius: float, gaussian: bool) -> tuple[Floats, int]:
    table = lattice.neighbourhood_table(radius, gaussian)
    return table, lattice.rows - 1 - int(table.any(axis=(0, 2)).argmax())


@kernel_part
def neighbours_of(winner: int, around: Neighbourhood) -> tuple[np.uintp, np.uintp]:
    """Fill in `around.strength` for the rows within reach, and return the range of their neurons.

    The indices are unsigned, so that Numba skips its check for negative ones and handles several neurons at a time.
    """
    table, reach, strength = around
    rows, columns = (table.shape[1] + 1) // 2, (table.shape[2] + 1) // 2
    row, column = winner // columns, winner % columns
    top, bottom = max(row - reach, 0), min(row + reach + 1, rows)
    for r in range(top, bottom):
        for c in range(columns):
            across = np.uintp(columns - 1 - column + c)
            strength[np.uintp(r * columns + c)] = table[row % 2, rows - 1 - row + r, across]
    return np.uintp(top * columns), np.uintp(bottom * columns)
