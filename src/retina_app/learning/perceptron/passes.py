"""The loop that presents the patterns to a rule, pass after pass."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ...arrays import Array, Floats, Indices
from ..compiling import kernel
from ..rng import FIRING, NOISE, ORDER, mix, shuffle
from .layer import Layer, fetch_ahead, read_inputs

LOOK_AHEAD = 8  # presentations
Layers = tuple[Layer, ...]


class StepSettings(NamedTuple):
    """What a rule needs to know for one presentation, besides the pattern."""

    rate: float
    temperature: float
    graded: bool  # an output is B(a) itself, instead of 0 or 1
    key: int  # for `rng.uniform`


class Plan(NamedTuple):
    """What to present, and how."""

    patterns: Array  # the bits of drawings packed in words, or float32 numbers
    labels: Indices  # the output cell that should fire for each, or −1
    shuffled: bool  # the patterns are presented in a new order at each pass
    steps_per_pass: int  # a multiple of the number of patterns
    start: int  # the first step
    stop: int
    rates: Floats  # for each pass, from that of `start`
    temperatures: Floats  # for each pass, as the rates are
    graded: bool
    noise: float
    spreads: Floats  # see `read_inputs`
    seed: int
    stop_early: bool
    average_from: int  # the first pass whose weights are averaged


class Record(NamedTuple):
    """The arrays that the loop writes in."""

    weights: Floats  # the memory of every layer, in one block
    totals: Floats  # the sum of `weights` each time that they were averaged
    errors: Indices  # for each pass
    losses: Floats  # for each pass, the mean of the rule's loss
    order: Indices  # in which the patterns were last presented
    x: Array  # at the last step


class Progress(NamedTuple):
    step: int
    mistakes: int  # so far in this pass
    loss: float  # summed over this pass so far
    x_length: int
    diverged: bool


Learn = Callable[[Layers, Array, int, StepSettings], tuple[bool, float]]
HasDiverged = Callable[[Floats, float], bool]
PassLoop = Callable[[Plan, Layers, Record, int, float], tuple[int, int, float, int, bool]]


@cache
def pass_loop(learn: Learn, has_diverged: HasDiverged) -> PassLoop:
    """The loop, compiled together with one rule."""

    def present(
        plan: Plan, layers: Layers, record: Record, mistakes: int, loss: float
    ) -> tuple[int, int, float, int, bool]:
        """Follow the plan, changing the layers in place. Return the values of a `Progress`."""
        weights, totals, errors, losses, order, x = record
        step, n, seed = plan.start, len(plan.patterns), plan.seed
        first_pass, length, diverged = step // plan.steps_per_pass, 0, False
        while step < plan.stop:
            this_pass, first = step // plan.steps_per_pass, step % n
            rate, temperature = plan.rates[this_pass - first_pass], plan.temperatures[this_pass - first_pass]
            if plan.shuffled:
                shuffle(order, mix(mix(seed, ORDER), this_pass))
            for position in range(first, min(n, first + plan.stop - step)):
                row = order[position]
                fetch_ahead(plan.patterns, order[min(position + LOOK_AHEAD, n - 1)])
                length = read_inputs(plan.patterns[row], plan.noise, plan.spreads, mix(mix(seed, NOISE), step), x)
                now = StepSettings(rate, temperature, plan.graded, mix(mix(seed, FIRING), step))
                wrong, cost = learn(layers, x[:length], plan.labels[row], now)
                mistakes, loss, step = mistakes + wrong, loss + cost, step + 1
            if step % n == 0 and this_pass >= plan.average_from:
                for k in range(len(weights)):
                    totals[k] += weights[k]
            if step % plan.steps_per_pass == 0:
                errors[this_pass], losses[this_pass] = mistakes, loss / plan.steps_per_pass
                mistakes, loss, diverged = 0, 0.0, has_diverged(weights, losses[this_pass])
                if diverged or (plan.stop_early and errors[this_pass] == 0):
                    break
        return step, mistakes, loss, length, diverged

    # The cache names its files after the function, and each rule needs its own.
    present.__name__ = present.__qualname__ = f"present_{learn.__name__}"
    return kernel(present)
