"""Inputs turn patterns into the x of a rule, and carry an output's evidence back to the pattern."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...arrays import Array, Floats, product
from ...data import LARGEST_VALUE, Data, Scaling, Size
from ...language import tr, tr_count, tr_noop
from ...settings import setting
from .examples import Examples
from .part import Part


@dataclass(frozen=True, kw_only=True)
class Inputs(Part):
    """The cells or the numbers, as they are. A subclass overrides whatever it does differently."""

    name = "plain"
    # Each input is one cell or column. Weights can then be set by hand, and a plane between patterns means something.
    # Other inputs read drawings of any size, take longer, and are trained on copies of the patterns.
    are_direct: ClassVar[bool] = True
    learned_share: ClassVar[float] = 1  # of the patterns, which must be right for a run to have learned

    def count(self, size: Size) -> int:
        """The number of inputs for patterns of this size, without the input that is always 1."""
        return size.cells

    def examples(self, data: Data, noise: float | None, seed: int) -> Examples:
        return Examples(data, noise)

    def steps_per_pass(self, pattern_count: int, label_count: int) -> int:
        return pattern_count

    def patterns_at_once(self, size: Size) -> int:
        """How many to pass to `x` in one go, so that the work fits the processor's cache."""
        return max(500_000 // size.cells, 1)

    def x(self, patterns: Array, size: Size, scaling: Scaling | None) -> Floats:
        """(n, inputs) for n patterns. `size` and `scaling` are those of the data that was learned."""
        values = patterns.reshape(len(patterns), size.cells)
        return (scaling.apply(values).clip(-LARGEST_VALUE, LARGEST_VALUE) if scaling else values).astype(np.float32)

    def activations(self, x: Floats, layer: Floats, out: Floats) -> None:
        """Fill `out`, (cells, n), with the activations of an (inputs + 1, cells) layer for (n, inputs) x."""
        product(layer[:-1].T, x, out=out)
        out += layer[-1, :, None]

    def evidence(self, terms: Floats, pattern: Array) -> Floats:
        """Share the (inputs,) terms w·x of a sum among the cells or columns of the pattern that caused them."""
        return terms.reshape(pattern.shape)

    def conclusion(self, learned: bool, pattern_count: int, passes: str) -> str:
        """The sentence for a run that has learned, or else reached its pass limit."""
        if not learned:
            return tr("Pass limit reached after {passes}: some outputs are still wrong.", passes=passes)
        return tr_count(
            "Learned {n} pattern in {passes}.", "Learned all {n} patterns in {passes}.", pattern_count, passes=passes
        )


@dataclass(frozen=True, kw_only=True)
class ScaledColumns(Inputs):
    name = "scaled-columns"
    switches = ("standardise",)

    standardise: bool = setting(
        False,
        tr_noop("Standardise"),
        tr_noop("Gives each column a mean of 0 and a standard deviation of 1, so that its unit does not matter."),
    )

    def examples(self, data: Data, noise: float | None, seed: int) -> Examples:
        return Examples(data, noise, Scaling.of(data.values))
