"""Turns pandas' data frames into tables, and back. Retina itself never imports pandas."""

from contextlib import suppress
from typing import Any

import numpy as np

from ..analysis.columns import UNKNOWN
from ..arrays import Floats
from ..errors import RetinaError
from ..language import tr
from ..table import Table
from .estimator import column_names


def is_frame(X: Any) -> bool:
    return hasattr(X, "iloc") and X.ndim == 2


def table_of(frame: Any) -> Table:
    """A table as it is, or a data frame's columns without its index. Booleans, dates and categories become text."""
    if isinstance(frame, Table):
        return frame
    if not frame.size:
        raise RetinaError(tr("There is no sample to learn: samples are rows of numbers."))
    numbers, texts = np.full(frame.shape, np.nan), {}
    for index, (name, column) in enumerate(frame.items()):
        if column.dtype.kind in "iuf":
            numbers[:, index] = column.to_numpy(float, na_value=np.nan)
            continue
        cells = ["" if missing else str(value) for value, missing in zip(column.tolist(), column.isna(), strict=True)]
        values = None if column.dtype.name == "category" else _as_numbers(cells, name)
        if values is None:
            texts[index] = cells
        else:
            numbers[:, index] = values
    return Table(column_names(frame), numbers, texts)


def _as_numbers(cells: list[str], name: object) -> Floats | None:
    """The values of a column of numbers that was stored as text or as objects; None if it holds words or codes."""
    values = {}
    for cell in set(cells) - UNKNOWN:
        if cell.isdigit() and cell.startswith("0") and len(cell) > 1:
            return None
        with suppress(ValueError):
            values[cell] = float(cell)
    words = [row for row, cell in enumerate(cells) if cell not in values and cell not in UNKNOWN]
    if not words:
        return np.array([values.get(cell, np.nan) for cell in cells])
    if 10 * len(words) <= sum(cell in values for cell in cells) and not all(map(str.isdigit, values)):
        cause = tr(
            "The column “{name}” holds numbers, but row {n} has “{text}”.",
            name=name,
            n=words[0] + 1,
            text=cells[words[0]],
        )
        raise RetinaError(cause)
    return None


def row_names(frame: Any) -> list[str] | None:
    """The index, unless it only counts the rows."""
    names = frame.index.tolist()
    return None if names == list(range(len(names))) else list(map(str, names))


def filled_frame(frame: Any, table: Table, columns: tuple[int, ...]) -> Any:
    """A copy of `frame` whose gaps in these columns take the values of `table`, which may have further columns."""
    filled = frame.copy()
    for index in columns:
        values = np.array(table.texts[index], object) if index in table.texts else table.numbers[:, index]
        if index >= frame.shape[1]:
            filled[table.names[index]] = values
        elif (gaps := frame.iloc[:, index].isna().to_numpy() | frame.iloc[:, index].isin(UNKNOWN).to_numpy()).any():
            if index in table.texts:  # each category gets back the type that it had, such as bool
                own = {str(value): value for value in frame.iloc[:, index][~gaps]}
                values = np.array([own.get(text, text or None) for text in values], object)
            filled.isetitem(index, values)
    return filled
