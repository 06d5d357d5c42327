"""The kinds of noise. The random draws do not depend on the level, so a higher level only adds to the damage."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from ..arrays import Array, Cells, Floats
from ..data import Data, Dataset
from ..language import tr_noop

_MOVES = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def shifted(patterns: Cells, down: int, across: int) -> Cells:
    """Move (..., height, width) drawings by one cell. Ink that leaves the retina is lost."""
    height, width = patterns.shape[-2:]
    padded = np.pad(patterns, [(0, 0)] * (patterns.ndim - 2) + [(1, 1), (1, 1)])
    return padded[..., 1 - down : 1 - down + height, 1 - across : 1 - across + width]


class Noise(ABC):
    level_title: ClassVar[str] = tr_noop("noise (%)")

    def draws(self, random: np.random.Generator, patterns: Array, data: Data) -> Floats:
        """A random number in [0, 1) for each cell of the patterns, which come from `data`."""
        return random.random(patterns.shape, np.float32)

    @abstractmethod
    def add(self, patterns: Array, level: float, draws: Floats) -> Array:
        """Noisy copies of the patterns. `draws` has the same shape as they do."""


class _Flips(Noise):
    def add(self, patterns: Array, level: float, draws: Floats) -> Array:
        return patterns ^ _hit_cells(level, draws)


class _Erasures(Noise):
    def add(self, patterns: Array, level: float, draws: Floats) -> Array:
        return patterns & ~_hit_cells(level, draws)


class _AddedInk(Noise):
    def add(self, patterns: Array, level: float, draws: Floats) -> Array:
        return patterns | _hit_cells(level, draws)


class _Shifts(Noise):
    def add(self, patterns: Array, level: float, draws: Floats) -> Array:
        moved = patterns.copy()
        # The first cell's number says whether the drawing moves; its lower digits say where to.
        draw = draws[:, 0, 0]
        for index, move in enumerate(_MOVES):
            chosen = (draw < level) & ((draw * 2**16).astype(int) % len(_MOVES) == index)
            moved[chosen] = shifted(patterns[chosen], *move)
        return moved


class _Jitter(Noise):
    """The only noise for numbers. Its level is a share of each column's standard deviation."""

    level_title = tr_noop("jitter (% of each column's spread)")

    def draws(self, random: np.random.Generator, patterns: Array, data: Data) -> Floats:
        """How far each number moves at level 1."""
        assert isinstance(data, Dataset)
        return random.standard_normal(patterns.shape) * data.deviations

    def add(self, patterns: Array, level: float, draws: Floats) -> Array:
        return patterns + level * draws


def _hit_cells(level: float, draws: Floats) -> Cells:
    return (draws < np.float32(level)).view(np.uint8)


FLIPS, JITTER = _Flips(), _Jitter()
DRAWING_NOISES = {"flips": FLIPS, "erasures": _Erasures(), "ink": _AddedInk(), "shifts": _Shifts()}
