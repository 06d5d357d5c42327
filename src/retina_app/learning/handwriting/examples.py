"""What a run presents to the rule: the drawings in a new order and a new shape at each pass, and scribbles."""

import math
from functools import cached_property

import numpy as np

from ...arrays import Array, Cells, Floats, Indices
from ...data import Data
from ...progress import blocks
from ..perceptron.examples import NO_SPREADS, Batch, Examples, Shown
from .centring import SIDE
from .distortion import distorted
from .features import Stages, fields_of, input_count, inputs_of, places
from .scribbles import scribbles

BATCH = 128  # examples made at once; a pass is a whole number of batches
PER_LABEL = 100  # a pass repeats the drawings of a small alphabet, to show this many of each label
SPARE = 0.05  # a pass over a large alphabet is this much longer, to repeat its rare labels
EASING = 0.08  # distortion shrinks as this power of the drawings per label, as they already vary
# With this many drawings of each label, the copies of the first FRESH_PASSES passes are used again.
ENOUGH_PER_LABEL = 400
FRESH_PASSES = 3
MOST_KEPT = 50_000  # copies, at 2 KB each
SCRIBBLE = -1  # in place of a drawing's position, and of its label
GREYS = np.float32(255)
INKED = 0.35  # of the darkest grey
WORK_TO_SEE = 25_000  # to distort a drawing and find its strokes
NEWEST = 200  # drawings are touched up; in a large set, insisting on every badly written one would spoil the rest
CHECKED = 1000  # the most drawings that are checked to decide whether the run has learned
_ORDER, _SHAPE, _REUSE = range(3)


def steps_per_pass(settings: Stages, pattern_count: int, label_count: int) -> int:
    drawings = max(pattern_count * (1 + SPARE), PER_LABEL * label_count)
    return BATCH * int(np.ceil(drawings * (1 + settings.scribbles) / BATCH))


