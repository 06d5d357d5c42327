"""Cities that the user places, for a ring of neurons to find a short tour."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..analysis.samples import SampleKind, Samples, from_points
from ..arrays import Floats
from ..language import tr_noop
from .source import ANY, Drawings, Source, user_data

CITIES = SampleKind(
    "cities",
    tr_noop("Cities"),
    dimensions=2,
    recipe="tour",
    figure="lattice",
    tool="city",
    is_toured=True,
    when_empty=tr_noop("Click to place cities."),
)
SAME_CITY = 0.02  # a click this near a city is a click on it


@dataclass(frozen=True, kw_only=True, eq=False)
class Cities(Source):
    kind: SampleKind = CITIES
    points: Floats | None = user_data(ANY, 2)

    def samples(self, drawings: Drawings) -> Samples:
        return from_points(self.kind, self.points)

    def toggled(self, place: Floats) -> Self:
        """Without the city at this (2,) place or, if there is none, with a new one there."""
        cities = np.empty((0, 2)) if self.points is None else self.points
        others = cities[np.linalg.norm(cities - place, axis=1) > SAME_CITY]
        if len(others) < len(cities):
            return replace(self, points=others)
        if place.min() >= 0 and place.max() <= 1:
            return replace(self, points=np.vstack([cities, place]))
        return self


def scattered_cities(count: int = 30) -> Cities:
    return Cities(points=0.04 + 0.92 * np.random.default_rng(3).random((count, 2)))
