"""The delta rule, for inputs and outputs that are any number instead of 0 or 1."""

import numba

from ...arrays import Floats, Indices
from ..compiling import kernel
from ..perceptron.rules import logistic
from .loops import single

NEGLIGIBLE = 1e-3  # an output this close to its target is left alone


@numba.njit(fastmath={"reassoc", "contract"}, no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore[untyped-decorator]
def weighted_sum(w: Floats, x: Floats) -> float:
    """Σ_i w_i·x_i, added in whichever order suits the processor."""
    total = single(0)
    for i in range(len(x)):
        total += w[i] * x[i]
    return total


@kernel
def delta_rule(w: Floats, examples: Floats, labels: Indices, rate: float, temperature: float, last: Floats) -> int:
    """w_ji ← w_ji + rate·(target_j − output_j)·x_i for each example in turn, with output_j = B(activation_j).

    No output is the target of the label −1. `last` receives the last example's activations, outputs and
    corrections. Return how many examples had an output on the wrong side of its threshold.
    """
    mistakes = 0
    for n in range(len(examples)):
        x, wrong = examples[n], False
        for j in range(len(w)):
            target = j == labels[n]
            activation = weighted_sum(w[j], x)
            output = logistic(single(activation / temperature)) if temperature > 0 else single(activation > 0)
            correction = single(rate * (target - output) if abs(target - output) > NEGLIGIBLE else 0)
            if correction:
                for i in range(len(x)):
                    w[j, i] += correction * x[i]
            last[0, j], last[1, j], last[2, j] = activation, output, correction
            wrong |= (activation > 0) != target
        mistakes += wrong
    return mistakes
