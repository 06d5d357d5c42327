"""Groups marks into lines of characters. Lengths are given as shares of the page's usual character."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from ...arrays import Array, Floats, Indices
from .characters import Piece, characters_of, spaces
from .marks import Mark, usual_size

STEEPEST = math.radians(12)  # the most that a whole page is straightened
BODY = 0.5  # A mark of this size can start a line. A smaller one can only join a line,
SMALL_WRITING = 0.15  # unless it has this size, and is curved or makes a line with two others.
SAME_LINE = 0.7  # how far a character's middle may be above or below its neighbour's
RISE, RISE_REACH = 0.15, 2  # A line may also rise at this slope, over a gap up to this long.
ACCENT = 1.6  # how far a dot or an accent may be above the middle of its character
LEVEL = 0.3  # Two characters whose middles are this far apart are still about level.
SAMPLE = 400  # This many characters are enough to find the lines' angle.
NEIGHBOURS, FLATTENING = 8, 4  # Each mark is compared with its nearest few; a step down counts for several across.


class PixelBox(NamedTuple):
    """A rectangle of pixels, without its right column and its bottom row."""

    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True, eq=False)
class Character:
    box: PixelBox
    ink: Array  # (height, width): true where there is ink, cropped and straightened
    after_space: bool

    @classmethod
    def of(cls, pixels: Indices, ink: Array, after_space: bool = False) -> "Character":
        """`pixels` is (n, 2): the rows and columns that it covers in the picture."""
        (top, left), (bottom, right) = pixels.min(axis=0).tolist(), (pixels.max(axis=0) + 1).tolist()
        return cls(PixelBox(left, top, right, bottom), ink, after_space)


def lines_of(marks: Sequence[Mark]) -> list[list[Piece]]:
    """Returns the marks line by line, from the top, with one piece for each character."""
    unit = usual_size(marks)
    middles = [(mark.pixels.min(axis=0) + mark.pixels.max(axis=0)) / 2 for mark in marks if mark.size >= BODY * unit]
    angle = _angle_of_lines(np.array(middles) / unit)
    pieces = [Piece(mark.pixels, angle, curved=mark.is_curved) for mark in marks]
    lines = _linked([piece for piece in pieces if piece.size >= BODY * unit], unit)
    strays = _add_to_lines([piece for piece in pieces if piece.size < BODY * unit], lines, unit)
    small_lines = _linked([piece for piece in strays if piece.size > SMALL_WRITING * unit], BODY * unit)
    lines += [line for line in small_lines if len(line) > 2 or any(piece.curved for piece in line)]
    lines.sort(key=lambda line: float(np.median([piece.y for piece in line])))
    return [characters_of(line) for line in lines]


def as_characters(line: list[Piece]) -> list[Character]:
    return [Character.of(piece.pixels, piece.ink, space) for piece, space in zip(line, spaces(line), strict=True)]


def _angle_of_lines(middles: Floats) -> float:
    """The angle at which the most pairs of characters are level with each other."""
    middles = middles[np.argsort(middles[:, 0])[:SAMPLE]]
    down, right = (middles[:, None] - middles)[np.triu_indices(len(middles), 1)].T
    near = abs(down) < 1 + abs(right) * math.tan(STEEPEST)
    angles = np.linspace(-STEEPEST, STEEPEST, 97)
    offsets = np.outer(np.cos(angles), down[near]) - np.outer(np.sin(angles), right[near])
    # Two or three characters line up at some angle by chance. The penalty stops them from turning the page.
    return float(angles[np.argmax(np.exp(-np.square(offsets / LEVEL)).sum(axis=1) - np.square(angles / STEEPEST))])


def _linked(pieces: list[Piece], unit: float) -> list[list[Piece]]:
    """Links neighbours into lines, the closest first, so that a line may rise, fall or bend."""
    if len(pieces) < 2:
        return [[piece] for piece in pieces]
    x, y, height = np.array([(piece.x, piece.y, max(piece.height, unit)) for piece in pieces]).T
    places = np.column_stack([x, FLATTENING * y])
    distances, nearest = KDTree(places).query(places, min(NEIGHBOURS + 1, len(pieces)))
    line_of = [[index] for index in range(len(pieces))]
    tried = set()  # Many links join the same two lines. They are compared again only if one has grown.
    for link in np.argsort(distances, axis=None, kind="stable"):
        first, second = link // nearest.shape[1], nearest.flat[link]
        ours, theirs = line_of[first], line_of[second]
        if ours is theirs or (pair := (ours[0], len(ours), theirs[0], len(theirs))) in tried:
            continue
        tried.add(pair)
        if _continues(ours, theirs, x, y, height):
            ours += theirs
            for index in theirs:
                line_of[index] = ours
    return [[pieces[each] for each in line] for index, line in enumerate(line_of) if line[0] == index]


def _continues(ours: list[int], theirs: list[int], x: Floats, y: Floats, height: Floats) -> bool:
    """Whether two runs of marks are level with each other where they are closest."""
    across = abs(x[ours][:, None] - x[theirs])
    rows, columns = np.unravel_index(np.argsort(across, axis=None)[:3], across.shape)
    first, second = np.take(ours, rows), np.take(theirs, columns)
    tallest = np.maximum(height[first], height[second])
    allowed = SAME_LINE * tallest + RISE * np.minimum(across[rows, columns], RISE_REACH * tallest)
    return bool(np.mean(abs(y[first] - y[second]) / allowed) < 1)


def _add_to_lines(small: list[Piece], lines: list[list[Piece]], unit: float) -> list[Piece]:
    """Adds each small mark to the line of its nearest character. Returns the marks that are far from any."""
    bodies = [(piece, line) for line in lines for piece in line]
    if not bodies:
        return small
    strays: list[Piece] = []
    tops, lefts, bottoms, rights = np.array([(body.top, body.left, body.bottom, body.right) for body, _ in bodies]).T
    for piece in small:
        beside = np.maximum(0, np.maximum(lefts - piece.x, piece.x - rights))
        # A dot or an accent belongs to the character under it, rather than to the line above.
        apart = np.maximum(0, np.maximum(tops - piece.y, 2 * (piece.y - bottoms)))
        body, line = bodies[np.argmin(beside / FLATTENING + apart)]
        if -ACCENT < (piece.y - body.y) / max(unit, body.height) < ACCENT / 2:
            line.append(piece)
        else:
            strays.append(piece)
    return strays
