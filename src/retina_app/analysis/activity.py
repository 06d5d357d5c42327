"""What the network's diagram shows: each cell's answer to one pattern, and the links between the cells."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Floats
from ..learning.perceptron.network import Network
from ..learning.perceptron.training import Presentation


class Link(NamedTuple):
    layer: int
    source: int  # the last one of a layer is the cell that is always on
    target: int


@dataclass(frozen=True, eq=False)
class NetworkActivity:
    """Columns run from the inputs to the outputs. Layer k joins column k to column k + 1."""

    network: Network
    pattern: Array  # a (height, width) drawing, or a (columns,) row of numbers
    answers: list[Floats]  # for each column; from 0 to 1, except for inputs that are numbers
    layers: list[Floats]  # each (sources + 1, targets)
    activations: Floats  # of the outputs
    field: Floats | None = None  # the centred drawing, with the handwriting stages
    strokes: Floats | None = None  # the edge cells' answers; the inputs are then grouped by their place in the field
    is_untrained: bool = False
    step: Presentation | None = None
    corrections: list[Floats] | None = None  # in a step: η·δ for the targets of each layer

    @classmethod
    def of(cls, network: Network, pattern: Array) -> "NetworkActivity":
        activations = network.cell_activations(pattern[None])[0]
        fired = (activations > 0).astype(float)
        if (field := network.settings.inputs.field(pattern)) is not None:
            return cls._with_field(network, pattern, field, activations, fired)
        hidden = list(network.hidden_answers(pattern[None])) if network.has_hidden_layer else []
        return cls(network, pattern, [network.x(pattern[None])[0], *hidden, fired], network.layers, activations)

    @classmethod
    def during(cls, network: Network, step: Presentation) -> "NetworkActivity":
        """The network during one presentation: its answers before the correction, and its weights after it."""
        if step.field is not None:
            activity = cls._with_field(network, step.seen, step.field, step.activations, step.given)
            return replace(activity, step=step, corrections=[step.corrections])
        answers = [each for each in (step.inputs, step.hidden, step.given) if each is not None]
        corrections = [each for each in (step.hidden_corrections, step.corrections) if each is not None]
        return cls(network, step.seen, answers, network.layers, step.activations, step=step, corrections=corrections)

    @classmethod
    def _with_field(
        cls, network: Network, pattern: Array, field: Floats, sums: Floats, given: Floats
    ) -> "NetworkActivity":
        if not (edge_cells := network.settings.inputs.edge_cells(field)):
            return cls(network, pattern, [field.ravel(), given], network.layers, sums, field)
        (strokes, inputs), (layer,) = edge_cells, network.layers
        added = (inputs[:, None] * layer[: strokes.size]).reshape(len(strokes), -1, layer.shape[1]).sum(axis=0)
        places = strokes.sum(axis=0).ravel()
        answers = [places / max(places.max(), 1e-9), given]
        return cls(network, pattern, answers, [np.vstack([added, layer[-1]])], sums, field, strokes)

    @property
    def thresholds(self) -> Floats:
        return self.step.thresholds if self.step else -self.layers[-1][-1]

    def signals(self, layer: int) -> Floats:
        """(sources + 1,): what the sources of a layer send, including the cell that is always on."""
        return np.append(self.answers[layer], 1)

    def strengths(self, layer: int) -> Floats:
        """(sources + 1, targets): the weights or, during a presentation, how much each has just changed."""
        if self.corrections is None:
            return self.layers[layer]
        return np.outer(self.signals(layer), self.corrections[layer])
