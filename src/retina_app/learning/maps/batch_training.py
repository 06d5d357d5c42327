"""A run of Kohonen's map in batch, where one step learns from all the samples at once."""

import numpy as np

from ...arrays import Floats, Indices, frozen
from ...progress import blocks
from ..run import WORK_PER_STRIDE
from .kohonen_rule import sum_by_neighbourhood, sum_by_winner
from .kohonen_training import KohonenTraining
from .settings import MapSettings
from .space import nearest


class BatchTraining(KohonenTraining):
    stages = ("map", "batch")
    automatic_start = "pca"  # a few passes are not enough to untangle a random start

    def __init__(self, samples: Floats, settings: MapSettings, targets: Indices | None = None) -> None:
        super().__init__(samples, settings, targets)
        self.work_per_step = WORK_PER_STRIDE

    def _learn(self, weights: Floats, rates: Floats, radii: Floats, step: int) -> None:
        for number, radius in enumerate(radii, step):
            self._move_to_means(weights, radius, self._batch(number))

    def _batch(self, step: int) -> Floats:
        """While the neighbourhood is wide, a random part of the samples gives nearly the same means as all of them."""
        count = self.settings.glimpse * len(self.lattice)
        if not 0 < count < len(self.points) or step >= min(self.phases.starts[2], self.total_steps - 1):
            return self.points
        rows = np.random.default_rng([self.settings.seed, step]).choice(len(self.points), count, replace=False)
        return frozen(self.points[np.sort(rows)])

    def _move_to_means(self, weights: Floats, radius: float, points: Floats) -> None:
        """Move each neuron to the mean of the samples won in its neighbourhood."""
        inputs, neurons = weights.shape
        around, winners = self._neighbourhood(radius), nearest(points, weights.T).ravel()
        count_columns = slice(-1, None)
        if self.has_gaps:  # each input then needs its own count of known values
            points = frozen(np.hstack([np.nan_to_num(points), ~np.isnan(points)]))
            count_columns = slice(inputs, 2 * inputs)
        sums, totals = np.zeros((2, neurons, points.shape[1] + 1))
        sum_by_winner(points, winners, sums)
        for rows in blocks(neurons, WORK_PER_STRIDE // sums.size):
            sum_by_neighbourhood(sums, rows.start, rows.stop, around, totals)
        counts = totals[:, count_columns]
        np.divide(totals[:, :inputs], counts, out=weights.T, where=counts > 0, casting="same_kind")
