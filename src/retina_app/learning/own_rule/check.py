"""How a student's rule compares with the course's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Floats
from ...language import tr, tr_noop

MISTAKES = {
    "still": tr_noop("No weight moved."),
    "sign": tr_noop("The weights move the wrong way: check the sign."),
    "rate": tr_noop("The correction is not multiplied by the rate."),
    "threshold": tr_noop("The threshold is not learned: the last weight of each row must move too."),
    "threshold-sign": tr_noop("The threshold moves the wrong way: its weight follows the same rule as the others."),
    "input": tr_noop("The correction is not multiplied by the input x."),
    "hebb": tr_noop("The correction ignores what the output answered, as Hebb's rule does."),
    "sum": tr_noop("The correction uses the weighted sum, instead of the answer of 0 or 1."),
    "signed": tr_noop("A silent output answers 0 in the course, not −1."),
    "replaced": tr_noop("The old weights are lost: add the correction to w."),
    "towards": tr_noop("The correction must be in proportion to x − w, not to x."),
    "furthest-alone": tr_noop("The furthest neuron wins instead of the nearest, and it moves alone."),
    "alone": tr_noop("The winner moves alone: its neighbours must move too."),
    "furthest": tr_noop("The furthest neuron wins, instead of the nearest."),
    "everyone": tr_noop("Every neuron moves, not only those within the radius."),
    "round": tr_noop("The neighbourhood is round, where the course's is a square."),
    "short": tr_noop("The neighbourhood stops one neuron short: those exactly at the radius move too."),
}


class Difference(NamedTuple):
    """The first weight that the student's rule and the course's rule moved differently."""

    step: int  # counted from 0
    shown: int  # the output that should fire, or −1 for none; for a map, the sample
    unit: int  # the output or the neuron
    input: int
    before: float
    wanted: float
    given: float
    slip: str  # a key of `MISTAKES`, or ""

    def in_words(self, place: str) -> str:
        """`place` says at which presentation and for which weight."""
        if self.wanted == self.before:
            sentence = tr_noop("It should stay at {before:.4g}, but your rule gives {given:.4g}.")
        elif self.given == self.before:
            sentence = tr_noop("It should become {wanted:.4g}, but your rule leaves it at {before:.4g}.")
        else:
            sentence = tr_noop("It was {before:.4g} and should become {wanted:.4g}, but your rule gives {given:.4g}.")
        numbers = tr(sentence, before=self.before, wanted=self.wanted, given=self.given)
        return " ".join([place, numbers, tr(MISTAKES[self.slip])] if self.slip in MISTAKES else [place, numbers])


@dataclass(frozen=True)
class RuleCheck:
    matches: bool  # the course's rule has moved some weight, and the student's has always done the same
    difference: Difference | None
    printed: tuple[str, ...] = ()  # the first lines

    def printed_in_words(self) -> str:
        if not self.printed:
            return ""
        return "\n".join([tr("Your rule is called at every presentation. It began by printing:"), *self.printed])


def verdict_of(check: RuleCheck | None, in_words: str) -> tuple[bool | None, str | None]:
    """`matches` and `difference`, as scripts and JSON get them. Both are None for a built-in rule."""
    return check.matches if check else None, in_words if check and check.difference else None


def differs(given: Floats, wanted: Floats) -> Array:
    """For each weight: whether the two differ by more than the rounding to float32 explains."""
    return np.abs(given - wanted) > 1e-6 * np.abs(wanted) + 1e-9


def first_difference(
    step: int, shown: int, before: Floats, wanted: Floats, given: Floats, mistakes: Mapping[str, Floats]
) -> Difference:
    """Compare one presentation. The arrays are (outputs or neurons, inputs).

    `mistakes` gives, for each usual mistake, the change of the weights that it would make.
    """
    unit, source = (int(index) for index in np.argwhere(differs(given, wanted))[0])
    slip = next((name for name, change in mistakes.items() if not differs(given, before + change).any()), "")
    at = unit, source
    return Difference(step, shown, unit, source, float(before[at]), float(wanted[at]), float(given[at]), slip)
