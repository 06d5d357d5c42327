"""A perceptron's weights at one moment, and the answers they give."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...alphabet import Size
from ...arrays import Cells, Floats, Indices
from ...language import tr, tr_count
from ...progress import blocks
from ..recogniser import Recogniser
from .recipes import TrainingSettings
from .schedules import boltzmann

Outcome = Literal["learned", "pass-limit", "frozen", "diverged"]


@dataclass(frozen=True, eq=False)
class Network(Recogniser):
    settings: TrainingSettings
    classes: list[str]
    size: Size
    layers: list[Floats]  # each (inputs + 1, outputs); the last row is minus the thresholds
    errors: Indices  # for each finished pass, the patterns that had a wrong output
    outcome: Outcome | None  # None while the run is unfinished
    step: int  # presentations so far
    pattern_count: int
    fingerprint: str  # of the alphabet that it was trained on

    def __repr__(self) -> str:
        return f"<Network: {self.settings.describe()}, {len(self.errors)} passes, {self.outcome}>"

    @property
    def run(self) -> tuple[TrainingSettings, str]:
        """Equal for networks that are moments of the same run."""
        return self.settings, self.fingerprint

    def describe(self) -> str:
        name = self.settings.describe()
        return name if self.outcome else f"{name} ({tr('pass {n}', n=len(self.errors))})"

    def hidden_answers(self, patterns: Cells) -> Floats:
        """What the output cells receive: the hidden cells' answers, or else the retina itself."""
        signal: Floats = patterns.reshape(len(patterns), self.size.cells).astype(np.float32)
        for layer in self.layers[:-1]:
            signal = boltzmann(signal @ layer[:-1] + layer[-1], 1)
        return signal

    def activations(self, patterns: Cells) -> Floats:
        """(n, outputs): each weighted sum minus its threshold."""
        last = self.layers[-1]
        # Stored output by output, so that comparing the outputs runs along whole rows.
        sums = np.empty((len(self.classes), len(patterns)), np.float32)
        for rows in blocks(len(patterns), 500_000 // self.size.cells):
            np.matmul(last[:-1].T, self.hidden_answers(patterns[rows]).T, out=sums[:, rows])
        sums += last[-1, :, None]
        return sums.T

    def probabilities(self, patterns: Cells) -> Floats:
        """(n, outputs): the chance that each output fires, at the temperature training began with."""
        return boltzmann(self.activations(patterns), 1 if self.settings.hidden else self.settings.temperature)

    def conclusion(self) -> str:
        """How the run ended, in a sentence."""
        passes = tr_count("{n} pass", "{n} passes", len(self.errors))
        match self.outcome:
            case "learned":
                return tr_count(
                    "Learned {n} pattern in {passes}.",
                    "Learned all {n} patterns in {passes}.",
                    self.pattern_count,
                    passes=passes,
                )
            case "pass-limit":
                return tr("Pass limit reached after {passes}: some outputs are still wrong.", passes=passes)
            case "frozen":
                return tr("Rate frozen after {passes}: it is too small to correct anything.", passes=passes)
            case "diverged":
                return tr("Diverged after {passes}: the weights blew up. Lower the rate.", passes=passes)
        return tr("Stopped after {passes}.", passes=passes)
