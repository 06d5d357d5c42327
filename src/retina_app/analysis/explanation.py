"""Why an output answered as it did: its sum, cell by cell or column by column."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Floats
from ..learning.perceptron.network import Network
from ..learning.perceptron.schedules import boltzmann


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
    if network.is_linear:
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
