"""The rate at each pass, and the probability that a cell fires at a temperature."""

import numpy as np

from ...arrays import Floats, Indices
from .recipes import TrainingSettings
from .rules.rule import USUAL_RATE

FROZEN_RATE = 1e-9  # below this, a correction no longer changes a float32 weight


def rates(settings: TrainingSettings, passes: Indices, automatic: float | None = None) -> Floats:
    """(n,): η at each of (n,) passes, counted from 0. `automatic` is used if the settings give no rate."""
    first = settings.rate or automatic or USUAL_RATE
    return np.maximum(first * settings.decay**passes, min(settings.floor, first))


def boltzmann(activation: Floats, temperature: float) -> Floats:
    """B(a): the probability that a cell fires, for activations of any shape. The threshold is at 0."""
    if temperature <= 0:
        return (np.asarray(activation) > 0).astype(float)
    return 0.5 + 0.5 * np.tanh(activation / max(2 * temperature, 1e-20))  # 1 / (1 + e^(−a/T)), without overflow
