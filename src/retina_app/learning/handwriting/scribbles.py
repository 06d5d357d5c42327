"""Random drawings that mean nothing. They teach every output not to fire for an unknown shape."""

from functools import cache

import numpy as np

from ...arrays import Array, Cells, frozen
from ...progress import report
from .pen import curve, fitted, written

COUNT = 800
SIDE = 32


@cache
def scribbles() -> Cells:
    """(COUNT, SIDE, SIDE), the same for every run."""
    random = np.random.default_rng(0)
    return frozen(np.array([_scribble(random) for _ in range(COUNT)]))


def _scribble(random: np.random.Generator) -> Cells:
    report()
    style = random.random()
    if style < 0.03:  # a blot
        return written(fitted([_points(random, 2)], random.uniform(0, 3), SIDE), random.uniform(3, 9), SIDE)
    if style < 0.3:  # bars across and down
        lines = [_bars(random) for _ in range(random.integers(2, 5))]
    elif style < 0.6:  # one long wandering stroke
        lines = [curve(_points(random, random.integers(5, 11)))]
    else:
        lines = [_points(random, random.integers(2, 5)) for _ in range(random.integers(2, 5))]
        lines = [curve(line) if random.random() < 0.6 else line for line in lines]
    aspect = np.exp(random.normal(0, 0.25))
    lines = [line.real * aspect + 1j * line.imag for line in lines]
    return written(fitted(lines, 26, SIDE), random.uniform(1.2, 3.6), SIDE)


def _points(random: np.random.Generator, count: int | np.integer) -> Array:
    return random.random(2 * count).view(complex)


def _bars(random: np.random.Generator) -> Array:
    start, end = _points(random, 2)
    corner = complex(start.real, end.imag) if random.random() < 0.5 else complex(end.real, start.imag)
    return np.array([start, corner, end][: random.integers(2, 4)])
