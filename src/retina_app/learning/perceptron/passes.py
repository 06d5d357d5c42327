"""Presents the patterns, pass after pass, to one of the two rules."""

from ...arrays import Cells, Floats, Indices
from ..chance import FIRING, NOISE, ORDER, mix, shuffle
from ..compiling import kernel
from .rules import back_propagation, delta_rule, look

DIVERGED_WEIGHT = 1e3  # every logistic cell is saturated long before


@kernel
def has_diverged(weights: Floats) -> bool:
    sane = True
    for k in range(len(weights)):
        sane &= abs(weights[k]) < DIVERGED_WEIGHT  # false for NaN too
    return not sane


@kernel
def present(
    patterns: Cells,
    labels: Indices,
    first: Floats,
    second: Floats | None,
    step: int,
    stop: int,
    mistakes: int,
    rates: Floats,
    temperatures: Floats,
    noise: float,
    seed: int,
    stop_early: bool,
    weights: Floats,
    totals: Floats,
    average_from: int,
    errors: Indices,
    order: Indices,
    active: Indices,
    hidden: Floats,
    activations: Floats,
    given: Floats,
    corrections: Floats,
    blame: Floats,
) -> tuple[int, int, int]:
    """Make the presentations from `step` to `stop`, changing the layers in place.

    `rates` and `temperatures` begin at the current pass, which has `mistakes` so far. `weights`
    is the memory of both layers, added to `totals` after each averaged pass. The arrays after
    `errors` are working space, and end up describing the last presentation.
    Return the step reached, the mistakes in its pass, and the count of active inputs.
    """
    n = len(patterns)
    first_pass, count = step // n, 0
    while step < stop:
        this_pass = step // n
        rate, temperature = rates[this_pass - first_pass], temperatures[this_pass - first_pass]
        shuffle(order, mix(mix(seed, ORDER), this_pass))
        for position in range(step % n, min(n, stop - this_pass * n)):
            label = labels[order[position]]
            count = look(patterns[order[position]], noise, mix(mix(seed, NOISE), step), active)
            if second is None:
                key = mix(mix(seed, FIRING), step)
                mistakes += delta_rule(
                    first, active, count, label, rate, temperature, key, activations, given, corrections
                )
            else:
                mistakes += back_propagation(
                    first, second, active, count, label, rate, hidden, activations, given, corrections, blame
                )
            step += 1
        if step % n == 0:
            errors[this_pass], mistakes = mistakes, 0
            if this_pass >= average_from:
                for k in range(len(weights)):
                    totals[k] += weights[k]
            if (stop_early and errors[this_pass] == 0) or (second is not None and has_diverged(weights)):
                break
    return step, mistakes, count
