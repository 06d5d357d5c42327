"""What the network sees: a drawing is centred in a grey field, and stroke cells look at that field."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Cells, Floats, frozen
from ...language import tr_noop
from ...progress import blocks
from ...settings import Settings, setting
from .centring import SIDE, Frames, frames_on_ink, frames_on_retina, projected
from .coarse import COARSE, joined
from .specks import without_specks
from .strokes import DIRECTIONS, EDGE_CELLS, EDGE_PLACES, STROKE_CELLS, stroke_answers, unit

LENGTH = np.float32(4)  # the length of the input vector, chosen to suit the course's usual rates
CELLS_AT_ONCE = 250_000


@dataclass(frozen=True, kw_only=True)
class Stages(Settings):
    """The four stages between a drawing and the delta rule. Each can be turned off."""

    centring: bool = setting(
        False,
        tr_noop("Centring"),
        tr_noop("Removes specks, then brings each drawing to the middle, upright and at one size."),
    )
    stroke_cells: bool = setting(
        False,
        tr_noop("Stroke cells"),
        tr_noop("The outputs look at fixed cells that answer edges and bends, instead of at the ink itself."),
    )
    distortion: float = setting(
        0.0,
        tr_noop("Distortion"),
        tr_noop("How much a drawing is turned, stretched and bent afresh at each presentation; 1 is usual."),
        high=3,
    )
    scribbles: float = setting(
        0.0,
        tr_noop("Scribbles"),
        tr_noop("Scribbles shown for each drawing. No output should answer them, so nonsense stays unknown."),
    )


USUAL_STAGES = Stages(centring=True, stroke_cells=True, distortion=1, scribbles=0.2)


def centred_field(drawing: Cells, settings: Stages = USUAL_STAGES) -> Floats:
    """(SIDE, SIDE) greys from 0 to 1, for one (height, width) drawing."""
    return fields_of(np.asarray(drawing, np.uint8)[None], settings)[0]


def stroke_cells(field: Floats) -> Floats:
    """(directions, rows, columns): the edge cells' answers to a (SIDE, SIDE) field. See `strokes.ANGLES`."""
    return stroke_answers(field[None])[0, :EDGE_CELLS].reshape(DIRECTIONS, EDGE_PLACES, EDGE_PLACES)


def input_count(settings: Stages) -> int:
    return STROKE_CELLS if settings.stroke_cells else SIDE * SIDE


def places(drawing: Cells, settings: Stages) -> tuple[Array, Floats, Floats]:
    """Three (height, width) arrays for a drawing: whether each cell is kept as ink, its field row, its field column."""
    ink, frames = _framed(drawing[None], settings)
    zoom = ink.shape[1] // len(drawing)
    kept = drawing if zoom > 1 else ink[0]
    return kept.astype(bool), *frames.place(*(np.indices(drawing.shape) * zoom + (zoom - 1) / 2))


def fields_of(patterns: Cells, settings: Stages) -> Floats:
    """(n, SIDE, SIDE) for (n, height, width) patterns."""
    fields = np.empty((len(patterns), SIDE, SIDE), np.float32)
    for rows in blocks(len(patterns), CELLS_AT_ONCE // max(patterns.shape[1] * patterns.shape[2], SIDE**2)):
        fields[rows] = projected(*_framed(patterns[rows], settings))
    return fields


def inputs_of(fields: Floats, settings: Stages) -> Floats:
    """(n, inputs) for (n, SIDE, SIDE) fields: what the output cells receive. A blank field gives zeros."""
    return LENGTH * (stroke_answers(fields) if settings.stroke_cells else unit(fields))


def _framed(patterns: Cells, settings: Stages) -> tuple[Cells, Frames]:
    """The ink to project, and where it goes in the field."""
    ink = np.ascontiguousarray(patterns, np.uint8)
    if not settings.centring:
        return frozen(ink), frames_on_retina(ink)
    ink = frozen(joined(ink) if ink[0].size < COARSE else without_specks(ink))
    return ink, frames_on_ink(ink)
