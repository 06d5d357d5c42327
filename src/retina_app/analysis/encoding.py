"""How the columns of a table become the dimensions that are learned."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..data import Scaling, natural_order
from ..errors import RetinaError
from ..language import tr
from ..limits import check_table
from ..progress import blocks
from ..table import Table
from .columns import Columns, known_texts

LEVEL_SIGN = " = "  # between a column and one of its levels, in the name of a dimension


@dataclass(frozen=True)
class Category:
    """A column of categories. It takes one dimension for each level, which is 1 for the rows that have that level."""

    name: str
    levels: list[str]
    start: int  # its first dimension

    @property
    def dimensions(self) -> slice:
        return slice(self.start, self.start + len(self.levels))

    def encode(self, texts: list[str]) -> Floats:
        """(n, levels). A text that is missing or is none of the levels gives NaN."""
        places = {level.casefold(): index for index, level in enumerate(self.levels)}
        places |= {level: index for index, level in enumerate(self.levels)}  # an exact spelling wins
        codes = [places.get(text, places.get(text.casefold(), -1)) for text in texts]
        return np.vstack([np.eye(len(self.levels)), np.full(len(self.levels), np.nan)])[codes]

    def decode(self, points: Floats) -> list[str]:
        """The strongest level in each of (n, dimensions) points, which are in the table's own units."""
        return [self.levels[index] for index in points[:, self.dimensions].argmax(axis=1).tolist()]


def categories_of(table: Table, columns: Columns) -> tuple[Category, ...]:
    """The columns of categories that are learned, each with the levels that it has in this table."""
    levels = [(table.names[j], sorted(known_texts(table.text(j)), key=natural_order)) for j in columns.categories]
    if empty := [name for name, own in levels if not own]:
        raise RetinaError(tr("The column “{name}” has no value.", name=empty[0]))
    return numbered_categories(levels, len(columns.measures))


def numbered_categories(levels: Sequence[tuple[str, list[str]]], start: int) -> tuple[Category, ...]:
    """From each column's name and levels. Their dimensions follow one another from `start`."""
    categories = []
    for name, own in levels:
        categories.append(Category(name, own, start))
        start += len(own)
    return tuple(categories)


def dimension_names(measures: Sequence[str], categories: Sequence[Category]) -> list[str]:
    return [*measures, *(f"{each.name}{LEVEL_SIGN}{level}" for each in categories for level in each.levels)]


def encode(
    table: Table, measures: Sequence[int], texts: Sequence[int], categories: Sequence[Category], least_share: float
) -> tuple[Floats, Indices]:
    """The (n, dimensions) values of the rows that can be used, and their (n,) positions in the table.

    `texts` gives the table's column for each of `categories`. A row can be used if it has values in at least
    `least_share` of the columns. Columns that are empty in every row do not count.
    """
    count = len(table.numbers)
    dimensions = categories[-1].dimensions.stop if categories else len(measures)
    check_table(count * dimensions)
    values = np.empty((count, dimensions))
    for category, column in zip(categories, texts, strict=True):
        values[:, category.dimensions] = category.encode(table.text(column))
    firsts = [*range(len(measures)), *(category.start for category in categories)]  # one dimension for each column
    known, has_values = np.empty(count, int), np.zeros(len(firsts), bool)
    for rows in blocks(count, 250_000 // dimensions):
        values[rows, : len(measures)] = table.numbers[rows].take(measures, axis=1)
        is_known = np.isfinite(values[rows])
        if is_known.all():
            known[rows], has_values[:] = len(firsts), True
            continue
        values[rows][~is_known] = np.nan
        is_known = is_known[:, firsts] if categories else is_known
        known[rows] = is_known.sum(axis=1)
        has_values |= is_known.any(axis=0)
    usable = np.flatnonzero(known >= max(least_share * has_values.sum(), 1))
    if not len(usable) and least_share == 1:
        raise RetinaError(tr("Every row has a missing value in the chosen columns."))
    if not len(usable):
        raise RetinaError(tr("Every row lacks more than half of its values in the chosen columns."))
    return (values if len(usable) == count else values[usable]), usable


def standardisation(values: Floats, logs: Sequence[bool], categories: Sequence[Category]) -> Scaling:
    """The scaling that gives every column of the table a variance of 1, however many dimensions it takes."""
    scaling = Scaling.of(values, np.flatnonzero(logs))
    for category in categories:
        shares = scaling.means[category.dimensions]
        scaling.spreads[category.dimensions] = np.sqrt(shares @ (1 - shares)) or 1
    return scaling
