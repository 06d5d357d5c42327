"""The delta rule: an output that is wrong moves its weights towards the right answer."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ....arrays import Array, Floats, Indices
from ....language import tr_noop
from ....limits import MAX_PASSES
from ....settings import setting
from ...compiling import kernel_part
from ...rng import uniform
from ..layer import add_corrections, logistic, weighted_sums
from ..part import Recipe
from ..passes import Layers, PassLoop, StepSettings, pass_loop
from .rule import Rule

CERTAIN = 20  # this many temperatures from the threshold, B(a) is taken as 0 or 1, and no number is drawn
NEGLIGIBLE = 1e-3  # a graded output this close to its target is left alone


@kernel_part
def delta_rule(layers: Layers, x: Array, label: int, step: StepSettings) -> tuple[bool, float]:
    """w_ij ← w_ij + rate·(target_j − output_j)·x_i. Return whether any output was wrong, and no loss."""
    w, activation, output, correction = layers[0]
    weighted_sums(w, x, activation)  # activation_j = Σ_i w_ij·x_i
    wrong = False
    for j in range(len(output)):
        target = j == label
        output[j] = answer(activation[j], step, j) if step.temperature > 0 else activation[j] > 0
        error = target - output[j]
        correction[j] = step.rate * error if abs(error) > NEGLIGIBLE else 0
        wrong |= (output[j] > 0.5) != target
    if wrong or step.graded:
        add_corrections(w, x, correction)  # w_ij ← w_ij + correction_j·x_i
    return wrong, 0.0


@kernel_part
def answer(activation: float, step: StepSettings, j: int) -> float:
    """Above temperature 0, a cell fires with probability B(a) = 1 / (1 + e^(−a/T)). A graded cell answers B(a)."""
    if not step.graded and abs(activation) > CERTAIN * step.temperature:
        return activation > 0
    probability = logistic(np.float32(activation / step.temperature))  # type: ignore[arg-type]
    return probability if step.graded else uniform(step.key, j) < probability


@kernel_part
def never_diverges(weights: Floats, loss: float) -> bool:
    """A correction is never larger than rate·x, however wrong the sum is."""
    return False


@dataclass(frozen=True, kw_only=True)
class DeltaRule(Rule):
    name = "delta"
    formula = "Δw = η·(t − o)·x"
    takes_handwriting = True
    recipes: ClassVar = {
        "constant": Recipe(
            tr_noop("Constant rate"), tr_noop("The delta rule, with the same rate from start to end."), {}
        ),
        "decaying": Recipe(
            tr_noop("Decaying rate"),
            tr_noop("Large corrections first, then smaller ones."),
            {"rate": 0.9, "decay": 0.6},
        ),
        "annealed": Recipe(
            tr_noop("Annealed"),
            tr_noop("Outputs fire by chance, less so as they cool."),
            {"temperature": 2, "cooling": 0.997, "stop_early": False},
        ),
        "robust": Recipe(
            tr_noop("Robust"),
            tr_noop("Learns from noisy copies, so some errors remain, and averages its weights."),
            {"temperature": 1, "noise": None, "averaging": 0.5, "max_passes": None, "stop_early": False},
        ),
    }

    temperature: float = setting(
        0.0,
        tr_noop("Temperature"),
        tr_noop("T at the start. Above 0 the outputs fire by chance, the more so the hotter."),
        high=1e6,
    )
    cooling: float = setting(
        1.0, tr_noop("Cooling"), tr_noop("The temperature is multiplied by this after each pass."), low=1e-9
    )
    reheat_every: int = setting(
        0, tr_noop("Reheat every"), tr_noop("Passes between two reheatings; 0 never reheats."), high=MAX_PASSES
    )
    reheat: float = setting(
        0.5, tr_noop("Reheating"), tr_noop("Each reheating returns to this share of the previous peak temperature.")
    )

    def pass_loop(self) -> PassLoop:
        return pass_loop(delta_rule, never_diverges)

    @property
    def fires_by_chance(self) -> bool:
        return self.temperature > 0

    @property
    def corrects_only_mistakes(self) -> bool:
        return not self.fires_by_chance

    def plain(self) -> Rule:
        return DeltaRule()

    def temperatures(self, passes: Indices) -> Floats:
        cooled = self.temperature * self.cooling**passes
        if not self.reheat_every:
            return cooled
        reheatings, since = np.divmod(passes, self.reheat_every)
        return np.maximum(cooled, self.temperature * self.reheat**reheatings * self.cooling**since)
