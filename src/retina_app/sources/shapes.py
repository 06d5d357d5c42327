"""Random points inside a shape, in the unit square or the unit cube."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..analysis.samples import SampleKind, Samples, from_points
from ..arrays import Floats
from ..language import tr_noop
from .source import Drawings, Source, count_setting

CLUSTER_CENTRES = np.array([[0.2, 0.22], [0.78, 0.2], [0.2, 0.78], [0.76, 0.76]])

Formula = Callable[[Floats, Floats, Floats], Floats]  # from three rows of numbers in [0, 1) to (n, dimensions)


@dataclass(frozen=True, kw_only=True, eq=False)
class Shape(Source):
    formula: Formula
    count: int = count_setting()

    def samples(self, drawings: Drawings) -> Samples:
        return from_points(self.kind, self.points(self.count))

    def is_ready_made(self, drawings: Drawings) -> bool:
        return True

    def points(self, count: int) -> Floats:
        """(count, dimensions), always the same."""
        return self.formula(*np.random.default_rng(0).random((3, count)))


def _square(u: Floats, v: Floats, w: Floats) -> Floats:
    return np.column_stack([u, v])


def _triangle(u: Floats, v: Floats, w: Floats) -> Floats:
    return np.column_stack([0.5 + (u - 0.5) * np.sqrt(v), 1 - np.sqrt(v)])


def _ring(u: Floats, v: Floats, w: Floats) -> Floats:
    return 0.5 + _polar(np.sqrt(0.3**2 + u * (0.5**2 - 0.3**2)), v)


def _cross(u: Floats, v: Floats, w: Floats) -> Floats:
    corners = np.array([[1, 0], [0, 1], [1, 1], [2, 1], [1, 2]])  # of five equal squares
    return (corners[(w * 5).astype(int)] + np.column_stack([u, v])) / 3


def _spiral(u: Floats, v: Floats, w: Floats) -> Floats:
    along = np.sqrt(0.03 + 0.97 * u)
    return 0.5 + _polar(0.47 * along + 0.05 * (v - 0.5), 2.25 * along)


def _clusters(u: Floats, v: Floats, w: Floats) -> Floats:
    return CLUSTER_CENTRES[(w * len(CLUSTER_CENTRES)).astype(int)] + _polar(0.14 * np.sqrt(u), v)


def _surface(u: Floats, v: Floats, w: Floats) -> Floats:
    return np.column_stack([u, v, 0.5 + 0.22 * np.sin(5.5 * u) * np.cos(3.5 * v)])


def _cube(u: Floats, v: Floats, w: Floats) -> Floats:
    return np.column_stack([u, v, w])


def _polar(radius: Floats, turns: Floats) -> Floats:
    return np.column_stack([radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)])


def _flat_shape(name: str, title: str, formula: Formula) -> Shape:
    return Shape(kind=SampleKind(name, title, dimensions=2, can_be_painted=True), formula=formula)


_COLOURS = SampleKind("colours", tr_noop("Colours"), dimensions=3, first_view="neurons", is_pictured=True)
_SHAPES = [
    _flat_shape("square", tr_noop("Square"), _square),
    _flat_shape("triangle", tr_noop("Triangle"), _triangle),
    _flat_shape("ring", tr_noop("Ring"), _ring),
    _flat_shape("cross", tr_noop("Cross"), _cross),
    _flat_shape("spiral", tr_noop("Spiral"), _spiral),
    _flat_shape("clusters", tr_noop("Clusters"), _clusters),
    Shape(kind=SampleKind("surface", tr_noop("3-D surface"), dimensions=3), formula=_surface),
    Shape(kind=_COLOURS, formula=_cube),
]
SHAPES = {shape.kind.name: shape for shape in _SHAPES}
