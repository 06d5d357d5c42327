"""Seeded data, and the stopwatch."""

import statistics
import time

import numpy as np

from retina_app import Alphabet

SLOW_SECONDS = 1.5


def blurred_classes(count, side=28, labels=10, seed=0):
    """About 19 % ink, in classes that overlap, so that errors and corrections never cease."""
    random = np.random.default_rng(seed)
    chances = random.choice(np.float32([0.155, 0.225]), (labels, side, side))
    targets = random.integers(labels, size=count)
    return Alphabet(random.random((count, side, side), np.float32) < chances[targets], targets.tolist())


def curved_sheet(count, dimensions, seed=0):
    """Points near a two-dimensional surface, on which the topographic error means something."""
    random = np.random.default_rng(seed)
    waves = random.random((count, 2)) @ random.normal(0, 3, (2, dimensions)) + random.uniform(0, 2 * np.pi, dimensions)
    return np.clip(0.5 + 0.4 * np.sin(waves) + random.normal(0, 0.05, waves.shape), 0, 1)


def timed(work):
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def median_seconds(work, repeats=3):
    """Slow work is repeated less often."""
    seconds = []
    while len(seconds) < repeats and sum(seconds) < SLOW_SECONDS:
        seconds.append(timed(work)[0])
    return statistics.median(seconds)
