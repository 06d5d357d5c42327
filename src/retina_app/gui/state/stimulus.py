"""What the networks are asked about: the drawing with its noise, a row of numbers, or the pattern of a Step."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from ...analysis.noise_kinds import DRAWING_NOISES
from ...arrays import Array, Cells
from ...learning.perceptron.training import Presentation
from .network_player import NetworkPlayer


class Stimulus(QObject):
    changed = Signal()

    def __init__(self, player: NetworkPlayer) -> None:
        super().__init__(player)
        self._document, self._player = player.document, player
        self.level, self.seed = 0.0, 0
        self._noiseless: Cells | None = None
        self.step: Presentation | None = None  # Its pattern is shown in place of the user's drawing.
        self._dismissed: Presentation | None = None
        self._document.drawing_changed.connect(self.dismiss)
        player.moved.connect(self._follow_steps)
        player.changed.connect(self._follow_steps)

    @property
    def seen(self) -> Cells:
        """The user's own drawing, and its noise."""
        drawing = self._document.drawing
        if not self.level or drawing is self._noiseless:
            return drawing
        draws = np.random.default_rng(self.seed).random((1, *drawing.shape))
        return DRAWING_NOISES[self._document.project.noise.kind].add(drawing[None], self.level, draws)[0]

    @property
    def presentation(self) -> Presentation | None:
        """The step, if its pattern is a drawing that fits the retina."""
        return self.step if self.step and self.step.seen.shape == self._document.drawing.shape else None

    @property
    def pattern(self) -> Array:
        """Like `shown`, but a point or a row of numbers if the data is not drawings."""
        project = self._document.project
        if project.data_kind.uses_retina:
            return self.shown
        return self.step.seen if self.step else project.pattern_or_first

    @property
    def shown(self) -> Cells:
        return self.presentation.seen if self.presentation else self.seen

    def set_level(self, level: float) -> None:
        self.level, self._noiseless = level, None
        self.dismiss()

    def roll(self) -> None:
        """Draw new random noise."""
        self.seed, self._noiseless = self.seed + 1, None
        self.dismiss()

    def keep_noise_off_drawing(self) -> None:
        """Add no noise to the present drawing, because it is a noisy sample already."""
        self._noiseless = self._document.drawing
        self.dismiss()

    def dismiss(self) -> None:
        """Show the user's drawing again, in place of the pattern that Step presented."""
        self.step, self._dismissed = None, self._player.presentation
        self.changed.emit()

    def _follow_steps(self) -> None:
        step = self._player.presentation if self._player.is_stepping else None
        if step and (step is self._dismissed or step.seen.shape != self._document.project.data.patterns.shape[1:]):
            step = None
        if step is not self.step:
            self.step = step
            self.changed.emit()
