"""What a map learns from: numbers, with whatever is known about their meaning."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..alphabet import Size, natural_order, positions
from ..arrays import Array, Floats, Indices
from ..language import tr, tr_count
from ..table import Table
from .columns import Columns, are_names

MOST_NAMED = 200  # samples whose names can all be written on a map
ROUNDING_ERROR = 1e-12
MOST_LISTED = 3  # columns in a map's name
USUAL_VIEWS = "lattice", "groups", "u-matrix", "hits", "planes"
PICTURE_VIEWS = "neurons", *USUAL_VIEWS


@dataclass(frozen=True, eq=False)
class SampleKind:
    """How the samples of one source are learned and shown. Each file of `sources/` declares its own."""

    name: str  # in commands, labs and project files
    title: str
    dimensions: int | None = None  # 2 or 3 if the samples always lie in the unit square or cube
    recipe: str = "course"
    views: tuple[str, ...] = USUAL_VIEWS  # the window starts on the first
    figure: str = "groups"  # the view that `retina map --figure` draws
    tool: str = "point"  # what the mouse does at first
    can_be_painted: bool = False
    uses_retina: bool = False
    has_columns: bool = False  # its dimensions are measures, which can describe a group or place new rows
    is_toured: bool = False  # a ring of neurons gives a tour of the samples
    when_empty: str = ""  # what the user should do to get some samples

    @property
    def in_unit_square(self) -> bool:
        return self.dimensions == 2

    @property
    def is_pictured(self) -> bool:
        """Whether a neuron's weights make a picture."""
        return "neurons" in self.views


@dataclass(frozen=True, eq=False)
class Samples:
    kind: SampleKind
    values: Array  # (n, dimensions)
    names: list[str]  # of the dimensions
    labels: list[str] | None = None
    retina: Size | None = None  # set when each sample is a drawing
    rows: Indices | None = None  # the table row of each sample
    left_out: int = 0  # table rows with a missing value
    means: Floats | None = None  # set, with `spreads`, when the columns were standardised
    spreads: Floats | None = None
    table: Table | None = None  # the one that they come from, with its `columns`
    columns: Columns | None = None
    picture: Array | None = None  # (height, width, 3), when they are some of its pixels

    def __len__(self) -> int:
        return len(self.values)

    @property
    def dimensions(self) -> int:
        return self.values.shape[1]

    @property
    def numbers(self) -> Indices:
        """How people count the samples: from 1, by their row in the table."""
        return (np.arange(len(self)) if self.rows is None else self.rows) + 1

    @property
    def is_named(self) -> bool:
        """Whether the dimensions have names by which another table's columns can be matched."""
        return (
            bool(self.table.header) if self.table else self.kind.has_columns and self.names != unnamed(self.dimensions)
        )

    @cached_property
    def has_classes(self) -> bool:
        """Whether the labels are shared by several samples, rather than each one's name."""
        return bool(self.labels and (self.retina or not are_names(self.labels)))

    @cached_property
    def row_names(self) -> list[str] | None:
        if self.table and self.columns and self.columns.name is not None:
            texts = self.table.written(self.columns.name)
            return [texts[number - 1] for number in self.numbers.tolist()]
        return None if self.has_classes else self.labels

    @cached_property
    def classes(self) -> list[str]:
        return sorted(set(self.labels or []), key=natural_order)

    @cached_property
    def targets(self) -> Indices:
        return positions(self.labels or [], self.classes)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal values: how a map knows that it is out of date. Labels play no part in its training."""
        digest = hashlib.sha256(repr(self.values.shape).encode())
        digest.update(np.ascontiguousarray(self.values).ravel().data)
        return digest.hexdigest()

    @cached_property
    def usual_measures(self) -> tuple[int, ...]:
        """The columns of their table that are learned by default."""
        return Columns.choose(self.table).measures if self.table else ()

    def choice_of_columns(self) -> list[str]:
        """In a few words, if it is not the usual one."""
        if not self.table or not self.columns:
            return []
        names, usual, chosen = self.table.names, set(self.usual_measures), set(self.columns.measures)

        def listed(columns: set[int]) -> str:
            more = [tr("and {n} more", n=len(columns) - MOST_LISTED)] * (len(columns) > MOST_LISTED)
            return ", ".join([names[index] for index in sorted(columns)[:MOST_LISTED]] + more)

        if len(chosen) < len(usual ^ chosen):
            return [tr("only {columns}", columns=listed(chosen))]
        parts = [tr("without {columns}", columns=listed(usual - chosen))] * bool(usual - chosen)
        return parts + [tr("with {columns}", columns=listed(chosen - usual))] * bool(chosen - usual)

    def precomputed(self) -> "Samples":
        """Work out the cached properties now, for instance in a worker."""
        self.fingerprint, self.targets, self.has_classes, self.row_names, self.usual_measures  # noqa: B018
        return self

    def in_own_units(self, points: Floats) -> Floats:
        """Undo the standardisation."""
        if self.means is None or self.spreads is None:
            return points
        return without_rounding_error(points * self.spreads + self.means, self.spreads)

    def in_map_units(self, points: Floats) -> Floats:
        """Standardise as these samples were."""
        return points if self.means is None or self.spreads is None else (points - self.means) / self.spreads

    def captions(self) -> list[str]:
        """What to call each sample: its name, or else its number."""
        names = self.row_names or [""] * len(self)
        return [name or f"#{number}" for name, number in zip(names, self.numbers.tolist(), strict=True)]

    def summary(self) -> str:
        parts = [
            tr_count("{n} sample", "{n} samples", len(self)),
            tr_count("{n} dimension", "{n} dimensions", self.dimensions),
        ]
        if self.left_out:
            parts.append(
                tr_count("{n} row left out for a missing value", "{n} rows left out for missing values", self.left_out)
            )
        return ", ".join(parts)


def without_rounding_error(values: Floats, scale: Floats | float) -> Floats:
    """Zero where only rounding keeps a value from it."""
    return np.where(np.abs(values) < ROUNDING_ERROR * scale, 0.0, values)


def from_points(kind: SampleKind, points: Floats | None) -> Samples:
    """`points` is (n, 2) or (n, 3); None if the user has made none yet."""
    points = np.empty((0, 2)) if points is None else points
    names = [tr("red"), tr("green"), tr("blue")] if kind.is_pictured else ["x", "y", "z"]
    return Samples(kind, points, names[: points.shape[1]])


def cell_names(size: Size) -> list[str]:
    return [f"r{row + 1}c{column + 1}" for row, column in np.ndindex(size.shape)]


def unnamed(dimensions: int) -> list[str]:
    """Names for the columns of a bare array."""
    return [f"x{index + 1}" for index in range(dimensions)]
