"""Gathering marks into lines, and those of a line into characters. Lengths are in character sizes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from ...arrays import Floats, Indices
from ...progress import report
from .marks import Mark, usual_size

STEEPEST = math.radians(12)
BODY = 0.5  # a mark of this size can carry a line; a smaller one joins a line
SAME_LINE = 0.7  # how far a character's middle may be above or below its neighbours'
ACCENT = 1.6  # and how far a dot or an accent may be
SPECK = 0.3  # a character is larger than this
WIDEST = 1.5  # pieces side by side make no character wider than this
USUAL_GAP = 0.4  # between characters, when a line is too short to tell


@dataclass(frozen=True, eq=False)
class Piece:
    """Some ink: a mark, then a character."""

    pixels: Indices  # (n, 2): rows and columns in the picture
    points: Floats  # the same, with the lines level, in character sizes

    @cached_property
    def edges(self) -> tuple[float, float, float, float]:
        """Top, left, bottom and right."""
        (top, left), (bottom, right) = self.points.min(axis=0).tolist(), self.points.max(axis=0).tolist()
        return top, left, bottom, right

    left = property(lambda self: self.edges[1])
    right = property(lambda self: self.edges[3])
    width = property(lambda self: self.right - self.left)
    height = property(lambda self: self.edges[2] - self.edges[0])
    size = property(lambda self: max(self.width, self.height))
    x = property(lambda self: (self.left + self.right) / 2)
    y = property(lambda self: (self.edges[0] + self.edges[2]) / 2)

    def __add__(self, other: "Piece") -> "Piece":
        return Piece(np.concatenate([self.pixels, other.pixels]), np.concatenate([self.points, other.points]))

    def distance(self, other: "Piece") -> float:
        ours, theirs = (piece.points[:: 1 + len(piece.points) // 400] for piece in (self, other))
        return float(KDTree(ours).query(theirs)[0].min())


def lines_of(marks: Sequence[Mark]) -> tuple[list[list[Piece]], float]:
    """The characters, line by line, and the angle at which the lines run down to the right."""
    size = usual_size(marks)
    middles = [(mark.pixels.min(axis=0) + mark.pixels.max(axis=0)) / 2 for mark in marks if mark.size >= BODY * size]
    angle = _skew(np.array(middles) / size)
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]) / size
    lines = [_characters(line) for line in _lines([Piece(mark.pixels, mark.pixels @ turn) for mark in marks])]
    return [line for line in lines if line], angle


def spaces(line: Sequence[Piece]) -> list[bool]:
    """For each character, whether a clearly wider gap comes before it.

    Narrow characters at an even pitch leave wide gaps, and wide ones take long steps: a space needs both.
    """
    gaps = np.array([(after.left - before.right, after.x - before.x) for before, after in pairwise(line)])
    if len(gaps) < 2:
        return [False] * len(line)
    gap, step = np.quantile(gaps, 0.5, axis=0, method="lower")
    size = np.median([piece.size for piece in line])
    wide = (gaps[:, 0] > max(2 * gap, gap + 0.7 * size)) & (gaps[:, 1] > 1.55 * step)
    return [False, *wide.tolist()]


def _skew(middles: Floats) -> float:
    """The angle at which most pairs of characters are level with each other."""
    middles = middles[np.argsort(middles[:, 0])[:400]]
    down, right = (middles[:, None] - middles)[np.triu_indices(len(middles), 1)].T
    near = abs(down) < 1 + abs(right) * math.tan(STEEPEST)
    angles = np.linspace(-STEEPEST, STEEPEST, 97)
    offsets = np.outer(np.cos(angles), down[near]) - np.outer(np.sin(angles), right[near])
    # The penalty keeps two or three characters, which line up at any angle, from turning the page.
    return float(angles[np.argmax(np.exp(-np.square(offsets / 0.3)).sum(axis=1) - np.square(angles / STEEPEST))])


def _lines(pieces: list[Piece]) -> list[list[Piece]]:
    """Follow each line from left to right, so that it may wander; then give out the small marks."""
    lines: list[list[Piece]] = []
    heights: list[float] = []  # of each line, where it has got to
    for piece in sorted((piece for piece in pieces if piece.size >= BODY), key=lambda piece: piece.left):
        offsets = abs(np.array(heights) - piece.y)
        if lines and offsets.min() < SAME_LINE * max(1, piece.height, lines[offsets.argmin()][-1].height):
            line = lines[offsets.argmin()]
            line.append(piece)
            heights[offsets.argmin()] = np.average(
                [p.y for p in line[-4:]], weights=[p.height + 0.1 for p in line[-4:]]
            )
        else:
            lines.append([piece])
            heights.append(piece.y)
    lines.sort(key=lambda line: float(np.median([piece.y for piece in line])))
    bodies = [(piece, line) for line in lines for piece in line]
    tops, lefts, bottoms, rights = np.array([piece.edges for piece, _ in bodies]).T
    for piece in (piece for piece in pieces if piece.size < BODY):
        beside = np.maximum(0, np.maximum(lefts - piece.x, piece.x - rights))
        # A dot or an accent belongs to what is under it, rather than to the line above.
        apart = np.maximum(0, np.maximum(tops - piece.y, 2 * (piece.y - bottoms)))
        body, line = bodies[np.argmin(beside / 4 + apart)]
        if abs(piece.y - body.y) < ACCENT * max(1, body.height):
            line.append(piece)
    return lines


def _characters(line: list[Piece]) -> list[Piece]:
    report()
    tall = float(
        np.quantile([piece.size for piece in line], 0.75, weights=[p.size for p in line], method="inverted_cdf")
    )
    stacks: list[Piece] = []
    for piece in sorted(line, key=lambda piece: -piece.size):
        hosts = [(share, index) for index, host in enumerate(stacks) if (share := _stacked(host, piece, tall))]
        if hosts:
            stacks[max(hosts)[1]] += piece
        elif piece.size > SPECK * tall / 3:
            stacks.append(piece)
    stacks.sort(key=lambda piece: piece.x)
    return [piece for piece in _joined(stacks, tall) if piece.size > SPECK * tall]


def _stacked(host: Piece, piece: Piece, tall: float) -> float:
    """How surely the smaller `piece` is over, under or inside `host`: the dot of an i, a bar of =. 0 if it is not."""
    slack = 0.15 * tall * (piece.size < BODY * tall)  # a dot is seldom right over its stem
    shared = min(host.right, piece.right) - max(host.left, piece.left) + slack
    share = (shared + 0.02) / (min(host.width, piece.width) + 0.02)
    if share < 0.5:
        return 0
    if min(host.height, piece.height) > 0.7 * tall and share < 0.9:  # slanted neighbours overhang each other
        return share if host.distance(piece) < 0.08 * tall else 0
    is_dot = piece.y < host.edges[0] and (host.width < BODY * tall or piece.size > 0.15 * tall)
    return share if host.distance(piece) < (0.9 if is_dot else 0.6 if piece.size > SPECK * tall else 0.25) * tall else 0


def _joined(pieces: list[Piece], tall: float) -> list[Piece]:
    """Join neighbours that are much closer than the line's characters are: a 5 and its bar, the halves of a K."""
    gaps = [before.distance(after) for before, after in pairwise(pieces)]
    between_bodies = [
        gap for gap, pair in zip(gaps, pairwise(pieces), strict=True) if min(p.size for p in pair) > BODY * tall
    ]
    usual_gap = float(np.median(between_bodies)) if len(between_bodies) > 2 else USUAL_GAP * tall
    while True:
        for index in np.argsort(gaps).tolist():
            before, after = pieces[index : index + 2]
            is_part = min(before.height, after.height) < 0.45 * tall
            closest = min(0.6 * usual_gap, 0.35 * tall) if is_part else min(0.3 * usual_gap, 0.25 * tall)
            if gaps[index] < closest and after.right - before.left < WIDEST * tall:
                pieces[index : index + 2] = [before + after]
                del gaps[index]
                break
        else:
            return pieces
