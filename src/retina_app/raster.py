"""Fits a picture of any size onto a retina."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .alphabet import Alphabet
from .arrays import Array, Cells, Floats, Indices, product
from .data import Size
from .progress import blocks

HANDWRITING_SIZE = Size(32, 32)  # the retina for pictures that come without one
STRETCH = 1.5  # A glyph may be made this much wider or taller to fill the retina, so a 1 stays thin.
COARSE_SIDE = 20  # Up to this side, a retina has no cells to spare for margins.
MARGIN, PEN = 1 / 16, 1 / 10  # on a larger retina: the share left blank on each side, and the strokes' width
FULL_CELL = 0.45  # A cell is inked if it holds this share of the ink of the fullest cell.
THINNER, THICKER = 0.65, 1.6  # Strokes within these factors of the usual width are left as they are.
BOXED = 0.35  # If this share of an alphabet's drawings fill the same box, pictures are stretched to that box.
SAMPLE = 500  # This many drawings are enough to see how an alphabet is framed.
DETAIL = 192  # the most pixels across a glyph while its strokes are made thicker or thinner


@dataclass(frozen=True)
class Framing:
    """Where a drawing sits on a retina, how large, and with how heavy a pen."""

    size: Size
    room: Size  # the largest box that the ink may take
    stretch: float = 1
    centre: tuple[float, float] | None = None  # row and column; the middle, if None
    by_mass: bool = False  # whether the centre is that of the ink or that of its box
    weight: float | None = None  # the strokes' width, over the glyph's longer side

    def place(self, ink: Array) -> Cells:
        """Crops, scales and centres `ink`, a boolean array of any height and width. Returns the retina's cells."""
        cells = np.zeros(self.size.shape, np.uint8)
        if not ink.any():
            return cells
        ink = _with_pen_width(cropped(ink), self.weight) if self.weight else cropped(ink)
        scale = self.stretch * min(self.room.height / ink.shape[0], self.room.width / ink.shape[1])
        height, width = (  # Halves are rounded down, so that a stem stays one cell wide.
            min(most, max(1, math.ceil(side * scale - 0.501)))
            for side, most in zip(ink.shape, self.room.shape, strict=True)
        )
        glyph = _scaled(ink, height, width)
        slack = self.size.height - height, self.size.width - width
        top, left = slack[0] // 2, slack[1] // 2
        if self.centre:
            own = _centres_of_mass(glyph) if self.by_mass else np.divide(glyph.shape, 2)
            top, left = np.clip(np.ceil(self.centre - own - 0.5), 0, slack).astype(int)
        cells[top : top + height, left : left + width] = glyph
        return cells

    def place_all(self, inks: Sequence[Array], *, counted: bool = False) -> Cells:
        """(n, height, width): each ink, placed. `counted` shows progress."""
        patterns = np.empty((len(inks), *self.size.shape), np.uint8)
        for block in blocks(len(inks), 50, counted=counted):
            patterns[block] = [self.place(ink) for ink in inks[block]]
        return patterns


def framing_for(size: Size, like: Alphabet | None = None) -> Framing:
    """The framing of the drawings of `like` if they have this size, or else one that suits handwriting."""
    if like is not None and like.size == size and (usual := _usual_framing(like)):
        return usual
    if max(size) <= COARSE_SIDE:
        return Framing(size, size, STRETCH)
    return Framing(size, Size(*(side - 2 * round(side * MARGIN) for side in size)), weight=PEN)


def fit(ink: Array, size: Size) -> Cells:
    """Crops `ink`, a boolean array of any height and width, and fills the retina with it."""
    return Framing(size, size, STRETCH).place(ink)


def resized(alphabet: Alphabet, size: Size) -> Alphabet:
    if size == alphabet.size:
        return alphabet
    return Alphabet(Framing(size, size, STRETCH).place_all(list(alphabet.patterns), counted=True), alphabet.labels)


def cropped(ink: Array) -> Array:
    """Removes the blank margins of a (height, width) array, which must have some ink."""
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].astype(bool)


def ink_at(pixels: Indices) -> Array:
    """The smallest boolean array that is true at these (n, 2) rows and columns."""
    rows, columns = (each - each.min() for each in pixels.T)
    ink = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    ink[rows, columns] = True
    return ink


def stroke_width(ink: Array) -> float:
    """The usual width of the strokes of a (height, width) boolean array."""
    return float(_stroke_widths(ink))


def ink_boxes(drawings: Array) -> Indices:
    """[drawing, rows or columns, start or stop] for (n, height, width) drawings, which must all have some ink."""
    boxes = np.empty((len(drawings), 2, 2), int)
    for side, inked in enumerate([drawings.max(axis=2), drawings.max(axis=1)]):
        boxes[:, side, 0] = inked.argmax(axis=1)
        boxes[:, side, 1] = inked.shape[1] - inked[:, ::-1].argmax(axis=1)
    return boxes


