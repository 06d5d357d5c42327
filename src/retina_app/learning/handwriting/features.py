"""What the network sees: a drawing is centred in a grey field, and stroke cells look at that field."""

import numpy as np

from ...arrays import Array, Cells, Floats, frozen
from ...progress import blocks
from ..perceptron.recipes import RECIPES, TrainingSettings
from .centring import SIDE, Frames, frames_on_ink, frames_on_retina, projected
from .coarse import COARSE, joined
from .specks import without_specks
from .strokes import DIRECTIONS, EDGE_CELLS, EDGE_PLACES, STROKE_CELLS, stroke_answers, unit

LENGTH = np.float32(4)  # of the inputs taken together: it suits the course's usual rates
CELLS_AT_ONCE = 250_000


def centred_field(drawing: Cells, settings: TrainingSettings = RECIPES["handwriting"]) -> Floats:
    """(SIDE, SIDE) greys from 0 to 1, for one (height, width) drawing."""
    return fields_of(np.asarray(drawing, np.uint8)[None], settings)[0]


def stroke_cells(field: Floats) -> Floats:
    """(directions, rows, columns): the edge cells' answers to one field. `strokes.ANGLES` has the directions."""
    return stroke_answers(field[None])[0, :EDGE_CELLS].reshape(DIRECTIONS, EDGE_PLACES, EDGE_PLACES)


def input_count(settings: TrainingSettings) -> int:
    return STROKE_CELLS if settings.stroke_cells else SIDE * SIDE


def places(drawing: Cells, settings: TrainingSettings) -> tuple[Array, Floats, Floats]:
    """For each cell of one drawing: whether it is ink that counts, and its row and column in the field."""
    ink, frames = _framed(drawing[None], settings)
    zoom = ink.shape[1] // len(drawing)
    kept = drawing if zoom > 1 else ink[0]
    return kept.astype(bool), *frames.place(*(np.indices(drawing.shape) * zoom + (zoom - 1) / 2))


def fields_of(patterns: Cells, settings: TrainingSettings) -> Floats:
    """(n, SIDE, SIDE) for (n, height, width) patterns."""
    fields = np.empty((len(patterns), SIDE, SIDE), np.float32)
    for rows in blocks(len(patterns), CELLS_AT_ONCE // max(patterns.shape[1] * patterns.shape[2], SIDE**2)):
        fields[rows] = projected(*_framed(patterns[rows], settings))
    return fields


def inputs_of(fields: Floats, settings: TrainingSettings) -> Floats:
    """(n, inputs): what the output cells receive. A blank field gives zeros."""
    return LENGTH * (stroke_answers(fields) if settings.stroke_cells else unit(fields))


def _framed(patterns: Cells, settings: TrainingSettings) -> tuple[Cells, Frames]:
    """The ink to project, and where it goes in the field."""
    ink = np.ascontiguousarray(patterns, np.uint8)
    if not settings.centring:
        return frozen(ink), frames_on_retina(ink)
    ink = frozen(joined(ink) if ink[0].size < COARSE else without_specks(ink))
    return ink, frames_on_ink(ink)
