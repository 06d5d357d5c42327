"""All that the map's views draw at one moment."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...analysis.colouring import Colouring
from ...analysis.groups import Grouping, find_groups
from ...analysis.map_analysis import Tour, labelled
from ...analysis.map_fit import MapFit, Shares, label_shares
from ...analysis.placing import Placement, filled_table
from ...analysis.projection import Projection, project
from ...analysis.samples import MOST_NAMED, Samples
from ...arrays import Array, Cells, Floats
from ...learning.maps.labelled import LabelledMap
from ...learning.maps.map import Map, MapRun
from ...project.results import MapResult, Measures, ResultHistory
from ...sources.picture import repainted
from ...table import Table

MOST_NEW_ROWS = 2000  # No more than these are drawn.
KNOT_WIDTH = 0.2  # Neurons that span less than this share of the samples' width look like a knot.


class MapChoices(NamedTuple):
    """What the user has chosen to see on a map."""

    group_count: int | None  # None for as many as stand out
    new_rows: Samples | None = None
    colour_by: int | None = None  # a column of the table; None for the class

    @classmethod
    def about(cls, result: MapResult | None) -> "MapChoices":
        return cls(result.groups, result.new_rows, result.colour_by) if result else cls(None)


@dataclass(frozen=True, eq=False)
class MapScene:
    """Samples, with a map and what is known about it. Its slow parts are computed in a worker."""

    samples: Samples
    projection: Projection
    map: Map | None = None
    fit: MapFit | None = None
    grouping: Grouping | None = None
    placement: Placement | None = None  # of the rows that the user placed on the trained map
    choices: MapChoices | None = None  # those that `grouping` and `placement` were computed for

    @classmethod
    def of(cls, samples: Samples, neurons: Map | None = None) -> "MapScene":
        """This is slow, because it projects the samples."""
        return cls(samples.precomputed(), project(samples), neurons)

    def prepared(self) -> "MapScene":
        """Compute now, in the worker, the cached properties that the views will ask for."""
        self.places, self.labels, self.shares, self.tour, self.colouring  # noqa: B018
        self.new_rows, self.filled_rows, self.guesses  # noqa: B018
        if self.fit and self.samples.picture is not None:
            self.repainted  # noqa: B018
        return self

    def with_choices(self, choices: MapChoices) -> "MapScene":
        """With its groups, and the places of the new rows. This is slow, and needs the full fit."""
        assert self.map
        assert self.fit
        grouping = find_groups(self.map, self.samples, self.fit, choices.group_count)
        placement = Placement.of(self.map, self.fit, choices.new_rows) if choices.new_rows else None
        return replace(self, grouping=grouping, placement=placement, choices=choices).prepared()

    @property
    def full_fit(self) -> MapFit | None:
        """The fit, unless it was only estimated on some of the samples."""
        return self.fit if self.fit and len(self.fit.rows) == len(self.samples) else None

    @cached_property
    def recogniser(self) -> LabelledMap | None:
        return labelled(self.map, self.samples, self.fit) if self.map and self.fit and self.samples.labels else None

    @cached_property
    def tour(self) -> Tour | None:
        """It waits for the fit, because until then the kernels may not be compiled."""
        return Tour.of(self.map, self.samples) if self.map and self.fit else None

    @cached_property
    def repainted(self) -> Array:
        assert self.map
        assert self.samples.picture is not None
        return repainted(self.map, self.samples.picture)

    @cached_property
    def places(self) -> Floats:
        """The neurons, projected."""
        assert self.map
        return self.projection(self.map.weights)

    @property
    def is_knot(self) -> bool:
        has_links = self.map and self.map.lattice and len(self.map.weights) > 1
        return bool(has_links and np.ptp(self.places, axis=0).max() < KNOT_WIDTH)

    @cached_property
    def labels(self) -> list[str]:
        """For each neuron, the commonest label among its samples, or nothing."""
        names = [*self.samples.classes, ""]
        return [names[target] for target in self.recogniser.targets.tolist()] if self.recogniser else []

    @cached_property
    def shares(self) -> Shares:
        return label_shares(self.fit, self.samples.targets) if self.fit and self.samples.has_classes else {}

    @cached_property
    def new_rows(self) -> list[tuple[int, str, bool]]:
        """For each row placed afterwards: its winner, its name, and whether it is far from the map."""
        if not (placed := self.placement):
            return []
        winners = placed.fit.winners[:MOST_NEW_ROWS].tolist()
        return list(zip(winners, placed.captions, placed.far.tolist(), strict=False))

    @cached_property
    def colouring(self) -> Colouring:
        if not self.fit:
            return Colouring()
        return Colouring.of(self.samples, self.fit, self.choices.colour_by if self.choices else None)

    @cached_property
    def filled_rows(self) -> Table | None:
        """The table of the new rows, with its gaps read from the map."""
        placed = self.placement
        return filled_table(self.map, placed.rows, placed.fit) if self.map and placed and placed.rows.table else None

    @cached_property
    def guesses(self) -> list[str]:
        """The class that the map gives to each new row."""
        if not self.placement or not self.recogniser or not self.samples.has_classes:
            return []
        return [self.samples.classes[target] for target in self.recogniser.classify(self.placement.rows.values)]

    def names_of(self, neuron: int) -> list[str]:
        """Its samples' names, the nearest first; or else their classes, the commonest first."""
        if (names := self.samples.row_names) and len(names) <= MOST_NAMED:
            return [names[row] for row in self.members(neuron)]
        return [self.samples.classes[target] for target, _ in self.shares.get(neuron, [])]

    def members(self, neuron: int) -> list[int]:
        """The samples that a neuron wins, the nearest first."""
        if not self.fit:
            return []
        won = np.flatnonzero(self.fit.winners == neuron)
        return self.fit.rows[won[np.argsort(self.fit.distances[won])]].tolist()

    def winner_of(self, drawing: Cells) -> int | None:
        """If the map has learned drawings of this size, the neuron that answers to this one."""
        if not self.map or not self.samples.retina or self.samples.retina.shape != drawing.shape:
            return None
        weights = self.map.weights
        return int((np.einsum("ij,ij->i", weights, weights) - 2 * weights @ drawing.ravel().astype(float)).argmin())


@dataclass(frozen=True, eq=False)
class MapMoment:
    """What a figure is given to draw: a scene, the run that it is part of, and what the user points at."""

    scene: MapScene
    title: str
    is_trained: bool = True  # False if the scene has no map, or only the one that training will start from
    run: MapRun[Any] | None = None
    curves: Callable[[], Measures] = list  # It may be slow, so only the plots call it.
    history: ResultHistory[MapResult] = field(default_factory=ResultHistory)
    backdrop: MapScene | None = None  # samples to draw instead of the map's own, while they are being edited
    selected: int | None = None  # the neuron that was clicked
    winner: int | None = None  # of the drawing on the retina
    is_detailed: bool = True  # Show this very step, with its sample and its moves, instead of a smooth motion.

    @property
    def grows(self) -> bool:
        return bool(self.scene.map and not self.scene.map.lattice)
