"""Labelled rows of numbers: what a perceptron learns. Drawings are such rows too; see `alphabet.py`."""

import hashlib
import itertools
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from . import limits
from .arrays import Array, Floats, Indices, frozen
from .errors import RetinaError
from .language import first_few, tr, tr_count

LARGEST_VALUE = 1e15  # a weight times an input must fit in a float32
_UNNAMED = re.compile(r"x[1-9][0-9]*")
_NUMBER = re.compile(r"[-+]?\d+(\.\d*)?")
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


@lru_cache(maxsize=2048, typed=True)
def natural_order(label: object) -> tuple[list[str | int], str]:
    """A sort key that puts 2 before 10."""
    parts = re.split("([0-9]{1,18})", str(label))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], str(label)


def unnamed(count: int) -> list[str]:
    """Names for columns that have none: x1, x2…"""
    return [f"x{index + 1}" for index in range(count)]


def numbered_repeats(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeated one: "a", "a (2)"."""
    numbered, seen = [], Counter[str]()
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered


def positions(labels: Sequence[object], classes: Sequence[object]) -> Indices:
    """(n,): the index of each of n labels in `classes`, or -1 for a label that is not there."""
    place = {_composed(label): index for index, label in enumerate(classes)}
    place |= {label: index for index, label in enumerate(classes)}  # an exact spelling wins
    place |= {label: place.get(_composed(label), -1) for label in set(labels) - place.keys()}
    return np.array([place[label] for label in labels], np.int32)


def _composed(label: object) -> object:
    """A Mac may store é as two characters, an e and an accent."""
    return unicodedata.normalize("NFC", label) if isinstance(label, str) else label


class Data(ABC):
    """An immutable list of n patterns with a label each."""

    patterns: Array  # (n, height, width) for drawings, (n, columns) for numbers
    labels: list[str]

    @property
    @abstractmethod
    def size(self) -> Size:
        """The shape of one pattern. A row of numbers has a height of 1."""

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns of numbers. Drawings have none."""
        return ()

    @cached_property
    @abstractmethod
    def fingerprint(self) -> str:
        """Equal for equal data. A network keeps it to know when it is out of date."""

    @abstractmethod
    def take(self, rows: Iterable[int]) -> Self:
        """These patterns, in this order."""

    @abstractmethod
    def summary(self) -> str:
        """How many patterns and labels there are, in words."""

    @abstractmethod
    def row_keys(self) -> list[bytes]:
        """One value for each pattern, equal for identical patterns."""

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Data) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()}>"

    @property
    def values(self) -> Array:
        """The patterns as (n, cells or columns)."""
        return self.patterns.reshape(len(self), self.size.cells)

    @cached_property
    def classes(self) -> list[str]:
        """Each label once, in the order of a network's outputs."""
        return self._in_order(self.labels)

    @staticmethod
    def _in_order(labels: list[str]) -> list[str]:
        return sorted(set(labels), key=natural_order)

    @cached_property
    def targets(self) -> Indices:
        """(n,): the position of each pattern's label in `classes`."""
        return positions(self.labels, self.classes)

    def with_known_targets(self, labels: list[str], places: Indices) -> Self:
        """Set `classes` and `targets` at once, which is quicker than computing them for many rows.

        `places` is (n,): pattern k has the label `labels[places[k]]`.
        """
        vars(self)["classes"] = classes = self._in_order(labels)
        vars(self)["targets"] = positions(labels, classes)[places]
        return self

    def precomputed(self) -> Self:
        """Compute the cached properties now, for instance in a worker thread."""
        self.fingerprint, self.targets  # noqa: B018
        return self

    @cached_property
    def originals(self) -> Indices:
        """(n,): for each pattern, the first one that is identical to it."""
        firsts: dict[bytes, int] = {}
        return np.array([firsts.setdefault(key, row) for row, key in enumerate(self.row_keys())], int)

    def twins(self) -> list[list[int]]:
        """Groups of identical patterns under different labels, which nothing can tell apart."""
        originals, groups = self.originals, defaultdict(list)
        for row in np.flatnonzero(np.isin(originals, originals[self.targets != self.targets[originals]])).tolist():
            groups[originals[row]].append(row)
        return list(groups.values())

    def shares_labels_with(self, classes: list[str]) -> bool:
        return bool((positions(self.classes, classes) >= 0).any())

    def require_labels_among(self, classes: list[str]) -> None:
        """Refuse a test set on which a network could only score 0."""
        if not self.shares_labels_with(classes):
            raise unlearned_labels(self.classes, classes)

    def check_labels(self) -> None:
        limits.check_labels(len(self.classes))
        for label in self.classes:
            if not label or _NOT_IN_A_LABEL.search(label):
                raise RetinaError(tr("A label must be one line of text, not {label!r}.", label=label))


