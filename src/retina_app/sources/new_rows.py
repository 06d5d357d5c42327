"""Brings the rows of another table to the columns and the scale that a map learned."""

from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from ..analysis.columns import Columns, name_column, require_numbers
from ..analysis.samples import Samples
from ..errors import RetinaError
from ..language import tr
from ..table import Table, folded, places_of
from .table import HALF, rows_of

SIMILAR_NAMES = 0.85  # two names that share this much of their letters are taken for spellings of one name


def samples_like(learned: Samples, table: Table, *, may_lack: bool = True, least_share: float = HALF) -> Samples:
    """The rows of `table`, in the columns and on the scale of the `learned` samples.

    Columns are matched by name, or by position if either table has no header. With `may_lack`, a column that the
    table lacks is added to it, empty, for the map to fill.
    """
    label = naming = None
    if learned.table and learned.columns:
        label, naming = (_counterpart(learned.table, j, table) for j in (learned.columns.label, learned.columns.name))
        if not learned.has_classes and naming is None:  # the labels were the rows' names
            label, naming = None, label
    if may_lack and table.header and learned.is_named:
        table = _with_all_columns(table, learned)
    places = _matching_columns(learned, table)
    measures, categories = places[: learned.measure_count], places[learned.measure_count :]
    require_numbers(table, measures)
    naming = name_column(table, label, categories) if naming is None else naming
    levels = {column: category.levels for column, category in zip(categories, learned.categories, strict=True)}
    new = rows_of(table, Columns(measures, label, naming, categories), levels, least_share)
    return replace(new, values=learned.in_map_units(new.values), scaling=learned.scaling)


def _with_all_columns(table: Table, learned: Samples) -> Table:
    wanted, present = learned.column_names, set(map(folded, table.names))
    unknown = present - set(map(folded, learned.table.names if learned.table else wanted))
    # A column that seems misspelt is not added, so it is refused later. A guess must not replace its real values.
    lacking = [
        name
        for name in wanted
        if folded(name) not in present and not get_close_matches(folded(name), unknown, cutoff=SIMILAR_NAMES)
    ]
    if not lacking or len(lacking) == len(wanted):  # with none of them, it is the wrong table
        return table
    empty = np.full((len(table.numbers), len(lacking)), np.nan)
    return replace(table, header=[*table.names, *lacking], numbers=np.hstack([table.numbers, empty]))


def _counterpart(old: Table, column: int | None, new: Table) -> int | None:
    """The column of the new table that has the same name or, without headers, the same place."""
    if column is not None and old.header and new.header:
        return next((j for j, name in enumerate(new.names) if name == old.names[column]), None)
    return column if len(old.names) == len(new.names) else None


def _matching_columns(learned: Samples, table: Table) -> tuple[int, ...]:
    old, width = learned.table, len(table.names)
    by_name = table.header and (learned.is_named or set(learned.names) <= set(table.header))
    # The same layout has the same columns, even if two of them share a name.
    if old and learned.columns and (old.header == table.header if by_name else len(old.names) == width):
        return learned.columns.learned
    if by_name:
        return tuple(places_of(learned.column_names, table.names))
    for candidates in range(width), table.numeric(), table.measures():
        if len(candidates) == len(learned.column_names):
            return tuple(candidates)
    count = len(table.measures())
    raise RetinaError(tr("These samples have {n} dimensions, not {ours}.", n=count, ours=learned.dimensions))
