"""Presents the patterns, pass after pass, to one of the two rules."""

from typing import NamedTuple

from ...arrays import Floats, Indices, Words
from ..compiling import kernel
from ..rng import FIRING, NOISE, ORDER, mix, shuffle
from .layer import Layer, list_lit_inputs
from .rules import back_propagation, delta_rule

DIVERGED_WEIGHT = 1e3  # every logistic cell is saturated long before


class Plan(NamedTuple):
    """What to present, and how."""

    patterns: Words
    labels: Indices
    start: int  # the first step
    stop: int
    rates: Floats  # for each pass, from that of `start`
    temperatures: Floats  # likewise
    noise: float
    seed: int
    stop_early: bool
    average_from: int  # the first pass whose weights are averaged


class Record(NamedTuple):
    """What the presentations leave behind."""

    weights: Floats  # the memory of every layer, in one block
    totals: Floats  # the sum of `weights` over the averaged passes
    errors: Indices  # for each pass
    order: Indices  # of the patterns in the last pass
    lit: Indices  # the inputs that were lit at the last step


@kernel
def present(plan: Plan, hidden: Layer | None, layer: Layer, record: Record, mistakes: int) -> tuple[int, int, int]:
    """Follow the plan, from a pass that has `mistakes` so far, changing the layers in place.

    Return the step reached, the mistakes in its pass, and the count of lit inputs.
    """
    patterns, labels, step, stop, rates, temperatures, noise, seed, stop_early, average_from = plan
    weights, totals, errors, order, lit = record
    n = len(patterns)
    first_pass, count = step // n, 0
    while step < stop:
        this_pass = step // n
        rate, temperature = rates[this_pass - first_pass], temperatures[this_pass - first_pass]
        shuffle(order, mix(mix(seed, ORDER), this_pass))
        for position in range(step % n, min(n, stop - this_pass * n)):
            count = list_lit_inputs(patterns[order[position]], noise, mix(mix(seed, NOISE), step), lit)
            x, label = lit[:count], labels[order[position]]
            if hidden is None:
                mistakes += delta_rule(layer, x, label, rate, temperature, mix(mix(seed, FIRING), step))
            else:
                mistakes += back_propagation(hidden, layer, x, label, rate)
            step += 1
        if step % n == 0:
            errors[this_pass], mistakes = mistakes, 0
            if this_pass >= average_from:
                for k in range(len(weights)):
                    totals[k] += weights[k]
            if (stop_early and errors[this_pass] == 0) or (hidden is not None and has_diverged(weights)):
                break
    return step, mistakes, count


@kernel
def has_diverged(weights: Floats) -> bool:
    sane = True
    for k in range(len(weights)):
        sane &= abs(weights[k]) < DIVERGED_WEIGHT  # false for NaN too
    return not sane
