"""The geometry of a network: a cell's line and its margin, the contour of an answer, and the space of a hidden layer.

A *place* is a position in the square that is drawn, from (0, 0) at the bottom left to (1, 1) at the top right.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Floats
from ..data import Data, Size, positions
from ..learning.perceptron.network import Network

CENTRE = 0.5 + 0.5j
GRIP_DISTANCE = 0.27
CORNER_BORDER, USUAL_BORDER = 0.35, 0.07  # around the data, as shares of its range


@dataclass(frozen=True)
class Line:
    """The places x + y·i where normal·place = threshold. The cell fires on the side to which `normal` points."""

    normal: complex
    threshold: float

    @property
    def grips(self) -> tuple[complex, complex]:
        """The two places by which it is dragged, on either side of the place nearest the middle of the square."""
        direction = self.normal / abs(self.normal)
        foot = CENTRE - direction * self.distance(CENTRE)
        return foot - GRIP_DISTANCE * 1j * direction, foot + GRIP_DISTANCE * 1j * direction

    def distance(self, place: complex) -> float:
        """Positive on the side where the cell fires."""
        return (_dot(self.normal, place) - self.threshold) / abs(self.normal)

    def moved_to(self, place: complex) -> "Line":
        return Line(self.normal, _dot(self.normal, place))

    def through(self, first: complex, second: complex) -> "Line":
        normal = (second - first) / 1j or self.normal
        return Line(normal, _dot(normal, first))


@dataclass(frozen=True, eq=False)
class Plane:
    """A square cut through the space of the data, along two of its columns."""

    columns: tuple[int, int]
    origin: Floats  # (columns,): the row at the place (0, 0)
    axes: Floats  # (2, columns): what a row gains across the square, and up it

    @classmethod
    def square(cls, low: float, high: float) -> "Plane":
        """For data of two columns."""
        return cls((0, 1), np.full(2, low), (high - low) * np.eye(2))

    @classmethod
    def around(cls, values: Array, columns: tuple[int, int] = (0, 1)) -> "Plane":
        """The plane that holds these (n, columns) values.

        The other columns take the values that the two predict best, so that the cut passes close to the data.
        """
        pair = values[:, columns].astype(float)
        low, span = pair.min(axis=0), np.ptp(pair, axis=0)
        border = CORNER_BORDER if are_corners(pair) else USUAL_BORDER
        span = np.where(span > 0, span, 1)
        low, span = low - border * span, (1 + 2 * border) * span
        fit = np.linalg.lstsq(np.column_stack([(pair - low) / span, np.ones(len(pair))]), values, rcond=None)[0]
        fit[:2, columns], fit[2, columns] = np.diag(span), low
        return cls(columns, fit[2], fit[:2])

    def holds(self, values: Array) -> bool:
        return bool((np.abs(self.places(values) - 0.5) <= 0.5).all())

    @property
    def low(self) -> Floats:
        """(2,): where the two columns start."""
        return self.origin[list(self.columns)]

    @property
    def span(self) -> Floats:
        """(2,): how far they go."""
        return self.axes[(0, 1), self.columns]

    def places(self, values: Array) -> Floats:
        """(n, 2) for (n, columns) values."""
        return (values[:, self.columns] - self.low) / self.span

    def rows(self, places: Floats) -> Floats:
        """(n, columns) for (n, 2) places."""
        return self.origin + places @ self.axes

    def restrict(self, network: Network) -> Network:
        """The same network, with places for its inputs. It is as quick for a thousand columns as for two."""
        layer = network.in_data_units()
        first = np.vstack([self.axes @ layer[:-1], self.origin @ layer[:-1] + layer[-1]]).astype(np.float32)
        return replace(network, size=Size(2, 1), scaling=None, layers=[first, *network.layers[1:]])

    def line(self, weights: Floats) -> Line:
        """Where a cell changes its answer. Its weights are (columns + 1,), in the data's units."""
        return Line(complex(*self.axes @ weights[:-1]) or 1e-9, -float(self.origin @ weights[:-1] + weights[-1]))

    def weights(self, line: Line) -> Floats:
        """The reverse of `line`, for data of two columns."""
        weights = np.array([line.normal.real, line.normal.imag]) / self.span
        return np.append(weights, -line.threshold - weights @ self.low)


def are_corners(values: Array) -> bool:
    """Whether each column of (n, columns) values takes two values, as the inputs of a logic gate do."""
    return len(values) > 2 and bool(((values == values.min(axis=0)) | (values == values.max(axis=0))).all())


def grid(side: int) -> Floats:
    """(side², 2) places that cover the square, edges included, row by row from the top left."""
    axis = np.linspace(0, 1, side)
    return np.stack(np.meshgrid(axis, axis[::-1]), axis=-1).reshape(-1, 2)


