"""All that the map's views draw at one moment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...analysis.projection import Projection, project
from ...analysis.samples import Samples
from ...analysis.survey import Survey, leading_labels
from ...arrays import Cells, Floats
from ...language import tr
from ...learning.maps.map import Map


@dataclass(frozen=True, eq=False)
class Scene:
    samples: Samples
    projection: Projection
    map: Map | None = None
    survey: Survey | None = None

    @classmethod
    def of(cls, samples: Samples, neurons: Map | None = None) -> "Scene":
        """With all the slow parts worked out, for instance in a worker."""
        return cls(samples.indexed(), project(samples), neurons)

    @cached_property
    def places(self) -> Floats:
        """The neurons, projected."""
        assert self.map
        return self.projection(self.map.weights)

    @cached_property
    def labels(self) -> list[str]:
        """For each neuron, the commonest label among its samples, or nothing."""
        if not self.map or not self.survey or not self.samples.labels:
            return []
        names = [*self.samples.classes, ""]
        return [names[target] for target in leading_labels(self.survey, self.samples.targets).tolist()]

    def members(self, neuron: int) -> list[int]:
        """The samples that a neuron wins, the nearest first."""
        if not self.survey:
            return []
        won = np.flatnonzero(self.survey.winners == neuron)
        return self.survey.rows[won[np.argsort(self.survey.distances[won])]].tolist()

    def winner_of(self, drawing: Cells) -> int | None:
        """If the map has learned drawings of this size, the neuron that answers to this one."""
        if not self.map or not self.samples.retina or self.samples.retina.shape != drawing.shape:
            return None
        weights = self.map.weights
        return int((np.einsum("ij,ij->i", weights, weights) - 2 * weights @ drawing.ravel().astype(float)).argmin())

    def address(self, neuron: int) -> str:
        if self.map and self.map.lattice and self.map.lattice.rows > 1:
            row, column = divmod(neuron, self.map.lattice.columns)
            return tr("row {row}, column {column}", row=row, column=column)
        return tr("neuron {n}", n=neuron)
