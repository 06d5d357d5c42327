"""Where each neuron goes on a page."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Indices
from ...learning.maps.lattice import Lattice
from ...sketch import Box

# Outlines for a cell 1 wide and 1 high, clockwise.
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
HEXAGON = np.array([[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]]) * [1 / 2, 1 / 3]
DISC = np.column_stack([np.sin(_turn := np.arange(24) * np.pi / 12), -np.cos(_turn)]) / 2
LONGEST_LINE = 20


@dataclass(frozen=True, eq=False)
class CellLayout:
    centres: Floats  # (neurons, 2)
    width: float
    height: float
    outline: Floats

    @classmethod
    def of(cls, lattice: Lattice, box: Box, shape: float | None = None) -> "CellLayout":
        """`shape` is a cell's height over its width."""
        row, column = np.divmod(np.arange(len(lattice)), lattice.columns)
        if lattice.rows == 1 and lattice.columns > LONGEST_LINE:  # a long chain goes back and forth over several lines
            length = int(np.ceil(np.sqrt(1.6 * lattice.columns)))
            row, column = np.divmod(column, length)
            column = np.where(row % 2, length - 1 - column, column)
        extra = (1 / 2, 1 / 3) if lattice.hexagonal else (0, 0)  # odd rows are shifted, and hexagons have points
        across, down = column.max() + 1 + extra[0], row.max() + 1 + extra[1]
        area = box.fitting(across, down * (shape or (0.87 if lattice.hexagonal else 1)))
        size = float(area.width / across), float(area.height / down)
        places = np.column_stack([column + 0.5 + extra[0] * (row % 2), row + 0.5 + extra[1] / 2])
        return cls(places * size + [area.left, area.top], *size, HEXAGON if lattice.hexagonal else SQUARE)

    @classmethod
    def roomy(cls, lattice: Lattice, box: Box) -> "CellLayout":
        """With cells that may be wider than they are high, so that names fit."""
        return cls.of(lattice, box, min(max(box.height / lattice.rows / (box.width / lattice.columns), 0.45), 1))

    @classmethod
    def scattered(cls, places: Floats, box: Box, largest: float) -> "CellLayout":
        """Discs at these (neurons, 2) places, spread over the box."""
        side = min(np.sqrt(box.width * box.height / len(places)) / 2.2, largest)
        shares = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-12) * [1, -1] + [0, 1]
        return cls(shares * [box.width - side, box.height - side] + np.add(box[:2], side / 2), side, side, DISC)

    def corners(self, neuron: int) -> Floats:
        return self.outline * [self.width, self.height] + self.centres[neuron]

    def wedge(self, neuron: int, start: float, stop: float) -> Floats:
        """The slice of a cell from `start` to `stop`, as shares of a full turn. Its area is in proportion."""
        corners, count = self.corners(neuron), len(self.outline)
        steps = [start * count, *range(int(start * count) + 1, int(np.ceil(stop * count))), stop * count]
        rim = [np.interp(steps, range(count), each, period=count) for each in corners.T]
        return np.vstack([self.centres[neuron], np.transpose(rim)])

    def box(self, neuron: int) -> Box:
        x, y = self.centres[neuron]
        return Box(x - self.width / 2, y - self.height / 2, self.width, self.height)

    def at(self, x: float, y: float) -> int | None:
        gaps = np.abs(self.centres - [x, y]) / [self.width, self.height]
        nearest = int((gaps**2).sum(axis=1).argmin())
        return nearest if gaps[nearest].max() < 0.65 else None

    def lines(self) -> list[tuple[Indices, Box]]:
        """The neurons of each line on the page, from left to right, and the strip that they cover."""
        lines = np.split(np.lexsort(self.centres.T), np.flatnonzero(np.diff(self.centres[:, 1])) + 1)
        return [(line, self.box(line[0])._replace(width=self.width * len(line))) for line in lines]

    def borders(self, groups: Indices) -> Floats:
        """(n, 2, 2): the sides that two cells of different groups share."""
        size = np.array([self.width, self.height])
        starts = self.centres[:, None] + self.outline * size
        sides = np.stack([starts, np.roll(starts, -1, axis=1)], axis=2).reshape(-1, 2, 2)
        middles = ((sides.mean(axis=1) - self.centres[0]) / size * 12).round()  # whole numbers, for either outline
        order = np.lexsort(middles.T)
        owners = groups.repeat(len(self.outline))[order]
        return sides[order[1:][~np.diff(middles[order], axis=0).any(axis=1) & (np.diff(owners) != 0)]]
