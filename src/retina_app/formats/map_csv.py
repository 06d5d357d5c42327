"""A map as CSV. Rows and columns count from 0, as in `KohonenMap.predict`; groups count from 1."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..analysis.map_analysis import MapAnalysis
from ..analysis.map_fit import measure_fit
from ..analysis.placing import Placement, filled_table, lacking_columns
from ..analysis.samples import Samples
from ..arrays import Indices
from ..learning.maps.map import Map
from ..table import Table
from .disk import write_csv

Rows = Iterator[Sequence[object]]


def save_weights(analysis: MapAnalysis, path: str | Path) -> None:
    write_csv(path, weight_rows(analysis.map, analysis.samples))


def weight_rows(neurons: Map, samples: Samples) -> Rows:
    """A header, then one row per neuron, in the samples' own units."""
    names, addresses = _addresses(neurons)
    yield [*names, *samples.names]
    for address, weights in zip(addresses.tolist(), samples.in_own_units(neurons.weights), strict=True):
        yield [*address, *weights.tolist()]


def save_winners(analysis: MapAnalysis, path: str | Path) -> None:
    """One short row per sample."""
    samples, fit, (names, addresses) = analysis.samples, analysis.fit, _addresses(analysis.map)
    labels, places = samples.labels or [""] * len(samples), addresses[fit.winners].T.tolist()
    rows = zip(samples.numbers.tolist(), labels, *places, fit.distances.tolist(), strict=True)
    write_csv(path, [["sample", "label", *names, "distance"], *rows])


def save_links(analysis: MapAnalysis, path: str | Path) -> None:
    neurons = analysis.map
    lengths = np.linalg.norm(np.subtract(*neurons.weights[neurons.edges.T]), axis=1).tolist()
    rows = ([*pair, length] for pair, length in zip(neurons.edges.tolist(), lengths, strict=True))
    write_csv(path, [["neuron", "other", "length"], *rows])


def save_means(analysis: MapAnalysis, path: str | Path) -> None:
    write_csv(path, analysis.grouping.table_of_means(), _has_decimal_commas(analysis.samples))


def save_rows(analysis: MapAnalysis, path: str | Path, new: Samples | None = None) -> None:
    write_csv(path, placed_rows(analysis, new), _has_decimal_commas(new or analysis.samples))


def save_filled(analysis: MapAnalysis, path: str | Path, new: Samples | None = None) -> None:
    """The table of the map, or that of `new` rows, with each gap read from the winner of its row."""
    samples = new or analysis.samples
    if samples.table:
        fit = measure_fit(analysis.map, new.values) if new else analysis.fit
        samples = replace(samples, table=filled_table(analysis.map, samples, fit))
    write_csv(path, _own_rows(samples), _has_decimal_commas(samples))


def _has_decimal_commas(samples: Samples) -> bool:
    return bool(samples.table and samples.table.notation.decimal_comma)


def placed_rows(analysis: MapAnalysis, new: Samples | None = None) -> Rows:
    """The map's own rows, or `new` ones, each followed by its place. A row that was left out has none."""
    placement = Placement.of(analysis.map, analysis.fit, new) if new else None
    samples, fit = (placement.rows, placement.fit) if placement else (analysis.samples, analysis.fit)
    names, addresses = _addresses(analysis.map)
    added = dict(zip(names, addresses[fit.winners].T.tolist(), strict=True))
    added |= {"group": analysis.grouping.of_neuron[fit.winners].tolist(), "distance": fit.distances.tolist()}
    if placement:
        if analysis.samples.has_classes:
            added["guess"] = [analysis.samples.classes[k] for k in analysis.recogniser.classify(samples.values)]
        added["far"] = placement.far.astype(int).tolist()
        if lacking := lacking_columns(samples):
            samples = replace(samples, table=filled_table(analysis.map, samples, fit, lacking))
    places = dict(zip(samples.numbers.tolist(), zip(*added.values(), strict=True), strict=True))
    header = list(map(str, next(own := _own_rows(samples))))
    for name in added:
        while name in header:
            name = f"map {name}"
        header.append(name)
    yield header
    for number, row in enumerate(own, 1):
        yield [*row, *places.get(number, [""] * len(added))]


def typed_rows(table: Table) -> Rows:
    """A header, then the rows as the user typed them."""
    yield table.names
    texts = {j: table.written(j) for j in table.notation.digits} | table.texts
    for index, numbers in enumerate(table.numbers):
        yield [texts[j][index] if j in texts else _plain(x) for j, x in enumerate(numbers.tolist())]


def _own_rows(samples: Samples) -> Rows:
    """A header, then the rows as the user gave them."""
    if samples.table:
        yield from typed_rows(samples.table)
        return
    header = [*samples.names, "label"] if samples.labels else samples.names
    yield header
    own = dict(zip((samples.numbers - 1).tolist(), range(len(samples)), strict=True))
    for number in range(samples.numbers[-1]):
        if (sample := own.get(number)) is None:
            yield [""] * len(header)
        else:
            values = samples.in_own_units(samples.values[sample]).tolist()
            yield [*map(_plain, values), *(samples.labels or [])[sample : sample + 1]]


def _plain(value: float) -> object:
    """As it was typed: 3, not 3.0."""
    return "" if value != value else int(value) if abs(value) < 1e16 and value == int(value) else value


def _addresses(neurons: Map) -> tuple[list[str], Indices]:
    """The columns that say where a neuron is: their names, and their (neurons, columns) values."""
    numbers = np.arange(len(neurons.weights))
    if neurons.lattice is None:
        return ["neuron"], numbers[:, None]
    return ["neuron", "row", "column"], np.column_stack([numbers, neurons.lattice.addresses(numbers)])
