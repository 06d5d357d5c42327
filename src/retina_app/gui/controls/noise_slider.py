"""The slider that lays noise over the retina. Every copy of it shows the same level."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ...language import number, tr
from ..look import theme
from ..state.stimulus import Stimulus
from .widgets import keep_room, label, row, slider, tool


class NoiseSlider(QWidget):
    def __init__(self, stimulus: Stimulus) -> None:
        super().__init__()
        self._stimulus = stimulus
        self.slider = slider(tr("Noise"), tr("Flip cells at random on top of the drawing, without changing it."), 50)
        self.level = label()
        self.level.setMinimumWidth(theme.em(2.6))
        self.roll = tool("dice", tr("Roll the noise again"), stimulus.roll)
        keep_room(self.roll)
        self.setLayout(row(label(tr("Noise"), "muted"), (self.slider, 1), self.level, self.roll, gap=6))
        self.slider.valueChanged.connect(self._set_level)
        stimulus.changed.connect(self._refresh)
        self._refresh()

    def _set_level(self, percent: int) -> None:
        self._stimulus.set_level(percent / 100)

    def _refresh(self) -> None:
        level = self._stimulus.level
        self.roll.setVisible(level > 0)
        self.level.setText(number(level, ".0%"))
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(100 * level))