@lru_cache(maxsize=1)  # Every picture of a folder needs the same one.
def _usual_framing(like: Alphabet) -> Framing | None:
    sample = like.patterns[:: 1 + len(like) // SAMPLE]
    drawings = sample[sample.any(axis=(1, 2))]
    if not len(drawings):
        return None
    edges = ink_boxes(drawings)
    shapes, middles, masses = edges[..., 1] - edges[..., 0], edges.mean(axis=2), _centres_of_mass(drawings)
    by_mass = bool(masses.var(axis=0).sum() < middles.var(axis=0).sum())
    row, column = (masses if by_mass else middles).mean(axis=0).tolist()
    weight = float(np.median(_stroke_widths(drawings.astype(bool)) / shapes.max(axis=1)))
    # Either many drawings fill one box, as the course's do, or each keeps its own proportions.
    box = np.quantile(shapes, 0.9, axis=0, method="lower")
    fill_a_box = np.count_nonzero((shapes == box).all(axis=1)) > max(BOXED * len(shapes), 2)
    height, width = box if fill_a_box else np.minimum(np.median(shapes.max(axis=1)), like.size.shape)
    room = Size(math.ceil(width), math.ceil(height))
    return Framing(like.size, room, STRETCH if fill_a_box else 1, (row, column), by_mass, weight)


def _centres_of_mass(ink: Array) -> Floats:
    """(..., 2): the row and the column, for (..., height, width) ink."""
    by_row, by_column = ink.sum(axis=-1, dtype=int), ink.sum(axis=-2, dtype=int)
    moments = np.stack([each @ np.arange(each.shape[-1]) for each in (by_row, by_column)], axis=-1)
    return moments / by_row.sum(axis=-1, keepdims=True) + 0.5


def _stroke_widths(ink: Array) -> Floats:
    """For (..., height, width) booleans. A stroke's area is width × length, and its outline is twice its length."""
    touching = ink[..., 1:, :] & ink[..., :-1, :], ink[..., 1:] & ink[..., :-1]
    area, above, beside = (each.sum(axis=(-2, -1)) for each in (ink, *touching))
    outline = 2 * (2 * area - above - beside)
    return 2 * area / outline


def _with_pen_width(ink: Array, weight: float) -> Array:
    """The same strokes with another pen, if theirs is far from `weight`."""
    if THINNER * weight <= stroke_width(ink) / max(ink.shape) <= THICKER * weight:
        return ink
    from scipy import ndimage

    zoom = min(DETAIL / max(ink.shape), math.ceil(DETAIL / 3 / max(ink.shape)))
    ink = _scaled(ink, *(max(1, round(side * zoom)) for side in ink.shape))
    growth = (weight * max(ink.shape) - stroke_width(ink)) / (1 - weight) / 2  # on each side of a stroke
    if growth > 0:
        return cropped(ndimage.distance_transform_edt(~np.pad(ink, math.ceil(growth))) <= growth + 0.5)
    depth = ndimage.distance_transform_edt(np.pad(ink, 1))
    # Each stroke keeps its own middle, so that a thin stroke among thick ones does not disappear.
    middle = ndimage.maximum_filter(depth, 2 * math.ceil(-growth) + 1)
    return cropped(depth > np.minimum(-growth, 0.8 * middle))


def _scaled(ink: Array, height: int, width: int) -> Array:
    down, across = _overlap(ink.shape[0], height), _overlap(ink.shape[1], width).T
    pixels = ink.astype(np.float32)
    bands = product(down, pixels.T)
    cover = bands @ across
    full = cover >= FULL_CELL * cover.max()
    if height >= ink.shape[0] and width >= ink.shape[1]:
        return full
    # A stroke too thin to fill its cells keeps those that it runs through, and a dot keeps its own.
    around = np.zeros((height + 2, width + 2), np.float32)
    around[1:-1, 1:-1] = cover
    over_rows = (cover > around[:-2, 1:-1]) & (cover >= around[2:, 1:-1])
    over_columns = (cover > around[1:-1, :-2]) & (cover >= around[1:-1, 2:])
    level = over_rows & ((bands > 0) @ across >= FULL_CELL)
    upright = over_columns & (down @ (product(across.T, pixels).T > 0) >= FULL_CELL)
    return full | level | upright | (over_rows & over_columns)


@lru_cache(maxsize=256)
def _overlap(pixels: int, cells: int) -> Floats:
    """[cell, pixel]: how much of the cell the pixel covers, along one axis."""
    edges = np.arange(pixels + 1) * cells / pixels
    starts = np.arange(cells)[:, None]
    return np.diff(np.clip(edges, starts, starts + 1), axis=1).astype(np.float32)
