"""A bar for each output."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from ...arrays import Cells, Floats
from ...language import number, tr
from ...learning.perceptron.network import Network
from ...learning.perceptron.schedules import boltzmann
from ..look import theme
from ..views.figure import Canvas, Rows
from ..views.text import write

MOST_BARS = 36


class OutputBars(Canvas):
    """Each output's sum against its threshold. A filled bar fires."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(tr("Outputs"))
        self.labels: list[str] = []
        self.activations: Floats = np.zeros(0)
        self.chances: Floats | None = None
        self._is_of_map = False
        self.offered = False  # whether a label can be chosen
        self._focused = 0  # the bar that the arrow keys have reached
        self.setMinimumHeight(theme.em(3.4))

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(5.5))

    def show_answer(self, network: Network, pattern: Cells) -> None:
        self.show_activations(network.classes, network.activations(pattern[None])[0], network.temperature)

    def show_activations(
        self, labels: list[str], activations: Floats, temperature: float = 0, of_map: bool = False
    ) -> None:
        """`activations` is (labels,). Above a `temperature` of 0, the bars show the probabilities of firing."""
        self.labels, self.activations, self._is_of_map = labels, activations, of_map
        self.chances = boltzmann(activations, temperature) if temperature else None
        self.say("")

    def offer_labels(self, offered: bool) -> None:
        """Let a label be chosen: by a click, by typing it, or with the arrows and Enter."""
        self.offered = offered
        self.setCursor(Qt.CursorShape.PointingHandCursor if offered else Qt.CursorShape.ArrowCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if offered else Qt.FocusPolicy.NoFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.offered and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.labels[self._output_at(event.position().x())])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown = self._shown()
        if not self.offered:  # the focus may still be here, after a label was chosen
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._focused = (self._focused + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(shown)
            self.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit(self.labels[shown[self._focused % len(shown)]])
        elif event.text() in self.labels:
            self.chosen.emit(event.text())
        else:
            super().keyPressEvent(event)

    def table(self) -> Rows:
        chances = [None] * len(self.labels) if self.chances is None else self.chances.tolist()
        return [
            ["label", "activation", "probability"],
            *zip(self.labels, self.activations.tolist(), chances, strict=True),
        ]

    def draw(self, painter: QPainter) -> None:
        shown, line = self._shown(), theme.em(1.45)
        if not shown:
            return
        # A chance is drawn up from 0, with a line at one half. A sum is drawn up or down from its threshold.
        values = np.nan_to_num(self.activations if self.chances is None else self.chances)[shown]
        level = 0 if self.chances is None else 0.5
        low, high = (min(values.min(), 0), max(values.max(), -0.4 * values.min(), 1e-9)) if not level else (0, 1)
        height, slot = self.height() - line - 3, self.width() / len(shown)
        ys = 1 + height * (high - np.append(values, [0, level])) / (high - low)
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * np.clip(slot / theme.em(1.2), 0.7, 1))
        painter.setFont(font)
        for place, output in enumerate(shown):
            colour, fires = theme.label_colour(self.labels[output]), bool(self.activations[output] > 0)
            width = min(0.7 * slot, theme.em(2))
            bar = QRectF((place + 0.5) * slot - width / 2, ys[place], width, ys[-2] - ys[place]).normalized()
            painter.setPen(QPen(theme.faded(colour, 0.6), 1))
            painter.setBrush(colour if fires else theme.faded(colour, 0.15))
            painter.drawRoundedRect(bar, 2, 2)
            caption = QRectF(place * slot, height + 3, slot, line)
            if self.offered:  # the labels look like buttons
                in_focus = self.hasFocus() and place == self._focused % len(shown)
                painter.setPen(QPen(QColor(theme.colours.accent if in_focus else theme.colours.edge), 1))
                painter.setBrush(QColor(theme.colours.window))
                painter.drawRoundedRect(caption.adjusted(1.5, 0.5, -1.5, -0.5), 3, 3)
            write(painter, caption, self.labels[output], colour, bold=fires)
        painter.setPen(QPen(QColor(theme.colours.muted), 1, Qt.PenStyle.DashLine))
        painter.drawLine(0, int(ys[-1]), self.width(), int(ys[-1]))

    def tip_at(self, x: float, y: float) -> str:
        if not self.labels:
            return ""
        output = self._output_at(x)
        if self._is_of_map:
            label, value = self.labels[output], self.activations[output]
            return tr("{label}: {value:+.2f} nearer than any other label", label=label, value=value)
        tip = tr("{label}: sum − threshold = {value:+.2f}", label=self.labels[output], value=self.activations[output])
        tip += "" if self.chances is None else f", B = {number(self.chances[output], '.0%')}"
        if self.offered:
            tip += ". " + tr("Click to teach it that this is “{label}”.", label=self.labels[output])
        return tip

    def _output_at(self, x: float) -> int:
        shown = self._shown()
        return shown[int(np.clip(x / self.width() * len(shown), 0, len(shown) - 1))]

    def _shown(self) -> list[int]:
        return sorted(np.argsort(-self.activations)[:MOST_BARS].tolist())
