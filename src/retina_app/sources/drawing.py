"""Points spread over the ink of the drawing on the retina."""

from dataclasses import dataclass

import numpy as np

from ..analysis.samples import SampleKind, Samples, from_points
from ..arrays import Cells, Floats
from ..language import tr_noop
from .source import Drawings, Source, count_setting

DRAWING = SampleKind(
    "drawing",
    tr_noop("Drawing on the retina"),
    dimensions=2,
    can_be_painted=True,
    uses_retina=True,
    when_empty=tr_noop("Draw on the retina."),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class DrawingSource(Source):
    kind: SampleKind = DRAWING
    count: int = count_setting()

    def samples(self, drawings: Drawings) -> Samples:
        drawing = drawings.drawing
        return from_points(self.kind, None if drawing is None else points_in_ink(drawing, self.count))

    def inputs(self, drawings: Drawings) -> tuple[object, ...]:
        drawing = drawings.drawing
        return (self,) if drawing is None else (self, drawing.shape, drawing.tobytes())


def points_in_ink(drawing: Cells, count: int) -> Floats:
    """(count, 2) points in the unit square, spread evenly over the ink of a (height, width) drawing."""
    inked = np.argwhere(drawing[::-1].T)
    if not len(inked):
        return np.empty((0, 2))
    random = np.random.default_rng(0)
    cells = inked[random.integers(len(inked), size=count)] + random.random((count, 2))
    return 0.5 + (cells - np.array(drawing.shape[::-1]) / 2) / max(drawing.shape)
