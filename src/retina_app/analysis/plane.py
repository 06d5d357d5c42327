"""The geometry of a retina of two cells: an output's line, and the space of a hidden layer."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..learning.perceptron.network import Network

CENTRE = 0.5 + 0.5j
GRIP_DISTANCE = 0.45


@dataclass(frozen=True)
class Line:
    """The points x1 + x2·i where w·x = threshold. The output fires on the side to which `normal`, w, points."""

    normal: complex
    threshold: float

    @classmethod
    def of(cls, weights: Floats) -> "Line":
        first, second, bias = weights.tolist()
        return cls(complex(first, second) or 1e-9, -bias)

    @property
    def weights(self) -> Floats:
        return np.array([self.normal.real, self.normal.imag, -self.threshold], np.float32)

    @property
    def grips(self) -> tuple[complex, complex]:
        """Two of its points, on either side of the one nearest the middle of the square."""
        foot = CENTRE + self.normal * (self.threshold - _dot(self.normal, CENTRE)) / abs(self.normal) ** 2
        along = GRIP_DISTANCE * 1j * self.normal / abs(self.normal)
        return foot - along, foot + along

    def moved_to(self, point: complex) -> "Line":
        return self._facing(self.normal, point)

    def through(self, first: complex, second: complex) -> "Line":
        """With these for its grips."""
        return self._facing((second - first) / 1j or self.normal, first)

    def _facing(self, direction: complex, point: complex) -> "Line":
        """Tiny starting weights are scaled up, or the first correction would throw the line far away."""
        normal = direction / abs(direction) * max(abs(self.normal), 1)
        return Line(normal, _dot(normal, point))


def hidden_plane(network: Network, corners: Floats, grid: Floats) -> tuple[Floats, Floats]:
    """Where the hidden layer takes the `corners`, and the outputs' activations over a `grid` of that plane.

    Two hidden cells are the plane's axes. With more, the first axis runs along the last output's weights,
    so that its boundary is still a line, and the second is the one along which the corners differ most.
    """
    hidden, last = network.hidden_answers(corners).astype(float), network.layers[-1]
    if hidden.shape[1] == 2:
        return hidden, grid @ last[:-1] + last[-1]
    middle, first = hidden.mean(axis=0), last[:-1, -1] / (np.linalg.norm(last[:-1, -1]) or 1)
    spread = hidden - middle
    second = np.linalg.svd(spread - np.outer(spread @ first, first), full_matrices=False).Vh[0]
    axes = np.array([first, second * (np.sign(spread[0] @ second) or 1)])
    extent = max(2 * np.abs(spread @ axes.T).max(), 1)
    return 0.5 + spread @ axes.T / extent, (middle + (grid - 0.5) * extent @ axes) @ last[:-1] + last[-1]


def _dot(first: complex, second: complex) -> float:
    return (first * second.conjugate()).real


def with_opposite(weights: Floats, output: int) -> Floats:
    """A layer of two outputs: this one has these weights, and the other fires wherever it does not, on the line too."""
    other = -weights + np.eye(len(weights))[-1] * 1e-4
    return np.column_stack([weights, other] if output == 0 else [other, weights])
