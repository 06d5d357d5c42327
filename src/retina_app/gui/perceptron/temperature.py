"""The probabilistic cell: B and its slope as the temperature moves."""

from functools import cached_property

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ...arrays import Cells
from ...language import number, tr
from ...learning.perceptron.network import Network
from ..controls.widgets import column, label, row, slider
from ..look import theme
from ..state.network_player import present_temperature
from .plots import BoltzmannPlot

NOTCH = 0.05


class TemperaturePage(QWidget):
    """The temperature follows a run that has one, and can be moved by hand without changing the run."""

    def __init__(self) -> None:
        super().__init__()
        self.value = label()
        self.value.setMinimumWidth(theme.em(4.5))
        self.slider = slider(tr("Temperature"), tr("Try another temperature. The network is not changed."), 100, 20)
        self.slider.valueChanged.connect(lambda notch: self._draw(notch * NOTCH))
        self._temperature = 1.0
        self._shown: tuple[Network | None, Cells] | None = None
        controls = row(label(tr("Temperature"), "muted"), (self.slider, 1), self.value)
        self._layout = column(controls, gap=0)
        self.setLayout(self._layout)

    @cached_property
    def plot(self) -> BoltzmannPlot:
        """Made when first shown: each plot adds to the start-up time."""
        self._layout.insertWidget(0, plot := BoltzmannPlot(), 1)
        return plot

    def show_network(self, network: Network | None, pattern: Cells) -> None:
        moved_on = not self._shown or network is not self._shown[0]
        self._shown = network, pattern
        if network and network.settings.temperature and moved_on:
            self._temperature = present_temperature(network)
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(self._temperature / NOTCH))
        self._draw(self._temperature)

    def _draw(self, temperature: float) -> None:
        self._temperature = temperature
        self.value.setText(f"T = {number(temperature, '.2f')}")
        if self._shown:
            self.plot.show_temperature(temperature, *self._shown)
