"""A map's weights and winners as CSV. Rows and columns count from 0, as in `KohonenMap.predict`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ..analysis.samples import Samples
from ..analysis.survey import survey
from ..learning.maps.map import Map
from .disk import write_csv


def save_weights(neurons: Map, samples: Samples, path: str | Path) -> None:
    write_csv(path, weight_rows(neurons, samples))


def weight_rows(neurons: Map, samples: Samples) -> Iterator[Sequence[object]]:
    """A header, then one row per neuron, in the samples' own units."""
    names, addresses = _addresses(neurons)
    yield [*names, *samples.names]
    for address, weights in zip(addresses, samples.in_own_units(neurons.weights), strict=True):
        yield [*address, *weights.tolist()]


def save_winners(neurons: Map, samples: Samples, path: str | Path) -> None:
    """One row per sample."""
    names, addresses = _addresses(neurons)
    found = survey(neurons, samples.values)
    columns = samples.numbers.tolist(), samples.labels or [""] * len(samples), found.winners, found.distances.tolist()
    rows = ([number, label, *addresses[winner], gap] for number, label, winner, gap in zip(*columns, strict=True))
    write_csv(path, [["sample", "label", *names, "distance"], *rows])


def _addresses(neurons: Map) -> tuple[list[str], list[list[int]]]:
    numbers = np.arange(len(neurons.weights))
    if neurons.lattice is None:
        return ["neuron"], numbers[:, None].tolist()
    return ["neuron", "row", "column"], np.column_stack([numbers, neurons.lattice.addresses(numbers)]).tolist()
