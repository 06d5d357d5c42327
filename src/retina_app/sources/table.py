"""The rows of a table."""

from dataclasses import dataclass, replace

import numpy as np

from ..analysis.columns import Columns, are_names
from ..analysis.encoding import Levels, dimension_names, encode, levels_of, numbered_categories
from ..analysis.samples import SampleKind, Samples, from_points
from ..data import Scaling
from ..errors import RetinaError
from ..language import tr, tr_noop
from ..progress import blocks
from ..settings import setting
from ..table import Table
from .source import Drawings, Source, user_data

HALF = 0.5  # a map usually needs this share of the values of a row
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
    samples = rows_of(table, columns, levels_of(table, columns), 1 if columns.whole_rows else HALF)
    if samples.gap_count and len(empty := np.flatnonzero(np.isnan(samples.values).all(axis=0))):
        raise RetinaError(tr("The column “{name}” has no value.", name=samples.names[empty[0]]))
    if not standardise:
        return samples
    scaling = Scaling.of(samples.values, [k for k, column in enumerate(columns.measures) if column in columns.logs])
    for category in samples.categories:  # its dimensions together get a variance of 1, like any other column
        shares = scaling.means[category.dimensions]
        scaling.spreads[category.dimensions] = np.sqrt(shares @ (1 - shares)) or 1
    for rows in blocks(len(samples), 250_000 // samples.dimensions):
        samples.values[rows] = scaling.apply(samples.values[rows])
    return replace(samples, scaling=scaling)


def rows_of(table: Table, columns: Columns, levels: Levels, least_share: float) -> Samples:
    """The rows that have this share of their values, in the table's own units. Empty columns do not count."""
    names, values = table.names, encode(table, columns.learned, levels)
    categories = numbered_categories([(names[j], levels[j]) for j in columns.categories], len(columns.measures))
    is_known = ~np.isnan(values)
    if categories:  # each counts once, whatever its number of dimensions
        is_known = is_known[:, [*range(len(columns.measures)), *(category.start for category in categories)]]
    rows = np.flatnonzero(is_known.sum(axis=1) >= max(least_share * is_known.any(axis=0).sum(), 1))
    if not len(rows) and least_share == 1:
        raise RetinaError(tr("Every row has a missing value in the chosen columns."))
    if not len(rows):
        raise RetinaError(tr("Every row lacks more than half of its values in the chosen columns."))
    texts = None if columns.label is None else table.text(columns.label)
    if columns.label in table.notation.digits and texts and are_names(texts):
        texts = table.written(columns.label)
    labels = texts and [texts[row] or "?" for row in rows.tolist()]
    left_out, names = len(values) - len(rows), dimension_names(names, columns.learned, levels)
    values = values[rows] if left_out else values
    return Samples(TABLE, values, names, labels, None, rows, left_out, None, table, columns, categories=categories)
