"""The rows of a table, as data for a perceptron."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..arrays import Indices
from ..data import Dataset, numbered_repeats, positions, unnamed
from ..errors import RetinaError
from ..language import tr, tr_count
from ..learning.recogniser import Recogniser
from ..limits import MAX_LABELS
from ..table import Table, are_amounts, folded, places_of
from .columns import Columns, are_names, category_columns, class_texts, known_texts, name_column, require_numbers
from .encoding import LEVEL_SIGN, Levels, dimension_names, encode, levels_of

NO_LABEL = "?"  # of a row to recognise, if its table has no class column
FEW_CLASSES = 3  # a column with no more values than this may be the class, even of a very short table


@dataclass(frozen=True, eq=False)
class TableRows:
    data: Dataset
    rows: Indices  # (n,): where each of the data's rows stands in the table
    left_out: int  # rows with a missing value
    new_level: str = ""  # a sentence on the first category that the network has not learned, if there is one
    names: list[str] | None = None  # of the data's rows, if the table names them

    def labelled(self) -> Dataset:
        """The rows that have a class, to test on."""
        rows = [row for row, label in enumerate(self.data.labels) if label != NO_LABEL]
        if not rows:
            raise RetinaError(tr("No column of this table holds the classes that were learned."))
        return self.data.take(rows)

    def require_complete(self) -> Dataset:
        if self.left_out:
            first = np.setdiff1d(np.arange(len(self.rows) + 1), self.rows)[0]
            cause = tr("Row {n} has a missing value, so it cannot be recognised.", n=int(first) + 1)
            raise RetinaError(f"{cause} {self.new_level}".strip())
        return self.data

    def left_out_notice(self) -> str:
        if not (n := self.left_out):
            return ""
        count = tr_count("{n} row with a missing value is left out.", "{n} rows with a missing value are left out.", n)
        return f"{count} {self.new_level}".strip()


def columns_with_class(table: Table, use: Sequence[str] = (), label: str | None = None) -> Columns:
    """As `Columns.choose`. If that finds no class, it is the last column that could be one, or else None."""
    columns = Columns.choose(table, use, label)
    if label is not None:
        return columns
    last = len(table.names) - 1
    last_is_free = _may_be_class(table, last) and last not in map(table.find, use)
    if columns.label is not None and _may_be_class(table, columns.label):
        # In "sex, age, diagnosis", the first column of text may colour a map, but the last is the one to learn.
        ends_in_classes = last_is_free and last in category_columns(table)
        if table.named_label() is not None or not ends_in_classes:
            return columns
    if last_is_free:
        return Columns.choose(table, use, table.names[last] if table.find(table.names[last]) == last else "last")
    return Columns.choose(table, use, "none")


def _may_be_class(table: Table, column: int) -> bool:
    texts, values = table.text(column), table.numbers[:, column]
    if (np.nan_to_num(values) % 1).any() or are_amounts(values):
        return False
    return len(set(texts)) <= FEW_CLASSES or not are_names(texts)


@lru_cache(maxsize=2)
def labelled_rows(table: Table, columns: Columns) -> TableRows:
    """The rows that have a class and a value in every chosen column.

    A column of categories gives one input for each level, such as "diet = fish", which is 1 or 0.
    """
    if columns.label is None:
        raise RetinaError(tr("Choose the column that holds each row's class."))
    if not columns.learned:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    learned, levels = list(dict.fromkeys(columns.learned)), levels_of(table, columns)
    if levels:
        learned.sort()  # in the table's order, as new rows without a header will be
    inputs = dimension_names(_column_names(table), learned, levels)
    found = _complete_rows(table, learned, levels, inputs, class_texts(table, columns.label))
    found.data.check_labels()
    return found


def rows_to_recognise(network: Recogniser, table: Table, label: str | None = None) -> TableRows:
    """The columns that the network learned, found by name.

    The labels come from the column `label`, or else from one that holds the network's classes.
    """
    learned = network.columns or unnamed(network.size.cells)
    wanted = _source_columns(learned, table)
    columns = list(_matching_columns(list(wanted), table))
    levels = {column: own for column, own in zip(columns, wanted.values(), strict=True) if own}
    require_numbers(table, (column for column in columns if column not in levels))
    labels, most, class_columns = [NO_LABEL] * len(table.numbers), 0.0, []
    taken = {*columns, *table.counters()}
    for column in range(len(table.names)) if label is None else [table.find(label)]:
        if column not in taken:
            cells = class_texts(table, column)
            known = np.mean(positions(cells, network.classes) >= 0)
            if known > 0 and known >= most and len(set(cells)) <= MAX_LABELS:
                labels, most = [cell or NO_LABEL for cell in cells], float(known)
                class_columns.append(column)
    found = _complete_rows(table, columns, levels, learned, labels)
    return replace(found, names=_row_names(table, found.rows, [*columns, *class_columns]))


def _row_names(table: Table, rows: Indices, taken: list[int]) -> list[str] | None:
    column = name_column(table, None, taken)
    return None if column is None else [table.texts[column][row] for row in rows.tolist()]


def as_table(data: Dataset) -> tuple[Table, Columns]:
    """The reverse of `labelled_rows`."""
    width = len(data.columns)
    numbers = np.column_stack([data.values, np.full(len(data), np.nan)])
    return Table([*data.columns, "class"], numbers, {width: data.labels}), Columns(tuple(range(width)), width)


def needs_standardising(data: Dataset) -> bool:
    """A truth table keeps its 0 and 1, or its −1 and +1. Any other table is standardised by default."""
    return not (np.isin(data.values, (0, 1)).all() or np.isin(data.values, (-1, 1)).all())


def _complete_rows(table: Table, used: list[int], levels: Levels, names: Sequence[str], labels: list[str]) -> TableRows:
    values, new_level = encode(table, used, levels), _first_new_level(table, levels)
    rows = np.flatnonzero(np.isfinite(values).all(axis=1) & (np.array(labels, object) != ""))
    if not len(rows):
        raise RetinaError(new_level or tr("Every row has a missing value in the chosen columns."))
    data = Dataset(values[rows], [labels[row] for row in rows.tolist()], names)
    return TableRows(data, rows, len(values) - len(rows), new_level)


def _first_new_level(table: Table, levels: Levels) -> str:
    for column, own in levels.items():
        learned = set(map(str.casefold, own))
        if new := [text for text in known_texts(table.text(column)) if text.casefold() not in learned]:
            words = {"level": min(new), "name": table.names[column]}
            return tr("The network has not learned “{level}” in the column “{name}”, so it counts as missing.", **words)
    return ""


def _source_columns(inputs: Sequence[str], table: Table) -> dict[str, list[str]]:
    """The name of each column that a network's inputs come from, with its levels if it holds categories."""
    names = set(map(folded, _column_names(table)))
    columns: dict[str, list[str]] = {}
    for name in inputs:
        if folded(name) in names or LEVEL_SIGN not in name:
            columns[name] = []
            continue
        # The column's name or the level may itself hold the sign.
        parts = name.split(LEVEL_SIGN)
        cut = next((k for k in range(1, len(parts)) if folded(LEVEL_SIGN.join(parts[:k])) in names), 1)
        columns.setdefault(LEVEL_SIGN.join(parts[:cut]), []).append(LEVEL_SIGN.join(parts[cut:]))
    return columns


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
    for candidates in table.numeric(), table.measures(), sorted(columns_with_class(table).learned):
        if len(candidates) == len(learned):
            return candidates
    count, ours = len(table.measures()), len(learned)
    raise RetinaError(tr("This table has {n} columns of numbers, but the network learned {ours}.", n=count, ours=ours))
