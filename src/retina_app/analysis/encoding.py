"""How the columns of a table become the numbers that a perceptron or a map learns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..data import natural_order
from ..errors import RetinaError
from ..language import tr
from ..limits import check_table
from ..table import Table
from .columns import Columns, known_texts

LEVEL_SIGN = " = "  # between a column and one of its levels, in the name of a dimension
Levels = dict[int, list[str]]  # for each column of categories, the texts that it can hold


@dataclass(frozen=True)
class Category:
    """A column of categories. It takes one dimension for each level, which is 1 for the rows that have that level."""

    name: str
    levels: list[str]
    start: int  # its first dimension

    @property
    def dimensions(self) -> slice:
        return slice(self.start, self.start + len(self.levels))

    def decode(self, points: Floats) -> list[str]:
        """The strongest level in each of (n, dimensions) points, which are in the table's own units."""
        return [self.levels[index] for index in points[:, self.dimensions].argmax(axis=1).tolist()]


def levels_of(table: Table, columns: Columns) -> Levels:
    """The levels that each learned column of categories has in this table."""
    levels = {column: sorted(known_texts(table.text(column)), key=natural_order) for column in columns.categories}
    if empty := [table.names[column] for column, own in levels.items() if not own]:
        raise RetinaError(tr("The column “{name}” has no value.", name=empty[0]))
    return levels


def numbered_categories(levels: Sequence[tuple[str, list[str]]], start: int) -> tuple[Category, ...]:
    """From each column's name and levels. Their dimensions follow one another from `start`."""
    categories = []
    for name, own in levels:
        categories.append(Category(name, own, start))
        start += len(own)
    return tuple(categories)


def dimension_names(names: Sequence[str], columns: Sequence[int], levels: Levels) -> list[str]:
    """The name of each dimension that `encode` gives. `names` has those of all the table's columns."""
    dimensions = []
    for column in columns:
        dimensions += [f"{names[column]}{LEVEL_SIGN}{level}" for level in levels.get(column, [])] or [names[column]]
    return dimensions


def encode(table: Table, columns: Sequence[int], levels: Levels) -> Floats:
    """(rows, dimensions) for these columns, in this order. A value that is missing or infinite gives NaN."""
    widths = [len(levels[column]) if column in levels else 1 for column in columns]
    check_table(len(table.numbers) * sum(widths))
    values = table.numbers.take(np.repeat(columns, widths), axis=1).astype(float, copy=False)
    values[np.isinf(values)] = np.nan
    for column, width, end in zip(columns, widths, np.cumsum(widths), strict=True):
        if column in levels:
            values[:, end - width : end] = _one_hot(table.text(column), levels[column])
    return values


def _one_hot(texts: list[str], levels: list[str]) -> Floats:
    """(n, levels). A text that is none of the levels gives NaN."""
    places = {level.casefold(): index for index, level in enumerate(levels)}
    places |= {level: index for index, level in enumerate(levels)}  # an exact spelling wins
    codes = [places.get(text, places.get(text.casefold(), -1)) for text in texts]
    return np.vstack([np.eye(len(levels)), np.full(len(levels), np.nan)])[codes]
