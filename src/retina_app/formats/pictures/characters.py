"""Gathering the marks of one line into characters. Lengths are shares of the line's usual character."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from ...arrays import Floats, Indices
from ...progress import report

CRUMB, SPECK, HALF, FULL = 0.1, 0.3, 0.45, 0.7  # sizes; a character is larger than a speck
DOT_SLACK = 0.15  # a dot is seldom right over its stem
TOUCHING, NEAR_CRUMB, NEAR_BAR, NEAR_DOT = 0.08, 0.25, 0.6, 0.9  # how far one part may be from the part under it
WIDEST = 1.5  # parts side by side make no character wider than this
USUAL_GAP = 0.4  # between characters, when a line is too short to tell
SPACE, STRIDE = 0.7, 1.55  # a space adds this much to the usual gap, and multiplies the usual step by this


class Piece:
    """Some ink: a mark, then a character."""

    def __init__(self, pixels: Indices, points: Floats) -> None:
        self.pixels = pixels  # (n, 2): rows and columns in the picture
        self.points = points  # the same, with the lines level, in character sizes
        self.edges: list[float] = [*points.min(axis=0).tolist(), *points.max(axis=0).tolist()]
        self.top, self.left, self.bottom, self.right = self.edges
        self.width, self.height = self.right - self.left, self.bottom - self.top
        self.x, self.y = self.left + self.width / 2, self.top + self.height / 2
        self.size = max(self.width, self.height)

    def __add__(self, other: "Piece") -> "Piece":
        return Piece(np.concatenate([self.pixels, other.pixels]), np.concatenate([self.points, other.points]))

    def distance(self, other: "Piece") -> float:
        ours, theirs = (piece.points[:: 1 + len(piece.points) // 400] for piece in (self, other))
        return float(KDTree(ours).query(theirs)[0].min())


def characters_of(line: list[Piece]) -> list[Piece]:
    """From left to right."""
    report()
    sizes = [piece.size for piece in line]
    unit = float(np.quantile(sizes, 0.75, weights=sizes, method="inverted_cdf"))
    stacks: list[Piece] = []
    for piece in sorted(line, key=lambda piece: -piece.size):
        if hosts := [(share, index) for index, host in enumerate(stacks) if (share := _stacked(host, piece, unit))]:
            stacks[max(hosts)[1]] += piece
        elif piece.size > CRUMB * unit:
            stacks.append(piece)
    stacks.sort(key=lambda piece: piece.x)
    return [piece for piece in _joined(stacks, unit) if piece.size > SPECK * unit]


def spaces(line: Sequence[Piece]) -> list[bool]:
    """For each character, whether a clearly wider gap comes before it.

    Narrow characters at an even pitch leave wide gaps, and wide ones take long steps: a space needs both.
    """
    if len(line) < 3:
        return [False] * len(line)
    gaps, steps = np.array([(after.left - before.right, after.x - before.x) for before, after in pairwise(line)]).T
    gap, step = np.quantile([gaps, steps], 0.5, axis=1, method="lower")
    unit = np.median([piece.size for piece in line])
    return [False, *((gaps > max(2 * gap, gap + SPACE * unit)) & (steps > STRIDE * step)).tolist()]


def _stacked(host: Piece, piece: Piece, unit: float) -> float:
    """How surely the smaller `piece` is over, under or inside `host`: the dot of an i, a bar of =. 0 if it is not."""
    shared = min(host.right, piece.right) - max(host.left, piece.left) + DOT_SLACK * unit * (piece.size < HALF * unit)
    share = shared / max(min(host.width, piece.width), 0.02)
    if share < 0.5:
        return 0
    if min(host.height, piece.height) > FULL * unit and share < 0.9:  # slanted neighbours overhang each other
        reach = TOUCHING
    elif piece.y < host.top and (host.width < HALF * unit or piece.size > DOT_SLACK * unit):
        reach = NEAR_DOT
    else:
        reach = NEAR_BAR if piece.size > SPECK * unit else NEAR_CRUMB
    return share if host.distance(piece) < reach * unit else 0


def _joined(pieces: list[Piece], unit: float) -> list[Piece]:
    """Join neighbours that are much closer than the line's characters are: a 5 and its bar, the halves of a K."""
    pairs = list(pairwise(pieces))
    gaps = [before.distance(after) for before, after in pairs]
    full = [gap for gap, (before, after) in zip(gaps, pairs, strict=True) if min(before.size, after.size) > HALF * unit]
    usual = float(np.median(full)) if len(full) > 2 else USUAL_GAP * unit

    def are_one(index: int) -> bool:
        before, after = pieces[index : index + 2]
        is_bar = min(before.height, after.height) < HALF * unit and abs(before.y - after.y) > unit / 5  # not an =
        is_part = is_bar or min(before.size, after.size) < HALF * unit
        closest = min(0.6 * usual, 0.35 * unit) if is_part else min(0.3 * usual, 0.25 * unit)
        return gaps[index] < closest and after.right - before.left < WIDEST * unit

    while joins := list(filter(are_one, range(len(gaps)))):
        index = min(joins, key=gaps.__getitem__)
        pieces[index : index + 2] = [pieces[index] + pieces[index + 1]]
        del gaps[index]
    return pieces
