"""One neuron: its address, its weights and the samples that it wins."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ...language import number, tr, tr_count
from ..controls.widgets import ElidedLabel, column, described, label, row, tool
from ..state.scene import MapScene
from ..views.tiles import Tiles

MOST_LISTED = 100
MOST_WEIGHT_LINES = 14  # More must be scrolled.


class NeuronCard(QWidget):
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
        self.members.setPlainText(
            "\n".join(
                f"#{index}  {text or '  '.join(number(value, '.3g') for value in point)}"
                for index, text, point in zip(samples.numbers[members].tolist(), labels, points, strict=True)
            )
        )
