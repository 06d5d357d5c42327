"""The column beside the map. It shows the chosen neuron or, once they are unfolded, the small plots."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from ...language import number, tr, tr_count
from ..controls.widgets import ElidedLabel, column, described, holder, label, row, tool
from ..look import theme
from ..state.scene import MapMoment, MapScene
from ..views.tiles import Tiles
from .curves import MapCurve
from .figures import MAP_FIGURES

MOST_LISTED = 100
MOST_WEIGHT_LINES = 14  # More must be scrolled.


class NeuronCard(QWidget):
    """One neuron: its address, its weights and the samples that it wins."""

    def __init__(self, close: Callable[[], None]) -> None:
        super().__init__()
        self.title = ElidedLabel("heading")
        self.weights = described(QPlainTextEdit(readOnly=True), tr("Weights"))
        self.members = described(QPlainTextEdit(readOnly=True), tr("Samples"))
        self.tiles = Tiles(tr("Samples"))
        for text in self.weights, self.members:
            text.setFrameShape(QPlainTextEdit.Shape.NoFrame)
            text.document().setDocumentMargin(0)
        heading = row((self.title, 1), tool("close", tr("Close"), close))
        self.count = label(role="heading")
        self.setLayout(column(heading, self.weights, self.count, (self.members, 1), (self.tiles, 1), gap=4))

    def show_neuron(self, scene: MapScene, neuron: int) -> None:
        assert scene.map
        samples, members, weights = scene.samples, scene.members(neuron), scene.map.weights[neuron]
        self.count.setText(tr_count("{n} sample", "{n} samples", len(members)))
        self.title.setText(scene.map.address(neuron).capitalize())
        members = members[:MOST_LISTED]
        known = [each for each in (samples.row_names, samples.labels if samples.has_classes else None) if each]
        labels = [" · ".join(texts[row] for texts in known) for row in members]
        self.tiles.setVisible(bool(samples.retina))
        for text in self.weights, self.members:
            text.setVisible(not samples.retina)
        if samples.retina:
            patterns = np.vstack([weights, samples.values[members]]).reshape(-1, *samples.retina.shape)
            return self.tiles.show_patterns(patterns, ["W", *labels])
        values = zip(samples.names[:1000], samples.in_own_units(weights).tolist(), strict=False)
        self.weights.setPlainText("\n".join(f"{name} = {number(value, '.4g')}" for name, value in values))
        lines = min(samples.dimensions, MOST_WEIGHT_LINES)
        self.weights.setFixedHeight(lines * self.weights.fontMetrics().lineSpacing() + 8)
        points = samples.in_own_units(samples.values[members])[:, :4].tolist()
        texts = [
            text or "  ".join(number(value, ".3g") for value in point)
            for text, point in zip(labels, points, strict=True)
        ]
        self.members.setPlainText(
            "\n".join(f"#{n}  {text}" for n, text in zip(samples.numbers[members], texts, strict=True))
        )


class Details(QStackedWidget):
    enlarged = Signal(str)  # the name of the plot that was clicked
    closed = Signal()  # the neuron's card

    def __init__(self) -> None:
        super().__init__()
        self.neuron, self._plots = NeuronCard(self.closed.emit), column(gap=2)
        self.curves: dict[str, MapCurve] = {}
        self._turns = cycle(name for name, figure in MAP_FIGURES.items() if figure.series)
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
            if figure.series:
                curve = MapCurve(tr(figure.title), figure.series, bare=True)
                curve.setCursor(Qt.CursorShape.PointingHandCursor)
                curve.setAccessibleDescription(tr(figure.help))
                curve.clicked.connect(partial(self.enlarged.emit, name))
                self._plots.addWidget(curve, 1)
                self.curves[name] = curve
