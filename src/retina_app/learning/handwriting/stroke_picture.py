"""Stroke cells as a picture: at each place, a short line for each direction."""

from functools import cache

import numpy as np

from ...arrays import Floats
from .strokes import ANGLES


def stroke_picture(values: Floats, side: int) -> Floats:
    """(directions, rows, columns) values, as an image with `side` pixels for each place."""
    _, rows, columns = values.shape
    lines = values[:, :, None, :, None] * _lines(side)[:, None, :, None, :]
    strongest = np.where(lines.max(axis=0) > -lines.min(axis=0), lines.max(axis=0), lines.min(axis=0))
    return strongest.reshape(rows * side, columns * side)


@cache
def _lines(side: int) -> Floats:
    """(directions, side, side): a short line for each edge. It is off centre, so both edges of a stroke show."""
    axis = (np.arange(side) + 0.5) / side - 0.5
    turned = (axis + 1j * axis[:, None]) * np.exp(-1j * ANGLES)[:, None, None]
    thickness = max(0.06, 0.6 / side)
    across, along = np.abs(turned.real + 0.11) - thickness, np.abs(turned.imag) - 0.42
    return np.clip(0.5 - side * np.maximum(across, along), 0, 1).astype(np.float32)
