"""What a run presents to the rule: the drawings in a new order and a new shape at each pass, and scribbles."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Cells, Floats, Indices
from ...progress import blocks
from ..perceptron.recipes import TrainingSettings
from .centring import SIDE
from .distortion import distorted
from .features import fields_of, inputs_of, places
from .scribbles import scribbles

BATCH = 128  # examples made at once; a pass is a whole number of batches
PER_LABEL = 100  # a pass repeats the drawings of a small alphabet, to show this many of each label
SPARE = 0.05  # and keeps this much room in a large one to repeat its rare labels
EASING = 0.08  # many drawings of a label already differ: distortions shrink as this power of their number
PLENTY = 400  # drawings of each label, with which FRESH_PASSES copies of each are as good as any number
FRESH_PASSES = 3
MOST_KEPT = 50_000  # copies, at 2 KB each
SCRIBBLE = -1  # in place of a drawing's position, and of its label
GREYS = np.float32(255)
INKED = 0.35  # of the darkest grey
_ORDER, _SHAPE, _REVISION = range(3)


def steps_per_pass(settings: TrainingSettings, pattern_count: int, label_count: int) -> int:
    drawings = max(pattern_count * (1 + SPARE), PER_LABEL * label_count)
    return BATCH * int(np.ceil(drawings * (1 + settings.scribbles) / BATCH))


@dataclass(frozen=True, eq=False)
class Batch:
    number: int
    drawings: Indices  # positions in the alphabet, or SCRIBBLE
    labels: Indices
    inputs: Floats  # less their mean, then a 1 for the threshold


class Examples:
    """Any batch can be asked for at any time: it depends on the seed and on its number alone."""

    def __init__(self, settings: TrainingSettings, patterns: Cells, targets: Indices, label_count: int, noise: float):
        self.settings, self.patterns, self.targets, self.noise = settings, patterns, targets, noise
        self.per_pass = steps_per_pass(settings, len(patterns), label_count)
        self.distortion = settings.distortion * (len(patterns) / label_count) ** -EASING
        self._revises = len(patterns) >= PLENTY * label_count and FRESH_PASSES * self.per_pass <= MOST_KEPT
        self._kept: dict[int, Batch] = {}
        self._order: tuple[int, Indices] | None = None

    def batch(self, number: int) -> Batch:
        this_pass, place = divmod(number, count := self.per_pass // BATCH)
        if self._revises and this_pass >= FRESH_PASSES:  # an earlier pass's batches, in another order
            random = np.random.default_rng([self.settings.seed, _REVISION, this_pass])
            number = this_pass % FRESH_PASSES * count + int(random.permutation(count)[place])
        if not (batch := self._kept.get(number)):
            drawings, fields = self._shown(number)
            labels = np.where(drawings == SCRIBBLE, SCRIBBLE, self.targets[drawings]).astype(np.int32)
            batch = Batch(number, drawings, labels, self._centred(fields))
            self._kept = (self._kept if self._revises else {}) | {number: batch}
        return batch

    def field(self, batch: Batch, row: int) -> Floats:
        return self._shown(batch.number)[1][row]

    def clean(self, rows: slice) -> Floats:
        """The inputs for some of the drawings as they are."""
        return self._centred(self._stored[rows] / GREYS)

    @cached_property
    def mean(self) -> Floats:
        """Taken off the inputs, as the rule is slow when they all lean the same way."""
        first = [inputs_of(self._shown(number)[1], self.settings) for number in range(4)]
        return np.concatenate(first).mean(axis=0)

    def as_drawn(self, batch: Batch, row: int) -> Cells:
        """One example, carried back from the field to the retina."""
        from scipy.ndimage import map_coordinates, maximum_filter

        index = batch.drawings[row]
        drawing = np.ones_like(self.patterns[0]) if index == SCRIBBLE else self.patterns[index]
        _, rows, columns = places(drawing, self.settings)
        cell = max(int(np.ptp(rows) / len(rows)), 1)  # a coarse retina's cell covers several of the field's
        greys = map_coordinates(maximum_filter(self.field(batch, row), cell), [rows, columns], order=1)
        return (greys > INKED * greys.max()).astype(np.uint8)

    def _centred(self, fields: Floats) -> Floats:
        inputs = np.ones((len(fields), len(self.mean) + 1), np.float32)
        np.subtract(inputs_of(fields, self.settings), self.mean, out=inputs[:, :-1])
        return inputs

    def _shown(self, number: int) -> tuple[Indices, Floats]:
        this_pass, start = divmod(number * BATCH, self.per_pass)
        drawings = self._order_of(this_pass)[start : start + BATCH]
        random = np.random.default_rng([self.settings.seed, _SHAPE, number])
        if self.noise:
            patterns = self.patterns[drawings]
            fields = fields_of(patterns ^ (random.random(patterns.shape) < self.noise), self.settings)
        else:
            fields = self._stored[drawings] / GREYS
        if count := int(np.count_nonzero(drawings == SCRIBBLE)):
            fields[drawings == SCRIBBLE] = self._scribbled(count, random)
        return drawings, distorted(fields, self.distortion, random) if self.distortion else fields

    def _scribbled(self, count: int, random: np.random.Generator) -> Floats:
        """Mirrors make four scribbles of each."""
        fields = self._scribbles[random.integers(len(self._scribbles), size=count)]
        down, across = random.choice([-1, 1], 2)
        return fields[:, ::down, ::across]

    def _order_of(self, this_pass: int) -> Indices:
        """Every drawing once, then repeats for the labels that have less than their share, then scribbles."""
        order = self._order
        if order is None or order[0] != this_pass:
            random, n = np.random.default_rng([self.settings.seed, _ORDER, this_pass]), len(self.patterns)
            shown = round(self.per_pass / (1 + self.settings.scribbles))
            counts = np.bincount(self.targets)
            lack = np.maximum(shown / np.count_nonzero(counts) / counts[self.targets] - 1, 1e-9)
            repeats = random.choice(n, shown - n, p=lack / lack.sum())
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
