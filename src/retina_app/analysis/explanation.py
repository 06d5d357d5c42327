"""Why an output answered as it did: its sum, cell by cell, and the learned drawings that are nearest."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..alphabet import Alphabet
from ..arrays import Cells, Floats, Indices
from ..learning.handwriting import features
from ..learning.handwriting.evidence import evidence
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.perceptron.schedules import boltzmann
from .likeness import unlikeness

MOST_COMPARED = 5000  # drawings, by their stroke cells


@dataclass(frozen=True, eq=False)
class Explanation:
    """activation = Σ contributions + rest − threshold"""

    label: str
    drawing: Cells
    contributions: Floats  # (height, width)
    threshold: float
    weights: Floats | None = None  # only when the output is joined to the retina itself
    rest: float = 0.0  # what no cell of the drawing accounts for

    @property
    def total(self) -> float:
        return float(self.contributions.sum(dtype=float))

    @property
    def activation(self) -> float:
        return self.total + self.rest - self.threshold


def explain(network: Network, drawing: Cells, output: int) -> Explanation:
    *weights, bias = network.layers[-1][:, output].tolist()
    label = network.classes[output]
    if network.settings.handwriting:
        cells, remainder = evidence(network, drawing, output)
        return Explanation(label, drawing, cells, -bias, rest=remainder - bias)
    if network.settings.hidden:
        return _through_hidden_cells(network.layers[0], np.array(weights), drawing, label, -bias)
    grid = np.reshape(weights, drawing.shape)
    return Explanation(label, drawing, np.where(drawing, grid, 0), -bias, grid)


def _through_hidden_cells(first: Floats, second: Floats, drawing: Cells, label: str, threshold: float) -> Explanation:
    """The ink moves each hidden cell from its answer to a blank retina. Each cell of ink gets its share of the move."""
    pushes = drawing.reshape(-1, 1) * first[:-1].astype(float)
    blank, push = boltzmann(first[-1].astype(float), 1), pushes.sum(axis=0)
    moved = boltzmann(first[-1] + push, 1) - blank
    slopes = np.divide(moved, push, out=blank * (1 - blank), where=np.abs(push) > 1e-9)
    return Explanation(
        label, drawing, (pushes @ (slopes * second)).reshape(drawing.shape), threshold, rest=float(blank @ second)
    )


def nearest(learned: Alphabet, settings: TrainingSettings, drawing: Cells, count: int) -> Indices:
    """The rows of the drawings that look most like this one to the network, the nearest first."""
    if not settings.handwriting:
        return np.argsort(unlikeness(learned, drawing), kind="stable")[:count]
    stages = TrainingSettings(centring=settings.centring, stroke_cells=settings.stroke_cells)
    rows, inputs = _as_seen(learned, stages)
    return rows[np.argsort(-inputs @ features.inputs_of(features.fields_of(drawing[None], stages), stages)[0])[:count]]


@lru_cache(maxsize=1)
def _as_seen(learned: Alphabet, stages: TrainingSettings) -> tuple[Indices, Floats]:
    rows = np.unique(np.linspace(0, len(learned) - 1, MOST_COMPARED).astype(int))
    return rows, features.inputs_of(features.fields_of(learned.patterns[rows], stages), stages)
