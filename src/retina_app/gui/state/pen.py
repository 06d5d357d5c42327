"""Paints the retina's cells. A drag always paints, or always erases; a click without a drag toggles."""

from dataclasses import dataclass, field

import numpy as np

from ...arrays import Array
from ...language import tr
from .document import Document, strokes
from .pad import is_pad

PEN_SHARE, ERASER_SHARE = 0.1, 0.2  # their widths on a large retina, as shares of its side
DRAG = 0.5  # a move of fewer cells than this is a click
THINNEST = 0.56  # the smallest radius at which a line between two rows of cells has no gaps
CORNER = 0.55  # on a small retina, a stroke that only clips a cell's corner does not paint it


@dataclass
class Stroke:
    """Points are x + y·i, in cells from the retina's top left corner."""

    points: list[complex]
    erases: bool
    width: float
    number: int = field(default_factory=lambda: next(strokes))


class Pen:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._stroke: Stroke | None = None
        self._began_on_ink = False

    def press(self, point: complex, erases: bool = False) -> None:
        drawing, size = self._document.drawing, self._document.alphabet.size
        if not (0 <= point.real < size.width and 0 <= point.imag < size.height):
            return
        self._stroke = Stroke([point], erases, min(size) * (ERASER_SHARE if erases else PEN_SHARE))
        self._began_on_ink = bool(drawing[int(point.imag), int(point.real)]) and not erases
        if not self._began_on_ink:
            self._mark(self._stroke, point, point)

    def move(self, point: complex) -> None:
        if (stroke := self._stroke) and (stroke.points[1:] or abs(point - stroke.points[0]) >= DRAG):
            stroke.points.append(point)
            self._mark(stroke, *stroke.points[-2:])

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke and self._began_on_ink and not stroke.points[1:]:
            stroke.erases = True
            self._mark(stroke, stroke.points[0], stroke.points[0])

    def _mark(self, stroke: Stroke, start: complex, end: complex) -> None:
        drawing = self._document.drawing.copy()
        rows, columns = np.indices(drawing.shape)
        centres = np.asarray(columns + 0.5 + 1j * (rows + 0.5))
        if is_pad(self._document.alphabet.size):
            covered = _distances(centres, start, end) <= max(stroke.width / 2, THINNEST)
        else:
            away = centres[..., None] - np.linspace(start, end, int(20 * abs(end - start)) + 1)
            covered = (abs(away.real) + abs(away.imag)).min(axis=-1) <= CORNER
        covered[int(stroke.points[0].imag), int(stroke.points[0].real)] = True
        drawing[covered] = not stroke.erases
        self._document.draw(tr("Erase") if stroke.erases else tr("Draw"), drawing, stroke.number)


def _distances(points: Array, start: complex, end: complex) -> Array:
    """The distance from each point to the segment."""
    along = ((points - start) / (end - start)).real.clip(0, 1) if end != start else 0
    return abs(points - start - along * (end - start))
