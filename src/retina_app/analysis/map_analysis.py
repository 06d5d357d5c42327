"""A map with its samples, and everything that is computed from the two."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Indices
from ..data import Size
from ..errors import RetinaError
from ..language import tr, tr_count
from ..learning.maps.labelled import LabelledMap
from ..learning.maps.map import Map
from ..learning.maps.space import nearest_in_data
from .groups import Grouping, find_groups, most_groups
from .map_fit import MapFit, leading_labels, measure_fit
from .samples import Samples


@dataclass(frozen=True, eq=False)
class Tour:
    """A classic use of a map: a ring of neurons finds a short tour of cities."""

    order: Indices  # of the cities
    length: float  # including the return to the first city

    @classmethod
    def of(cls, neurons: Map, samples: Samples) -> "Tour | None":
        """The cities in the order in which the ring passes them. None for any other map."""
        if not samples.kind.is_toured or not (lattice := neurons.lattice) or lattice.rows > 1 or not lattice.wraps:
            return None
        cities, weights = samples.values, neurons.weights
        winners = nearest_in_data(cities, weights)[:, 0]
        heading = np.roll(weights, -1, axis=0) - np.roll(weights, 1, axis=0)
        # Cities that share a neuron are ordered along the direction of the ring there.
        order = np.lexsort((np.einsum("ij,ij->i", cities, heading[winners]), winners))
        return cls(order, float(np.linalg.norm(cities[order] - cities[np.roll(order, 1)], axis=1).sum()))

    def summary(self) -> str:
        return tr("Length of the tour: {length:.2f} sides of the square.", length=self.length)


@dataclass(frozen=True, eq=False)
class MapAnalysis:
    """Each answer is worked out when first asked for, and may take a while."""

    samples: Samples
    map: Map
    group_count: int | None = None  # None for as many as stand out

    @cached_property
    def fit(self) -> MapFit:
        return measure_fit(self.map, self.samples.values)

    @cached_property
    def grouping(self) -> Grouping:
        return find_groups(self.map, self.samples, self.fit, self.group_count)

    @cached_property
    def recogniser(self) -> LabelledMap:
        return labelled(self.map, self.samples, self.fit)

    @cached_property
    def tour(self) -> Tour | None:
        return Tour.of(self.map, self.samples)

    def describe(self, with_groups: bool) -> list[str]:
        """Paragraphs on what was learned, how well, and the groups."""
        neurons = self.map
        lines = [f"{self.samples.summary()}, {tr_count('{n} neuron', '{n} neurons', len(neurons.weights))}"]
        lines += self.samples.describe_columns()
        if not neurons.lattice:
            lines.append(tr("{births} born, {deaths} dead", births=neurons.births, deaths=neurons.deaths))
        lines.append(self.fit.summary())
        if self.tour:
            lines.append(self.tour.summary())
        if with_groups:
            lines += filter(None, [self.grouping.verdict(), *map(str, self.grouping.groups)])
        return lines

    def with_groups(self, count: int | None) -> "MapAnalysis":
        if count == self.group_count:
            return self
        if not self.map.lattice:
            raise RetinaError(tr("A growing map's groups are its connected pieces: their number cannot be chosen."))
        if count is not None and count not in range(1, (most := most_groups(self.fit)) + 1):
            raise RetinaError(tr("This map can be cut in 1 to {most} groups, not {n}.", most=most, n=count))
        other = MapAnalysis(self.samples, self.map, count and int(count))
        vars(other)["fit"] = self.fit
        return other


def labelled(neurons: Map, samples: Samples, fit: MapFit) -> LabelledMap:
    """A neuron takes the class that it learned if the run was supervised, or else the commonest among its samples."""
    if not samples.labels:
        raise RetinaError(tr("This map learned samples that have no labels."))
    size = samples.retina or Size(samples.dimensions, 1)
    is_supervised = neurons.class_weights is not None
    targets = neurons.learned_classes() if is_supervised else leading_labels(fit, samples.known_targets)
    return LabelledMap(neurons.weights, targets, samples.classes, size)
