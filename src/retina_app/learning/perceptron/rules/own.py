"""A perceptron's rule that the student writes: learn(w, x, t, rate) returns the new w."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ....arrays import Array, Floats, Indices
from ....language import tr, tr_noop
from ...compiling import kernel
from ...own_rule.calls import Calls
from ...own_rule.check import differs, first_difference
from ...own_rule.code import OWN_RECIPE, checked_code
from ...own_rule.runner import RuleRunner
from ...rng import NOISE, ORDER, mix, shuffle
from ..layer import read_inputs
from ..part import Recipe
from ..passes import Layers, PassLoop, Plan, Record
from .rule import Advice, Rule

DIVERGED_WEIGHT = 1e20


@kernel
def list_inputs(plan: Plan, step: int, order: Indices, xs: Array, lengths: Indices) -> None:
    """Write the x of the presentations from `step` on, within one pass, as the built-in rules get them."""
    shuffle(order, mix(mix(plan.seed, ORDER), step // len(order)))
    for k in range(len(xs)):
        pattern, key = plan.patterns[order[(step + k) % len(order)]], mix(mix(plan.seed, NOISE), step + k)
        lengths[k] = read_inputs(pattern, plan.noise, plan.spreads, key, xs[k])


class OwnPassLoop(RuleRunner):
    """Does in Python what `passes.pass_loop` does."""

    def __call__(
        self, plan: Plan, layers: Layers, record: Record, mistakes: int, loss: float
    ) -> tuple[int, int, float, int, bool]:
        step, n, length, diverged = plan.start, plan.steps_per_pass, 0, False
        while step < plan.stop:
            this_pass = step // n
            count = min(plan.stop - step, n - step % n, self.calls_at_once(len(record.weights)))
            x, length = _inputs(plan, step, count, record)
            labels = plan.labels[record.order[step % n :][:count]]
            mistakes += self._present(layers, x, labels, plan.rates[this_pass - plan.start // n], step)
            step += count
            if step % n == 0:
                record.errors[this_pass], mistakes = mistakes, 0
                if this_pass >= plan.average_from:
                    record.totals[:] += record.weights
                diverged = bool(np.abs(record.weights).max() >= DIVERGED_WEIGHT)
                if diverged or (plan.stop_early and record.errors[this_pass] == 0):
                    break
        return step, mistakes, 0.0, length, diverged

    def _present(self, layers: Layers, x: Floats, labels: Indices, rate: float, step: int) -> int:
        """Present the (n, inputs + 1) rows of x, and return how many had a wrong output."""
        w, activation, output, correction = layers[0]
        cells = len(output)
        t = (labels[:, None] == np.arange(cells)).astype(float)
        weights = self.call(Calls(w[:, :cells].T, (x, t, np.full(len(x), rate)), 2 * DIVERGED_WEIGHT), step)
        before, after = weights[:-1].astype(float), weights[1:]
        sums = np.einsum("nji,ni->nj", before, x)
        errors = t - (sums > 0)
        if not self.difference:
            wanted = before + rate * errors[:, :, None] * x[:, None, :]
            self.note_corrections(step, before, wanted)
            for k in np.flatnonzero(differs(after, wanted).any(axis=(1, 2)))[:1].tolist():
                changes = _usual_mistakes(before[k], x[k], t[k], sums[k], rate)
                self.difference = first_difference(step + k, int(labels[k]), before[k], wanted[k], after[k], changes)
        w[:, :cells] = after[-1].T
        activation[:cells], output[:], correction[:cells] = sums[-1], sums[-1] > 0, (after - before)[-1, :, -1]
        return int(errors.any(axis=1).sum())


def _inputs(plan: Plan, step: int, count: int, record: Record) -> tuple[Floats, int]:
    """The (count, inputs + 1) x of some presentations, and the length of the last one as the record keeps it."""
    xs, lengths = np.zeros((count, len(record.x)), record.x.dtype), np.zeros(count, np.int64)
    list_inputs(plan, step, record.order, xs, lengths)
    record.x[:], x = xs[-1], xs.astype(float)
    if xs.dtype.kind == "u":  # the positions of a drawing's ones
        rows, places = np.nonzero(np.arange(xs.shape[1]) < lengths[:, None])
        x[:] = 0
        x[rows, xs[rows, places]] = 1
    return x, int(lengths[-1])


def _usual_mistakes(w: Floats, x: Floats, t: Floats, sums: Floats, rate: float) -> dict[str, Floats]:
    errors = t - (sums > 0)
    change, is_threshold = rate * np.outer(errors, x), np.arange(len(x)) == len(x) - 1
    return {
        "still": 0 * change,
        "sign": -change,
        "rate": change / rate,
        "threshold": np.where(is_threshold, 0, change),
        "threshold-sign": np.where(is_threshold, -change, change),
        "input": rate * errors[:, None],
        "hebb": rate * np.outer(t, x),
        "sum": rate * np.outer(t - sums, x),
        "signed": rate * np.outer(t - np.sign(sums), x),
        "replaced": change - w,
    }


@dataclass(frozen=True, kw_only=True)
class OwnRule(Rule):
    name = OWN_RECIPE
    formula = "w ← learn(w, x, t, η)"
    in_words = tr_noop("Your function moved the links: orange up, blue down.")
    explores_rates = False
    is_touched_up = False
    recipes: ClassVar = {
        OWN_RECIPE: Recipe(
            tr_noop("My rule"), tr_noop("Write the rule in Python, and compare it with the course's."), {}
        )
    }

    code: str = ""

    def __post_init__(self) -> None:
        checked_code(self.code)

    def saved(self) -> dict[str, Any]:
        return {"code": self.code}

    def pass_loop(self) -> PassLoop:
        return OwnPassLoop(self.code)

    def advice(self, separable: bool, finding: str) -> Advice:
        if not separable:
            return super().advice(separable, finding)
        return Advice(tr("{finding}, but your rule has not found where.", finding=finding), None)
