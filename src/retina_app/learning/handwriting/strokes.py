"""Stroke cells: fixed cells that each answer “an edge at this angle, about here”.

Edge cells answer any edge. Bend cells answer only where it curves: outwards at the end of a stroke
or round a loop (a bulge), inwards in a corner or a crossing (a hollow).
"""

from functools import cache

import numpy as np

from ...arrays import Floats
from .centring import SIDE
from .loops import pool_edges

DIRECTIONS = 8
# The way from the paper into the ink, in radians, clockwise from the right. The edge itself runs across it.
ANGLES = np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS
EDGE_PLACES = 7  # along each side of the field
BEND_PLACES = 3
EDGE_CELLS = DIRECTIONS * EDGE_PLACES**2
STROKE_CELLS = EDGE_CELLS + 2 * DIRECTIONS * BEND_PLACES**2
COVERED = 22  # the width of the part of the field that the places cover, in cells
OVERLAP = 0.5  # a place's standard deviation, in spacings
TAIL = 0.02  # smaller Gaussian weights become 0
NARROWNESS = 0.8  # the cosine of the widest angle that a direction answers
FAINT = 0.08  # a gradient weaker than this has no reliable curvature
STRAIGHT = 0.03  # a curvature below this is no bend
BEND_WEIGHT = 0.8  # of all the bend cells, against all the edge cells
AT_ONCE = 32  # fields: more would not fit the processor's cache


def stroke_answers(fields: Floats) -> Floats:
    """(n, STROKE_CELLS) of length 1: the edge cells, then the bulge cells and the hollow cells."""
    edges = np.empty((len(fields), EDGE_CELLS), np.float32)
    bends = np.empty((len(fields), STROKE_CELLS - EDGE_CELLS), np.float32)
    for start in range(0, len(fields), AT_ONCE):
        some = slice(start, start + AT_ONCE)
        cells = pooled(fields[some], bells())
        edges[some] = cells[:, 0].reshape(len(cells), -1)
        bends[some] = cells[:, 1:, :, :BEND_PLACES, :BEND_PLACES].reshape(len(cells), -1)
    # Square roots make the presence of a stroke count for more than its length.
    answers = np.hstack([unit(np.sqrt(edges)), BEND_WEIGHT * unit(np.sqrt(bends))])
    return answers / np.float32(np.hypot(1, BEND_WEIGHT))


def pooled(fields: Floats, weights: Floats) -> Floats:
    """[field, kind, direction, row, column]: edges, bulges and hollows, summed with `weights` on each axis."""
    n, places = len(fields), weights.shape[2]
    strip = np.array(fields.transpose(1, 0, 2), np.float32, order="C").reshape(SIDE, n * SIDE)
    directions = np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1).astype(np.float32)
    tuning = np.array([NARROWNESS, FAINT, STRAIGHT], np.float32)
    rows = np.zeros((3, DIRECTIONS, places, n * SIDE), np.float32)
    pool_edges(strip, directions, tuning, weights, rows, np.empty((7, n * SIDE), np.float32))
    # One small product for each field runs on one thread, and does not depend on the other fields.
    cells = rows.reshape(3, -1, n, SIDE).transpose(2, 0, 1, 3)[..., :-2] @ weights[:, 1:-1]
    return cells.reshape(n, 3, DIRECTIONS, places, places)


@cache
def bells() -> Floats:
    """[kind, row or column of the field, place]: a Gaussian around each place. Bends leave the last places empty."""
    weights = np.zeros((3, SIDE, EDGE_PLACES), np.float32)
    for kind, places in enumerate([EDGE_PLACES, BEND_PLACES, BEND_PLACES]):
        spacing = COVERED / places
        offsets = (np.arange(SIDE)[:, None] - (SIDE - 1) / 2) / spacing - np.arange(places) + (places - 1) / 2
        weights[kind, :, :places] = np.maximum(np.exp(-0.5 * (offsets / OVERLAP) ** 2) - TAIL, 0)
    return weights


def unit(values: Floats) -> Floats:
    """(n, size) for (n, ...) values: each item is flattened and scaled to length 1, unless it is all zeros."""
    flat = values.reshape(len(values), np.prod(values.shape[1:]))
    return flat / np.maximum(np.sqrt(np.einsum("ni,ni->n", flat, flat)), 1e-9)[:, None]
