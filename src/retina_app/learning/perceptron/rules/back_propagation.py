"""Back-propagation: the delta rule, carried back through one hidden layer of logistic cells."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ....arrays import Array, Floats, Indices
from ....language import tr, tr_noop
from ....settings import setting
from ...compiling import kernel_part
from ..examples import Examples
from ..layer import add_corrections, add_weighted_inputs, logistic, weighted_sums
from ..part import Recipe
from ..passes import Layers, PassLoop, StepSettings, pass_loop
from .rule import Advice, Remedy, Rule

DIVERGED_WEIGHT = 1e3  # every logistic cell is saturated long before
FEW_CELLS = 4


@kernel_part
def back_propagation(layers: Layers, x: Array, label: int, step: StepSettings) -> tuple[bool, float]:
    """One step down the gradient of the cross-entropy. Return whether any output was wrong, and no loss."""
    hidden, (w, activation, output, correction) = layers
    y = hidden.output  # what the outputs see in place of x
    always_on = len(y)

    # Forwards: y_h = logistic(Σ_i hidden.w_ih·x_i), then activation_j = Σ_h w_hj·y_h.
    weighted_sums(hidden.w, x, hidden.activation)
    for h in range(len(y)):
        y[h] = logistic(hidden.activation[h])
    for j in range(len(activation)):
        activation[j] = w[always_on, j]
    add_weighted_inputs(w, y, activation)

    # The outputs follow the delta rule, with answers between 0 and 1.
    wrong = False
    for j in range(len(output)):
        target = j == label
        output[j] = logistic(activation[j])
        correction[j] = step.rate * (target - output[j])
        wrong |= (activation[j] > 0) != target

    # Backwards: each hidden cell is blamed for the outputs' errors, through its weights and its own slope.
    for h in range(len(y)):
        blame = np.float32(0)
        for j in range(len(output)):
            blame += w[h, j] * correction[j]
        hidden.correction[h] = blame * y[h] * (1 - y[h])
    add_corrections(w, y, correction)
    for j in range(len(correction)):
        w[always_on, j] += correction[j]
    add_corrections(hidden.w, x, hidden.correction)
    return wrong, 0.0


@kernel_part
def has_huge_weights(weights: Floats, loss: float) -> bool:
    sound = True
    for k in range(len(weights)):
        sound &= abs(weights[k]) < DIVERGED_WEIGHT  # false for NaN too
    return not sound


@dataclass(frozen=True, kw_only=True)
class BackPropagation(Rule):
    name = "back-propagation"
    switches = ("hidden",)
    formula = "Δw = η·(t − o)·h"
    in_words = tr_noop(
        "The errors go back: δ = t − o at an output, δ = h·(1 − h)·Σ w·δ at a hidden cell. Δw = η·δ·input."
    )
    explores_rates = False
    recipes: ClassVar = {
        "hidden": Recipe(
            tr_noop("Hidden layer"),
            tr_noop("An extra layer, for what a perceptron cannot learn."),
            {"hidden": 32, "rate": 0.2, "noise": 0.05, "averaging": 0.5, "max_passes": None},
        )
    }

    hidden: int = setting(
        0,
        tr_noop("Hidden cells"),
        tr_noop("The size of the hidden layer, trained by back-propagation; 0 for a plain perceptron."),
        high=1024,
    )

    def pass_loop(self) -> PassLoop:
        return pass_loop(back_propagation, has_huge_weights)

    @property
    def hidden_sizes(self) -> tuple[int, ...]:
        return (self.hidden,)

    def temperatures(self, passes: Indices) -> Floats:
        """A logistic cell answers B(a) at T = 1."""
        return np.ones(np.shape(passes))

    def starting_spread(self, inputs: int, examples: Examples) -> float:
        """Hidden cells must start unlike one another, or they all learn the same thing."""
        return math.sqrt(6 / inputs)

    def advice(self, separable: bool, finding: str) -> Advice:
        if self.hidden < FEW_CELLS:
            text = tr(
                "So few hidden cells can get stuck, from some starting weights. Try another seed, or one more cell."
            )
            return Advice(text, Remedy(tr("Add a hidden cell"), changes={"hidden": self.hidden + 1}))
        text = tr("No patterns contradict each other: try more passes, more hidden cells or another rate.")
        return Advice(text, Remedy(tr("Train longer")))
