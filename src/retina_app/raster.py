"""Fitting a picture of any size onto a retina."""

from functools import lru_cache

import numpy as np

from .alphabet import Alphabet, Size
from .arrays import Array, Cells, Floats
from .progress import blocks

STRETCH = 1.5  # a glyph may be widened or heightened this much to fill the retina; a "1" stays thin


def fit(ink: Array, size: Size) -> Cells:
    """Crop `ink` (true or false for each pixel), scale it to the retina, and centre it."""
    cells = np.zeros(size.shape, np.uint8)
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not len(rows):
        return cells
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    scale = STRETCH * min(size.height / ink.shape[0], size.width / ink.shape[1])
    height = min(size.height, max(1, round(ink.shape[0] * scale)))
    width = min(size.width, max(1, round(ink.shape[1] * scale)))
    cover = _overlap(ink.shape[0], height) @ ink.astype(np.float32) @ _overlap(ink.shape[1], width).T
    top, left = (size.height - height) // 2, (size.width - width) // 2
    # Relative to the fullest cell, so that thin strokes survive.
    cells[top : top + height, left : left + width] = cover >= 0.45 * cover.max()
    return cells


def resized(alphabet: Alphabet, size: Size) -> Alphabet:
    if size == alphabet.size:
        return alphabet
    patterns = np.empty((len(alphabet), *size.shape), np.uint8)
    for block in blocks(len(alphabet), 100, counted=True):
        patterns[block] = [fit(pattern, size) for pattern in alphabet.patterns[block]]
    return Alphabet(patterns, alphabet.labels)


@lru_cache(maxsize=256)
def _overlap(pixels: int, cells: int) -> Floats:
    """[cell, pixel]: how much of the cell the pixel covers, along one axis."""
    edges = np.arange(pixels + 1) * cells / pixels
    starts = np.arange(cells)[:, None]
    return np.diff(np.clip(edges, starts, starts + 1), axis=1).astype(np.float32)
