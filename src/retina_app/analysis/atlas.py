"""A map among its samples, and all that can be read from the two."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..alphabet import Size
from ..arrays import Floats, Indices
from ..errors import RetinaError
from ..language import tr
from ..learning.maps.labelled import LabelledMap
from ..learning.maps.map import Map
from ..learning.maps.space import nearest_in_data
from .groups import Grouping, find_groups
from .samples import Samples
from .survey import Survey, leading_labels, survey


@dataclass(frozen=True, eq=False)
class Atlas:
    """Each answer is worked out when first asked for, and may take a while."""

    samples: Samples
    map: Map
    group_count: int | None = None  # None for as many as stand out

    @cached_property
    def survey(self) -> Survey:
        return survey(self.map, self.samples.values)

    @cached_property
    def grouping(self) -> Grouping:
        return find_groups(self.map, self.samples, self.survey, self.group_count)

    @cached_property
    def recogniser(self) -> LabelledMap:
        """Each neuron takes the commonest label among the samples that it wins."""
        samples = self.samples
        if not samples.labels:
            raise RetinaError(tr("This map learned samples that have no labels."))
        size = samples.retina or Size(samples.dimensions, 1)
        return LabelledMap(self.map.weights, leading_labels(self.survey, samples.targets), samples.classes, size)

    def with_groups(self, count: int | None) -> "Atlas":
        if count == self.group_count:
            return self
        other = Atlas(self.samples, self.map, count)
        vars(other)["survey"] = self.survey
        return other


def tour(neurons: Map, cities: Floats) -> tuple[Indices, float]:
    """The cities in the order in which a ring passes them, and the length of that round trip."""
    weights = neurons.weights
    winners = nearest_in_data(cities, weights)[:, 0]
    heading = np.roll(weights, -1, axis=0) - np.roll(weights, 1, axis=0)
    order = np.lexsort((np.einsum("ij,ij->i", cities, heading[winners]), winners))  # some share a neuron
    return order, float(np.linalg.norm(cities[order] - cities[np.roll(order, 1)], axis=1).sum())


def repainted(neurons: Map, picture: Indices) -> Indices:
    """A (height, width, 3) picture in which each pixel takes its winner's colour."""
    palette = (255 * np.clip(neurons.weights, 0, 1)).round().astype(np.uint8)
    return palette[nearest_in_data(picture.reshape(-1, 3) / 255, neurons.weights)[:, 0]].reshape(picture.shape)
