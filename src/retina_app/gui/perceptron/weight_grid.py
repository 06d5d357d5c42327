"""The weights from columns of numbers to many hidden cells, in one grid. A set of bars for each would be too small."""

import numpy as np

from ...language import number, tr
from ..views.heat_map import Grid, HeatMap
from ..views.pixels import Scale
from .scene import NetworkScene

FEW_HIDDEN_CELLS = 6


def needs_grid(scene: NetworkScene) -> bool:
    network = scene.network
    if not network or not network.columns or not network.has_hidden_layer:
        return False
    return network.layers[0].shape[1] > FEW_HIDDEN_CELLS


class WeightGrid(HeatMap):
    def __init__(self) -> None:
        super().__init__(tr("Weights"))

    def show_scene(self, scene: NetworkScene) -> None:
        """There is a row for each input, then one for the thresholds, and a column for each hidden cell."""
        network = scene.network
        assert network
        layer = network.layers[0].astype(float)
        values = np.vstack([layer[:-1], -layer[-1]])
        inputs, cells = [*network.columns, "θ"], [str(index + 1) for index in range(layer.shape[1])]
        reach = max(float(np.nan_to_num(np.abs(values), posinf=0).max()), 0.2)

        def text(value: float) -> str:
            return number(value, ".1f" if reach < 10 else ".0f")

        def tip(row: int, column: int) -> str:
            return f"{inputs[row]} → h{cells[column]}: {number(values[row, column], '.3g')}"

        self.show_grid(Grid(values, Scale.diverging(reach), inputs, cells, tr("input"), tr("hidden cell"), text, tip))
