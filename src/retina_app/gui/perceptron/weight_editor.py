"""Sets one weight or threshold by hand, and counts the patterns that are then wrong."""

import math

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from ...analysis.activity import Link
from ...analysis.plane import with_opposite
from ...language import tr, tr_count, tr_noop
from ...learning.perceptron.network import Network
from ...settings import Spec
from ..controls.forms import NumberBox
from ..controls.widgets import ElidedLabel, described, label, row, slider, tool
from ..jobs.background_value import BackgroundValue
from ..look import theme
from ..state.document import strokes
from ..state.workspace import Workspace
from .wording import is_threshold, link_name

LARGEST = 1000
NOTCHES = 40  # of the slider, on each side of 0


class _WeightBox(NumberBox):
    def stepBy(self, steps: int) -> None:
        self.setValue(round(self.value() + 0.1 * steps, 3))


class WeightEditor(QWidget):
    """Shown while a link is selected. It edits the number that the user clicked, with the same sign.

    A figure that writes thresholds passes `as_thresholds`; the link from the always-on cell is minus the threshold.
    """

    def __init__(self, workspace: Workspace, as_thresholds: bool) -> None:
        super().__init__()
        self._player, self._stimulus, self._as_thresholds = workspace.perceptron, workspace.stimulus, as_thresholds
        self.link: Link | None = None
        self._stroke, self._reach = 0, 1.0
        self.name, self.errors = ElidedLabel(), label()
        self.value = described(_WeightBox(Spec(float, tr_noop("Value"), "", -LARGEST, LARGEST)), tr("Value"))
        self.value.setFixedWidth(theme.em(5))
        self.slider = slider(tr("Value"), tr("Move it, and watch the answer. Train then goes on from here."), NOTCHES)
        self.slider.setMinimum(-NOTCHES)
        close = tool("close", tr("Close"), lambda: self.select(None))
        self.setLayout(row((self.name, 5), (self.slider, 3), self.value, self.errors, close))
        self.value.valueChanged.connect(self._set)
        self.slider.valueChanged.connect(lambda notch: self._set(notch * self._reach / NOTCHES))
        self._count = BackgroundValue[tuple[int, int]](self)
        self._count.arrived.connect(self._show_count)
        self.hide()

    def select(self, link: Link | None) -> None:
        self.value.interpretText()  # a number typed without Enter goes to the link that it was typed for
        self.link, self._stroke = link, next(strokes)  # all that is done to one link is one undo step
        if link and (network := self._player.network_to_set):
            self._reach = 2.0 * math.ceil(max(np.abs(network.layers[link.layer]).max(), 1))
        self._stimulus.dismiss()  # this also redraws the figure

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.value.interpretText()
            self.link = None

    def refresh(self) -> None:
        network, link = self._player.network_to_set, self.link
        if not network or not link or self._player.playing or not _has(network, link):
            self.link = None
            return self.hide()
        self.show()
        value = float(network.layers[link.layer][link.source, link.target]) * self._sign(network, link)
        self.name.setText(link_name(network, link, self._as_thresholds))
        with QSignalBlocker(self.value), QSignalBlocker(self.slider):
            self.value.setValue(round(value, 3))
            self.slider.setValue(round(np.clip(value / self._reach, -1, 1) * NOTCHES))
        learned = self._player.document.project.split[0]
        self._count.follow(
            (network, learned), lambda: (len(network.wrong_outputs(learned.patterns, learned.targets)), len(learned))
        )

    def _sign(self, network: Network, link: Link) -> int:
        return -1 if self._as_thresholds and is_threshold(network, link) else 1

    def _show_count(self, counts: tuple[int, int]) -> None:
        self.errors.setText(tr_count("{n} error in {total}", "{n} errors in {total}", counts[0], total=counts[1]))

    def _set(self, value: float) -> None:
        if (link := self.link) and (network := self._player.network_to_set):
            layers = [layer.copy() for layer in network.layers]
            layers[link.layer][link.source, link.target] = value * self._sign(network, link)
            if layers[0].shape == (3, 2) and len(layers) == 1:  # the plane shows one line for both outputs
                layers = [with_opposite(layers[0][:, link.target], link.target)]
            self._player.set_by_hand(layers, self._stroke)


def _has(network: Network, link: Link) -> bool:
    if link.layer >= len(network.layers):
        return False
    sources, targets = network.layers[link.layer].shape
    return link.source < sources and link.target < targets
