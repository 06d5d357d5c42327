"""What the readers share: their options, their results, and the question of size."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .. import limits
from ..alphabet import Alphabet
from ..arrays import Cells
from ..asides import Aside
from ..data import Size
from ..errors import Ambiguous
from ..language import tr, tr_count
from ..progress import blocks
from ..table import Table

GLYPH_PROPORTIONS = 1.2  # the usual height of a character, over its width
SMALLEST_SIDE = 3  # of a character; smaller sizes are not suggested
NO_SIZE = "none"  # the size that asks for a table


@dataclass(frozen=True)
class ReadOptions:
    """The user's answers to the questions that a file may raise."""

    size: Size | None = None
    ink: str | None = None  # the marks that are ink; for pictures, "dark" or "light"
    label: str | None = None  # first, last, one-hot, none or a column; before or after a grid
    retina: Size | None = None  # the size in use; it is only chosen when the file allows several
    like: Alphabet | None = None  # pictures are framed like these drawings
    order: str | None = None  # "rows", or "columns" for cells listed down each column, as in EMNIST
    header: str | None = None  # "yes" or "no": whether a first row of numbers names the columns
    without: Path | None = None  # a file to skip in a folder, because the result will be written there
    as_table: bool = False  # the user asks for a table, even if the rows look like drawings
    decimal: str | None = None  # "comma" or "point"
    name: str | None = None  # the column that names the rows of a table
    accepts_table: bool = False  # set by `read_data`, whose callers take drawings or a table

    @property
    def says_drawings(self) -> bool:
        return bool(self.size or self.ink or self.order)

    def sized(self, size: str | None) -> "ReadOptions":
        """With a size as the user types it: "5x7", or "none" for a table."""
        if size == NO_SIZE:
            return replace(self, size=None, as_table=True)
        return replace(self, size=Size.parse(size)) if size else self


@dataclass(frozen=True, eq=False)
class Found:
    """The patterns of one file. If they have no labels, the file's name or their positions are used."""

    patterns: Cells  # (n, height, width)
    labels: list[str] | None = None
    asides: tuple[Aside, ...] = ()
    threshold: float | None = None  # the value at which greys were cut to 0 and 1
    is_own_text: bool = False  # Retina wrote the file, so Save may write it again
    is_picture: bool = False  # the patterns may be brought to another size
    lists_cells: bool = False  # the file lists each pattern's cells in one row, so their order can be chosen


class Imported(NamedTuple):
    """The drawings of one or several files, with their labels. The other fields are as in `Found`."""

    alphabet: Alphabet
    asides: tuple[Aside, ...] = ()
    threshold: float | None = None
    is_own_text: bool = False


def describe_data(data: Imported | Table) -> str:
    """Whether a file was read as a table or as drawings, and whether any number was changed."""
    if isinstance(data, Table):
        rows = len(data.numbers)
        return tr_count("Read as a table of {n} row.", "Read as a table of {n} rows.", rows)
    count, size = len(data.alphabet), data.alphabet.size
    text = tr_count("Read as {n} drawing of {size}.", "Read as {n} drawings of {size}.", count, size=size)
    if data.threshold is not None:
        text += " " + tr("The values were cut to 0 and 1 at {threshold:g}.", threshold=data.threshold)
    return text


def distinct(texts: list[str]) -> Iterator[str]:
    """Each text at least once, and repeated ones rarely. One set of millions of texts would freeze the window."""
    for block in blocks(len(texts), 50_000):
        yield from set(texts[block])


def composed(texts: list[str]) -> list[str]:
    """The texts in Unicode's NFC. A Mac may write é as e and an accent, which must count as the same letter."""
    return [unicodedata.normalize("NFC", text) for text in texts]


def spelled_alike(labels: list[str]) -> list[str]:
    """The labels unchanged, except that a label written in several ways is put in NFC."""
    forms = {label: form for label in distinct(labels) if (form := unicodedata.normalize("NFC", label)) != label}
    if not forms:
        return labels
    spellings = Counter(forms.values())
    spellings.update({label for label in distinct(labels) if label in spellings})
    merged = {label: form for label, form in forms.items() if spellings[form] > 1}
    return [merged.get(label, label) for label in labels] if merged else labels


def sizes_for(cells: int, smallest_side: int = 1) -> list[Size]:
    """Every retina with this many cells. The one most like a character comes first."""
    sides = range(smallest_side, limits.MAX_SIDE + 1)
    sizes = [Size(width, cells // width) for width in sides if cells % width == 0 and cells // width in sides]
    return sorted(sizes, key=glyph_oddness)


def glyph_oddness(size: Size) -> float:
    """How far a size is from the usual proportions of a character."""
    return abs(float(np.log(size.height / size.width / GLYPH_PROPORTIONS)))


def ask_size(cause: str, sizes: list[Size], line: int | None = None, *, or_table: bool = False) -> Ambiguous:
    choices = [f"{width}x{height}" for width, height in sizes]
    if or_table:
        cause += " " + tr("It could also be a table, which has no size.")
        choices.insert(min(len(choices), 2), NO_SIZE)  # among the few that a command's message shows
    return Ambiguous(cause, "size", choices, line)
