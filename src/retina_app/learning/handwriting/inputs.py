"""The handwriting stages, as the inputs of a perceptron."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...arrays import Array, Floats
from ...data import Data, Scaling, Size
from ...errors import RetinaError
from ...language import tr, tr_count, tr_noop
from ..perceptron.examples import Examples
from ..perceptron.inputs import Inputs
from ..perceptron.part import Recipe
from . import features
from .evidence import evidence
from .examples import HandwrittenExamples, steps_per_pass

BLANK = -10  # every activation, when there is no ink


@dataclass(frozen=True, kw_only=True)
class StrokeInputs(Inputs, features.Stages):
    name = "handwriting"
    switches = tuple(features.Stages.specs())
    are_direct = False
    learned_share = 0.95  # among many drawings, a few are always too like another label's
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

    def examples(self, data: Data, noise: float | None, seed: int) -> Examples:
        if data.columns:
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

    def conclusion(self, learned: bool, pattern_count: int, passes: str) -> str:
        if not learned:
            return tr("Finished after {passes}: some drawings are still hard to tell apart.", passes=passes)
        return tr_count(
            "Learned from {n} drawing in {passes}.",
            "Learned from {n} drawings in {passes}.",
            pattern_count,
            passes=passes,
        )
