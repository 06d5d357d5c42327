"""Lines through points, and a round pen that follows them."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from ...arrays import Array, Cells

SAMPLES = 8  # between two points of a curve


def curve(points: Array) -> Array:
    """A smooth line through the points. A point is a complex number: column + row·i."""
    return points if len(points) < 3 else (_spline(len(points)) * points).sum(axis=1)


def written(lines: Iterable[Array], width: float, side: int) -> Cells:
    """(side, side): the cells whose centre the pen covers. The first cell's centre is 0."""
    trace = np.concatenate([_paced(line) for line in lines])
    reach = np.arange(-int(width / 2 + 0.5), int(width / 2 + 0.5) + 1)
    near = np.round(trace)[:, None] + (reach + 1j * reach[:, None]).ravel()
    ink = near[np.abs(near - trace[:, None]) <= width / 2]
    cells = np.zeros((side, side), np.uint8)
    cells[ink.imag.astype(int).clip(0, side - 1), ink.real.astype(int).clip(0, side - 1)] = 1
    return cells


def fitted(lines: list[Array], length: float, side: int) -> list[Array]:
    """The lines in the middle of the retina, the longer side of their box being `length`."""
    points = np.concatenate(lines)
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    scale = length / max((high - low).real, (high - low).imag, 1e-9)
    return [(line - (low + high) / 2) * scale + (side - 1) / 2 * (1 + 1j) for line in lines]


def _paced(line: Array) -> Array:
    """Points along the line, half a cell apart."""
    travelled = np.concatenate([[0], np.abs(line[1:] - line[:-1]).cumsum()])
    count = int(2 * travelled[-1]) + 1
    return np.interp(np.arange(count + 1) * (travelled[-1] / count), travelled, line)


@cache
def _spline(count: int) -> Array:
    """[sample, point]: each point's share in Catmull and Rom's spline."""
    knots = np.eye(count)
    knots = np.vstack([2 * knots[0] - knots[1], knots, 2 * knots[-1] - knots[-2]])
    a, b, c, d = (knots[k : count - 1 + k, None] for k in range(4))
    t = np.arange(SAMPLES)[:, None] / SAMPLES
    shares = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.vstack([shares.reshape(-1, count), knots[-2]])
