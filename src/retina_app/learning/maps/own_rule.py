"""A map's rule that the student writes: learn(w, x, places, rate, radius) returns the new w."""

import numpy as np

from ...arrays import Array, Floats, Indices
from ...errors import RetinaError
from ...language import tr
from ..own_rule.calls import Calls
from ..own_rule.check import differs, first_difference
from ..own_rule.runner import WORK_OF_A_CALL, RuleRunner
from ..rng import picks
from .kohonen_training import KohonenTraining
from .settings import MapSettings

LARGEST_WEIGHT = 1e3  # the samples span about 1, so only a wrong rule gets this far


class OwnRuleTraining(KohonenTraining):
    """The student's function gets the normalised samples, as the built-in rule does."""

    runner: RuleRunner

    def __init__(self, samples: Floats, settings: MapSettings, targets: Indices | None = None) -> None:
        super().__init__(samples, settings, targets)
        if settings.batch_passes or self.has_gaps:
            raise RetinaError(
                tr("Your own rule learns from one whole sample at a time: no batch, and no missing value.")
            )
        self.runner = RuleRunner(settings.code)
        self.work_per_step += WORK_OF_A_CALL
        self._places = np.ascontiguousarray(self.lattice.centres[:, ::-1])

    def _learn(self, weights: Floats, rates: Floats, radii: Floats, step: int) -> tuple[int, int]:
        """The winner that it returns is the nearest neuron, whichever the student's code chose."""
        points, size = self.points, self.runner.calls_at_once(weights.size)
        for first in range(0, len(rates), size):
            some = slice(first, first + size)
            samples = picks(self.settings.seed, step + np.arange(len(rates))[some], len(points))
            x, places = points[samples].astype(float), [self._places] * len(samples)
            calls = Calls(weights.T, (x, places, rates[some].astype(float), radii[some]), LARGEST_WEIGHT)
            history = self.runner.call(calls, step + first)
            if not self.runner.difference:
                self._compare(history, samples, x, rates[some].astype(float), radii[some], step + first)
            weights[:] = history[-1].T
        return int(samples[-1]), int(np.square(x[-1] - history[-2]).sum(axis=1).argmin())

    def _compare(self, history: Floats, samples: Indices, x: Floats, rates: Floats, radii: Floats, step: int) -> None:
        before, after = history[:-1].astype(float), history[1:]
        offsets = x[:, None] - before
        distances, pulls = np.einsum("nji,nji->nj", offsets, offsets), rates[:, None, None] * offsets
        winners = distances.argmin(axis=1).tolist()
        changes = np.array(list(map(self._strengths, winners, radii.tolist()))) * pulls
        self.runner.note_corrections(step, before, before + changes)
        for k in np.flatnonzero(differs(after, before + changes).any(axis=(1, 2))).tolist():
            # Among neurons that are equally near, any may win.
            tied = np.flatnonzero(distances[k] <= distances[k].min() * (1 + 1e-6)).tolist()
            if all(differs(after[k], before[k] + self._strengths(j, radii[k]) * pulls[k]).any() for j in tied):
                mistakes = self._usual_mistakes(x[k], distances[k], pulls[k], rates[k], radii[k])
                wanted = before[k] + changes[k]
                self.runner.difference = first_difference(
                    step + k, int(samples[k]), before[k], wanted, after[k], mistakes
                )
                return

    def _have_moved(self, winner: int, radius: float, before: Floats, after: Floats) -> Array:
        return (after != before).any(axis=0)

    def _usual_mistakes(
        self, x: Floats, distances: Floats, pull: Floats, rate: float, radius: float
    ) -> dict[str, Floats]:
        winner = int(distances.argmin())
        change = self._strengths(winner, radius) * pull
        hops = self.lattice.hops(np.array(winner), np.arange(len(pull)))[:, None]
        apart = np.linalg.norm(self._places - self._places[winner], axis=1, keepdims=True)
        return {
            "still": 0 * pull,
            "sign": -change,
            "rate": change / (rate or 1),
            "alone": (hops == 0) * pull,
            "furthest": self._strengths(int(distances.argmax()), radius) * pull,
            "furthest-alone": (np.arange(len(pull)) == distances.argmax())[:, None] * pull,
            "towards": self._strengths(winner, radius) * rate * x,
            "everyone": pull,
            "round": (apart <= radius) * pull,
            "short": (hops < radius) * pull,
        }
