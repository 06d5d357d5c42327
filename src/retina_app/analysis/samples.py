"""What a map learns from: numbers, with whatever is known about their meaning."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, Floats, Indices
from ..data import Scaling, Size, natural_order, positions, unnamed
from ..errors import RetinaError
from ..language import current_language, first_few_counted, tr, tr_count
from ..table import Table
from .clustering import GroupEvidence, measure_group_evidence
from .columns import Columns, are_names, describe_columns, known_texts
from .encoding import Category

MOST_NAMED = 200  # samples whose names can all be written on a map
ROUNDING_ERROR = 1e-12
MOST_LISTED = 3  # columns in a map's name


@dataclass(frozen=True, eq=False)
class SampleKind:
    """How the samples of one source are learned and shown. Each file of `sources/` declares its own."""

    name: str  # in commands, labs and project files
    title: str
    dimensions: int | None = None  # 2 or 3 if the samples always lie in the unit square or cube
    recipe: str = "course"
    first_view: str = "lattice"  # the figure that the window shows first, as soon as it applies
    figure: str = "groups"  # the view that `retina map --figure` draws
    tool: str = "point"  # what the mouse does at first
    is_pictured: bool = False  # a neuron's weights make a picture or a colour
    can_be_painted: bool = False
    uses_retina: bool = False
    has_columns: bool = False  # its dimensions are measures, which can describe a group or place new rows
    is_toured: bool = False  # a ring of neurons gives a tour of the samples
    when_empty: str = ""  # what the user should do to get some samples

    @property
    def in_unit_square(self) -> bool:
        return self.dimensions == 2


@dataclass(frozen=True, eq=False)
class Samples:
    kind: SampleKind
    values: Array  # (n, dimensions); NaN where a value is unknown
    names: list[str]  # of the dimensions
    labels: list[str] | None = None
    retina: Size | None = None  # set when each sample is a drawing
    rows: Indices | None = None  # the table row of each sample
    left_out: int = 0  # table rows with too few values
    scaling: Scaling | None = None  # set when the columns were standardised
    table: Table | None = None  # the one that they come from, with its `columns`
    columns: Columns | None = None
    picture: Array | None = None  # (height, width, 3), when they are some of its pixels
    categories: tuple[Category, ...] = ()  # their dimensions come last

    def __len__(self) -> int:
        return len(self.values)

    @property
    def dimensions(self) -> int:
        return self.values.shape[1]

    @property
    def measure_count(self) -> int:
        """How many of the dimensions are numbers, and not levels of a category."""
        return self.categories[0].start if self.categories else self.dimensions

    @property
    def column_names(self) -> list[str]:
        """The names of the columns that are learned. A column of categories has one, for all its dimensions."""
        return [*self.names[: self.measure_count], *(category.name for category in self.categories)]

    def is_on_log_scale(self, dimension: int) -> bool:
        return self.scaling is not None and dimension in self.scaling.log_units

    @property
    def numbers(self) -> Indices:
        """(n,): the number of each sample as people count, from 1, by its row in the table."""
        return (np.arange(len(self)) if self.rows is None else self.rows) + 1

    @property
    def is_named(self) -> bool:
        """Whether the dimensions have names by which another table's columns can be matched."""
        if self.table and not self.table.header:
            return False
        return self.kind.has_columns and self.names != unnamed(self.dimensions)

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
    def known_targets(self) -> Indices:
        """(n,): as `targets`, with -1 where the class is missing. A drawing may really be a "?"."""
        known = known_texts(self.classes)
        if self.retina or not known:
            return self.targets
        return np.where(np.array([label in known for label in self.classes])[self.targets], self.targets, -1)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal values, whatever the labels. A map uses it to know that it is out of date."""
        digest = hashlib.sha256(repr(self.values.shape).encode())
        digest.update(np.ascontiguousarray(self.values).ravel().data)
        return digest.hexdigest()

    @cached_property
    def group_evidence(self) -> GroupEvidence:
        return measure_group_evidence(self.values, [category.dimensions for category in self.categories])

    @cached_property
    def usual_columns(self) -> Columns | None:
        """The default choice among the columns of their table."""
        return Columns.choose(self.table) if self.table else None

    def choice_of_columns(self) -> list[str]:
        """How the columns differ from the default choice, in a few words."""
        if not self.table or not self.columns or not self.usual_columns:
            return []
        names, chosen = self.table.names, set(self.columns.learned)
        usual = set(self.usual_columns.learned) - {self.columns.label, self.columns.name}

        def listed(columns: set[int]) -> str:
            return first_few_counted([names[index] for index in sorted(columns)], MOST_LISTED, ", ")

        parts = []
        if len(chosen) < len(usual ^ chosen):
            parts.append(tr("only {columns}", columns=listed(chosen)))
        else:
            if usual - chosen:
                parts.append(tr("without {columns}", columns=listed(usual - chosen)))
            if chosen - usual:
                parts.append(tr("with {columns}", columns=listed(chosen - usual)))
        if self.scaling and chosen & (set(self.columns.logs) ^ set(self.usual_columns.logs)):
            logs = chosen & set(self.columns.logs)
            parts.append(tr("log of {columns}", columns=listed(logs)) if logs else tr("no log scale"))
        if self.columns.whole_rows and self.left_out:
            parts.append(tr("whole rows"))
        return parts

    def describe_columns(self) -> list[str]:
        """Sentences on the columns that are learned and those that are not. There are none without a table."""
        if not self.table or not self.columns:
            return []
        if (language := current_language()) not in self._sentences:  # the chart asks for them at every frame
            self._sentences[language] = describe_columns(self.table, self.columns, bool(self.scaling))
        return list(self._sentences[language])

    @cached_property
    def _sentences(self) -> dict[str, list[str]]:
        return {}

    @cached_property
    def gap_count(self) -> int:
        """How many cells of the learned rows and columns are unknown."""
        if not len(self) or not np.isnan(self.values.min()):
            return 0
        by_dimension = np.isnan(self.values).sum(axis=0)
        return int(by_dimension[: self.measure_count].sum() + sum(by_dimension[each.start] for each in self.categories))

    def precomputed(self) -> "Samples":
        """Work out the cached properties now, for instance in a worker."""
        self.fingerprint, self.targets, self.has_classes, self.row_names, self.usual_columns, self.gap_count  # noqa: B018
        self.describe_columns()
        return self

    def in_own_units(self, points: Floats) -> Floats:
        """(n, dimensions) points in the table's own units. This is the reverse of `in_map_units`."""
        if not self.scaling:
            return points
        return without_rounding_error(self.scaling.undo(points), self.scaling.spreads)

    def in_map_units(self, points: Floats) -> Floats:
        """Scale (n, dimensions) points as these samples were."""
        return self.scaling.apply(points) if self.scaling else points

    def require_classes(self) -> None:
        if not self.has_classes:
            raise RetinaError(tr("A supervised map needs classes, and these samples have none."))

    def find_column(self, name: str) -> int:
        """A column of their table, by its name or its number."""
        if not self.table:
            raise RetinaError(tr("Only a table or a data frame has columns that can be chosen by name."))
        return self.table.find(name)

    def captions(self) -> list[str]:
        """What to call each sample: its name, or else its number."""
        names = self.row_names or [""] * len(self)
        return [name or f"#{number}" for name, number in zip(names, self.numbers.tolist(), strict=True)]

    def summary(self) -> str:
        parts = [
            tr_count("{n} sample", "{n} samples", len(self)),
            tr_count("{n} dimension", "{n} dimensions", self.dimensions),
        ]
        if self.gap_count:
            parts.append(tr_count("{n} missing value skipped", "{n} missing values skipped", self.gap_count))
        if n := self.left_out:
            parts.append(tr_count("{n} row left out for missing values", "{n} rows left out for missing values", n))
        return ", ".join(parts)


def without_rounding_error(values: Floats, scale: Floats | float) -> Floats:
    """Replace by 0 the values that differ from it only by rounding."""
    return np.where(np.abs(values) < ROUNDING_ERROR * scale, 0.0, values)


def from_points(kind: SampleKind, points: Floats | None) -> Samples:
    """`points` is (n, 2) or (n, 3); None if the user has made none yet."""
    points = np.empty((0, 2)) if points is None else points
    names = [tr("red"), tr("green"), tr("blue")] if kind.is_pictured else ["x", "y", "z"]
    return Samples(kind, points, names[: points.shape[1]])


def cell_names(size: Size) -> list[str]:
    return [f"r{row + 1}c{column + 1}" for row, column in np.ndindex(size.shape)]
