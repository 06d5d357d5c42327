"""Inputs turn patterns into the x of a rule, and carry an output's evidence back to the pattern."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from ...alphabet import Alphabet
from ...arrays import Array, Cells, Floats, Indices, product
from ...data import LARGEST_VALUE, Data, Scaling, Size, require_finite
from ...language import tr, tr_count, tr_noop
from ...settings import setting
from ..likeness import differing_cells, is_far
from .examples import Examples
from .part import Part


class WeightPictures(NamedTuple):
    values: Floats  # (cells, rows, columns)
    negative_meaning: str
    strongest_share: float = 1  # of the largest weight: the value that gets the strongest colour


@dataclass(frozen=True, kw_only=True)
class Inputs(Part):
    """The cells or the numbers, as they are. A subclass overrides whatever it does differently."""

    name = "plain"
    # Whether each input is one cell or column. Only `learning/` reads this: other code calls the methods below.
    are_direct: ClassVar[bool] = True
    learned_share: ClassVar[float] = 1  # of the patterns, which must be right for a run to have learned
    answering_stages: ClassVar[tuple[str, ...]] = ()  # of `warm_up`: the kernels that `x` needs

    def count(self, size: Size) -> int:
        """The number of inputs for patterns of this size, without the input that is always 1."""
        return size.cells

    def stage_titles(self) -> list[str]:
        """The names of the pictures that a drawing goes through, up to the inputs."""
        return [tr("retina")]

    def weight_pictures(self, weights: Floats, size: Size) -> WeightPictures:
        """Pictures of (cells, inputs) weights, for a network that learned patterns of this size."""
        return WeightPictures(weights.reshape(-1, *size.shape), tr("ink here counts against"))

    def input_name(self, index: int, size: Size) -> str:
        if size.height == 1:
            return f"x{index + 1}"
        row, column = divmod(index, size.width)
        return tr("row {row}, column {column}", row=row + 1, column=column + 1)

    def worth_listing(self, x: Floats, count: int) -> list[int]:
        """The places in x, (inputs + 1,), of the `count` largest inputs, then of the input that is always 1."""
        return [*largest(x[:-1], count), len(x) - 1]

    def invitation(self) -> str:
        """What to tell a user who has only the retina before them, if these inputs can read more than one expects."""
        return ""

    def is_like(self, other: "Inputs") -> bool:
        """Whether the two suit the same patterns, and count their errors in the same way."""
        return self.are_direct == other.are_direct

    def can_read(self, columns: tuple[str, ...]) -> bool:
        """Whether they can read data with these columns. Drawings have none."""
        return True

    def can_test(self, tested: Size, learned: Size) -> bool:
        """Whether patterns of one size can be a test for a network that learns patterns of another."""
        return tested == learned

    def require_shape(self, values: Array) -> None:
        """Raise an error if `values`, (n, cells) or (n, height, width), does not tell enough of the patterns' shape."""

    def checked(self, values: Array, size: Size) -> Array:
        """A script's n patterns of this size, ready for `x`. A value that cannot be read raises an error."""
        require_finite(values)
        return values

    def see_nothing_in(self, pattern: Array) -> bool:
        """Whether the pattern gets no real answer. Here even a blank one gets an answer, from the thresholds."""
        return False

    def nearest(self, learned: Data, pattern: Array, count: int) -> Indices:
        """(count,): the rows of the learned patterns that are most like this one. The nearest is first."""
        if isinstance(learned, Alphabet):
            distances = differing_cells(learned, pattern)
        else:
            distances = np.square((learned.values - pattern) / self._units(learned)).sum(axis=1)
        return np.argsort(distances, kind="stable")[:count]

    def _units(self, learned: Data) -> Floats | float:
        """What counts as a distance of 1 in each column."""
        return 1

    def is_far(self, learned: Alphabet, drawing: Cells) -> bool:
        """Whether the (height, width) drawing is so unlike all that was learned that a right answer is luck."""
        return is_far(learned, drawing)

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

    def field(self, pattern: Array) -> Floats | None:
        """The (side, side) grey picture that these inputs make of a drawing, if they make one."""
        return None

    def edge_cells(self, field: Floats) -> tuple[Floats, Floats] | None:
        """The (directions, rows, columns) answers of the edge cells to a field, and their x, if there are any."""
        return None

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

    def _units(self, learned: Data) -> Floats:
        return Scaling.of(learned.values).spreads


def largest(values: Floats, count: int) -> list[int]:
    """The places of the `count` values that are furthest from 0, in increasing order."""
    return sorted(np.argsort(-np.abs(values), kind="stable")[:count].tolist())
