"""Clouds of points for a map to unfold over, inside the unit square or cube."""

import numpy as np

from ..arrays import Cells, Floats

CLUSTER_CENTRES = np.array([[0.2, 0.22], [0.78, 0.2], [0.2, 0.78], [0.76, 0.76]])


def shape(name: str, count: int) -> Floats:
    random = np.random.default_rng(0)
    u, v, w = random.random((3, count))
    match name:
        case "square":
            return np.column_stack([u, v])
        case "triangle":
            return np.column_stack([0.5 + (u - 0.5) * np.sqrt(v), 1 - np.sqrt(v)])
        case "ring":
            return 0.5 + _polar(np.sqrt(0.3**2 + u * (0.5**2 - 0.3**2)), v)
        case "cross":  # five equal squares
            corners = np.array([[1, 0], [0, 1], [1, 1], [2, 1], [1, 2]])
            return (corners[(w * 5).astype(int)] + np.column_stack([u, v])) / 3
        case "spiral":
            along = np.sqrt(0.03 + 0.97 * u)
            return 0.5 + _polar(0.47 * along + 0.05 * (v - 0.5), 2.25 * along)
        case "clusters":
            return CLUSTER_CENTRES[(w * len(CLUSTER_CENTRES)).astype(int)] + _polar(0.14 * np.sqrt(u), v)
        case "surface":
            return np.column_stack([u, v, 0.5 + 0.22 * np.sin(5.5 * u) * np.cos(3.5 * v)])
        case "colours":
            return np.column_stack([u, v, w])
    raise KeyError(name)


def points_in_ink(drawing: Cells, count: int) -> Floats:
    """Points spread evenly over the inked cells of a drawing."""
    inked = np.argwhere(drawing[::-1].T)
    if not len(inked):
        return np.empty((0, 2))
    random = np.random.default_rng(0)
    cells = inked[random.integers(len(inked), size=count)] + random.random((count, 2))
    return 0.5 + (cells - np.array(drawing.shape[::-1]) / 2) / max(drawing.shape)


def _polar(radius: Floats, turns: Floats) -> Floats:
    return np.column_stack([radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)])
