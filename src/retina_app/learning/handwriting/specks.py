"""Tells stray specks from the dots that belong to a drawing.

A small piece of ink is a speck if it lies far from the strokes, or if the drawing is strewn with lone cells
and noise could have made it. A few small pieces near the strokes are dots, as on an i or a die.
"""

import numpy as np

from ...arrays import Array, Cells

SMALLEST_STROKE = 12  # cells: with no piece this large, the drawing is made of dots
LARGEST_SPECK = 0.15  # of the largest piece
SMALLEST_DOT = 0.4  # of a square as wide as the pen
MOST_DOTS_AROUND = 3  # more lone cells than this round the strokes are noise,
MOST_DOTS = 9  # and so are more than this anywhere
REACH = 6.0  # how far a dot may be from the middle of the strokes, in their mean distance from it
UNLIKELY = 0.01  # a clump is not noise if noise would make fewer than this many in a drawing
_TOUCHING = np.pad(np.ones((1, 3, 3), bool), [(1, 1), (0, 0), (0, 0)])  # within one drawing, corners included


def without_specks(patterns: Cells) -> Cells:
    """The (n, height, width) patterns without their specks. A drawing of a single cell becomes blank."""
    from scipy.ndimage import label

    n, height, width = patterns.shape
    numbers, count = label(patterns, _TOUCHING)
    # For each cell of ink: its piece, its drawing and its place. For each piece: its area and its drawing.
    ink = np.flatnonzero(patterns.view(bool))
    piece = numbers.ravel()[ink] - 1
    drawing, place = np.divmod(ink, height * width)
    area, owner = np.bincount(piece, minlength=count), np.zeros(count, np.intp)
    owner[piece] = drawing

    inked, largest = np.bincount(drawing, minlength=n), np.zeros(n, np.intp)
    np.maximum.at(largest, owner, area)
    small = (area <= LARGEST_SPECK * largest[owner]) & (largest[owner] >= SMALLEST_STROKE)
    speck = inked[owner] == 1
    cleaned, doubtful = patterns.copy(), np.flatnonzero(np.bincount(owner[small | speck], minlength=n))
    if 0 < len(doubtful) < n / 2:  # most drawings have no small piece, and need none of the work below
        cleaned[doubtful] = without_specks(patterns[doubtful])
        return cleaned
    if small.any():
        in_stroke = ~small[piece]
        remoteness = np.bincount(piece, _remoteness(drawing, np.divmod(place, width), in_stroke, n)) / area
        lone, lone_around = np.bincount(owner, area == 1, n), np.bincount(owner, (area == 1) & (remoteness > 1), n)
        noisy = (lone > MOST_DOTS) | (lone_around > MOST_DOTS_AROUND)
        tiny = area <= np.maximum(SMALLEST_DOT * _pen_widths(patterns, ink[in_stroke]) ** 2, 2)[owner]
        by_chance = area <= _largest_clump(lone, height * width - inked)[owner]
        speck |= small & np.where(noisy[owner], tiny | by_chance, tiny & (remoteness > REACH))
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
    return 1 + np.log(UNLIKELY / np.maximum(lone_cells, 1)) / np.log(joining)


def _remoteness(drawing: Array, coordinates: tuple[Array, Array], in_stroke: Array, n: int) -> Array:
    """Each cell's distance from the middle of its drawing's strokes, over their own root mean square."""

    def mean(values: Array) -> Array:
        return (np.bincount(drawing, values * in_stroke, n) / mass)[drawing]

    mass = np.maximum(np.bincount(drawing, in_stroke, n), 1)
    rows, columns = coordinates
    squared = (rows - mean(rows)) ** 2 + (columns - mean(columns)) ** 2
    return np.sqrt(squared / np.maximum(mean(squared), 1))
