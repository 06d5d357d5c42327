"""Where new rows fall on a map, and what it says of their missing values."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..language import first_few, tr, tr_count
from ..learning.maps.map import Map
from ..table import Table
from .columns import known_texts
from .map_fit import MapFit, measure_fit
from .samples import Samples

FAR = 1.5  # a row is far beyond this many times the largest learned distance, or the map's radius
MOST_NAMED_FAR = 3


@dataclass(frozen=True, eq=False)
class Placement:
    """Where new rows fall on a map."""

    rows: Samples
    fit: MapFit
    far: Array  # for each row, whether it is unlike all that the map learned

    @classmethod
    def of(cls, neurons: Map, learned: MapFit, rows: Samples) -> "Placement":
        fit = measure_fit(neurons, rows.values)
        # The map's radius counts too, because in a small table every learned row has a distance near 0.
        radius = np.sqrt(neurons.weights.var(axis=0).sum())
        return cls(rows, fit, fit.distances > FAR * max(learned.distances.max(), radius))

    @cached_property
    def captions(self) -> list[str]:
        return self.rows.captions()

    def warnings(self) -> list[str]:
        warnings, far = [], np.flatnonzero(self.far).tolist()
        if (table := self.rows.table) and (lacking := lacking_columns(self.rows)):
            warnings.append(tr("Read from the map: {columns}.", columns=", ".join(table.names[j] for j in lacking)))
        if n := self.rows.left_out:
            text = tr_count("{n} row has too few values to be placed.", "{n} rows have too few values to be placed.", n)
            warnings.append(text)
        if far:
            warnings.append(
                tr_count(
                    "{n} row is far from all that the map learned, so its place means little: {names}.",
                    "{n} rows are far from all that the map learned, so their places mean little: {names}.",
                    len(far),
                    names=first_few([self.captions[row] for row in far], MOST_NAMED_FAR),
                )
            )
        return warnings


def lacking_columns(rows: Samples) -> list[int]:
    """The columns of their table that the map learned, and that are empty in every row."""
    if not rows.table or not rows.columns:
        return []
    table = rows.table
    has_numbers = set(table.numeric())
    return [j for j in rows.columns.learned if j not in has_numbers and not known_texts(table.texts.get(j, []))]


def filled_table(neurons: Map, rows: Samples, fit: MapFit, only: Collection[int] | None = None) -> Table:
    """The table of `rows`, with each gap read from the row's winner. `only` limits this to some of its columns."""
    assert rows.table
    assert rows.columns
    table, places = rows.table, rows.numbers - 1
    weights, numbers, texts = rows.in_own_units(neurons.weights), table.numbers.copy(), dict(table.texts)
    for dimension, column in enumerate(rows.columns.measures):
        if only is None or column in only:
            gaps = np.isnan(rows.values[:, dimension])
            numbers[places[gaps], column] = weights[fit.winners[gaps], dimension]
    for category, column in zip(rows.categories, rows.columns.categories, strict=True):
        if only is None or column in only:
            cells, levels = list(table.text(column)), category.decode(weights)
            known = known_texts(cells) | set(category.levels)  # a level that the map never saw stays as it is
            for place, winner in zip(places.tolist(), fit.winners.tolist(), strict=True):
                if cells[place] not in known:
                    cells[place] = levels[winner]
            texts[column], numbers[:, column] = cells, np.nan
    return replace(table, numbers=numbers, texts=texts)
