"""Sets one weight or threshold by hand, and counts the patterns that are then wrong."""

import math

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from ...analysis.activity import Link
from ...analysis.plane import with_opposite
from ...language import tr, tr_count, tr_noop
from ...learning.perceptron.network import Network
from ...settings import Spec
from ..controls.forms import NumberBox
from ..controls.widgets import ElidedLabel, described, label, row, slider, tool
from ..jobs.worker import Task
from ..look import theme
from ..state.document import strokes
from ..state.network_player import NetworkPlayer
from .wording import is_threshold, link_name

LARGEST = 1000
NOTCHES = 40  # of the slider, on each side of 0


class _WeightBox(NumberBox):
    def stepBy(self, steps: int) -> None:
        self.setValue(round(self.value() + 0.1 * steps, 3))


class WeightEditor(QWidget):
    closed = Signal()

    def __init__(self, player: NetworkPlayer) -> None:
        super().__init__()
        self._player = player
        self._link: Link | None = None
        self._stroke, self._reach = 0, 1.0
        self.name, self.errors = ElidedLabel(), label()
        self.value = described(_WeightBox(Spec(float, tr_noop("Value"), "", -LARGEST, LARGEST)), tr("Value"))
        self.value.setFixedWidth(theme.em(5))
        self.slider = slider(tr("Value"), tr("Move it, and watch the answer. Train then goes on from here."), NOTCHES)
        self.slider.setMinimum(-NOTCHES)
        self.setLayout(
            row((self.name, 5), (self.slider, 3), self.value, self.errors, tool("close", tr("Close"), self.closed.emit))
        )
        self.value.valueChanged.connect(self._set)
        self.slider.valueChanged.connect(lambda notch: self._set(notch * self._reach / NOTCHES))
        self._count = Task(self)
        self.hide()

    def show_link(self, network: Network | None, link: Link | None) -> None:
        self.setVisible(link is not None)
        if not network or not link:
            self._link = None
            return
        layer = network.layers[link.layer]
        if link != self._link:  # all that is done to one link is one undo step
            self._link, self._stroke, self._reach = link, next(strokes), 2.0 * math.ceil(max(np.abs(layer).max(), 1))
        value = float(layer[link.source, link.target]) * (-1 if is_threshold(network, link) else 1)
        self.name.setText(link_name(network, link))
        with QSignalBlocker(self.value), QSignalBlocker(self.slider):
            self.value.setValue(round(value, 3))
            self.slider.setValue(round(np.clip(value / self._reach, -1, 1) * NOTCHES))
        learned = self._player.document.project.split[0]
        self._count.call(
            lambda: (len(network.wrong_outputs(learned.patterns, learned.targets)), len(learned)), self._show_count
        )

    def _show_count(self, counts: tuple[int, int]) -> None:
        self.errors.setText(tr_count("{n} error in {total}", "{n} errors in {total}", counts[0], total=counts[1]))

    def _set(self, value: float) -> None:
        if (link := self._link) and (network := self._player.network_to_set):
            layers = [layer.copy() for layer in network.layers]
            layers[link.layer][link.source, link.target] = -value if is_threshold(network, link) else value
            if layers[0].shape == (3, 2) and len(layers) == 1:  # the Boundary page shows one line for the two
                layers = [with_opposite(layers[0][:, link.target], link.target)]
            self._player.set_by_hand(layers, self._stroke)
