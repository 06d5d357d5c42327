"""Brings a drawing of any size to the middle of the *field*, upright and at one scale.

The field is a small grey picture, of SIDE × SIDE cells. All the later stages work on it.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Cells, Floats
from .loops import add_up_moments, project

SIDE = 28  # of the field
MARGIN = 2
MOST_STRETCH = 2
SPAN = 4.4  # standard deviations of the ink, along its longer axis, between the margins
SLANT_REMOVED = 0.6  # not all of it, or a slash would look like a vertical bar
STEEPEST_SLANT = 0.6
SOFTNESS = 1.5  # how far a stroke's edge fades on either side, in cells of the field
STAIRS = 0.7  # the fade also covers this many of the drawing's cells, to smooth a coarse drawing


class Frames(NamedTuple):
    """Where each drawing goes in its field. Every array is (n,)."""

    row: Floats  # the point of the drawing that lands in the middle
    column: Floats
    down: Floats  # cells of the field for one cell of the drawing
    across: Floats
    slant: Floats  # columns taken off for each row

    def place(self, rows: Floats, columns: Floats) -> tuple[Floats, Floats]:
        """The place in the field of some cells of one drawing."""
        below = rows - self.row
        middle = (SIDE - 1) / 2
        return middle + self.down * below, middle + self.across * (columns - self.column - self.slant * below)


def frames_on_ink(patterns: Cells) -> Frames:
    """Frames that centre each of the (n, height, width) patterns, from its ink's centre of mass and spread."""
    sums = np.zeros((len(patterns), 6))
    add_up_moments(patterns, sums)
    y, x, yy, xx, xy = sums.T[1:] / np.maximum(sums.T[0], 1)
    # A cell is a square, not a point: its own variance is 1/12.
    yy, xx, xy = yy - y * y + 1 / 12, xx - x * x + 1 / 12, xy - x * y
    slant = np.clip(SLANT_REMOVED * xy / yy, -STEEPEST_SLANT, STEEPEST_SLANT)
    spreads = np.sqrt([yy, xx - 2 * slant * xy + slant**2 * yy])
    # The shorter axis is stretched only half way to the longer, so that a 1 stays thin.
    longer = spreads.max(axis=0)
    down, across = (SIDE - 2 * MARGIN) / (SPAN * longer) * np.minimum(np.sqrt(longer / spreads), MOST_STRETCH)
    return Frames(y, x, down, across, slant)


def frames_on_retina(patterns: Cells) -> Frames:
    """Frames that do not centre the (n, height, width) patterns: the whole retina fills the field."""
    n, height, width = patterns.shape
    inner = SIDE - 2 * MARGIN
    return Frames(*np.tile([[(height - 1) / 2], [(width - 1) / 2], [inner / height], [inner / width], [0]], n))


def projected(patterns: Cells, frames: Frames) -> Floats:
    """The (n, SIDE, SIDE) fields of (n, height, width) patterns. The darkest cell of each field is 1."""
    fields = np.zeros((len(patterns), SIDE, SIDE), np.float32)
    project(patterns, np.stack(frames, axis=1), SOFTNESS, STAIRS, fields, np.zeros(SIDE, np.float32))
    fields /= np.maximum(fields.max(axis=(1, 2), keepdims=True), 1e-9)
    return fields
