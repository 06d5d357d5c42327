"""The probabilistic cell: its chance of firing, B, and the slope of B, at any temperature."""

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ...language import number, tr
from ...learning.perceptron.schedules import boltzmann
from ..controls.widgets import column, label, row, slider
from ..look import theme
from ..state.workspace import Workspace
from ..views.plot import Curve, Plot
from .scene import NetworkScene

NOTCH = 0.05  # of the slider
MOST_OUTPUTS = 12


def has_temperature(scene: NetworkScene) -> bool:
    if scene.network and scene.network.settings.fires_by_chance:
        return True
    return scene.project.training.fires_by_chance


class BoltzmannPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Chance of firing"), tr("sum − threshold"))

    def show_scene(self, scene: NetworkScene, temperature: float | None = None) -> None:
        """Each output is a point on the curve. The temperature is the network's unless one is given."""
        network, sums = scene.network, {}
        if temperature is None:
            temperature = (network.temperature if network else 0) or 1
        if network and scene.can_answer:
            activations = np.nan_to_num(network.cell_activations(scene.pattern[None])[0])
            sums = {network.outputs[output]: activations[output] for output in np.argsort(-activations)[:MOST_OUTPUTS]}
        reach = max(4, float(np.ceil(1.1 * max(map(abs, sums.values()), default=0))))
        sweep = np.linspace(-reach, reach, 241)
        chance = boltzmann(sweep, temperature)
        curves = [Curve("B(a)", sweep, chance, theme.faded(theme.colours.text, 1))]
        if temperature > 0:
            slope = chance * (1 - chance) / temperature
            curves.append(Curve(tr("slope B·(1 − B) / T"), sweep, slope, theme.series_colour(5), 1.5, "dashed"))
        for name, total in sums.items():
            place = np.array([total])
            height = boltzmann(place, temperature)
            curves.append(Curve(name, place, height, theme.label_colour(name), style="point", listed=False))
        self.show_curves(curves, (-reach, reach), (0, 1.15))


class TemperaturePanel(QWidget):
    """The temperature follows the run. It can also be moved by hand, which does not change the run."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.view = BoltzmannPlot()
        self.value = label()
        self.value.setMinimumWidth(theme.em(4.5))
        self.slider = slider(tr("Temperature"), tr("Try another temperature. The network is not changed."), 100, 20)
        self.slider.valueChanged.connect(lambda notch: self._draw(notch * NOTCH))
        self._temperature = 1.0
        self._scene: NetworkScene | None = None
        controls = row(label(tr("Temperature"), "muted"), (self.slider, 1), self.value)
        self.setLayout(column((self.view, 1), controls, gap=0))

    def show_scene(self, scene: NetworkScene) -> None:
        earlier = self._scene.network if self._scene else None
        self._scene, network = scene, scene.network
        if network and network is not earlier and network.starting_temperature:
            self._temperature = network.temperature
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(self._temperature / NOTCH))
        self._draw(self._temperature)

    def _draw(self, temperature: float) -> None:
        self._temperature = temperature
        self.value.setText(f"T = {number(temperature, '.2f')}")
        if self._scene:
            self.view.show_scene(self._scene, temperature)
