"""How the rate and the temperature change from pass to pass (counted from 0)."""

import numpy as np

from ...arrays import Floats, Indices
from .recipes import TrainingSettings
from .rules.rule import USUAL_RATE

FROZEN_RATE = 1e-9  # below this, a correction no longer changes a float32 weight


def rates(settings: TrainingSettings, passes: Indices, automatic: float | None = None) -> Floats:
    """`automatic` is the starting rate that the rule chose, if the settings left that to it."""
    first = settings.rate or automatic or USUAL_RATE
    return np.maximum(first * settings.decay**passes, min(settings.floor, first))


def temperatures(settings: TrainingSettings, passes: Indices) -> Floats:
    return settings.rule.temperatures(passes)


def boltzmann(activation: Floats, temperature: float) -> Floats:
    """B(a): the probability that a cell fires, its activation being counted from the threshold."""
    if temperature <= 0:
        return (np.asarray(activation) > 0).astype(float)
    return 0.5 + 0.5 * np.tanh(activation / max(2 * temperature, 1e-20))  # 1 / (1 + e^(−a/T)), without overflow
