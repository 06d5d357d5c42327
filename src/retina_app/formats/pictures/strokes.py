"""Cuts pen strokes into characters, by drawing them as a page and cutting that."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from ...arrays import Array, Indices
from ...raster import cropped
from .characters import Piece, joined
from .lines import Character, as_characters, lines_of
from .marks import Mark
from .morphology import EIGHT_WAYS, dilated
from .reader import Reader

STROKE_SIZE = 80  # The longest stroke is drawn this many pixels across, so small writing loses nothing.
LARGEST_PAGE = 800  # in pixels
PEN = 3  # in pixels


class Written(NamedTuple):
    """A character, and the corners of its box as x + y·i, in the strokes' own units."""

    character: Character
    top_left: complex
    bottom_right: complex


def cut_strokes(strokes: Sequence[Array], reader: Reader | None) -> list[list[Written]]:
    """The characters, line by line. Each stroke is (points,) of x + y·i. Without a reader, all is one character."""
    points = np.concatenate(strokes)
    longest = max(_size(stroke) for stroke in strokes)
    zoom = 1 / max(longest / STROKE_SIZE, _size(points) / LARGEST_PAGE, 1e-6)
    origin = complex(points.real.min(), points.imag.min()) - PEN * (1 + 1j) / zoom
    drawn = [_pixels((stroke - origin) * zoom) for stroke in strokes]
    ink = np.zeros(np.concatenate(drawn).max(axis=0) + 1, bool)
    ink[tuple(np.concatenate(drawn).T)] = True
    lines = [[Character.of(np.argwhere(ink), cropped(ink))]]
    if reader:
        labels, _ = ndimage.label(ink, EIGHT_WAYS)
        pieces = ndimage.value_indices(labels, ignore_value=0).values()
        marks = [Mark(np.column_stack(each), darkness=1, pen=PEN, plain=False, doubtful=False) for each in pieces]
        by_shape = [[_by_stroke(piece, drawn) for piece in line] for line in lines_of(marks)]
        cut = [as_characters(reader.recut(line, cuts_ink=False)) for line in by_shape]
        parts = [character.ink for line in cut for character in line]
        if len(parts) > 1 and not reader.prefers_whole(cropped(ink), parts):
            lines = cut
    return [
        [Written(each, origin + complex(*each.box[:2]) / zoom, origin + complex(*each.box[2:]) / zoom) for each in line]
        for line in lines
    ]


def _size(points: Array) -> float:
    return float(max(np.ptp(points.real), np.ptp(points.imag)))


def _pixels(stroke: Array) -> Indices:
    """(n, 2): the rows and columns that the pen covers."""
    page = Image.new("1", (int(stroke.real.max()) + PEN + 1, int(stroke.imag.max()) + PEN + 1))
    corners = [(round(point.real), round(point.imag)) for point in stroke]
    ImageDraw.Draw(page).line([corners[0], *corners], 1)
    return np.argwhere(dilated(np.asarray(page), PEN))


def _by_stroke(piece: Piece, strokes: list[Indices]) -> Piece:
    """The same piece, with its strokes as its parts. Characters that touch can then be split between strokes."""
    own = [pixels for pixels in strokes if (piece.pixels == pixels[0]).all(axis=1).any()]
    return joined([Piece(pixels, piece.angle) for pixels in own])
