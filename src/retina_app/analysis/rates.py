"""The course's first exercise: which rates and multipliers learn, and how fast?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..alphabet import Alphabet
from ..arrays import Floats
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.perceptron.training import Training
from ..progress import report

RATES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 0.9)
DECAYS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1.0)


@dataclass(frozen=True, eq=False)
class RateMap:
    """Arrays are [multiplier, rate], and NaN where there is nothing to tell yet."""

    rates: Sequence[float]
    decays: Sequence[float]
    seeds: int
    passes: Floats  # the median, among the runs that learn
    learned: Floats  # their share


def rate_maps(
    alphabet: Alphabet,
    base: TrainingSettings,
    rates: Sequence[float] = RATES,
    decays: Sequence[float] = DECAYS,
    seeds: int | None = None,
) -> Iterator[RateMap]:
    """Yield the map each time a cell is filled. The plain rule runs, with `base`'s floor and pass limit."""
    seeds = seeds or min(max(400_000 // max(alphabet.patterns.size, 1), 3), 50)
    plain = TrainingSettings(floor=base.floor, max_passes=base.max_passes if base.stop_early else 1000)
    first_runs = [Training.on(alphabet, replace(plain, seed=base.seed + k)) for k in range(seeds)]
    starts = [run.start() for run in first_runs]
    passes, learned = np.full((2, len(decays), len(rates)), np.nan)
    for row, column in np.ndindex(passes.shape):
        report((row * len(rates) + column) / passes.size)
        lengths = []
        for first, start in zip(first_runs, starts, strict=True):
            settings = replace(first.settings, rate=rates[column], decay=decays[row])
            network = Training.on(alphabet, settings).finish(start).network
            if network.outcome == "learned":
                lengths.append(len(network.errors))
        passes[row, column] = np.median(lengths) if lengths else np.nan
        learned[row, column] = len(lengths) / seeds
        yield RateMap(rates, decays, seeds, passes.copy(), learned.copy())


def explore_rates(
    alphabet: Alphabet,
    base: TrainingSettings | None = None,
    rates: Sequence[float] = RATES,
    decays: Sequence[float] = DECAYS,
    seeds: int | None = None,
) -> RateMap:
    """Train with every rate and multiplier, on several seeds: 50, or fewer for a large alphabet."""
    *_, complete = rate_maps(alphabet, base or TrainingSettings(), rates, decays, seeds)
    return complete
