"""Labelled drawings of one size."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import limits
from .arrays import Cells, Indices, frozen
from .errors import RetinaError
from .language import tr, tr_count

_NOT_IN_A_LABEL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def parse(cls, text: str) -> "Size":
        match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
        if not match:
            raise RetinaError(tr("A size is written WIDTHxHEIGHT, like 5x6, not “{text}”.", text=text))
        size = cls(int(match[1]), int(match[2]))
        limits.check_retina(*size)
        return size

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def shape(self) -> tuple[int, int]:
        """Rows then columns, as NumPy counts."""
        return self.height, self.width

    def __str__(self) -> str:
        return f"{self.width}×{self.height}"


COURSE_SIZE = Size(5, 6)


def as_cells(values: ArrayLike) -> Cells:
    """`values` as a read-only array of 0 and 1, or a refusal: grey levels need a threshold first."""
    array = np.asarray(values)
    if array.dtype == np.uint8:
        cells, binary = array, array.max(initial=0) <= 1
    else:
        cells = np.asarray(array == 1).view(np.uint8)
        binary = np.array_equal(cells, array)
    if not binary:
        raise RetinaError(tr("The cells of a pattern must be 0 or 1."))
    return frozen(np.ascontiguousarray(cells))


def natural_order(label: object) -> tuple[list[str | int], str]:
    """A sort key that puts 2 before 10."""
    parts = re.split("([0-9]{1,18})", str(label))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], str(label)


def positions(labels: Sequence[object], classes: Sequence[object]) -> Indices:
    """Where each label stands in `classes`; -1 where it does not."""
    place = {_composed(label): index for index, label in enumerate(classes)}
    place |= {label: index for index, label in enumerate(classes)}  # an exact spelling wins
    place |= {label: place.get(_composed(label), -1) for label in set(labels) - place.keys()}
    return np.array([place[label] for label in labels], np.int32)


def _composed(label: object) -> object:
    """A Mac may spell é as e and an accent."""
    return unicodedata.normalize("NFC", label) if isinstance(label, str) else label


def drawing_keys(patterns: Cells) -> list[bytes]:
    """One value for each pattern, equal for identical drawings."""
    if not len(patterns):
        return []
    bits = np.packbits(patterns.reshape(len(patterns), -1), axis=1)
    return np.ascontiguousarray(bits).view(f"V{bits.shape[1]}").ravel().tolist()


def identical_groups(patterns: Cells) -> list[list[int]]:
    """The positions of the patterns, grouped by drawing."""
    groups: dict[bytes, list[int]] = {}
    for index, key in enumerate(drawing_keys(patterns)):
        groups.setdefault(key, []).append(index)
    return list(groups.values())


@dataclass(frozen=True, eq=False)
class Alphabet:
    """An immutable list of drawings, (n, height, width) of 0/1, and their n labels."""

    patterns: Cells
    labels: list[str]

    def __post_init__(self) -> None:
        object.__setattr__(self, "patterns", as_cells(self.patterns))
        object.__setattr__(self, "labels", list(map(str, self.labels)))
        if self.patterns.ndim != 3 or len(self.patterns) != len(self.labels):
            raise RetinaError(tr("An alphabet needs (n, height, width) patterns and n labels."))
        limits.check_retina(*self.size)
        limits.check_patterns(len(self))
        limits.check_labels(len(self.classes))
        for label in self.classes:
            if not label or _NOT_IN_A_LABEL.search(label):
                raise RetinaError(tr("A label must be one line of text, not {label!r}.", label=label))

    @classmethod
    def empty(cls, size: Size = COURSE_SIZE) -> "Alphabet":
        return cls(np.zeros((0, *size.shape), np.uint8), [])

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        return f"<Alphabet: {self.summary()}>"

    def _repr_svg_(self) -> str:
        from .colours import LIGHT
        from .sketch import tiles

        return tiles(self.summary(), self.patterns, self.labels, [LIGHT.paper, LIGHT.ink])

    def summary(self) -> str:
        patterns = tr_count("{n} pattern", "{n} patterns", len(self))
        return f"{patterns}, {tr_count('{n} label', '{n} labels', len(self.classes))}, {self.size}"

    @property
    def size(self) -> Size:
        return Size(self.patterns.shape[2], self.patterns.shape[1])

    @property
    def flat(self) -> Cells:
        """The patterns as (n, cells)."""
        return self.patterns.reshape(len(self), self.size.cells)

    @cached_property
    def classes(self) -> list[str]:
        """Each label once, in the order of a network's outputs."""
        return sorted(set(self.labels), key=natural_order)

    @cached_property
    def targets(self) -> Indices:
        """For each pattern, its label's position in `classes`."""
        return positions(self.labels, self.classes)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal alphabets: how a network knows that it is out of date."""
        digest = hashlib.sha256("\n".join([str(self.size), *self.labels]).encode())
        digest.update(np.packbits(self.patterns).data)
        return digest.hexdigest()

    def precomputed(self) -> "Alphabet":
        """Work out the cached properties now, for instance in a worker."""
        self.fingerprint, self.targets  # noqa: B018
        return self

    def twins(self) -> list[list[int]]:
        """Groups of identical drawings under different labels, which nothing can tell apart."""
        repeated = (group for group in identical_groups(self.patterns) if len(group) > 1)
        return [group for group in repeated if len({self.labels[index] for index in group}) > 1]

    def take(self, rows: Iterable[int]) -> "Alphabet":
        rows = list(rows)
        return Alphabet(self.patterns[rows], [self.labels[row] for row in rows])

    def spliced(self, removed: Sequence[int], added: "Alphabet", places: Sequence[int]) -> "Alphabet":
        """Drop the rows `removed` and let `added` land on the rows `places`. Any edit is a splice."""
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

    def shares_labels_with(self, classes: list[str]) -> bool:
        return bool((positions(self.classes, classes) >= 0).any())

    def require_labels_among(self, classes: list[str]) -> None:
        """Refuse a test set on which a network could only score 0."""
        if not self.shares_labels_with(classes):
            raise unlearned_labels(self.classes, classes)


def unlearned_labels(given: list[str], learned: list[str]) -> RetinaError:
    theirs, ours = (", ".join(labels[:5]) + "…" * bool(labels[5:]) for labels in (given, learned))
    return RetinaError(
        tr("None of these labels ({theirs}) is one that was learned ({ours}).", theirs=theirs, ours=ours)
    )
