"""The column beside the map. It shows the chosen neuron or, once they are unfolded, the small plots."""

from functools import partial
from itertools import cycle

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from ...language import tr
from ..controls.widgets import column, holder
from ..look import theme
from ..state.scene import MapMoment
from .curves import MapCurve
from .figures import MAP_FIGURES
from .neuron_card import NeuronCard


class Details(QStackedWidget):
    enlarged = Signal(str)  # the name of the plot that was clicked
    closed = Signal()  # the neuron's card

    def __init__(self) -> None:
        super().__init__()
        self.neuron, self._plots = NeuronCard(self.closed.emit), column(gap=2)
        self.curves: dict[str, MapCurve] = {}
        self._turns = cycle(self.curves)
        self._plots_holder = holder(self._plots)
        self.addWidget(self._plots_holder)
        self.addWidget(self.neuron)
        self.setFixedWidth(theme.em(17))

    def show_neuron(self, moment: MapMoment, neuron: int) -> None:
        self.setCurrentWidget(self.neuron)
        self.neuron.show_neuron(moment.scene, neuron)

    def show_plots(self, moment: MapMoment, is_playing: bool) -> None:
        """While the map trains, one plot is drawn again at each frame. That is often enough, and much quicker."""
        if not self.curves:
            self._build_plots()
        self.setCurrentWidget(self._plots_holder)
        turn = next(self._turns)
        for name, curve in self.curves.items():
            curve.setVisible(bool(MAP_FIGURES[name].applies(moment)))
            if name == turn or not is_playing:
                curve.show_moment(moment)

    def _build_plots(self) -> None:
        for name, figure in MAP_FIGURES.items():
            if figure.is_small:
                curve = figure.view(tr(figure.title))
                assert isinstance(curve, MapCurve)
                curve.make_small()
                curve.setAccessibleDescription(tr(figure.help))
                curve.clicked.connect(partial(self.enlarged.emit, name))
                self._plots.addWidget(curve, 1)
                self.curves[name] = curve
        self._turns = cycle(self.curves)