@dataclass(frozen=True, eq=False, repr=False)
class Dataset(Data):
    """Rows of real numbers, (n, columns), and their n labels: points on a plane, or the rows of a table."""

    patterns: Floats
    labels: list[str]
    names: Sequence[str] = field(default=())  # of the columns; x1, x2… if none are given

    def __post_init__(self) -> None:
        values = np.asarray(self.patterns)
        values = values if values.dtype == np.float32 else values.astype(float, copy=False)
        if values.ndim != 2 or len(values) != len(self.labels) or not values.shape[1]:
            raise RetinaError(tr("A dataset needs (n, columns) numbers and n labels."))
        require_finite(values)
        names = tuple(self.names) or tuple(unnamed(values.shape[1]))
        object.__setattr__(self, "patterns", frozen(values))
        object.__setattr__(self, "names", names)

    @staticmethod
    def are_named(columns: Sequence[str]) -> bool:
        """Whether these are real names, as opposed to x1, x2…"""
        return not all(map(_UNNAMED.fullmatch, columns))

    @property
    def size(self) -> Size:
        return Size(self.patterns.shape[1], 1)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.names)

    @staticmethod
    def _in_order(labels: list[str]) -> list[str]:
        """Numbers are in their own order, so that −1 comes before +1."""
        labels = sorted(set(labels), key=natural_order)
        return sorted(labels, key=float) if all(map(_NUMBER.fullmatch, labels)) else labels

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256("\n".join([*self.names, "", *self.labels]).encode(errors="replace"))
        digest.update(np.ascontiguousarray(self.patterns, "<f8").tobytes())
        return digest.hexdigest()

    @cached_property
    def deviations(self) -> Floats:
        """(columns,): the standard deviation of each."""
        return self.patterns.std(axis=0)

    def take(self, rows: Iterable[int]) -> Self:
        rows = list(rows)
        return type(self)(self.patterns[rows], [self.labels[row] for row in rows], self.names)

    def summary(self) -> str:
        rows = tr_count("{n} row", "{n} rows", len(self))
        labels = tr_count("{n} label", "{n} labels", len(self.classes))
        return f"{rows}, {labels}, {tr_count('{n} column', '{n} columns', len(self.names))}"

    def row_keys(self) -> list[bytes]:
        values = np.ascontiguousarray(self.patterns + 0.0)  # adding 0 turns −0 into 0
        return values.view(f"V{values.itemsize * values.shape[1]}").ravel().tolist()


@dataclass(frozen=True, eq=False)
class Scaling:
    """Standardises columns: each gets a mean of 0 and a standard deviation of 1. NaN stays NaN.

    A column on a log scale first becomes log(1 + x / unit), which also suits an amount of 0.
    """

    means: Floats  # (columns,)
    spreads: Floats  # (columns,): the standard deviations, or 1 for a column that never changes
    log_units: dict[int, float] = field(default_factory=dict)  # for each column on a log scale

    @classmethod
    def of(cls, values: Array, logs: Iterable[int] = ()) -> "Scaling":
        """For (n, columns) values in which every column has a number. `logs` are the columns on a log scale."""
        units = {int(column): _small_amount(values[:, column]) for column in logs}
        values = _logarithms(values, units)
        means, counts = values.mean(axis=0, dtype=float), len(values)
        if has_gaps := np.isnan(means).any():
            means, counts = np.nanmean(values, axis=0, dtype=float), (~np.isnan(values)).sum(axis=0)
        centred = np.nan_to_num(values - means, copy=False) if has_gaps else values - means
        spreads = np.sqrt(np.einsum("ij,ij->j", centred, centred) / counts)
        for column in np.flatnonzero(spreads <= 1e-9 * np.abs(means)):  # rounding can give a constant a spread
            if (lowest := np.nanmin(values[:, column])) == np.nanmax(values[:, column]):
                means[column], spreads[column] = lowest, 0
        return cls(means, np.where(spreads == 0, 1.0, spreads), units)

    def apply(self, values: Array) -> Floats:
        """Standardise (n, columns) values, or a single (columns,) row."""
        return (_logarithms(values, self.log_units) - self.means) / self.spreads

    def undo(self, scaled: Array) -> Floats:
        """The reverse of `apply`."""
        values = scaled * self.spreads + self.means
        for column, unit in self.log_units.items():
            values[..., column] = np.sign(values[..., column]) * unit * np.expm1(np.abs(values[..., column]))
        return values


def _small_amount(values: Array) -> float:
    """The tenth percentile of the sizes that are not 0."""
    sizes = np.abs(values)
    return float(np.percentile(sizes[sizes > 0], 10)) if (sizes > 0).any() else 1.0


def _logarithms(values: Array, units: dict[int, float]) -> Array:
    """A negative value mirrors the positive one, so that any new row can be scaled."""
    values = values.astype(float) if units else values
    for column, unit in units.items():
        values[..., column] = np.sign(values[..., column]) * np.log1p(np.abs(values[..., column]) / unit)
    return values


def require_finite(values: Array) -> None:
    if not (values.min(initial=0) >= -LARGEST_VALUE and values.max(initial=0) <= LARGEST_VALUE):  # NaN fails too
        row = np.argwhere(~(np.abs(values) <= LARGEST_VALUE))[0, 0]
        rule = tr("A perceptron needs numbers between −1e15 and 1e15, with no NaN and no infinity.")
        raise RetinaError(f"{rule} {tr('See row {n}.', n=int(row) + 1)}")


def unlearned_labels(given: list[str], learned: list[str]) -> RetinaError:
    lists = {"theirs": first_few(given, 5), "ours": first_few(learned, 5)}
    return RetinaError(tr("None of these labels ({theirs}) is one that was learned ({ours}).", **lists))


def each_label_in_turn(labels: Sequence[str]) -> list[int]:
    """Positions in `labels`: the first of each label, then the second of each. A short list then shows every label."""
    turns: dict[str, itertools.count[int]] = defaultdict(itertools.count)
    return sorted(range(len(labels)), key=lambda place: next(turns[labels[place]]))
