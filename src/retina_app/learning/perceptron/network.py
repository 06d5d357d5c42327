"""A perceptron's weights at one moment, and the answers they give."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from ...arrays import Array, Floats, Indices, product
from ...data import Scaling, Size
from ...language import tr, tr_count
from ...progress import blocks
from ..own_rule.check import RuleCheck
from ..recogniser import Recogniser
from . import schedules
from .examples import output_labels
from .recipes import TrainingSettings
from .schedules import boltzmann

Outcome = Literal["learned", "pass-limit", "frozen", "diverged"]


def layer_shapes(settings: TrainingSettings, size: Size, output_count: int) -> list[tuple[int, int]]:
    """(inputs + 1, cells) for each layer."""
    widths = [settings.inputs.count(size), *settings.rule.hidden_sizes, output_count]
    return [(inputs + 1, cells) for inputs, cells in pairwise(widths)]


@dataclass(frozen=True, eq=False)
class Network(Recogniser):
    settings: TrainingSettings
    classes: list[str]
    size: Size
    layers: list[Floats]  # each (inputs + 1, cells); the last row is minus the thresholds
    errors: Indices  # for each finished pass, the presentations that had a wrong output
    outcome: Outcome | None  # None while the run is unfinished
    step: int  # presentations so far
    pattern_count: int
    fingerprint: str  # of the data that it was trained on
    columns: tuple[str, ...] = ()  # their names, if it learned numbers rather than drawings
    scaling: Scaling | None = None  # of the columns, if the inputs standardise them
    losses: Floats | None = None  # for each finished pass, if the rule measures a loss
    automatic_rate: float | None = None  # the starting rate, if the rule chose it
    check: RuleCheck | None = None  # if the rule is a student's code

    def __repr__(self) -> str:
        return f"<Network: {self.settings.describe()}, {len(self.errors)} passes, {self.outcome}>"

    @property
    def run(self) -> tuple[TrainingSettings, str]:
        """Equal for two networks that come from the same run, at any step."""
        return self.settings, self.fingerprint

    @property
    def outputs(self) -> list[str]:
        """The label of each output cell: `classes`, or the second class alone if one cell tells two apart."""
        return output_labels(self.classes, self.columns)

    @property
    def has_hidden_layer(self) -> bool:
        return len(self.layers) > 1

    @property
    def has_readable_weights(self) -> bool:
        """Whether each weight of the first layer belongs to one cell or column.

        A person can then read it, set it by hand, and see it on the retina or as a line among the patterns.
        """
        return self.settings.inputs.are_direct

    @property
    def is_linear(self) -> bool:
        """Whether each output is a weighted sum of the pattern's own cells or columns."""
        return self.has_readable_weights and not self.has_hidden_layer

    @property
    def layer_shapes(self) -> list[tuple[int, int]]:
        """What the shapes of `layers` must be."""
        return layer_shapes(self.settings, self.size, len(self.outputs))

    @property
    def steps_per_pass(self) -> int:
        """The presentations in one pass. The handwriting stages add copies and scribbles to the patterns."""
        return self.settings.inputs.steps_per_pass(self.pattern_count, len(self.classes))

    @property
    def is_slow(self) -> bool:
        return not self.settings.inputs.are_direct

    @property
    def temperature(self) -> float:
        """The temperature T at its last pass."""
        return float(self.settings.rule.temperatures(np.array(max(len(self.errors) - 1, 0))))

    @property
    def starting_temperature(self) -> float:
        return float(self.settings.rule.temperatures(np.array(0)))

    @property
    def cools(self) -> bool:
        """Whether its temperature changes from pass to pass."""
        rule = self.settings.rule
        return rule.fires_by_chance and bool(np.ptp(rule.temperatures(np.arange(2))))

    @property
    def has_schedule(self) -> bool:
        """Whether it has a changing rate or temperature to plot. Those of the handwriting stages are not plotted."""
        return self.settings.inputs.are_direct and (self.settings.decay < 1 or self.cools)

    def rates(self, passes: Indices) -> Floats:
        """η at each of these passes, counted from 0."""
        return schedules.rates(self.settings, passes, self.automatic_rate)

    def reads(self, size: Size) -> bool:
        return self.settings.inputs.can_test(size, self.size) or super().reads(size)

    def describe(self) -> str:
        name = self.settings.describe()
        return name if self.outcome else f"{name} ({tr('pass {n}', n=len(self.errors))})"

    def x(self, patterns: Array) -> Floats:
        """(n, inputs): what the first layer receives."""
        return self.settings.inputs.x(patterns, self.size, self.scaling)

    def hidden_answers(self, patterns: Array) -> Floats:
        """(n, inputs of the last layer): the hidden cells' answers, or x if there are none."""
        signal = self.x(patterns)
        for layer in self.layers[:-1]:
            signal = boltzmann(product(layer[:-1].T, signal).T + layer[-1], 1)
        return signal

    def cell_activations(self, patterns: Array) -> Floats:
        """(n, outputs): each output cell's weighted sum minus its threshold."""
        inputs = self.settings.inputs
        # Stored output by output, so that comparing the outputs runs along whole rows.
        sums = np.empty((len(self.outputs), len(patterns)), np.float32)
        for rows in blocks(len(patterns), inputs.patterns_at_once(self.size)):
            inputs.activations(self.hidden_answers(patterns[rows]), self.layers[-1], sums[:, rows])
        return sums.T

    def activations(self, patterns: Array) -> Floats:
        """(n, classes). If one cell serves two classes, the first class is above 0 when that cell is silent."""
        sums = self.cell_activations(patterns)
        if len(self.outputs) == len(self.classes):
            return sums
        second = sums[:, 0]
        first = np.where(second == 0, np.finfo(np.float32).tiny, -second)
        return np.stack([first, second]).T

    def probabilities(self, patterns: Array) -> Floats:
        """(n, classes): the chance that each output fires, at the temperature training began with."""
        return boltzmann(self.activations(patterns), self.starting_temperature)

    def in_data_units(self) -> Floats:
        """The first layer, (inputs + 1, cells), as weights for the columns before they are standardised."""
        layer = self.layers[0].astype(float)
        if self.scaling:
            layer[:-1] /= self.scaling.spreads[:, None]
            layer[-1] -= self.scaling.means @ layer[:-1]
        return layer

    def from_data_units(self, layer: Floats) -> Floats:
        """The reverse of `in_data_units`."""
        if not self.scaling:
            return layer
        return np.vstack([layer[:-1] * self.scaling.spreads[:, None], layer[-1] + self.scaling.means @ layer[:-1]])

    def check_in_words(self) -> str:
        """Whether a student's rule is the delta rule, or where it first departs from it. Empty if nothing is known."""
        if not self.check or not (found := self.check.difference):
            return tr("This is the delta rule.") if self.check and self.check.matches else ""
        if found.input == self.size.cells:
            source = tr("the input that is always 1")
        else:
            source = self.columns[found.input] if self.columns else f"x[{found.input}]"
        place = tr(
            "At presentation {n}, of a pattern “{label}”, your rule departs from the delta rule: "
            "see w[{unit}, {input}], the weight from {source} to the output “{output}”.",
            n=found.step + 1,
            label=self.classes[found.shown + len(self.classes) - len(self.outputs)],
            unit=found.unit,
            input=found.input,
            source=source,
            output=self.outputs[found.unit],
        )
        return found.in_words(place)

    def conclusion(self) -> str:
        """How the run ended, in a sentence."""
        passes = tr_count("{n} pass", "{n} passes", len(self.errors))
        last_error = int(np.flatnonzero(self.errors).max(initial=-1)) + 1
        match self.outcome:
            case "learned" if not self.is_slow and 0 < last_error < len(self.errors) * 0.9 - 1:
                return tr(
                    "Learned: the errors end at pass {n}. Training went on to {passes}.", n=last_error, passes=passes
                )
            case "learned" | "pass-limit":
                return self.settings.inputs.conclusion(self.outcome == "learned", self.pattern_count, passes)
            case "frozen":
                return tr("Rate frozen after {passes}: it is too small to correct anything.", passes=passes)
            case "diverged":
                return tr("Diverged after {passes}: the weights blew up. Lower the rate.", passes=passes)
        return tr("Stopped after {passes}.", passes=passes)
