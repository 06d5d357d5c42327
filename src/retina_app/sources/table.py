"""The rows of a table."""

from dataclasses import dataclass, replace

import numpy as np

from ..analysis.columns import Columns, are_names
from ..analysis.encoding import Category, categories_of, dimension_names, encode, standardisation
from ..analysis.samples import SampleKind, Samples, from_points
from ..errors import RetinaError
from ..language import tr, tr_noop
from ..progress import blocks
from ..settings import setting
from ..table import Table
from .source import Drawings, Source, user_data

HALF = 0.5
TABLE = SampleKind(
    "table",
    tr_noop("Table"),
    recipe="analysis",
    first_view="groups",
    has_columns=True,
    when_empty=tr_noop("Open a table to map it."),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class TableSource(Source):
    is_read_from_a_file = True

    kind: SampleKind = TABLE
    table: Table | None = user_data()
    columns: Columns | None = user_data()
    standardise: bool = setting(
        True, tr_noop("Standardise"), tr_noop("Give every column of a table the same spread, so that all count alike.")
    )

    def samples(self, drawings: Drawings) -> Samples:
        if not self.table or not self.columns:
            return from_points(self.kind, None)
        return from_table(self.table, self.columns, self.standardise)


def from_table(table: Table, columns: Columns, standardise: bool = True) -> Samples:
    """The rows that have at least half of their values, or all of them if `columns` asks for whole rows."""
    if not columns.learned:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    samples = rows_of(table, columns, categories_of(table, columns), 1 if columns.whole_rows else HALF)
    if samples.gap_count and len(empty := np.flatnonzero(np.isnan(samples.values).all(axis=0))):
        raise RetinaError(tr("The column “{name}” has no value.", name=samples.names[empty[0]]))
    if not standardise:
        return samples
    scaling = standardisation(samples.values, [j in columns.logs for j in columns.measures], samples.categories)
    for rows in blocks(len(samples), 250_000 // samples.dimensions):
        samples.values[rows] = scaling.apply(samples.values[rows])
    return replace(samples, scaling=scaling)


def rows_of(table: Table, columns: Columns, categories: tuple[Category, ...], least_share: float = HALF) -> Samples:
    """The rows that have at least this share of their values, in the table's own units."""
    values, rows = encode(table, columns.measures, columns.categories, categories, least_share)
    texts = None if columns.label is None else table.text(columns.label)
    if columns.label in table.notation.digits and texts and are_names(texts):
        texts = table.written(columns.label)
    labels = texts and [texts[row] or "?" for row in rows.tolist()]
    all_names = table.names
    names = dimension_names([all_names[index] for index in columns.measures], categories)
    left_out = len(table.numbers) - len(rows)
    return Samples(TABLE, values, names, labels, None, rows, left_out, None, table, columns, categories=categories)
