"""Stroke cells: fixed cells that each answer “an edge at this angle, about here”.

Edge cells answer any edge. Bend cells answer only where it curves: outwards at the end of a stroke
or round a loop (a bulge), inwards in a corner or a crossing (a hollow).
"""

from functools import cache

import numpy as np

from ...arrays import Floats
from .centring import SIDE

DIRECTIONS = 8
# The way from the paper into the ink, in radians, clockwise from the right. The edge itself runs across it.
ANGLES = np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS
EDGE_PLACES = 7  # a side
BEND_PLACES = 4
EDGE_CELLS = DIRECTIONS * EDGE_PLACES**2
STROKE_CELLS = EDGE_CELLS + 2 * DIRECTIONS * BEND_PLACES**2
COVERED = 22  # cells of the field, a side, that the places share
OVERLAP = 0.5  # a place's standard deviation, in spacings
NARROWNESS = 0.8  # the cosine of the widest angle that a direction answers
FAINT = 0.04  # a gradient weaker than this has no reliable curvature
STRAIGHT = 0.03  # a curvature below this is no bend
BEND_WEIGHT = 0.7
CROWDING = 0.5
POWER = 0.5
_AT_ONCE = 12  # fields whose planes fit the processor's cache


def stroke_answers(fields: Floats) -> Floats:
    """(n, STROKE_CELLS) of length 1: the edge cells, then the bulge cells and the hollow cells."""
    n = len(fields)
    edges = np.empty((n, DIRECTIONS, EDGE_PLACES, EDGE_PLACES), np.float32)
    bends = np.empty((n, 2 * DIRECTIONS, BEND_PLACES, BEND_PLACES), np.float32)
    room = np.zeros((min(n, _AT_ONCE), 3, DIRECTIONS, SIDE * SIDE), np.float32)
    for start in range(0, n, _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        planes = edge_planes(fields[some], room)
        _pool(planes[:, :DIRECTIONS], edges[some])
        _pool(planes[:, DIRECTIONS:], bends[some])
    # Damp the crowded places, so that a lone stroke counts as much as a tangle.
    crowd = edges.sum(axis=1, keepdims=True)
    edges /= (crowd + 0.5 * crowd.mean(axis=(2, 3), keepdims=True) + 1e-9) ** CROWDING
    answers = np.hstack([unit(np.sqrt(edges)), BEND_WEIGHT * unit(bends**POWER)])
    return answers / np.float32(np.hypot(1, BEND_WEIGHT))


def edge_planes(fields: Floats, room: Floats) -> Floats:
    """(n, 3 × DIRECTIONS, SIDE, SIDE), written in `room`: what the cells pool. It is shifted up and left by one."""
    from .loops import find_edges

    directions = np.array([np.cos(ANGLES), np.sin(ANGLES)], np.float32).T.copy()
    tuning = np.array([NARROWNESS, FAINT, STRAIGHT], np.float32)
    find_edges(fields.reshape(len(fields), -1), directions, tuning, room, np.empty((4, SIDE * SIDE), np.float32))
    return room[: len(fields)].reshape(len(fields), -1, SIDE, SIDE)


@cache
def pooling(places: int) -> Floats:
    """[row or column of a plane, place]: a bell round each place."""
    spacing = COVERED / places
    centres = (np.arange(places) - (places - 1) / 2) * spacing
    offsets = np.arange(SIDE)[:, None] + 1 - (SIDE - 1) / 2 - centres
    bells = np.exp(-0.5 * (offsets / (OVERLAP * spacing)) ** 2)
    bells[bells < 1e-4] = bells[-2:] = 0
    return bells.astype(np.float32)


def unit(values: Floats) -> Floats:
    """Each item laid flat and scaled to length 1, unless it is all zeros."""
    flat = values.reshape(len(values), -1)
    return flat / np.maximum(np.sqrt(np.einsum("ni,ni->n", flat, flat)), 1e-9)[:, None]


def _pool(planes: Floats, pooled: Floats) -> None:
    # One small product for each field: too small to be shared among threads, and the same in any company.
    n, count, places, _ = pooled.shape
    bells = pooling(places)
    columns = bells.T @ planes.reshape(n, -1, SIDE).transpose(0, 2, 1)
    both = columns.reshape(n, -1, SIDE) @ bells
    pooled[:] = both.reshape(n, places, count, places).transpose(0, 2, 3, 1)
