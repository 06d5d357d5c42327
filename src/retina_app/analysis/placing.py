"""Where new rows fall on a map."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..errors import RetinaError
from ..language import tr, tr_count
from ..learning.maps.map import Map
from .map_fit import MapFit, measure_fit
from .samples import Samples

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
