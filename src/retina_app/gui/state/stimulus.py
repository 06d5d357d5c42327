"""What the networks see: the drawing, with noise laid over it."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from ...analysis.noise import spoil
from ...arrays import Cells
from .document import Document


class Stimulus(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.level, self._roll = 0.0, 0
        document.drawing_changed.connect(self.changed)

    @property
    def seen(self) -> Cells:
        drawing = self._document.drawing
        if not self.level:
            return drawing
        return spoil(drawing, "flips", self.level, np.random.default_rng(self._roll).random(drawing.shape))

    def set_level(self, level: float) -> None:
        self.level = level
        self.changed.emit()

    def roll(self) -> None:
        self._roll += 1
        self.changed.emit()
