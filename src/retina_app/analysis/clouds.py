"""Labelled points to start from, between −1 and 1 on both axes."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..data import Dataset
from ..language import tr_noop

SPIRAL_TURNS = 1.75
NO_POINTS = Dataset(np.zeros((0, 2)), [])


class Cloud(NamedTuple):
    title: str
    usual_count: int  # of points
    make: Callable[[int, np.random.Generator], Dataset]


@lru_cache(maxsize=16)  # the window compares its points with these at every frame
def starting_points(name: str, count: int | None = None, seed: int = 0) -> Dataset:
    """One of `CLOUDS`. Another seed gives new points of the same shape."""
    cloud = CLOUDS[name]
    return cloud.make(count or cloud.usual_count, np.random.default_rng(seed))


def _dataset(points: Array, is_second: Array) -> Dataset:
    """A point is a complex number, x1 + x2·i. Three decimals make the points the same on every computer."""
    values = np.column_stack([points.real, points.imag]).clip(-1, 1).round(3)
    return Dataset(values, np.where(is_second, "B", "A").tolist())


def _scatter(count: int, spread: float, random: np.random.Generator) -> Array:
    """Offsets from a normal law, with none beyond 2.5 spreads."""
    offsets = random.normal(0, spread, 2 * count).view(complex)
    return offsets / np.maximum(np.abs(offsets) / (2.5 * spread), 1)


def _two_clouds(count: int, random: np.random.Generator) -> Dataset:
    is_second = np.arange(count) % 2 == 1
    return _dataset(np.where(is_second, 0.5 + 0.4j, -0.3 - 0.3j) + _scatter(count, 0.16, random), is_second)


def _ring(count: int, random: np.random.Generator) -> Dataset:
    is_second = np.arange(count) % 2 == 1
    radii = np.where(is_second, random.uniform(0.65, 0.9, count), 0.4 * np.sqrt(random.random(count)))
    return _dataset(radii * np.exp(2j * np.pi * random.random(count)), is_second)


def _quadrants(count: int, random: np.random.Generator) -> Dataset:
    quadrants = np.arange(count) % 4
    return _dataset(random.uniform(0.1, 0.9, 2 * count).view(complex) * 1j**quadrants, quadrants % 2 == 1)


def _spirals(count: int, random: np.random.Generator) -> Dataset:
    is_second, along = np.arange(count) % 2 == 1, (np.arange(count) + random.random(count)) / count
    arm = (0.06 + 0.86 * along) * np.exp(2j * np.pi * SPIRAL_TURNS * along)
    return _dataset(np.where(is_second, -arm, arm) + _scatter(count, 0.02, random), is_second)


def _gate(answers: str, count: int, random: np.random.Generator) -> Dataset:
    return Dataset(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), list(answers))


CLOUDS = {
    "clouds": Cloud(tr_noop("Two clouds"), 60, _two_clouds),
    "ring": Cloud(tr_noop("A ring"), 200, _ring),
    "quadrants": Cloud(tr_noop("Four quadrants"), 200, _quadrants),
    "spirals": Cloud(tr_noop("Two spirals"), 400, _spirals),
    "and": Cloud(tr_noop("AND"), 4, partial(_gate, "0001")),
    "or": Cloud(tr_noop("OR"), 4, partial(_gate, "0111")),
    "xor": Cloud(tr_noop("XOR"), 4, partial(_gate, "0110")),
}
