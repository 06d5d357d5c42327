"""What a run presents to the rule. By default these are the patterns themselves, all in one batch."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Floats, Indices, as_words, frozen
from ...data import Data, Scaling

NO_SPREADS = frozen(np.zeros(0, np.float32))


@dataclass(frozen=True, eq=False)
class Batch:
    number: int
    rows: Indices  # the position of each example in the data, or −1 for a scribble
    labels: Indices  # the output cell that should fire for each, or −1 for none
    patterns: Array  # as `layer.read_inputs` takes them


class Shown(NamedTuple):
    """One example, for people to look at."""

    pattern: Array  # in the data's own shape and units
    inputs: Floats  # the x of the rule, without the input that is always 1
    field: Floats | None = None  # the grey field that the handwriting stages made of it


def output_labels(classes: list[str], columns: tuple[str, ...]) -> list[str]:
    """The label of each output cell. Numbers in two classes need one cell, which fires for the second."""
    return classes[1:] if columns and len(classes) == 2 else classes


class Examples:
    """The patterns of one run, in batches. A subclass can make new examples, as the handwriting stages do."""

    graded = False  # an output answers B(a) itself, instead of firing with that probability
    shuffled = True  # the loop must shuffle each batch
    automatic_work = 4_000_000_000  # multiply-adds: a second or two
    automatic_pass_range = 10, 10_000

    def __init__(self, data: Data, noise: float | None, scaling: Scaling | None = None) -> None:
        self.data, self.scaling = data, scaling
        self.per_pass = self.batch_size = len(data)
        self.are_bits = not data.columns and not scaling
        # Many patterns of one label already differ, and need less noise on top.
        usual_noise = 0.15 if len(data) <= 20 * len(data.classes) else 0.05
        self.noise = usual_noise if noise is None else noise

    def batch(self, number: int) -> Batch:
        return self._everything

    @cached_property
    def spreads(self) -> Floats:
        """(inputs,): the unit of the noise that the loop adds to each number."""
        if self.are_bits or not self.noise:
            return NO_SPREADS
        return frozen(self._everything.patterns.std(axis=0, dtype=float).astype(np.float32))

    @property
    def loop_noise(self) -> float:
        """The part of the noise that is left for the loop to add."""
        return self.noise

    @cached_property
    def largest_square(self) -> float:
        """About the largest Σ x_i² that will be presented, counting the noise and the input that is always 1."""
        if self.are_bits:
            return float(self.data.values.sum(axis=1).max() + self.noise * self.data.size.cells + 1)
        x = self._everything.patterns
        return float(np.einsum("ni,ni->n", x, x, dtype=float).max() + np.square(self.noise * self.spreads).sum() + 1)

    def shown(self, batch: Batch, row: int, x: Array) -> Shown:
        """The example in this row of the batch. `x` is the input that the loop gave to the rule for it."""
        shape = self.data.patterns.shape[1:]
        if self.are_bits:
            cells = np.isin(np.arange(self.data.size.cells), x)
            return Shown(cells.astype(np.uint8).reshape(shape), cells.astype(np.float32))
        return Shown((self.scaling.undo(x[:-1]) if self.scaling else x[:-1]).reshape(shape), x[:-1])

    def work_per_step(self, weights: int, cells: int) -> int:
        """Roughly, in multiply-adds, for a network with this many weights and cells."""
        return weights // 4 + 8 * self.data.size.cells + 30 * cells

    def automatic_passes(self, work_per_step: int) -> int:
        fewest, most = self.automatic_pass_range
        return min(max(self.automatic_work // (work_per_step * self.per_pass), fewest), most)

    def starting_layer(self, temperature: float) -> Floats | None:
        """The weights to start from, if they are not to be random."""
        return None

    def for_network(self, first_layer: Floats) -> Floats:
        """Convert the (inputs + 1, cells) trained layer into one that takes the network's usual inputs."""
        return first_layer

    def to_touch_up(self) -> Batch | None:
        """The examples that must be right at the end of the run. None means all the patterns."""
        return None

    def to_check(self) -> slice:
        """The patterns that are checked to decide whether a run has learned."""
        return slice(None)

    @cached_property
    def _everything(self) -> Batch:
        data = self.data
        if self.are_bits:
            patterns = as_words(data.values)
        else:
            patterns = np.ascontiguousarray(
                self.scaling.apply(data.values) if self.scaling else data.values, np.float32
            )
        without_cell = len(data.classes) - len(output_labels(data.classes, data.columns))
        return Batch(0, np.arange(len(data)), (data.targets - without_cell).astype(np.int32), patterns)
