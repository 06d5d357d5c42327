"""The rows of a table."""

from dataclasses import dataclass

import numpy as np

from ..analysis.columns import Columns, are_names
from ..analysis.samples import SampleKind, Samples, from_points
from ..errors import RetinaError
from ..language import tr, tr_noop
from ..progress import blocks
from ..settings import setting
from ..table import Table
from .source import Drawings, Source, user_data

TABLE = SampleKind(
    "table",
    tr_noop("Table"),
    recipe="analysis",
    views=("groups", "lattice", "u-matrix", "hits", "planes"),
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
    if not columns.measures:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    count, step = len(table.numbers), 250_000 // len(columns.measures)
    values, complete = np.empty((count, len(columns.measures))), np.empty(count, bool)
    for block in blocks(count, step):
        values[block] = table.numbers[block].take(columns.measures, axis=1)
        complete[block] = np.isfinite(values[block]).all(axis=1)
    rows = np.flatnonzero(complete)
    if not len(rows):
        raise RetinaError(tr("Every row has a missing value in the chosen columns."))
    values = values if complete.all() else values[rows]
    means = spreads = None
    if standardise:
        means, varies = values.mean(axis=0), np.ptp(values, axis=0) > 0
        values -= means
        values *= varies  # a constant column is exactly 0, not rounding dust blown up to size 1
        spreads = np.where(varies, np.sqrt(np.einsum("ij,ij->j", values, values) / len(values)), 1)
        values /= spreads
    names = table.names
    texts = None if columns.label is None else table.text(columns.label)
    if columns.label in table.notation.digits and texts and are_names(texts):
        texts = table.written(columns.label)
    labels = texts and [texts[row] or "?" for row in rows.tolist()]
    measures = [names[index] for index in columns.measures]
    return Samples(TABLE, values, measures, labels, None, rows, count - len(rows), means, spreads, table, columns)
