"""Whether the arrays of a project agree with one another. The kernels do not check their indices."""

from itertools import pairwise

import numpy as np

from ..alphabet import as_cells
from ..analysis.map_result import MapResult
from ..arrays import Array
from ..learning.maps.growth import GRAVES_KEPT, Gas
from ..learning.perceptron.network import Network
from .work import Project


def check_project(project: Project) -> None:
    """Raise ValueError, with the name of the faulty part, unless all is consistent."""
    size = project.alphabet.size
    _require(project.drawing is None or as_cells(project.drawing).shape == size.shape, "drawing")
    _require(project.test is None or project.test.size == size, "test")
    _require(0 <= project.held_out < 1, "held_out")
    _require(project.painted is None or project.painted.shape[1:] == (2,), "painted")
    for network in project.networks:
        _check_network(network)
    if table := project.table:
        rows, width = table.numbers.shape
        _require(len(table.names) == width and all(len(text) == rows for text in table.texts.values()), "table")
        chosen = project.columns
        _require(chosen is not None and _within(np.array([*chosen.measures, chosen.label or 0]), width), "columns")
    if project.map:
        _check_map(project.map)


def _check_network(network: Network) -> None:
    hidden = [network.settings.hidden] if network.settings.hidden else []
    widths = [network.size.cells, *hidden, len(network.classes)]
    shapes = [(inputs + 1, outputs) for inputs, outputs in pairwise(widths)]
    _require([layer.shape for layer in network.layers] == shapes and min(widths) > 0, "layers")
    _require(network.errors.shape == (network.step // max(network.pattern_count, 1),), "errors")


def _check_map(result: MapResult) -> None:
    samples, neurons = result.plan.samples, result.map
    count, dimensions = samples.values.shape
    _require(len(samples.names) == dimensions and (not samples.labels or len(samples.labels) == count), "samples")
    _require(samples.retina is None or samples.retina.cells == dimensions, "samples")
    _require(neurons.weights.shape[1:] == (dimensions,) and len(neurons.weights) > 0, "weights")
    _require(neurons.lattice is None or len(neurons.lattice) == len(neurons.weights), "lattice")
    _require(neurons.edges.shape[1:] == (2,) and _within(neurons.edges, len(neurons.weights)), "edges")
    _require(0 <= neurons.step <= result.plan.run().total_steps, "step")
    for gas in filter(None, (result.gas, result.plan.origin)):
        _check_gas(gas, dimensions)


def _check_gas(gas: Gas, dimensions: int) -> None:
    count = gas.weights.shape[-1]
    shapes = gas.weights.shape, gas.marks.shape, gas.graves.shape, gas.links.shape[1:], gas.frame.centre.shape
    expected = (dimensions, count), (3, count), (GRAVES_KEPT, dimensions + 1), (3,), (dimensions,)
    _require(shapes == expected and 2 <= count <= 2000 and _within(gas.links[:, :2], count), "gas")


def _within(indices: Array, count: int) -> bool:
    return indices.dtype.kind in "ui" and bool(((indices >= 0) & (indices < count)).all())


def _require(holds: bool, part: str) -> None:
    if not holds:
        raise ValueError(part)
