"""Tells stray specks from the dots that belong to a drawing."""

import numpy as np

from ...arrays import Array, Cells

SMALLEST_STROKE = 12  # cells: with no piece this large, the drawing is made of dots
LARGEST_SPECK = 0.1  # of the largest piece
SMALLEST_DOT = 0.4  # of a square as wide as the pen
MOST_DOTS = 3  # more lone cells than this are noise
REACH = 1.2  # a thin pen's dot is at most this far from the middle of the strokes, in lengths of the drawing
_TOUCHING = np.pad(np.ones((1, 3, 3), bool), [(1, 1), (0, 0), (0, 0)])  # within one drawing, corners included


def without_specks(patterns: Cells) -> Cells:
    """The (n, height, width) patterns, less the pieces of ink that are too small to be the pen's work."""
    from scipy.ndimage import label

    n, height, width = patterns.shape
    numbers, count = label(patterns, _TOUCHING)
    ink = np.flatnonzero(patterns.view(bool))
    piece = numbers.ravel()[ink] - 1
    drawing, place = np.divmod(ink, height * width)
    area = np.bincount(piece, minlength=count)
    owner = np.zeros(count, np.intp)
    owner[piece] = drawing

    largest = np.zeros(n, np.intp)
    np.maximum.at(largest, owner, area)
    small = (area <= np.maximum(LARGEST_SPECK * largest, 1)[owner]) & (largest >= SMALLEST_STROKE)[owner]
    speck = (area == 1) & (np.bincount(drawing, minlength=n) == 1)[owner]
    if small.any():
        in_stroke = ~small[piece]
        finer = area < SMALLEST_DOT * _pen_widths(patterns, ink[in_stroke])[owner] ** 2
        lone_cells = np.bincount(owner, area == 1, n)
        blank_cells = height * width - np.bincount(drawing, minlength=n)
        by_chance = area <= _largest_clump(lone_cells, blank_cells)[owner]
        far = np.bincount(piece, _out_of_reach(drawing, np.divmod(place, width), in_stroke, n), count) == area
        speck |= small & (finer | by_chance | (far & (area <= 2)))
    cleaned = patterns.copy()
    cleaned.ravel()[ink[speck[piece]]] = 0
    return cleaned


def _pen_widths(patterns: Cells, ink: Array) -> Array:
    """A stroke w cells wide has w − 1 full squares of 2×2 cells for every w cells of ink."""
    full = np.zeros_like(patterns)
    full[:, 1:, 1:] = patterns[:, 1:, 1:] & patterns[:, :-1, 1:] & patterns[:, 1:, :-1] & patterns[:, :-1, :-1]
    drawing = ink // patterns[0].size
    area, squares = np.bincount(drawing, None, len(patterns)), np.bincount(drawing, full.ravel()[ink], len(patterns))
    return area / np.maximum(area - squares, 1)


def _largest_clump(lone_cells: Array, blank_cells: Array) -> Array:
    """The size of the largest piece that noise is likely to make, judging by how many lone cells it made."""
    joining = np.clip(8 * lone_cells / np.maximum(blank_cells, 1), 1e-9, 0.75)  # the chance of one more cell
    size = 1 + np.log(0.03 / np.maximum(lone_cells, 1)) / np.log(joining)
    return np.where(lone_cells > MOST_DOTS, size, 0)


def _out_of_reach(drawing: Array, coordinates: tuple[Array, Array], in_stroke: Array, n: int) -> Array:
    """For each cell of ink, whether it lies far from its drawing's strokes."""
    mass = np.maximum(np.bincount(drawing, in_stroke, n), 1)
    distance = sum((along - (np.bincount(drawing, along * in_stroke, n) / mass)[drawing]) ** 2 for along in coordinates)
    length = 12 * np.bincount(drawing, distance * in_stroke, n) / mass  # squared, as for a straight bar
    return distance > REACH**2 * length[drawing]
