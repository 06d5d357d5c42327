"""A run of the perceptron, with or without a hidden layer. One step is one presentation."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...alphabet import Alphabet, Size
from ...arrays import LANES, Cells, Floats, Indices, Words, aligned_copy, as_words, frozen
from ...errors import RetinaError
from ...language import tr
from ..run import Run, Snapshot
from . import schedules
from .network import Network, Outcome, layer_shapes
from .recipes import TrainingSettings

STARTING_SPREAD = 0.05
TOUCH_UP_RATE = 0.01
AUTOMATIC_WORK = 4_000_000_000  # multiply-adds: a second or two
AUTOMATIC_PASSES = 10_000


@dataclass(frozen=True, eq=False)
class Presentation:
    """One application of the rule, with its real numbers."""

    index: int  # −1 for a scribble
    seen: Cells  # the pattern, training noise and distortion included
    target: int  # −1 for a scribble: no output should fire
    activations: Floats
    given: Floats
    corrections: Floats  # η·(t − o) for each output
    rate: float
    thresholds: Floats  # before the correction
    field: Floats | None = None  # with the handwriting stages: the grey field that was shown,
    inputs: Floats | None = None  # and the x of the rule
    hidden: Floats | None = None  # with a hidden layer: its answers,
    hidden_corrections: Floats | None = None  # and η·δ for each of its cells


@dataclass(frozen=True, eq=False)
class TrainingSnapshot(Snapshot):
    network: Network
    weights: Floats  # every layer in one block, padded as the kernels like
    totals: Floats  # the sum of `weights` over the averaged passes
    mistakes: int = 0  # so far in this pass
    presentation: Presentation | None = None  # only after a stride of one


class Training(Run[TrainingSnapshot]):
    def __init__(
        self,
        settings: TrainingSettings,
        patterns: Cells,
        targets: Indices,
        classes: list[str],
        size: Size,
        fingerprint: str = "",
    ) -> None:
        if not len(patterns):
            raise RetinaError(tr("There is no pattern to learn."))
        self.settings, self.classes, self.size, self.fingerprint = settings, classes, size, fingerprint
        self.patterns, self.targets = frozen(patterns), targets
        self._shapes = layer_shapes(settings, size, len(classes))
        # Many drawings of one label already differ, and need less noise on top.
        usual_noise = 0.15 if len(patterns) <= 20 * len(classes) else 0.05
        self.noise = usual_noise if settings.noise is None else settings.noise
        self._plan()
        self.total_steps = self.max_passes * self.steps_per_pass
        self.snapshot_bytes = 16 * self._weight_count
        self._average_from = self.max_passes - math.ceil(settings.averaging * self.max_passes)
        # Snapshots share this list, each seeing its own beginning. A replay rewrites the same values.
        self._errors = np.zeros(self.max_passes, np.int32)

    @staticmethod
    def on(alphabet: Alphabet, settings: TrainingSettings) -> "Training":
        run = Training.kind_for(settings)
        return run(settings, alphabet.flat, alphabet.targets, alphabet.classes, alphabet.size, alphabet.fingerprint)

    @staticmethod
    def kind_for(settings: TrainingSettings) -> type["Training"]:
        from ..handwriting.training import HandwritingTraining

        return HandwritingTraining if settings.handwriting else Training

    def _plan(self) -> None:
        """Size the run."""
        self.steps_per_pass = len(self.patterns)
        self._weight_count = sum(inputs * _padded(outputs) for inputs, outputs in self._shapes)
        cells = sum(outputs for _, outputs in self._shapes)
        self.work_per_step = self._weight_count // 4 + 8 * self.size.cells + 30 * cells
        affordable = AUTOMATIC_WORK // (self.work_per_step * self.steps_per_pass)
        self.max_passes = self.settings.max_passes or min(max(affordable, 10), AUTOMATIC_PASSES)

    @cached_property
    def _words(self) -> Words:
        return as_words(self.patterns)

    def start(self) -> TrainingSnapshot:
        random = np.random.default_rng(self.settings.seed)
        weights = np.zeros(self._weight_count, np.float32)
        for layer, (inputs, outputs) in zip(self._layers(weights), self._shapes, strict=True):
            # Hidden cells must start unlike one another, or they all learn the same thing.
            spread = np.sqrt(6 / inputs) if self.settings.hidden else STARTING_SPREAD
            layer[:, :outputs] = random.uniform(-spread, spread, (inputs, outputs))
        totals = np.zeros(len(weights) if self.settings.averaging else 0)
        return TrainingSnapshot(0, False, self._network(weights, totals, 0), frozen(weights), frozen(totals))

    def advance(self, snapshot: TrainingSnapshot, steps: int) -> TrainingSnapshot:
        from .layer import Layer
        from .passes import Plan, Record, has_diverged, present

        settings, n = self.settings, len(self.patterns)
        weights, totals = aligned_copy(snapshot.weights), snapshot.totals.copy()
        *hidden, layer = map(Layer.of, self._layers(weights), [cells for _, cells in self._shapes])
        passes = np.arange(snapshot.step // n, (snapshot.step + steps - 1) // n + 1)
        rates = schedules.rates(settings, passes)
        frozen_from = int(passes[0] + np.count_nonzero(rates >= schedules.FROZEN_RATE)) * n
        plan = Plan(
            patterns=self._words,
            labels=self.targets,
            start=snapshot.step,
            stop=min(snapshot.step + steps, frozen_from),
            rates=rates,
            temperatures=schedules.temperatures(settings, passes),
            noise=self.noise,
            seed=settings.seed,
            stop_early=settings.stop_early,
            average_from=self._average_from,
        )
        order, lit = np.empty(n, np.uint32), np.empty(self.size.cells + 1, np.uint32)
        record = Record(weights, totals, self._errors, order, lit)
        step, mistakes, count = present(plan, hidden[0] if hidden else None, layer, record, snapshot.mistakes)

        network = self._network(weights, totals, step)
        if step == self.total_steps and settings.averaging:
            network = self._touched_up(network, (totals / (self.max_passes - self._average_from)).astype(np.float32))
        if step % n == 0 and settings.hidden and has_diverged(weights):
            network = replace(network, outcome="diverged")
        elif step % n == 0 and (outcome := self._outcome(network)):
            network = replace(network, outcome=outcome)
        presentation = None
        if steps == 1:
            index, outputs = int(order[snapshot.step % n]), len(self.classes)
            presentation = Presentation(
                index=index,
                seen=np.isin(np.arange(self.size.cells), lit[:count]).astype(np.uint8).reshape(self.size.shape),
                target=int(self.targets[index]),
                activations=layer.activation[:outputs],
                given=layer.output,
                corrections=layer.correction[:outputs],
                rate=float(rates[0]),
                thresholds=-self._layers(snapshot.weights)[-1][-1, :outputs],
                hidden=hidden[0].output if hidden else None,
                hidden_corrections=hidden[0].correction[: settings.hidden] if hidden else None,
            )
        done = network.outcome is not None
        return TrainingSnapshot(step, done, network, frozen(weights), frozen(totals), mistakes, presentation)

    def _touched_up(self, network: Network, averaged: Floats) -> Network:
        """Noise can leave a clean drawing just short of its threshold: mend that with small, clean steps."""
        gentle = TrainingSettings(
            rate=TOUCH_UP_RATE,
            max_passes=max(1, self.max_passes // 4),
            seed=self.settings.seed,
            hidden=self.settings.hidden,
        )
        touch_up = Training(gentle, self.patterns, self.targets, self.classes, self.size)
        mended = touch_up.finish(replace(touch_up.start(), weights=averaged)).network
        return replace(network, layers=mended.layers) if mended.outcome == "learned" else network

    def _outcome(self, network: Network) -> Outcome | None:
        """How the run ends at the end of this pass, if it does."""
        settings, passes = self.settings, len(network.errors)
        clean = settings.stop_early and network.errors[-1] == 0
        if clean and not (settings.temperature or self.noise or settings.averaging or settings.hidden):
            return "learned"
        last = passes == self.max_passes
        stuck = schedules.rates(settings, np.array(passes)) < schedules.FROZEN_RATE
        # With chance or averaging in play, a clean pass proves nothing: ask the network itself.
        if (clean or last or stuck) and not len(network.wrong_outputs(self.patterns, self.targets)):
            return "learned"
        return "pass-limit" if last else "frozen" if stuck else None

    def _layers(self, weights: Floats) -> list[Floats]:
        layers, start = [], 0
        for inputs, outputs in self._shapes:
            layers.append(weights[start : (start := start + inputs * _padded(outputs))].reshape(inputs, -1))
        return layers

    def _network(self, weights: Floats, totals: Floats, step: int) -> Network:
        passes = step // len(self.patterns)
        if passes > self._average_from:
            weights = (totals / (passes - self._average_from)).astype(np.float32)
        layers = [
            frozen(layer[:, :outputs]) for layer, (_, outputs) in zip(self._layers(weights), self._shapes, strict=True)
        ]
        return self._network_with(layers, step)

    def _network_with(self, layers: list[Floats], step: int) -> Network:
        errors = frozen(self._errors[: step // self.steps_per_pass])
        return Network(
            self.settings, self.classes, self.size, layers, errors, None, step, len(self.patterns), self.fingerprint
        )


def _padded(outputs: int) -> int:
    """Room for idle cells, so that a row of weights is a whole number of the processor's additions."""
    return math.ceil(outputs / LANES) * LANES