def zero_contour(values: Floats) -> Floats:
    """(n, 2, 2) short segments along which (side, side) values on the `grid` change sign (marching squares)."""
    side, above = len(values), values > 0
    count = above[:-1, :-1].astype(np.uint8) + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    top, left = np.nonzero(count % 4)
    rows, columns = top[:, None] + np.array([0, 0, 1, 1]), left[:, None] + np.array([0, 1, 1, 0])  # four corners each
    starts, corners = values[rows, columns], np.stack([columns, side - 1 - rows], axis=-1) / (side - 1)
    ends, next_corners = np.roll(starts, -1, axis=1), np.roll(corners, -1, axis=1)
    crossed = (starts > 0) != (ends > 0)
    share = (starts[crossed] / (starts[crossed] - ends[crossed]))[:, None]
    return ((1 - share) * corners[crossed] + share * next_corners[crossed]).reshape(-1, 2, 2)


def has_one_line(network: Network) -> bool:
    """With two classes, the last output's line is the boundary. Any other output learns its opposite."""
    return len(network.classes) == 2 and not network.has_hidden_layer


def best_separating_columns(data: Data) -> tuple[int, int]:
    """The two columns in which the classes' means are furthest apart, for the column's spread."""
    values = data.values - data.values.mean(axis=0)
    between = sum(
        np.square(values[data.targets == target].sum(axis=0)) / np.count_nonzero(data.targets == target)
        for target in range(len(data.classes))
    )
    # A column of two values, such as a level of a category, puts all the points on two lines, so it comes last.
    is_two_valued = ((values == values.min(axis=0)) | (values == values.max(axis=0))).all(axis=0)
    order = np.lexsort((-between / (np.square(values).sum(axis=0) + 1e-30), is_two_valued))
    first, second = sorted(order[:2].tolist())
    return first, second


def layer_with_line(network: Network, plane: Plane, line: Line, data: Data) -> Floats:
    """The network's only layer, (3, outputs), with its boundary on this line.

    A drag says where the line is, but not which side should fire. The side that makes fewer errors is chosen.
    """
    weights = plane.weights(line)
    wrong = (data.values @ weights[:-1] + weights[-1] > 0) != (data.targets == 1)
    if wrong.mean() > 0.5:
        weights = -weights
    weights = network.from_data_units(weights[:, None])[:, 0]
    # Tiny starting weights are scaled up, or the first correction would throw the line far away.
    weights *= max(float(np.linalg.norm(network.layers[0][:-1, -1])), 1) / np.linalg.norm(weights[:-1])
    return with_opposite(weights, 1) if len(network.outputs) == 2 else weights[:, None]


def with_opposite(weights: Floats, output: int) -> Floats:
    """An (inputs + 1, 2) layer: `output` has these weights, and the other cell fires wherever it does not."""
    other = -weights + np.eye(len(weights))[-1] * 1e-4
    return np.column_stack([weights, other] if output == 0 else [other, weights])


def hidden_plane(network: Network, values: Array, places: Floats) -> tuple[Floats, Floats]:
    """The (n, 2) places where the hidden layer puts (n, columns) `values`, and the outputs' sums at (m, 2) `places`.

    Two hidden cells are the plane's axes. With more, the first axis runs along the last output's weights, so that its
    boundary is still a line. The second is the one along which the patterns differ most.
    """
    hidden, last = network.hidden_answers(values).astype(float), network.layers[-1]
    middle, axes, extent = np.full(2, 0.5), np.eye(2), 1.0
    if hidden.shape[1] != 2:
        middle, first = hidden.mean(axis=0), last[:-1, -1] / (np.linalg.norm(last[:-1, -1]) or 1)
        spread = hidden - middle
        second = np.linalg.svd(spread - np.outer(spread @ first, first), full_matrices=False).Vh[0]
        axes = np.array([first, second * (np.sign(spread[0] @ second) or 1)])
        extent = max(2 * np.abs(spread @ axes.T).max(), 1)
    extent *= 1 + CORNER_BORDER
    return 0.5 + (hidden - middle) @ axes.T / extent, (middle + (places - 0.5) * extent @ axes) @ last[:-1] + last[-1]


def _dot(first: complex, second: complex) -> float:
    return (first * second.conjugate()).real


class Margin(NamedTuple):
    """How far a perceptron's boundary stays from the patterns."""

    distance: float  # in the data's own units; below 0 if some pattern is on the wrong side
    row: int  # the pattern that sets it: the nearest to the boundary, or the furthest on the wrong side


def margins(network: Network, data: Data) -> list[Margin]:
    """One for each output cell. There are none unless the boundaries are planes among these patterns."""
    if not network.is_linear or not (len(data) and network.can_read(data)):
        return []
    layer = network.in_data_units()
    lengths = np.maximum(np.linalg.norm(layer[:-1], axis=0), 1e-30)
    is_own = positions(data.labels, network.outputs)[:, None] == np.arange(len(network.outputs))
    distances = np.where(is_own, 1, -1) * (data.values @ layer[:-1] + layer[-1]) / lengths
    return [Margin(float(distances[row, cell]), int(row)) for cell, row in enumerate(distances.argmin(axis=0))]
