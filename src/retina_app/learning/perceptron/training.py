"""A run of the perceptron, with any rule and any inputs. One step is one presentation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import LANES, Array, Floats, aligned_copy, frozen
from ...data import Data
from ...errors import RetinaError
from ...language import tr
from ...progress import blocks
from ..own_rule.runner import WORK_OF_A_CALL, RuleRunner
from ..run import Run, Snapshot
from . import schedules
from .examples import Batch, output_labels
from .layer import Layer
from .network import Network, Outcome, layer_shapes
from .passes import Layers, Plan, Progress, Record
from .recipes import TrainingSettings

LARGEST_WEIGHT = 1e12  # a run that diverges is cut to this, so that it can still be drawn and saved
TOUCH_UP_RATE = 0.01
# For graded outputs: the rate, the most rounds, and the margin that they aim at, in temperatures.
GRADED_TOUCH_UP_RATE, TOUCH_UP_ROUNDS, TOUCH_UP_MARGIN = 0.05, 40, 1.0


@dataclass(frozen=True, eq=False)
class Presentation:
    """One application of the rule, with its real numbers. The arrays from `wanted` on are (outputs,)."""

    index: int  # of the pattern in the data; −1 for a scribble
    seen: Array  # the pattern, training noise and distortion included
    inputs: Floats  # the x of the rule, without the input that is always 1
    target: int  # the output cell that should fire, or −1 if none should
    rate: float
    wanted: Array  # t
    activations: Floats
    given: Floats  # o
    corrections: Floats  # what multiplies x in the rule, such as η·(t − o)
    thresholds: Floats  # before the correction
    before: list[Floats]  # the layers before the correction
    after: list[Floats]  # and after it, without any averaging
    field: Floats | None = None  # with the handwriting stages: the grey field that was shown
    hidden: Floats | None = None  # with a hidden layer: its answers,
    hidden_corrections: Floats | None = None  # and η·δ for each of its cells


@dataclass(frozen=True, eq=False)
class TrainingSnapshot(Snapshot):
    network: Network
    weights: Floats  # every layer in one block, laid out for the kernels
    totals: Floats  # the sum of `weights` each time that they were averaged
    mistakes: int = 0  # so far in this pass
    loss: float = 0.0  # summed over this pass so far
    presentation: Presentation | None = None  # only when the run has just advanced by one step


class Training(Run[TrainingSnapshot]):
    def __init__(
        self, data: Data, settings: TrainingSettings, start: Sequence[Floats] | None = None, fingerprint: str = ""
    ) -> None:
        """`start` gives layers to start from, instead of random ones. `fingerprint` is put on the networks."""
        if not len(data):
            raise RetinaError(tr("There is no pattern to learn."))
        self.data, self.settings, self.fingerprint, self._start = data, settings, fingerprint, start
        self.examples = examples = settings.inputs.examples(data, settings.noise, settings.seed)
        if examples.graded and not settings.rule.takes_handwriting:
            raise RetinaError(tr("The handwriting stages need the delta rule, with no hidden layer."))
        self._present = settings.rule.pass_loop()
        self.runner = self._present if isinstance(self._present, RuleRunner) else None
        self.noise, self.steps_per_pass = examples.noise, examples.per_pass
        self.shapes = layer_shapes(settings, data.size, len(output_labels(data.classes, data.columns)))
        # With many real numbers and one layer, it is fastest to keep each cell's weights together in memory.
        self._by_cell = not examples.are_bits and len(self.shapes) == 1 and self.shapes[0][0] > LANES
        x_kind = "bits" if examples.are_bits else "many numbers" if self._by_cell else "numbers"
        self.stages = (*settings.inputs.answering_stages, f"{settings.rule.name} on {x_kind}")
        self._weight_count = sum(inputs * self._padded(cells) for inputs, cells in self.shapes)
        self.work_per_step = examples.work_per_step(self._weight_count, sum(cells for _, cells in self.shapes))
        if self.runner:
            self.work_per_step += WORK_OF_A_CALL
        self.max_passes = settings.max_passes or examples.automatic_passes(self.work_per_step)
        self.total_steps = self.max_passes * self.steps_per_pass
        self.snapshot_bytes = 16 * self._weight_count
        self._automatic_rate = None if settings.rate else settings.rule.automatic_rate(examples)
        self._frozen_rate = schedules.FROZEN_RATE * (self._automatic_rate or 1)
        self._average_from = self.max_passes - math.ceil(settings.averaging * self.max_passes)
        # Snapshots share these lists, and each sees only its own passes. A replay writes the same values again.
        self._errors, self._losses = np.zeros(self.max_passes, np.int32), np.zeros(self.max_passes, np.float32)

    @classmethod
    def on(cls, data: Data, settings: TrainingSettings, start: Sequence[Floats] | None = None) -> "Training":
        """A run whose networks keep the fingerprint of the data that they learned."""
        return cls(data, settings, start, data.fingerprint)

    @classmethod
    def can_start_from(cls, data: Data, settings: TrainingSettings, layers: Sequence[Floats]) -> bool:
        """Whether weights that were set by hand fit such a run."""
        return settings.inputs.are_direct and [layer.shape for layer in layers] == cls.on(data, settings).shapes

    def start(self) -> TrainingSnapshot:
        random, rule = np.random.default_rng(self.settings.seed), self.settings.rule
        weights = np.zeros(self._weight_count, np.float32)
        layers, fixed = self._layers(weights), self.examples.starting_layer(float(rule.temperatures(np.array(0))))
        for index, layer in enumerate(layers):
            if self._start or fixed is not None:
                layer[:] = self._start[index] if self._start else fixed
            else:
                spread = rule.starting_spread(len(layer), self.examples)
                layer[:] = random.uniform(-spread, spread, layer.shape)
        totals = np.zeros(len(weights) if self.settings.averaging else 0)
        return TrainingSnapshot(0, False, self._network(weights, 0), frozen(weights), frozen(totals))

    def advance(self, snapshot: TrainingSnapshot, steps: int) -> TrainingSnapshot:
        from . import fast_layer  # noqa: F401  (it tells Numba how to compile the functions of `layer`)

        weights, totals = aligned_copy(snapshot.weights), snapshot.totals.copy()
        layers, examples, per_pass = self._kernel_layers(weights), self.examples, self.steps_per_pass
        record = self._record(weights, totals, examples.batch_size)
        stop = min(snapshot.step + steps, self.total_steps)
        progress = Progress(snapshot.step, snapshot.mistakes, snapshot.loss, 0, False)
        while True:
            batch = examples.batch(progress.step // examples.batch_size)
            plan = self._plan(batch, progress.step, stop)
            progress = Progress(*self._present(plan, layers, record, progress.mistakes, progress.loss))
            step = progress.step
            if step == stop or progress.diverged or (step % per_pass == 0 and self._may_end(step // per_pass)):
                break

        if progress.diverged:
            np.clip(np.nan_to_num(weights), -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)
            network = replace(self._network(weights, step), outcome="diverged")
        else:
            kept = self._averaged(weights, totals, step)
            if step == self.total_steps and self.settings.averaging and self.settings.rule.is_touched_up:
                kept = self._touched_up(kept)
            network = self._network(kept, step)
            if step % per_pass == 0 and self._may_end(step // per_pass):
                network = replace(network, outcome=self._outcome(network))
        shown = self._presentation(snapshot, batch, plan, layers, record, progress) if steps == 1 else None
        done = network.outcome is not None
        return TrainingSnapshot(
            step, done, network, frozen(weights), frozen(totals), progress.mistakes, progress.loss, shown
        )

    def _plan(self, batch: Batch, start: int, stop: int) -> Plan:
        """From step `start` to `stop`, or to the end of the batch, or until the rate has vanished."""
        settings, examples, per_pass = self.settings, self.examples, self.steps_per_pass
        if not examples.shuffled:  # each batch is then presented once
            stop = min(stop, (start // examples.batch_size + 1) * examples.batch_size)
        passes = np.arange(start // per_pass, (stop - 1) // per_pass + 1)
        rates = schedules.rates(settings, passes, self._automatic_rate)
        frozen_from = int(passes[0] + np.count_nonzero(rates >= self._frozen_rate)) * per_pass
        return Plan(
            patterns=frozen(batch.patterns),  # Numba would compile the loop again for a writable array
            labels=batch.labels,
            shuffled=examples.shuffled,
            steps_per_pass=per_pass,
            start=start,
            stop=min(stop, frozen_from),
            rates=rates,
            temperatures=settings.rule.temperatures(passes),
            graded=examples.graded,
            noise=examples.loop_noise,
            spreads=examples.spreads,
            seed=settings.seed,
            stop_early=settings.stop_early,
            average_from=self._average_from,
        )

    def _record(self, weights: Floats, totals: Floats, pattern_count: int) -> Record:
        x = np.empty(self.shapes[0][0], np.uint32 if self.examples.are_bits else np.float32)
        return Record(weights, totals, self._errors, self._losses, np.arange(pattern_count, dtype=np.uint32), x)

    def _presentation(
        self, before: TrainingSnapshot, batch: Batch, plan: Plan, layers: Layers, record: Record, progress: Progress
    ) -> Presentation:
        row = int(record.order[before.step % len(record.order)])
        shown, target = self.examples.shown(batch, row, record.x[: progress.x_length]), int(batch.labels[row])
        *hidden, last = layers
        outputs, earlier = len(last.output), self._network(before.weights, before.step).layers
        silent, firing = self.settings.rule.targets
        return Presentation(
            index=int(batch.rows[row]),
            seen=shown.pattern,
            inputs=shown.inputs,
            target=target,
            rate=float(plan.rates[0]),
            wanted=np.where(np.arange(outputs) == target, firing, silent),
            activations=last.activation[:outputs],
            given=last.output,
            corrections=last.correction[:outputs],
            thresholds=-earlier[-1][-1],
            before=earlier,
            after=self._network(record.weights.copy(), before.step + 1).layers,
            field=shown.field,
            hidden=hidden[0].output if hidden else None,
            hidden_corrections=hidden[0].correction[: len(hidden[0].output)] if hidden else None,
        )

    def _averaged(self, weights: Floats, totals: Floats, step: int) -> Floats:
        """The mean of the weights since averaging began, or else the weights themselves."""
        count = (step - self._average_from * self.steps_per_pass) // self.examples.batch_size
        return (totals / count).astype(np.float32) if count > 0 else weights

    def _touched_up(self, averaged: Floats) -> Floats:
        """After training with noise, a clean pattern may be slightly wrong.

        Correct it with small steps, without noise.
        """
        settings = self.settings
        if batch := self.examples.to_touch_up():
            return self._with_margin_on(batch, averaged.copy())
        gentle = TrainingSettings(
            rule=settings.rule.plain(),
            inputs=settings.inputs,
            rate=TOUCH_UP_RATE,
            max_passes=max(1, self.max_passes // 4),
            seed=settings.seed,
        )
        mended = Training(self.data, gentle, self._layers(averaged)).finish()
        return mended.weights if mended.network.outcome == "learned" else averaged

    def _with_margin_on(self, batch: Batch, weights: Floats) -> Floats:
        """Present again those examples of the batch that are wrong or nearly so, until none is."""
        layers = self._kernel_layers(weights)
        (w,), first = self._layers(weights), self._plan(batch, 0, 1)
        signs = np.where(batch.labels[:, None] == np.arange(w.shape[1]), 1, -1)
        gentle = first._replace(rates=np.minimum(first.rates, GRADED_TOUCH_UP_RATE), average_from=1)
        for _ in blocks(TOUCH_UP_ROUNDS, 1):
            activations = np.einsum("ni,ij->nj", batch.patterns, w[:-1]) + w[-1]
            weak = (signs * activations <= TOUCH_UP_MARGIN * first.temperatures[0]).any(axis=1)
            if not (count := int(np.count_nonzero(weak))):
                break
            # This pass is longer than its examples, so it never ends, and the record of the errors is left alone.
            plan = gentle._replace(
                patterns=frozen(batch.patterns[weak]), labels=batch.labels[weak], stop=count, steps_per_pass=2 * count
            )
            self._present(plan, layers, self._record(weights, np.zeros(0), count), 0, 0.0)
        return weights

    def _may_end(self, passes: int) -> bool:
        """Whether the run may be over after this many passes."""
        is_clean = self.settings.stop_early and self._errors[passes - 1] == 0
        return is_clean or passes == self.max_passes or self._is_frozen(passes)

    def _is_frozen(self, passes: int) -> bool:
        return bool(schedules.rates(self.settings, np.array(passes), self._automatic_rate) < self._frozen_rate)

    def _outcome(self, network: Network) -> Outcome | None:
        settings, examples, passes = self.settings, self.examples, len(network.errors)
        is_exact = settings.rule.corrects_only_mistakes and not (self.noise or settings.averaging or examples.graded)
        if is_exact and network.errors[-1] == 0:
            return "learned"
        # With randomness, noise or averaging, a pass without errors proves nothing. So test the network itself.
        patterns, targets = self.data.patterns[examples.to_check()], self.data.targets[examples.to_check()]
        if 1 - len(network.wrong_outputs(patterns, targets)) / len(targets) >= settings.inputs.learned_share:
            return "learned"
        return "pass-limit" if passes == self.max_passes else "frozen" if self._is_frozen(passes) else None

    def _padded(self, cells: int) -> int:
        """The cells of a layer with the unused ones that its kernels need."""
        # Numba cannot tell how an array of one column is laid out, so there are at least two.
        return max(cells, 2) if self._by_cell else math.ceil(cells / LANES) * LANES

    def _padded_layers(self, weights: Floats) -> list[Floats]:
        layers, start = [], 0
        for inputs, cells in self.shapes:
            block = weights[start : (start := start + inputs * self._padded(cells))]
            layers.append(block.reshape((inputs, -1), order="F" if self._by_cell else "C"))
        return layers

    def _layers(self, weights: Floats) -> list[Floats]:
        """Views of the block of weights, each (inputs + 1, cells)."""
        return [layer[:, :cells] for layer, (_, cells) in zip(self._padded_layers(weights), self.shapes, strict=True)]

    def _kernel_layers(self, weights: Floats) -> Layers:
        return tuple(map(Layer.of, self._padded_layers(weights), [cells for _, cells in self.shapes]))

    def _network(self, weights: Floats, step: int) -> Network:
        data, passes, layers = self.data, step // self.steps_per_pass, self._layers(weights)
        if step:
            layers[0] = self.examples.for_network(layers[0])
        return Network(
            self.settings,
            data.classes,
            data.size,
            list(map(frozen, layers)),
            frozen(self._errors[:passes]),
            None,
            step,
            len(data),
            self.fingerprint,
            columns=data.columns,
            scaling=self.examples.scaling,
            losses=frozen(self._losses[:passes]) if self.settings.rule.loss_title else None,
            automatic_rate=self._automatic_rate,
            check=self.runner.check(step) if self.runner else None,
        )
