"""Enlarges a drawing from a retina with few cells, by joining its inked cells with pen strokes."""

from functools import cache

import numpy as np

from ...arrays import Cells
from .pen import written

COARSE = 150  # a retina with fewer cells than this is coarse
ZOOM = 5
PEN = 1.2  # in the enlarged drawing's cells
DOT = 3
_STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def joined(patterns: Cells) -> Cells:
    """The (n, height, width) patterns, ZOOM times larger: each cell becomes a piece of line to its neighbours."""
    n, height, width = patterns.shape
    padded = np.pad(patterns, [(0, 0), (1, 1), (1, 1)])
    around = np.zeros_like(patterns)
    for bit, (down, right) in enumerate(_STEPS):
        around |= padded[:, 1 + down :, 1 + right :][:, :height, :width] << bit
    tiles = _tiles()[around] * patterns[..., None, None]
    return tiles.transpose(0, 1, 3, 2, 4).reshape(n, height * ZOOM, width * ZOOM)


@cache
def _tiles() -> Cells:
    """(256, ZOOM, ZOOM): one for each set of inked neighbours."""
    return np.array([_tile([step for bit, step in enumerate(_STEPS) if around >> bit & 1]) for around in range(256)])


def _tile(neighbours: list[tuple[int, int]]) -> Cells:
    links, solid = [], []
    for down, right in neighbours:
        sides = ((down, 0) in neighbours) + ((0, right) in neighbours) if down and right else 0
        if sides == 0:  # skip a diagonal link where the stroke already goes round that corner
            links.append(complex(right, down))
        elif sides == 2:
            solid.append((down, right))
    # Two links make a curve, because a coarse retina can only show a curve as a corner.
    if len(links) == 2 and not solid:
        t = np.linspace(0, 1, 5)
        lines = [links[0] * t**2 + links[1] * (1 - t) ** 2]
    else:
        lines = [np.array([0j, link]) for link in [*links, 0]]
    middle = ZOOM // 2
    tile = written([middle * (1 + 1j + line) for line in lines], PEN if neighbours else DOT, ZOOM)
    for down, right in solid:
        tile[middle::down, middle::right] = 1
    return tile
