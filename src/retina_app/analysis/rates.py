"""The course's first exercise: which rates and multipliers learn, and how fast?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ..arrays import Floats
from ..data import Data
from ..errors import RetinaError
from ..language import tr
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.perceptron.training import Training
from ..progress import report

RATES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 0.9)
DECAYS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1.0)
FEWEST_SEEDS, MOST_SEEDS = 3, 50
CELLS_FOR_ALL_SEEDS = 400_000  # larger alphabets vary less from seed to seed
USUAL_WORK = 10**11  # multiply-adds, about ten seconds; fewer seeds are tried to stay within it
MOST_WORK = 2.5 * USUAL_WORK  # for a single seed


@dataclass(frozen=True, eq=False)
class RateMap:
    """Arrays are [multiplier, rate], and NaN where there is no result yet."""

    rates: Sequence[float]
    decays: Sequence[float]
    seeds: int
    passes: Floats  # the median, among the runs that learn
    learned: Floats  # their share
    diverged: Floats  # the share of the runs that diverge
    settings: TrainingSettings  # apart from the rate and the multiplier

    def settings_at(self, row: int, column: int) -> TrainingSettings:
        """The settings of one cell, with the rule's recipe for a decaying rate or for a fixed one, if it has it."""
        decay, recipes = self.decays[row], self.settings.rule.recipes
        suited = (name for name, recipe in recipes.items() if ("decay" in recipe.values) == (decay < 1))
        return self.settings.changed(recipe=next(suited, self.settings.recipe), rate=self.rates[column], decay=decay)


def explored_settings(base: TrainingSettings) -> TrainingSettings:
    """The settings that are tried at each rate: `base`'s rule, floor, pass limit, seed and scaling.

    The rule is used without randomness. One that the explorer does not suit is replaced by the delta rule.
    """
    return TrainingSettings().changed(
        rule=base.rule.name if base.explores_rates else None,
        floor=base.floor,
        max_passes=base.max_passes if base.stop_early else 1000,
        seed=base.seed,
        standardise=base.is_standardised,
    )


def rate_maps(
    data: Data,
    base: TrainingSettings,
    rates: Sequence[float] = RATES,
    decays: Sequence[float] = DECAYS,
    seeds: int | None = None,
) -> Iterator[RateMap]:
    """Yield the map each time a cell is filled. See `explored_settings` for what is taken from `base`."""
    plain = explored_settings(base)
    seeds = seeds or _affordable_seeds(data, plain, rates, decays)
    first_runs = [Training(data, replace(plain, seed=base.seed + k)) for k in range(seeds)]
    starts = [run.start() for run in first_runs]
    passes, learned, diverged = np.full((3, len(decays), len(rates)), np.nan)
    for row, column in np.ndindex(passes.shape):
        report((row * len(rates) + column) / passes.size)
        lengths, diverging = [], 0
        for first, start in zip(first_runs, starts, strict=True):
            settings = replace(first.settings, rate=rates[column], decay=decays[row])
            network = Training(data, settings).finish(start).network
            if network.outcome == "learned":
                lengths.append(len(network.errors))
            diverging += network.outcome == "diverged"
        passes[row, column] = np.median(lengths) if lengths else np.nan
        learned[row, column], diverged[row, column] = len(lengths) / seeds, diverging / seeds
        yield RateMap(rates, decays, seeds, passes.copy(), learned.copy(), diverged.copy(), plain)


def _affordable_seeds(data: Data, plain: TrainingSettings, rates: Sequence[float], decays: Sequence[float]) -> int:
    """Judge the cost of one seed from the map's corners, and refuse as soon as that is too much."""
    corners = list(product((min(rates), max(rates)), (min(decays), max(decays))))
    cells_per_corner, work = len(rates) * len(decays) / len(corners), 0.0
    # This formula is fitted to measured times. `Training.work_per_step` is too high when there are many labels.
    work_per_step = 12 * data.size.cells + len(data.classes) * (4 + data.size.cells // 6)
    for rate, decay in corners:
        run = Training(data, replace(plain, rate=rate, decay=decay))
        before = work
        for snapshot in run.snapshots():
            work = before + cells_per_corner * snapshot.step * work_per_step
            if work > MOST_WORK:
                raise RetinaError(
                    tr("Trying every rate on this alphabet would take too long. Use fewer patterns or fewer passes.")
                )
    wanted = min(max(CELLS_FOR_ALL_SEEDS // data.patterns.size, FEWEST_SEEDS), MOST_SEEDS)
    return min(wanted, max(int(USUAL_WORK / work), 1))


def explore_rates(
    data: Data,
    base: TrainingSettings | None = None,
    rates: Sequence[float] = RATES,
    decays: Sequence[float] = DECAYS,
    seeds: int | None = None,
) -> RateMap:
    """Train with every rate and multiplier, on several seeds: 50, or fewer for a large alphabet.

    An alphabet that would take minutes is refused, unless `seeds` is given.
    """
    *_, complete = rate_maps(data, base or TrainingSettings(), rates, decays, seeds)
    return complete
