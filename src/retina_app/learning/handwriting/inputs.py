"""The handwriting stages, as the inputs of a perceptron."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from ...alphabet import Alphabet, as_cells
from ...arrays import Array, Cells, Floats, Indices
from ...data import Data, Scaling, Size
from ...errors import RetinaError
from ...language import tr, tr_count, tr_noop
from ..perceptron.examples import Examples
from ..perceptron.inputs import Inputs, WeightPictures, largest
from ..perceptron.part import Recipe
from . import features
from .centring import SIDE
from .evidence import evidence
from .examples import HandwrittenExamples, steps_per_pass
from .stroke_picture import stroke_picture
from .strokes import DIRECTIONS, EDGE_CELLS, EDGE_PLACES

BLANK = -10  # every activation, when there is no ink
MOST_PICTURED = 100  # outputs whose weights are drawn as strokes
MOST_COMPARED = 5000  # learned drawings, when the nearest are looked for


@dataclass(frozen=True, kw_only=True)
class StrokeInputs(Inputs, features.Stages):
    name = "handwriting"
    switches = tuple(features.Stages.specs())
    are_direct = False
    learned_share = 0.95  # among many drawings, a few are always too like another label's
    answering_stages = ("strokes",)
    recipes: ClassVar = {
        "handwriting": Recipe(
            tr_noop("Handwriting"),
            tr_noop("Centres each drawing and looks at its strokes, so any hand and any size will do."),
            features.USUAL_STAGES.values()
            | {"rate": 1, "decay": 0.95, "temperature": 1, "averaging": 0.5, "max_passes": None, "stop_early": False},
        )
    }

    def count(self, size: Size) -> int:
        return features.input_count(self)

    def stage_titles(self) -> list[str]:
        return [tr("retina"), tr("centred") if self.centring else tr("scaled"), tr("stroke cells")]

    def weight_pictures(self, weights: Floats, size: Size) -> WeightPictures:
        if not self.stroke_cells:
            return super().weight_pictures(weights, Size(SIDE, SIDE))
        edges = weights[:MOST_PICTURED, :EDGE_CELLS].reshape(-1, DIRECTIONS, EDGE_PLACES, EDGE_PLACES)
        pictures = np.array([stroke_picture(each, side=11) for each in edges])
        return WeightPictures(pictures, tr("this edge counts against"), strongest_share=0.6)

    def input_name(self, index: int, size: Size) -> str:
        return f"x{index + 1}"

    def worth_listing(self, x: Floats, count: int) -> list[int]:
        return largest(x[:-1], count)

    def invitation(self) -> str:
        return tr("Write one character, or several side by side.")

    def can_read(self, columns: tuple[str, ...]) -> bool:
        return not columns

    def can_test(self, tested: Size, learned: Size) -> bool:
        return True

    def require_shape(self, values: Array) -> None:
        if values.ndim != 3:
            raise RetinaError(tr("Handwriting needs the shape of the drawings: X must be (n, height, width)."))

    def checked(self, values: Array, size: Size) -> Array:
        return as_cells(values).reshape(-1, *size.shape)

    def see_nothing_in(self, pattern: Array) -> bool:
        return not pattern.any()

    def nearest(self, learned: Data, pattern: Array, count: int) -> Indices:
        rows, x = _as_seen(learned, self)
        return rows[np.argsort(-x @ self.x(pattern[None], learned.size, None)[0])[:count]]

    def is_far(self, learned: Alphabet, drawing: Cells) -> bool:
        """Never: two drawings with no cell in common may have the same strokes."""
        return False

    def examples(self, data: Data, noise: float | None, seed: int) -> Examples:
        if not self.can_read(data.columns):
            raise RetinaError(tr("The handwriting stages read drawings, not columns of numbers."))
        return HandwrittenExamples(data, noise, self, seed)

    def steps_per_pass(self, pattern_count: int, label_count: int) -> int:
        return steps_per_pass(self, pattern_count, label_count)

    def patterns_at_once(self, size: Size) -> int:
        return 256

    def x(self, patterns: Array, size: Size, scaling: Scaling | None) -> Floats:
        laid_flat = patterns.shape[1:] in ((size.cells,), (1, size.cells))
        drawings = patterns.reshape(-1, *size.shape) if laid_flat else patterns
        return features.inputs_of(features.fields_of(drawings, self), self)

    def activations(self, x: Floats, layer: Floats, out: Floats) -> None:
        # Unlike `@`, einsum adds in the same order whatever the threads and the other drawings.
        out[:] = (np.einsum("ni,ji->nj", x, np.ascontiguousarray(layer[:-1].T)) + layer[-1]).T
        out[:, ~x.any(axis=1)] = BLANK

    def evidence(self, terms: Floats, pattern: Array) -> Floats:
        return evidence(terms, np.asarray(pattern, np.uint8), self)

    def field(self, pattern: Array) -> Floats:
        return features.centred_field(pattern, self)

    def edge_cells(self, field: Floats) -> tuple[Floats, Floats] | None:
        if not self.stroke_cells:
            return None
        answers = features.stroke_cells(field)
        return answers, features.inputs_of(field[None], self)[0, : answers.size]

    def conclusion(self, learned: bool, pattern_count: int, passes: str) -> str:
        if not learned:
            return tr("Finished after {passes}: some drawings are still hard to tell apart.", passes=passes)
        return tr_count(
            "Learned from {n} drawing in {passes}.",
            "Learned from {n} drawings in {passes}.",
            pattern_count,
            passes=passes,
        )


@lru_cache(maxsize=1)
def _as_seen(learned: Data, inputs: StrokeInputs) -> tuple[Indices, Floats]:
    rows = np.unique(np.linspace(0, len(learned) - 1, MOST_COMPARED).astype(int))
    return rows, inputs.x(learned.patterns[rows], learned.size, None)
