"""Adaline, Widrow and Hoff's own rule: it corrects from the sum, before the threshold, towards −1 or +1."""

import math
from dataclasses import dataclass
from typing import ClassVar

from ....arrays import Array, Floats
from ....language import tr, tr_noop
from ...compiling import kernel_part
from ..examples import Examples
from ..layer import add_corrections, weighted_sums
from ..part import Recipe
from ..passes import Layers, PassLoop, StepSettings, pass_loop
from .rule import STARTING_SPREAD, Advice, Remedy, Rule

HUGE_ERROR = 1e4  # an error this large only comes from a rate that is too high
DIVERGED_LOSS = 1e3


@kernel_part
def adaline(layers: Layers, x: Array, label: int, step: StepSettings) -> tuple[bool, float]:
    """w_ij ← w_ij + rate·(target_j − activation_j)·x_i. Return whether any sign was wrong, and the squared error."""
    w, activation, output, correction = layers[0]
    weighted_sums(w, x, activation)  # activation_j = Σ_i w_ij·x_i
    wrong, squared_error = False, 0.0
    for j in range(len(output)):
        target = 1 if j == label else -1
        output[j] = activation[j]
        error = target - activation[j]
        if not abs(error) < HUGE_ERROR:  # the run is about to be stopped; keep its numbers finite until then
            error = math.copysign(HUGE_ERROR, error)
        correction[j] = step.rate * error
        squared_error += error * error
        wrong |= (activation[j] > 0) != (target > 0)
    add_corrections(w, x, correction)  # w_ij ← w_ij + correction_j·x_i
    return wrong, squared_error / len(output)


@kernel_part
def has_huge_error(weights: Floats, loss: float) -> bool:
    """With no weights at all, the squared error would be 1."""
    return loss > DIVERGED_LOSS


@dataclass(frozen=True, kw_only=True)
class Adaline(Rule):
    name = "adaline"
    formula = "Δw = η·(t − a)·x"
    error_term = "t − a"
    in_words = tr_noop("Each link moved by rate × (target t − activation a) × input, even where the answer was right.")
    targets = (-1, 1)
    loss_title = tr_noop("Mean squared error")
    is_touched_up = False  # its aim is the least error, not a right answer for every pattern
    recipes: ClassVar = {
        "adaline": Recipe(
            tr_noop("Adaline"),
            tr_noop("Corrects from the sum itself, towards −1 or +1, and so lowers the squared error."),
            {"rate": None},
        )
    }

    def pass_loop(self) -> PassLoop:
        return pass_loop(adaline, has_huge_error)

    def automatic_rate(self, examples: Examples) -> float:
        """The rule is stable below 2 / Σ x². Many patterns allow smaller steps, which end nearer the least error."""
        return min(max(20 / examples.per_pass, 0.02), 0.5) / examples.largest_square

    def starting_spread(self, inputs: int, examples: Examples) -> float:
        """Small enough that the first sums are near the targets, however large the inputs are."""
        return min(STARTING_SPREAD, 1 / math.sqrt(examples.largest_square))

    def advice(self, separable: bool, finding: str) -> Advice:
        if not separable:
            return super().advice(separable, finding)
        text = tr(
            "{finding}, but Adaline seeks the least squared error, "
            "which may leave some on the wrong side. The delta rule gets them all right.",
            finding=finding,
        )
        return Advice(text, Remedy(tr("Use the delta rule"), "constant"))
