"""What the pattern readers share: their options, their result, and the question of size."""

from dataclasses import dataclass

import numpy as np

from .. import limits
from ..alphabet import COURSE_SIZE, Alphabet, Size
from ..arrays import Array, Cells
from ..errors import Ambiguous


@dataclass(frozen=True)
class ReadOptions:
    """The user's answers to what a file leaves open."""

    size: Size | None = None
    ink: str | None = None  # the marks that are ink; for pictures, "dark" or "light"
    label: str | None = None  # first, last, one-hot, none or a column; before or after a grid
    retina: Size | None = None  # the size in use: it settles a doubt, but overrides no clear file
    like: Alphabet | None = None  # the drawings that they will join or be compared with: pictures are framed alike


@dataclass(frozen=True, eq=False)
class Found:
    """Patterns as read. Without labels, the file's name or their position will serve."""

    patterns: Cells
    labels: list[str] | None = None
    layout: str = "other"  # "alphabet" for Retina's own text, which Save may write back; "picture" may be rescaled


def sizes_for(cells: int) -> list[Size]:
    """Every retina with this many cells, the likeliest for a glyph first."""
    sides = range(1, limits.MAX_SIDE + 1)
    sizes = [Size(width, cells // width) for width in sides if cells % width == 0 and cells // width in sides]
    return sorted(sizes, key=glyph_oddness)


def glyph_oddness(size: Size) -> float:
    return abs(float(np.log(size.height / size.width / 1.2)))


def is_customary(size: Size) -> bool:
    return size == COURSE_SIZE or size.width == size.height


def ask_size(cause: str, sizes: list[Size], line: int | None = None) -> Ambiguous:
    return Ambiguous(cause, "size", [f"{width}x{height}" for width, height in sizes], line)


def border_share(ink: Array) -> float:
    """How much of the rim of (n, height, width) pictures is ink. A background fills the rim."""
    return float(np.concatenate([ink[:, [0, -1]].ravel(), ink[:, :, [0, -1]].ravel()]).mean())
