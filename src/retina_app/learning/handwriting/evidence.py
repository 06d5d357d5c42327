"""Why an output answered as it did: its weighted sum, spread over the drawing's own cells."""

import numpy as np

from ...arrays import Cells, Floats
from . import features
from .centring import SIDE
from .strokes import BEND_PLACES, DIRECTIONS, EDGE_CELLS, EDGE_PLACES, bells, pooled

NEARNESS = 1.5  # in cells of the field: an edge's evidence goes to the ink about this near to it


def evidence(terms: Floats, drawing: Cells, settings: features.Stages) -> Floats:
    """(height, width): the share of an output's sum that comes from each cell of the drawing.

    `terms` is (inputs,): w·x for each input. Each term goes to the ink that caused it. Paper and specks get 0.
    """
    cells = np.zeros(drawing.shape)
    ink, rows, columns = features.places(drawing, settings)
    if ink.any():
        field = features.centred_field(drawing, settings)
        on_field = _spread_over_field(terms, field) if settings.stroke_cells else terms
        y, x = np.indices((SIDE, SIDE)).reshape(2, -1, 1)
        distance = (y - rows[ink]) ** 2 + (x - columns[ink]) ** 2
        nearness = np.exp((distance.min(axis=1, keepdims=True) - distance) / (2 * NEARNESS**2))
        cells[ink] = on_field.ravel() / nearness.sum(axis=1) @ nearness
    return cells


def _spread_over_field(terms: Floats, field: Floats) -> Floats:
    """Share each stroke cell's term among the cells of the field, as they contributed to it."""
    by_place = np.zeros((3, DIRECTIONS, EDGE_PLACES, EDGE_PLACES))
    by_place[0] = terms[:EDGE_CELLS].reshape(by_place.shape[1:])
    by_place[1:, :, :BEND_PLACES, :BEND_PLACES] = terms[EDGE_CELLS:].reshape(2, DIRECTIONS, BEND_PLACES, -1)
    sums = pooled(field[None], bells())[0]
    shares = np.divide(by_place, sums, out=np.zeros_like(by_place), where=sums > 0)
    unpooled = pooled(field[None], np.array([np.eye(SIDE)] * 3, np.float32))[0]
    weights = bells()[:, None]
    return (unpooled * (weights @ shares @ weights.swapaxes(2, 3))).sum(axis=(0, 1))
