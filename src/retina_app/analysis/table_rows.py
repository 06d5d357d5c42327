"""The rows of a table, as data for a perceptron."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Indices
from ..data import Dataset, numbered_repeats, positions, unnamed
from ..errors import RetinaError
from ..language import tr, tr_count
from ..learning.recogniser import Recogniser
from ..limits import MAX_LABELS
from ..table import Table
from .columns import Columns, are_names, require_numbers
from .placing import places_of

NO_LABEL = "?"  # of a row to recognise, if its table has no class column
FEW_CLASSES = 3  # a column with no more values than this may be the class, even of a very short table


@dataclass(frozen=True, eq=False)
class TableRows:
    data: Dataset
    rows: Indices  # (n,): where each of the data's rows stands in the table
    left_out: int  # rows with a missing value

    def labelled(self) -> Dataset:
        """The rows that have a class, to test on."""
        rows = [row for row, label in enumerate(self.data.labels) if label != NO_LABEL]
        if not rows:
            raise RetinaError(tr("No column of this table holds the classes that were learned."))
        return self.data.take(rows)

    def require_complete(self) -> Dataset:
        if self.left_out:
            first = np.setdiff1d(np.arange(len(self.rows) + 1), self.rows)[0]
            raise RetinaError(tr("Row {n} has a missing value, so it cannot be recognised.", n=int(first) + 1))
        return self.data

    def left_out_notice(self) -> str:
        if not self.left_out:
            return ""
        return tr_count(
            "{n} row with a missing value is left out.", "{n} rows with a missing value are left out.", self.left_out
        )


def columns_with_class(table: Table, use: Sequence[str] = (), label: str | None = None) -> Columns:
    """As `Columns.choose`. If that finds no class, it is the last column that could be one, or else None."""
    require_numbers(table, map(table.find, use))
    columns = Columns.choose(table, use, label)
    if label is not None or (columns.label is not None and _may_be_class(table, columns.label)):
        return columns
    last = len(table.names) - 1
    if _may_be_class(table, last) and last not in map(table.find, use):
        return Columns.choose(table, use, table.names[last] if table.find(table.names[last]) == last else "last")
    return Columns.choose(table, use, "none")


def _may_be_class(table: Table, column: int) -> bool:
    texts = table.text(column)
    if column not in table.texts and (np.nan_to_num(table.numbers[:, column]) % 1).any():
        return False
    return len(set(texts)) <= FEW_CLASSES or not are_names(texts)


@lru_cache(maxsize=2)
def labelled_rows(table: Table, columns: Columns) -> TableRows:
    """The rows that have a class and a value in every chosen column."""
    if columns.label is None:
        raise RetinaError(tr("Choose the column that holds each row's class."))
    if not columns.measures:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    names = _column_names(table)
    found = _complete_rows(table, columns.measures, [names[j] for j in columns.measures], table.text(columns.label))
    found.data.check_labels()
    return found


def rows_to_recognise(network: Recogniser, table: Table) -> TableRows:
    """The columns that the network learned, found by name. The labels come from a column that holds its classes."""
    learned = network.columns or unnamed(network.size.cells)
    measures = _matching_columns(learned, table)
    require_numbers(table, measures)
    labels, most = [NO_LABEL] * len(table.numbers), 0.0
    taken = {*measures, *table.counters()}
    for column in range(len(table.names)):
        if column not in taken:
            cells = table.text(column)
            known = np.mean(positions(cells, network.classes) >= 0)
            if known > 0 and known >= most and len(set(cells)) <= MAX_LABELS:
                labels, most = [cell or NO_LABEL for cell in cells], float(known)
    return _complete_rows(table, measures, learned, labels)


def as_table(data: Dataset) -> tuple[Table, Columns]:
    """The reverse of `labelled_rows`."""
    width = len(data.columns)
    numbers = np.column_stack([data.values, np.full(len(data), np.nan)])
    return Table([*data.columns, "class"], numbers, {width: data.labels}), Columns(tuple(range(width)), width)


def needs_standardising(data: Dataset) -> bool:
    """A truth table keeps its 0 and 1, or its −1 and +1. Any other table is standardised by default."""
    return not (np.isin(data.values, (0, 1)).all() or np.isin(data.values, (-1, 1)).all())


def _complete_rows(table: Table, measures: Sequence[int], names: Sequence[str], labels: list[str]) -> TableRows:
    values = table.numbers.take(measures, axis=1)
    rows = np.flatnonzero(np.isfinite(values).all(axis=1) & (np.array(labels, object) != ""))
    if not len(rows):
        raise RetinaError(tr("Every row has a missing value in the chosen columns."))
    return TableRows(
        Dataset(values[rows], [labels[row] for row in rows.tolist()], names), rows, len(values) - len(rows)
    )


def _column_names(table: Table) -> list[str]:
    """All different, and the same in any language. A column without a name is x1, x2… after its place."""
    given = table.header or [""] * len(table.names)
    return numbered_repeats(name or default for name, default in zip(given, unnamed(len(given)), strict=True))


def _matching_columns(learned: Sequence[str], table: Table) -> Sequence[int]:
    """By name or, where either side has no names, by place."""
    names, width = _column_names(table), len(table.names)
    if table.header and (Dataset.are_named(learned) or set(learned) <= set(names)):
        return places_of(list(learned), names)
    if width == len(learned):
        return range(width)
    if not table.header and set(learned) <= set(names):
        return [names.index(name) for name in learned]
    for candidates in table.numeric(), table.measures(), columns_with_class(table).measures:
        if len(candidates) == len(learned):
            return candidates
    raise RetinaError(
        tr(
            "This table has {n} columns of numbers, but the network learned {ours}.",
            n=len(table.measures()),
            ours=len(learned),
        )
    )