class HandwrittenExamples(Examples):
    """A batch depends only on the seed and on its number, so batches can be made in any order."""

    graded = True
    shuffled = False
    automatic_work = 3_500_000_000
    automatic_pass_range = 4, 30

    def __init__(self, data: Data, noise: float | None, settings: Stages, seed: int) -> None:
        super().__init__(data, noise)
        patterns, label_count = data.patterns, len(data.classes)
        self.settings, self.seed, self.patterns, self.targets = settings, seed, patterns, data.targets
        self.per_pass, self.batch_size = steps_per_pass(settings, len(patterns), label_count), BATCH
        self.are_bits, self.spreads = False, NO_SPREADS
        self.distortion = settings.distortion * (len(patterns) / label_count) ** -EASING
        self._reuses = len(patterns) >= ENOUGH_PER_LABEL * label_count and FRESH_PASSES * self.per_pass <= MOST_KEPT
        self._kept: dict[int, Batch] = {}
        self._order: tuple[int, Indices] | None = None

    def batch(self, number: int) -> Batch:
        this_pass, place = divmod(number, count := self.per_pass // BATCH)
        if self._reuses and this_pass >= FRESH_PASSES:  # an earlier pass's batches, in another order
            random = np.random.default_rng([self.seed, _REUSE, this_pass])
            number = this_pass % FRESH_PASSES * count + int(random.permutation(count)[place])
        if not (batch := self._kept.get(number)):
            drawings, fields = self._shown(number)
            labels = np.where(drawings == SCRIBBLE, SCRIBBLE, self.targets[drawings]).astype(np.int32)
            batch = Batch(number, drawings, labels, self._centred(fields))
            self._kept = (self._kept if self._reuses else {}) | {number: batch}
        return batch

    @property
    def loop_noise(self) -> float:
        """It is 0, because the drawings get their noise before their strokes are found."""
        return 0.0

    def shown(self, batch: Batch, row: int, x: Array) -> Shown:
        field = self._shown(batch.number)[1][row]
        return Shown(self._as_drawn(field, batch.rows[row]), x[:-1], field)

    def work_per_step(self, weights: int, cells: int) -> int:
        return WORK_TO_SEE + weights // 4

    def starting_layer(self, temperature: float) -> Floats:
        """(inputs + 1, outputs): weights of 0, and high thresholds, because most examples have another label."""
        label_count = len(self.data.classes)
        layer = np.zeros((input_count(self.settings) + 1, label_count), np.float32)
        layer[-1] = -temperature * math.log(label_count)
        return layer

    def for_network(self, first_layer: Floats) -> Floats:
        """Σ w·(x − mean) − θ is Σ w·x − (θ + Σ w·mean)."""
        layer = first_layer.copy(order="F")
        layer[-1] -= np.einsum("ji,i->j", first_layer[:-1].T, self.mean)
        return layer

    def to_touch_up(self) -> Batch:
        """The newest drawings, undistorted. Without this, one that was just taught would be lost among thousands."""
        rows = np.arange(len(self.patterns))[-NEWEST:]
        return Batch(-1, rows, self.targets[rows].astype(np.int32), self._centred(self._stored[rows] / GREYS))

    def to_check(self) -> slice:
        return slice(None, None, math.ceil(len(self.patterns) / CHECKED))

    @cached_property
    def mean(self) -> Floats:
        """It is subtracted from the inputs, because the rule learns slowly when they are all positive."""
        first = [inputs_of(self._shown(number)[1], self.settings) for number in range(4)]
        return np.concatenate(first).mean(axis=0)

    def _as_drawn(self, field: Floats, index: int) -> Cells:
        """One example, carried back from the field to the retina."""
        from scipy.ndimage import map_coordinates, maximum_filter

        drawing = np.ones_like(self.patterns[0]) if index == SCRIBBLE else self.patterns[index]
        _, rows, columns = places(drawing, self.settings)
        cell = max(int(np.ptp(rows) / len(rows)), 1)  # a coarse retina's cell covers several of the field's
        greys = map_coordinates(maximum_filter(field, cell), [rows, columns], order=1)
        return (greys > INKED * greys.max()).astype(np.uint8)

    def _centred(self, fields: Floats) -> Floats:
        return np.subtract(inputs_of(fields, self.settings), self.mean, dtype=np.float32)

    def _shown(self, number: int) -> tuple[Indices, Floats]:
        this_pass, start = divmod(number * BATCH, self.per_pass)
        drawings = self._order_of(this_pass)[start : start + BATCH]
        random = np.random.default_rng([self.seed, _SHAPE, number])
        if self.noise:
            patterns: Cells = self.patterns[drawings]
            fields = fields_of(patterns ^ (random.random(patterns.shape) < self.noise), self.settings)
        else:
            fields = self._stored[drawings] / GREYS
        if count := int(np.count_nonzero(drawings == SCRIBBLE)):
            fields[drawings == SCRIBBLE] = self._scribbled(count, random)
        return drawings, distorted(fields, self.distortion, random) if self.distortion else fields

    def _scribbled(self, count: int, random: np.random.Generator) -> Floats:
        """(count, SIDE, SIDE) fields of scribbles. They are flipped at random, for more variety."""
        fields = self._scribbles[random.integers(len(self._scribbles), size=count)]
        down, across = random.choice([-1, 1], 2)
        return fields[:, ::down, ::across]

    def _order_of(self, this_pass: int) -> Indices:
        """Every drawing once, then repeats for the labels that have less than their share, then scribbles."""
        order = self._order
        if order is None or order[0] != this_pass:
            random, n = np.random.default_rng([self.seed, _ORDER, this_pass]), len(self.patterns)
            shown = round(self.per_pass / (1 + self.settings.scribbles))
            counts = np.bincount(self.targets)
            missing = np.maximum(shown / np.count_nonzero(counts) / counts[self.targets] - 1, 1e-9)
            repeats = random.choice(n, shown - n, p=missing / missing.sum())
            everything = np.concatenate([np.arange(n), repeats, np.full(self.per_pass - shown, SCRIBBLE)])
            self._order = order = this_pass, random.permutation(everything)
        return order[1]

    @cached_property
    def _stored(self) -> Cells:
        """The drawings' fields, a byte a cell."""
        fields = np.empty((len(self.patterns), SIDE, SIDE), np.uint8)
        for rows in blocks(len(fields), 1000):
            fields[rows] = np.rint(GREYS * fields_of(self.patterns[rows], self.settings))
        return fields

    @cached_property
    def _scribbles(self) -> Floats:
        return fields_of(scribbles(), self.settings)
