"""What the pattern readers share: their options, their result, and the question of size."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .. import limits
from ..alphabet import COURSE_SIZE, Alphabet, Size
from ..arrays import Array, Cells
from ..asides import Aside
from ..errors import Ambiguous

GLYPH_PROPORTIONS = 1.2  # height over width


@dataclass(frozen=True)
class ReadOptions:
    """The user's answers to what a file leaves open."""

    size: Size | None = None
    ink: str | None = None  # the marks that are ink; for pictures, "dark" or "light"
    label: str | None = None  # first, last, one-hot, none or a column; before or after a grid
    retina: Size | None = None  # the size in use: it settles a doubt, but overrides no clear file
    like: Alphabet | None = None  # the drawings that they will join or be compared with: pictures are framed alike
    order: str | None = None  # "rows", or "columns" for cells listed down each column, as in EMNIST
    header: str | None = None  # "yes" or "no": whether a first row of numbers names the columns
    without: Path | None = None  # a file to pass over in a folder, because the result is to be written there


@dataclass(frozen=True, eq=False)
class Found:
    """Patterns as read. Without labels, the file's name or their position will serve."""

    patterns: Cells
    labels: list[str] | None = None
    # "alphabet" is Retina's own text, which Save may write back; "picture" may be rescaled; "rows" lists the cells.
    layout: str = "other"
    asides: tuple[Aside, ...] = ()


class Imported(NamedTuple):
    alphabet: Alphabet
    layout: str  # "alphabet" if it came from one file in Retina's own text
    asides: tuple[Aside, ...]


def composed(texts: list[str]) -> list[str]:
    """In NFC: a Mac may spell é as e and an accent, which looks the same and must not count apart."""
    return [unicodedata.normalize("NFC", text) for text in texts]


def spelled_alike(labels: list[str]) -> list[str]:
    """Labels as they are, except that several spellings of one become its NFC."""
    distinct = list(set(labels))
    forms = composed(distinct)
    spellings = Counter(forms)
    merged = {label: form for label, form in zip(distinct, forms, strict=True) if spellings[form] > 1}
    return [merged.get(label, label) for label in labels] if merged else labels


def sizes_for(cells: int) -> list[Size]:
    """Every retina with this many cells, the likeliest for a glyph first."""
    sides = range(1, limits.MAX_SIDE + 1)
    sizes = [Size(width, cells // width) for width in sides if cells % width == 0 and cells // width in sides]
    return sorted(sizes, key=glyph_oddness)


def glyph_oddness(size: Size) -> float:
    return abs(float(np.log(size.height / size.width / GLYPH_PROPORTIONS)))


def is_customary(size: Size) -> bool:
    return size == COURSE_SIZE or size.width == size.height


def ask_size(cause: str, sizes: list[Size], line: int | None = None) -> Ambiguous:
    return Ambiguous(cause, "size", [f"{width}x{height}" for width, height in sizes], line)


def border_share(ink: Array) -> float:
    """How much of the rim of (n, height, width) pictures is ink. A background fills the rim."""
    return float(np.concatenate([ink[:, [0, -1]].ravel(), ink[:, :, [0, -1]].ravel()]).mean())
