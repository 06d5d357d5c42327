"""Labelled drawings of one size."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import limits
from .arrays import Cells, frozen
from .data import Data, Size
from .errors import RetinaError
from .language import tr, tr_count

COURSE_SIZE = Size(5, 6)


def as_cells(values: ArrayLike) -> Cells:
    """`values` as a read-only array of 0 and 1, of the same shape. Any other value raises an error."""
    array = np.asarray(values)
    if array.dtype == np.uint8:
        cells, binary = array, array.max(initial=0) <= 1
    else:
        cells = np.asarray(array == 1).view(np.uint8)
        binary = np.array_equal(cells, array)
    if not binary:
        raise RetinaError(tr("The cells of a pattern must be 0 or 1."))
    return frozen(np.ascontiguousarray(cells))


@dataclass(frozen=True, eq=False, repr=False)
class BinaryPatterns(Data):
    """Patterns of 0 and 1, (n, height, width), and their n labels. A script's may be larger than any retina."""

    patterns: Cells
    labels: list[str]

    @property
    def size(self) -> Size:
        return Size(self.patterns.shape[2], self.patterns.shape[1])

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256("\n".join([str(self.size), *self.labels]).encode())
        digest.update(np.packbits(self.patterns).data)
        return digest.hexdigest()

    def take(self, rows: Iterable[int]) -> Self:
        rows = list(rows)
        return type(self)(self.patterns[rows], [self.labels[row] for row in rows])

    def summary(self) -> str:
        patterns = tr_count("{n} pattern", "{n} patterns", len(self))
        return f"{patterns}, {tr_count('{n} label', '{n} labels', len(self.classes))}, {self.size}"

    def row_keys(self) -> list[bytes]:
        bits = np.packbits(self.values, axis=1)
        return np.ascontiguousarray(bits).view(f"V{bits.shape[1]}").ravel().tolist()


class Alphabet(BinaryPatterns):
    """An immutable list of drawings that fit a retina, (n, height, width) of 0 and 1, and their n labels."""

    def __init__(self, patterns: ArrayLike, labels: Iterable[object]) -> None:
        super().__init__(as_cells(patterns), list(map(str, labels)))
        if self.patterns.ndim != 3 or len(self.patterns) != len(self.labels):
            raise RetinaError(tr("An alphabet needs (n, height, width) patterns and n labels."))
        limits.check_retina(*self.size)
        limits.check_patterns(len(self))
        self.check_labels()

    @classmethod
    def empty(cls, size: Size = COURSE_SIZE) -> "Alphabet":
        return cls(np.zeros((0, *size.shape), np.uint8), [])

    def _repr_svg_(self) -> str:
        from .colours import LIGHT
        from .sketch import tiles

        return tiles(self.summary(), self.patterns, self.labels, [LIGHT.paper, LIGHT.ink])

    @property
    def flat(self) -> Cells:
        """The patterns as (n, cells)."""
        return self.values

    def spliced(self, removed: Sequence[int], added: "Alphabet", places: Sequence[int]) -> "Alphabet":
        """Drop the rows `removed`, and insert `added` so that they become the rows `places`."""
        added.require_size(self.size)
        kept = np.delete(np.arange(len(self)), np.array(removed, int))
        origin = np.insert(kept, np.array(places, int) - np.arange(len(places)), np.arange(len(added)) + len(self))
        if not len(self):
            return added
        patterns = self.patterns.take(origin, axis=0, mode="clip")
        patterns[list(places)] = added.patterns
        labels = self.labels + added.labels
        return Alphabet(patterns, [labels[row] for row in origin.tolist()])

    def merged(self, other: "Alphabet") -> "Alphabet":
        return self.spliced([], other, range(len(self), len(self) + len(other)))

    def require_size(self, size: Size) -> None:
        if self.size != size:
            raise RetinaError(tr("These patterns are {theirs}, but the retina is {ours}.", theirs=self.size, ours=size))
