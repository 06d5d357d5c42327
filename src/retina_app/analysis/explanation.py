"""Why an output answered as it did: its sum, cell by cell or column by column, and the nearest learned patterns."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..alphabet import Alphabet
from ..arrays import Array, Floats, Indices
from ..data import Data, Scaling
from ..learning.perceptron.inputs import Inputs
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.perceptron.schedules import boltzmann
from .likeness import differing_cells

MOST_COMPARED = 5000  # drawings, by their stroke cells


@dataclass(frozen=True, eq=False)
class Explanation:
    """activation = Σ contributions + rest − threshold"""

    label: str
    pattern: Array  # (height, width), or (columns,) for a row of numbers
    contributions: Floats  # of the same shape
    threshold: float
    weights: Floats | None = None  # only when the output is joined to the cells or columns themselves
    rest: float = 0.0  # what no cell or column accounts for

    @property
    def total(self) -> float:
        return float(self.contributions.sum(dtype=float))

    @property
    def activation(self) -> float:
        return self.total + self.rest - self.threshold


def explain(network: Network, pattern: Array, output: int) -> Explanation:
    """`output` is a position in `network.outputs`. A standardised column contributes w·x, with x in spreads."""
    column, inputs = network.layers[-1][:, output].astype(float), network.settings.inputs
    weights, threshold, label = column[:-1], -float(column[-1]), network.outputs[output]
    x = network.x(pattern[None])[0].astype(float)
    if network.has_hidden_layer:
        terms, rest = _through_hidden_cells(network.layers[0].astype(float), weights, x)
        return Explanation(label, pattern, inputs.evidence(terms, pattern), threshold, rest=rest)
    contributions = inputs.evidence(weights * x + 0.0, pattern)  # adding 0 turns −0 into 0
    if inputs.are_direct:
        return Explanation(label, pattern, contributions, threshold, weights.reshape(pattern.shape))
    rest = float(network.cell_activations(pattern[None])[0, output] + threshold - contributions.sum())
    return Explanation(label, pattern, contributions, threshold, rest=rest)


def _through_hidden_cells(first: Floats, second: Floats, x: Floats) -> tuple[Floats, float]:
    """The inputs move each hidden cell from its answer to x = 0. Return each one's share, and the sum for x = 0."""
    pushes = x[:, None] * first[:-1]
    blank, push = boltzmann(first[-1], 1), pushes.sum(axis=0)
    moved = boltzmann(first[-1] + push, 1) - blank
    slopes = np.divide(moved, push, out=blank * (1 - blank), where=np.abs(push) > 1e-9)
    return pushes @ (slopes * second), float(blank @ second)


def nearest(learned: Data, settings: TrainingSettings, pattern: Array, count: int) -> Indices:
    """(count,): the rows of the learned patterns that are nearest to this one, for the network.

    The nearest is first.
    """
    if not settings.inputs.are_direct:
        rows, x = _as_seen(learned, settings.inputs)
        return rows[np.argsort(-x @ settings.inputs.x(pattern[None], learned.size, None)[0])[:count]]
    if isinstance(learned, Alphabet):
        return np.argsort(differing_cells(learned, pattern), kind="stable")[:count]
    offsets = (learned.values - pattern) / (Scaling.of(learned.values).spreads if settings.is_standardised else 1)
    return np.argsort(np.square(offsets).sum(axis=1), kind="stable")[:count]


@lru_cache(maxsize=1)
def _as_seen(learned: Data, inputs: Inputs) -> tuple[Indices, Floats]:
    rows = np.unique(np.linspace(0, len(learned) - 1, MOST_COMPARED).astype(int))
    return rows, inputs.x(learned.patterns[rows], learned.size, None)
