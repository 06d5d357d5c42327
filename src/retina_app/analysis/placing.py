"""New rows, brought to the columns and the scale that a map learned."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..errors import RetinaError
from ..language import tr, tr_count
from ..learning.maps.map import Map
from ..table import Table
from .columns import Columns, name_column
from .map_fit import MapFit, measure_fit
from .samples import Samples, from_table
from .source_settings import SourceSettings

FAR = 1.5  # times the worst distance of a learned row, or the map's own radius if that is more
MOST_NAMED_FAR = 3


@dataclass(frozen=True, eq=False)
class Placement:
    """Where new rows fall on a map."""

    rows: Samples
    fit: MapFit
    far: Array  # for each row, whether it is unlike all that the map learned

    @classmethod
    def of(cls, neurons: Map, learned: MapFit, rows: Samples) -> "Placement":
        found = measure_fit(neurons, rows.values)
        return cls(rows, found, are_far(neurons, learned, found))

    @cached_property
    def captions(self) -> list[str]:
        return self.rows.captions()

    def warnings(self) -> list[str]:
        said, far = [], np.flatnonzero(self.far).tolist()
        if left_out := self.rows.left_out:
            said.append(
                tr_count(
                    "{n} row has a missing value and no place.", "{n} rows have missing values and no place.", left_out
                )
            )
        if far:
            names = ", ".join(
                [self.captions[row] for row in far[:MOST_NAMED_FAR]] + ["…"] * (len(far) > MOST_NAMED_FAR)
            )
            said.append(
                tr_count(
                    "{n} row is far from all that the map learned, so its place means little: {names}.",
                    "{n} rows are far from all that the map learned, so their places mean little: {names}.",
                    len(far),
                    names=names,
                )
            )
        return said


def are_far(neurons: Map, learned: MapFit, new: MapFit) -> Array:
    """The radius matters for a small table, each of whose rows has a neuron right on it."""
    radius = np.sqrt(neurons.weights.var(axis=0).sum())
    return new.distances > FAR * max(learned.distances.max(), radius)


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
    new = from_table(table, Columns(measures, label, naming), SourceSettings(standardise=False))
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


def places_of(wanted: list[str], names: list[str]) -> list[int]:
    """Where each of the `wanted` columns stands among `names`. Capitals only count where they tell two apart."""
    if wanted == names:
        return list(range(len(names)))
    exact, loose = defaultdict(list), defaultdict(list)
    for place, name in enumerate(names):
        exact[name].append(place)
        loose[_folded(name)].append(place)
    places: dict[int, str] = {}
    for name in wanted:
        if not (found := exact.get(name) or loose.get(_folded(name))):
            known = ", ".join(names[:12])
            raise RetinaError(tr("There is no column “{name}”; the columns are {names}.", name=name, names=known))
        if found[1:] or found[0] in places:
            raise RetinaError(tr("Several columns are called “{name}”, so they cannot be matched.", name=name))
        places[found[0]] = name
    return list(places)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
