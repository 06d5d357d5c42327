"""Where a map's neurons sit relative to one another. They are numbered row by row."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Indices
from .settings import MapSettings

HEXAGON_ROW = np.sqrt(3) / 2  # the distance between two rows of a honeycomb
SIGMA_PER_RADIUS = 0.75  # the Gaussian then spreads about as far as the uniform neighbourhood


@dataclass(frozen=True)
class Lattice:
    rows: int
    columns: int
    hexagonal: bool = False  # odd rows are then shifted right by half a cell
    wraps: bool = False

    @classmethod
    def of(cls, settings: MapSettings) -> "Lattice":
        hexagonal = settings.lattice == "hexagonal" and not settings.is_line
        return cls(*settings.shape, hexagonal, wraps=settings.topology in ("torus", "ring"))

    def __len__(self) -> int:
        return self.rows * self.columns

    def addresses(self, neurons: Indices) -> Indices:
        """(n, 2) of row and column, for (n,) neurons."""
        return np.stack(np.divmod(neurons, self.columns), axis=-1)

    @cached_property
    def centres(self) -> Floats:
        """(neurons, 2) of x, y on the flat map. Neighbours are 1 apart."""
        row, column = np.divmod(np.arange(len(self)), self.columns)
        if self.hexagonal:
            return np.column_stack([column + row % 2 / 2, row * HEXAGON_ROW])
        return np.column_stack([column, row]).astype(float)

    def hops(self, first: Indices, second: Indices) -> Floats:
        """The number of moves between neurons, for two arrays of neurons that broadcast.

        A diagonal move counts as one.
        """
        (row, column), (other_row, other_column) = np.divmod(first, self.columns), np.divmod(second, self.columns)
        return self._hops(*self._offsets(row % 2, other_row - row, other_column - column))

    def neighbourhood_table(self, radius: float, gaussian: bool) -> Floats:
        """The neighbourhood function h, indexed by [parity of the winner's row, row offset, column offset].

        Offset (0, 0) is in the middle. Every winner uses this one table.
        """
        down, across = self._all_offsets
        if not gaussian or radius == 0:
            return (self._hops(down, across) <= radius).astype(np.float32)
        sigma = radius * SIGMA_PER_RADIUS
        squared = (down * (HEXAGON_ROW if self.hexagonal else 1)) ** 2 + across**2
        return (np.exp(-squared / (2 * sigma**2)) * (squared <= (3 * sigma) ** 2)).astype(np.float32)

    def strengths_around(self, winner: int, table: Floats) -> Floats:
        """(rows, columns): h for each neuron, cut out of a `neighbourhood_table`."""
        row, column = divmod(winner, self.columns)
        return table[row % 2, self.rows - 1 - row :, self.columns - 1 - column :][: self.rows, : self.columns]

    @cached_property
    def edges(self) -> Indices:
        """(e, 2): the lines of the lattice."""
        return self._pairs(corners=False)

    @cached_property
    def touching(self) -> Indices:
        """(e, 2): the neurons one hop apart, which on a rectangular lattice includes those that share a corner."""
        return self._pairs(corners=True)

    def _pairs(self, corners: bool) -> Indices:
        neurons = np.arange(len(self))
        row, column = np.divmod(neurons, self.columns)
        moves: list[tuple[int, int | Indices]] = [(0, 1), (1, 0)]
        if self.hexagonal:
            moves.append((1, 2 * (row % 2) - 1))
        elif corners:
            moves += [(1, 1), (1, -1)]
        pairs = []
        for down, across in moves:
            to_row, to_column = row + down, column + across
            inside = self.wraps | ((to_row < self.rows) & (to_column >= 0) & (to_column < self.columns))
            others = to_row % self.rows * self.columns + to_column % self.columns
            pairs.append(np.column_stack([neurons, others])[inside & (others != neurons)])
        return np.unique(np.sort(np.concatenate(pairs)), axis=0)

    @cached_property
    def _all_offsets(self) -> tuple[Floats, Floats]:
        parity, down, across = np.mgrid[:2, 1 - self.rows : self.rows, 1 - self.columns : self.columns]
        return self._offsets(parity, down, across)

    def _offsets(self, parity: Indices, down: Indices, across: Indices) -> tuple[Floats, Floats]:
        shift = ((parity + down) % 2 - parity) / 2 if self.hexagonal else 0.0
        rows, columns = np.abs(down * 1.0), np.abs(across + shift)
        if self.wraps:
            return np.minimum(rows, self.rows - rows), np.minimum(columns, self.columns - columns)
        return rows, columns

    def _hops(self, down: Floats, across: Floats) -> Floats:
        return np.maximum(down, across + down / 2 if self.hexagonal else across)
