"""Brings the rows of another table to the columns and the scale that a map learned."""

from dataclasses import replace

from ..analysis.columns import Columns, name_column
from ..analysis.placing import places_of
from ..analysis.samples import Samples
from ..errors import RetinaError
from ..language import tr
from ..table import Table
from .table import from_table


def samples_like(learned: Samples, table: Table) -> Samples:
    """Columns are matched by name, or by place where either table has no header."""
    measures = _matching_columns(learned, table)
    if texts := [table.names[index] for index in measures if index in table.texts]:
        raise RetinaError(tr("The column “{name}” holds text, not numbers.", name=texts[0]))
    label = naming = None
    if learned.table and learned.columns:
        label, naming = (_counterpart(learned.table, j, table) for j in (learned.columns.label, learned.columns.name))
        if not learned.has_classes and naming is None:  # the labels were the rows' names
            label, naming = None, label
    naming = name_column(table, label) if naming is None else naming
    new = from_table(table, Columns(measures, label, naming), standardise=False)
    return replace(new, values=learned.in_map_units(new.values), means=learned.means, spreads=learned.spreads)


def _counterpart(old: Table, column: int | None, new: Table) -> int | None:
    if column is not None and old.header and new.header:
        return next((j for j, name in enumerate(new.names) if name == old.names[column]), None)
    return column if len(old.names) == len(new.names) else None


def _matching_columns(learned: Samples, table: Table) -> tuple[int, ...]:
    old, width = learned.table, len(table.names)
    if table.header and (learned.is_named or set(learned.names) <= set(table.header)):
        is_same_layout = old and old.header == table.header  # even if two columns share a name
        return (
            learned.columns.measures
            if is_same_layout and learned.columns
            else tuple(places_of(learned.names, table.names))
        )
    if old and learned.columns and width == len(old.names):
        return learned.columns.measures
    for candidates in range(width), table.numeric(), table.measures():
        if len(candidates) == learned.dimensions:
            return tuple(candidates)
    raise RetinaError(
        tr("These samples have {n} dimensions, not {ours}.", n=len(table.measures()), ours=learned.dimensions)
    )
