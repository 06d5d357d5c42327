"""How the rate and the temperature change from pass to pass (counted from 0)."""

import numpy as np

from ...arrays import Floats, Indices
from .recipes import TrainingSettings

FROZEN_RATE = 1e-9  # below this, a correction no longer changes a float32 weight


def rates(settings: TrainingSettings, passes: Indices) -> Floats:
    return np.maximum(settings.rate * settings.decay**passes, min(settings.floor, settings.rate))


def temperatures(settings: TrainingSettings, passes: Indices) -> Floats:
    cooled = settings.temperature * settings.cooling**passes
    if not settings.reheat_every:
        return cooled
    reheatings, since = np.divmod(passes, settings.reheat_every)
    return np.maximum(cooled, settings.temperature * settings.reheat**reheatings * settings.cooling**since)


def boltzmann(activation: Floats, temperature: float) -> Floats:
    """B(a): the probability that a cell fires, its activation being counted from the threshold."""
    if temperature <= 0:
        return (np.asarray(activation) > 0).astype(float)
    return 0.5 + 0.5 * np.tanh(activation / max(2 * temperature, 1e-20))  # 1 / (1 + e^(−a/T)), without overflow
