"""Paints the retina's cells. A drag always paints, or always erases; a click without a drag toggles."""

import numpy as np

from ...arrays import Array
from ...language import tr
from .document import NO_STROKE, Document, strokes
from .pad import is_pad

PEN_SHARE, ERASER_SHARE = 0.1, 0.2  # their widths on a large retina, as shares of its side
DRAG = 0.5  # a move of fewer cells than this is a click
THINNEST = 0.56  # the smallest radius at which a line between two rows of cells has no gaps
CORNER = 0.55  # on a small retina, a stroke that only clips a cell's corner does not paint it


class Pen:
    """Points are x + y·i, in cells from the retina's top left corner."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._path: list[complex] = []  # of the pen, while it is down
        self._stroke = NO_STROKE
        self._erases = self._began_on_ink = False

    def press(self, point: complex, erases: bool = False) -> None:
        drawing, size = self._document.drawing, self._document.alphabet.size
        if 0 <= point.real < size.width and 0 <= point.imag < size.height:
            self._path, self._erases, self._stroke = [point], erases, next(strokes)
            self._began_on_ink = bool(drawing[int(point.imag), int(point.real)]) and not erases
            if not self._began_on_ink:
                self._mark(point, point)

    def move(self, point: complex) -> None:
        if self._path and (self._path[1:] or abs(point - self._path[0]) >= DRAG):
            self._path.append(point)
            self._mark(*self._path[-2:])

    def release(self) -> None:
        if self._began_on_ink and len(self._path) == 1:
            self._erases = True
            self._mark(self._path[0], self._path[0])
        self._path = []

    def _mark(self, start: complex, end: complex) -> None:
        drawing = self._document.drawing.copy()
        rows, columns = np.indices(drawing.shape)
        centres = np.asarray(columns + 0.5 + 1j * (rows + 0.5))
        if is_pad(self._document.alphabet.size):
            is_eraser = self._erases and not self._began_on_ink  # A click only removes as much as it would paint.
            width = min(drawing.shape) * (ERASER_SHARE if is_eraser else PEN_SHARE)
            covered = _distances(centres, start, end) <= max(width / 2, THINNEST)
        else:
            away = centres[..., None] - np.linspace(start, end, int(20 * abs(end - start)) + 1)
            covered = (abs(away.real) + abs(away.imag)).min(axis=-1) <= CORNER
        covered[int(self._path[0].imag), int(self._path[0].real)] = True
        drawing[covered] = not self._erases
        self._document.draw(tr("Erase") if self._erases else tr("Draw"), drawing, self._stroke)


def _distances(points: Array, start: complex, end: complex) -> Array:
    """The distance from each point to the segment."""
    along = ((points - start) / (end - start)).real.clip(0, 1) if end != start else 0
    return abs(points - start - along * (end - start))
