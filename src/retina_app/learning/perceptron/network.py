"""A perceptron's weights at one moment, and the answers they give."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from ...alphabet import Size
from ...arrays import Cells, Floats, Indices, product
from ...language import tr, tr_count
from ...progress import blocks
from ..handwriting import features
from ..handwriting.examples import steps_per_pass
from ..recogniser import Recogniser
from .recipes import TrainingSettings
from .schedules import boltzmann

Outcome = Literal["learned", "pass-limit", "frozen", "diverged"]
BLANK = -10  # every activation, when the handwriting stages find no ink


def layer_shapes(settings: TrainingSettings, size: Size, label_count: int) -> list[tuple[int, int]]:
    """(inputs + 1, outputs) for each layer."""
    inputs = features.input_count(settings) if settings.handwriting else size.cells
    widths = [inputs, *([settings.hidden] if settings.hidden else []), label_count]
    return [(inputs + 1, outputs) for inputs, outputs in pairwise(widths)]


@dataclass(frozen=True, eq=False)
class Network(Recogniser):
    settings: TrainingSettings
    classes: list[str]
    size: Size
    layers: list[Floats]  # each (inputs + 1, outputs); the last row is minus the thresholds
    errors: Indices  # for each finished pass, the presentations that had a wrong output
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

    @property
    def layer_shapes(self) -> list[tuple[int, int]]:
        """What the shapes of `layers` must be."""
        return layer_shapes(self.settings, self.size, len(self.classes))

    @property
    def steps_per_pass(self) -> int:
        """What `errors` are out of. The handwriting stages add copies and scribbles to the patterns."""
        if self.settings.handwriting:
            return steps_per_pass(self.settings, self.pattern_count, len(self.classes))
        return self.pattern_count

    @property
    def is_slow(self) -> bool:
        return self.settings.handwriting

    def reads(self, size: Size) -> bool:
        return self.settings.handwriting or super().reads(size)

    def describe(self) -> str:
        name = self.settings.describe()
        return name if self.outcome else f"{name} ({tr('pass {n}', n=len(self.errors))})"

    def hidden_answers(self, patterns: Cells) -> Floats:
        """What the output cells receive: the stroke cells' or hidden cells' answers, or else the retina itself."""
        if self.settings.handwriting:
            laid_flat = patterns.shape[1:] in ((self.size.cells,), (1, self.size.cells))
            drawings = patterns.reshape(-1, *self.size.shape) if laid_flat else patterns
            return features.inputs_of(features.fields_of(drawings, self.settings), self.settings)
        signal: Floats = patterns.reshape(len(patterns), self.size.cells).astype(np.float32)
        for layer in self.layers[:-1]:
            signal = boltzmann(product(layer[:-1].T, signal).T + layer[-1], 1)
        return signal

    def activations(self, patterns: Cells) -> Floats:
        """(n, outputs): each weighted sum minus its threshold."""
        last = self.layers[-1]
        if self.settings.handwriting:
            return self._handwriting_activations(patterns)
        # Stored output by output, so that comparing the outputs runs along whole rows.
        sums = np.empty((len(self.classes), len(patterns)), np.float32)
        for rows in blocks(len(patterns), 500_000 // self.size.cells):
            product(last[:-1].T, self.hidden_answers(patterns[rows]), out=sums[:, rows])
        sums += last[-1, :, None]
        return sums.T

    def _handwriting_activations(self, patterns: Cells) -> Floats:
        (layer,) = self.layers
        weights = layer[:-1].T.copy()
        sums = np.empty((len(patterns), len(self.classes)), np.float32)
        for rows in blocks(len(patterns), 256):
            inputs = self.hidden_answers(patterns[rows])
            # Unlike `@`, einsum adds in the same order whatever the threads and the other drawings.
            sums[rows] = np.einsum("ni,ji->nj", inputs, weights) + layer[-1]
            sums[rows][~inputs.any(axis=1)] = BLANK
        return sums

    def probabilities(self, patterns: Cells) -> Floats:
        """(n, outputs): the chance that each output fires, at the temperature training began with."""
        return boltzmann(self.activations(patterns), 1 if self.settings.hidden else self.settings.temperature)

    def conclusion(self) -> str:
        """How the run ended, in a sentence."""
        passes = tr_count("{n} pass", "{n} passes", len(self.errors))
        match self.outcome:
            case "learned" if self.settings.handwriting:
                return tr_count(
                    "Learned from {n} drawing in {passes}.",
                    "Learned from {n} drawings in {passes}.",
                    self.pattern_count,
                    passes=passes,
                )
            case "pass-limit" if self.settings.handwriting:
                return tr("Finished after {passes}: some drawings are still hard to tell apart.", passes=passes)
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
