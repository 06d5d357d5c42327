"""A run of the perceptron behind the handwriting stages. One step is one presentation."""

import math
from dataclasses import replace

import numpy as np

from ...arrays import Floats, frozen
from ...errors import RetinaError
from ...language import tr
from ...progress import blocks
from ..perceptron import schedules
from ..perceptron.network import Network, Outcome
from ..perceptron.training import Presentation, Training, TrainingSnapshot
from .examples import BATCH, Batch, Examples

AUTOMATIC_WORK = 3_500_000_000  # multiply-adds: a second or two
AUTOMATIC_PASSES = 4, 30  # the fewest and the most
WORK_TO_SEE = 25_000  # to distort a drawing and find its strokes
TOUCH_UP_RATE = 0.05
TOUCH_UP_ROUNDS = 40
TOUCH_UP_MARGIN = 1.0  # in temperatures
NEWEST = 200  # drawings touched up: in a large set, forcing every badly written one would spoil the rest
CHECKED = 1000  # drawings at most, evenly spread, to tell how the run ended
LEARNED = 0.95  # of the drawings: among many, a few are always too like another label's


class HandwritingTraining(Training):
    """A snapshot's weights are [output, input], for inputs less their mean; its network's are for the inputs."""

    def _plan(self) -> None:
        settings, patterns = self.settings, self.patterns.reshape(-1, *self.size.shape)
        if settings.hidden:
            raise RetinaError(tr("The handwriting stages take the place of a hidden layer: set hidden cells to 0."))
        self.examples = Examples(settings, patterns, self.targets, len(self.classes), self.noise)
        self.steps_per_pass = self.examples.per_pass
        self._weight_count = math.prod(self._shapes[0])
        self.work_per_step = WORK_TO_SEE + self._weight_count // 4
        fewest, most = AUTOMATIC_PASSES
        affordable = AUTOMATIC_WORK // (self.work_per_step * self.steps_per_pass)
        self.max_passes = settings.max_passes or min(max(affordable, fewest), most)

    def start(self) -> TrainingSnapshot:
        weights = np.zeros(self._shapes[0][::-1], np.float32)
        weights[:, -1] = -self.settings.temperature * math.log(len(self.classes))  # most examples are not its own
        network = self._network_of(weights.T, 0)
        return TrainingSnapshot(0, False, network, frozen(weights), frozen(np.zeros(weights.shape)))

    def advance(self, snapshot: TrainingSnapshot, steps: int) -> TrainingSnapshot:
        from .rule import delta_rule

        weights, totals = snapshot.weights.copy(), snapshot.totals.copy()
        step, mistakes, stop = snapshot.step, snapshot.mistakes, min(snapshot.step + steps, self.total_steps)
        last = np.zeros((3, len(self.classes)), np.float32)
        ended = False
        while step < stop and not ended:
            this_pass = step // self.steps_per_pass
            rate = float(schedules.rates(self.settings, np.array(this_pass)))
            temperature = float(schedules.temperatures(self.settings, np.array(this_pass)))
            batch = self.examples.batch(step // BATCH)
            rows = slice(step % BATCH, min(BATCH, step % BATCH + stop - step))
            mistakes += delta_rule(weights, batch.inputs[rows], batch.labels[rows], rate, temperature, last)
            step += rows.stop - rows.start
            if step % BATCH == 0 and this_pass >= self._average_from:
                totals += weights
            if step % self.steps_per_pass == 0:
                self._errors[this_pass] = mistakes
                ended = step == self.total_steps or self._stuck(step) or (self.settings.stop_early and not mistakes)
                mistakes = 0

        averaged_batches = (step - self._average_from * self.steps_per_pass) // BATCH
        kept = (totals / averaged_batches).astype(np.float32) if averaged_batches > 0 else weights
        network = self._concluded(kept, step) if ended else self._network_of(self._folded(kept), step)
        presentation = self._presentation(batch, rows.start, last, rate, snapshot.weights) if steps == 1 else None
        return TrainingSnapshot(step, ended, network, frozen(weights), frozen(totals), mistakes, presentation)

    def _stuck(self, step: int) -> bool:
        return bool(schedules.rates(self.settings, np.array(step // self.steps_per_pass)) < schedules.FROZEN_RATE)

    def _concluded(self, weights: Floats, step: int) -> Network:
        """The last network, with how the run ended."""
        if self.settings.averaging and not self._stuck(step):
            weights = self._mended(weights)
        network = self._network_of(self._folded(weights), step)
        sample = slice(None, None, math.ceil(len(self.patterns) / CHECKED))
        right = 1 - len(network.wrong_outputs(self.patterns[sample], self.targets[sample])) / len(self.targets[sample])
        outcome: Outcome = "learned" if right >= LEARNED else "frozen" if self._stuck(step) else "pass-limit"
        return replace(network, outcome=outcome)

    def _mended(self, weights: Floats) -> Floats:
        """A drawing just taught weighs little among thousands: show the newest again, as they are, while wrong."""
        from .rule import delta_rule

        inputs, labels = self.examples.clean(slice(-NEWEST, None)), self.targets[-NEWEST:].astype(np.int32)
        signs = np.where(labels[:, None] == np.arange(len(weights)), 1, -1)
        weights, last = weights.copy(), np.zeros((3, len(weights)), np.float32)
        rate, temperature = min(TOUCH_UP_RATE, self.settings.rate), self.settings.temperature
        for _ in blocks(TOUCH_UP_ROUNDS, 1):
            wrong = (signs * np.einsum("ni,ji->nj", inputs, weights) <= TOUCH_UP_MARGIN * temperature).any(axis=1)
            if not wrong.any():
                break
            delta_rule(weights, inputs[wrong], labels[wrong], rate, temperature, last)
        return weights

    def _folded(self, weights: Floats) -> Floats:
        """As a layer: Σ w·(x − mean) − θ is Σ w·x − (θ + Σ w·mean)."""
        layer = weights.T.copy()
        layer[-1] -= np.einsum("ji,i->j", weights[:, :-1], self.examples.mean)
        return layer

    def _network_of(self, layer: Floats, step: int) -> Network:
        return self._network_with([frozen(np.ascontiguousarray(layer))], step)

    def _presentation(self, batch: Batch, row: int, last: Floats, rate: float, before: Floats) -> Presentation:
        return Presentation(
            index=int(batch.drawings[row]),
            seen=self.examples.as_drawn(batch, row),
            target=int(batch.labels[row]),
            activations=last[0],
            given=last[1],
            corrections=last[2],
            rate=rate,
            thresholds=-self._folded(before)[-1],
            field=self.examples.field(batch, row),
            inputs=batch.inputs[row, :-1],
        )
