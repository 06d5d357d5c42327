"""Groups the marks of one line into characters, by their sizes and places alone.

Lengths are given as shares of the line's usual character.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

from ...arrays import Array, Floats, Indices
from ...progress import report
from ...raster import cropped, ink_at

CRUMB, SPECK, HALF, FULL = 0.1, 0.3, 0.45, 0.7  # sizes of marks; a character is larger than a speck
DOT_SLACK = 0.15  # A dot is seldom exactly above its stem.
TOUCHING, NEAR_CRUMB, NEAR_BAR, NEAR_DOT = 0.08, 0.25, 0.6, 0.9  # how far one part may be from the part under it
WIDEST = 1.5  # Parts that stand side by side are never joined into a character wider than this.
USUAL_GAP = 0.4  # the gap between characters, for a line too short to measure it
SPACE_GAP, SPACE_STEP = 0.7, 1.55  # A space adds the first to the usual gap, and multiplies the step by the second.
LEVEL_ENOUGH = math.radians(1.5)  # Straightening a character by less than this would only roughen it.


class Piece:
    """Some ink: one mark, several marks that make a character, or a part cut from them."""

    def __init__(self, pixels: Indices, angle: float, *, curved: bool = False, parts: Sequence["Piece"] = ()) -> None:
        self.pixels = pixels  # (n, 2): rows and columns in the picture
        self.angle = angle  # at which the lines run down to the right
        self.curved = curved  # It has a bend or a fork, so it is not dust, however small it is.
        self.parts = list(parts) or [self]
        cos, sin = math.cos(angle), math.sin(angle)
        down, across = pixels[:, 0] * cos - pixels[:, 1] * sin, pixels[:, 0] * sin + pixels[:, 1] * cos
        self.points: Floats = np.column_stack([down, across])  # the pixels, once the lines are level
        self.top, self.bottom = float(down.min()) - 0.5, float(down.max()) + 0.5
        self.left, self.right = float(across.min()) - 0.5, float(across.max()) + 0.5
        self.width, self.height = self.right - self.left, self.bottom - self.top
        self.x, self.y = self.left + self.width / 2, self.top + self.height / 2
        self.size: float = max(self.width, self.height)

    @cached_property
    def ink(self) -> Array:
        """(height, width): true where there is ink, cropped and straightened."""
        ink = ink_at(self.pixels)
        if abs(self.angle) < LEVEL_ENOUGH:
            return ink
        grey = Image.fromarray(np.pad(ink, 1) * np.uint8(255))
        turned = np.asarray(grey.rotate(math.degrees(self.angle), Image.Resampling.BILINEAR, expand=True))
        return cropped(turned >= 0.45 * turned.max())

    def distance(self, other: "Piece") -> float:
        """The shortest distance between the two inks."""
        ours, theirs = (piece.points[:: 1 + len(piece.points) // 400] for piece in (self, other))
        return float(KDTree(ours).query(theirs)[0].min())


def joined(pieces: Sequence[Piece]) -> Piece:
    pixels, parts = np.concatenate([each.pixels for each in pieces]), [part for each in pieces for part in each.parts]
    return Piece(pixels, pieces[0].angle, curved=any(each.curved for each in pieces), parts=parts)


def characters_of(line: Sequence[Piece]) -> list[Piece]:
    """Returns the characters that these marks make, from left to right."""
    report()
    sizes = [piece.size for piece in line]
    unit = float(np.quantile(sizes, 0.75, weights=sizes, method="inverted_cdf"))
    stacks: list[Piece] = []
    for piece in sorted(line, key=lambda piece: -piece.size):
        if bases := [(share, index) for index, base in enumerate(stacks) if (share := _stacked(base, piece, unit))]:
            _, index = max(bases)
            stacks[index] = joined([stacks[index], piece])
        elif piece.size > CRUMB * unit:
            stacks.append(piece)
    stacks.sort(key=lambda piece: piece.x)
    return _without_specks(_with_halves_joined(stacks, unit), unit)


def spaces(line: Sequence[Piece]) -> list[bool]:
    """For each character, whether a space comes before it.

    A space needs both a wide gap and a long step from middle to middle. Narrow characters leave wide gaps, and wide
    characters make long steps, so neither is enough alone.
    """
    if len(line) < 3:
        return [False] * len(line)
    gaps, steps = np.array([(after.left - before.right, after.x - before.x) for before, after in pairwise(line)]).T
    gap, step = np.quantile([gaps, steps], 0.5, axis=1, method="lower")
    unit = np.median([piece.size for piece in line])
    return [False, *((gaps > max(2 * gap, gap + SPACE_GAP * unit)) & (steps > SPACE_STEP * step)).tolist()]


def _stacked(base: Piece, piece: Piece, unit: float) -> float:
    """The share of the smaller `piece` that is above, below or inside `base`, like the dot of an i; or else 0."""
    shared = min(base.right, piece.right) - max(base.left, piece.left)
    if piece.size < HALF * unit:
        shared += DOT_SLACK * unit
    share = shared / min(base.width, piece.width)
    if share < 0.5:
        return 0
    if min(base.height, piece.height) > FULL * unit and share < 0.9:  # Slanted neighbours overhang each other.
        reach = TOUCHING
    elif piece.y < base.top and (base.width < HALF * unit or piece.size > DOT_SLACK * unit):
        reach = NEAR_DOT
    else:
        reach = NEAR_BAR if piece.size > SPECK * unit else NEAR_CRUMB
    return share if base.distance(piece) < reach * unit else 0


def _with_halves_joined(pieces: list[Piece], unit: float) -> list[Piece]:
    """Joins neighbours that are much closer than the line's characters are, such as a 5 and its bar."""
    pairs = list(pairwise(pieces))
    gaps = [before.distance(after) for before, after in pairs]
    full = [gap for gap, (before, after) in zip(gaps, pairs, strict=True) if min(before.size, after.size) > HALF * unit]
    usual = float(np.median(full)) if len(full) > 2 else USUAL_GAP * unit

    def are_one(index: int) -> bool:
        before, after = pieces[index : index + 2]
        is_bar = min(before.height, after.height) < HALF * unit and abs(before.y - after.y) > unit / 5  # not an =
        is_part = is_bar or min(before.size, after.size) < HALF * unit
        closest = min(0.6 * usual, 0.35 * unit) if is_part else min(0.3 * usual, 0.25 * unit)
        closest = min(closest, 0.35 * max(before.size, after.size))  # Small characters stand closer together.
        return gaps[index] < closest and after.right - before.left < WIDEST * unit

    while joins := list(filter(are_one, range(len(gaps)))):
        index = min(joins, key=gaps.__getitem__)
        pieces[index : index + 2] = [joined(pieces[index : index + 2])]
        del gaps[index]
    return pieces


def _without_specks(pieces: list[Piece], unit: float) -> list[Piece]:
    """A small piece is kept if it is curved, or if it is about as tall as a neighbour that is kept."""
    kept = [piece.size > SPECK * unit or piece.curved for piece in pieces]
    return [
        piece
        for index, piece in enumerate(pieces)
        if kept[index]
        or any(kept[k] and piece.height > FULL * pieces[k].size for k in (index - 1, index + 1) if 0 <= k < len(kept))
    ]
