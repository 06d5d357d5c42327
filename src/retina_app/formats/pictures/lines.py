"""Gathering marks into lines of characters. Lengths are in character sizes."""

import math
from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from .characters import Piece, characters_of
from .marks import Mark, usual_size

STEEPEST = math.radians(12)
BODY = 0.5  # a mark of this size can carry a line; a smaller one joins a line
SMALL_HAND = 0.2  # unless it is of this size, and makes a line with others
SAME_LINE = 0.7  # how far a character's middle may be above or below its neighbours'
ACCENT = 1.6  # and how far a dot or an accent may be
LEVEL = 0.3  # two characters whose middles are this far apart are still about level
SAMPLE = 400  # characters enough to find the lines' angle


def lines_of(marks: Sequence[Mark]) -> tuple[list[list[Piece]], float]:
    """The characters, line by line, and the angle at which the lines run down to the right."""
    size = usual_size(marks)
    middles = [(mark.pixels.min(axis=0) + mark.pixels.max(axis=0)) / 2 for mark in marks if mark.size >= BODY * size]
    angle = _skew(np.array(middles) / size)
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]) / size
    pieces = [Piece(mark.pixels, mark.pixels @ turn) for mark in marks]
    lines = _followed([piece for piece in pieces if piece.size >= BODY], 1)
    strays = _given_out([piece for piece in pieces if piece.size < BODY], lines)
    lines += [line for line in _followed([piece for piece in strays if piece.size > SMALL_HAND], BODY) if line[2:]]
    lines.sort(key=lambda line: float(np.median([piece.y for piece in line])))
    return [characters_of(line) for line in lines], angle


def _skew(middles: Floats) -> float:
    """The angle at which most pairs of characters are level with each other."""
    middles = middles[np.argsort(middles[:, 0])[:SAMPLE]]
    down, right = (middles[:, None] - middles)[np.triu_indices(len(middles), 1)].T
    near = abs(down) < 1 + abs(right) * math.tan(STEEPEST)
    angles = np.linspace(-STEEPEST, STEEPEST, 97)
    offsets = np.outer(np.cos(angles), down[near]) - np.outer(np.sin(angles), right[near])
    # The penalty keeps two or three characters, which line up at any angle, from turning the page.
    return float(angles[np.argmax(np.exp(-np.square(offsets / LEVEL)).sum(axis=1) - np.square(angles / STEEPEST))])


def _followed(pieces: list[Piece], size: float) -> list[list[Piece]]:
    """Follow each line from left to right, so that it may wander."""
    lines: list[list[Piece]] = []
    levels: list[float] = []  # of each line, where it has got to
    for piece in sorted(pieces, key=lambda piece: piece.left):
        nearest = int(np.argmin(abs(np.array(levels) - piece.y))) if lines else 0
        if lines and abs(levels[nearest] - piece.y) < SAME_LINE * max(size, piece.height, lines[nearest][-1].height):
            lines[nearest].append(piece)
            last = lines[nearest][-4:]
            levels[nearest] = np.average([each.y for each in last], weights=[each.height + 0.1 for each in last])
        else:
            lines.append([piece])
            levels.append(piece.y)
    return lines


def _given_out(small: list[Piece], lines: list[list[Piece]]) -> list[Piece]:
    """Add each small mark to the line of its nearest character. Returns those that are far from any."""
    bodies = [(piece, line) for line in lines for piece in line]
    strays: list[Piece] = []
    if not bodies:
        return small
    tops, lefts, bottoms, rights = np.array([piece.edges for piece, _ in bodies]).T
    for piece in small:
        beside = np.maximum(0, np.maximum(lefts - piece.x, piece.x - rights))
        # A dot or an accent belongs to what is under it, rather than to the line above.
        apart = np.maximum(0, np.maximum(tops - piece.y, 2 * (piece.y - bottoms)))
        body, line = bodies[np.argmin(beside / 4 + apart)]
        (line if -ACCENT < (piece.y - body.y) / max(1, body.height) < ACCENT / 2 else strays).append(piece)
    return strays
