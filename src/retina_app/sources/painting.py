"""Points that the user paints with the mouse."""

from dataclasses import dataclass

from ..analysis.samples import SampleKind, Samples, from_points
from ..arrays import Floats
from ..language import tr_noop
from .source import ANY, Drawings, Source, user_data

PAINTED = SampleKind(
    "painted",
    tr_noop("Painted by hand"),
    dimensions=2,
    can_be_painted=True,
    tool="paint",
    when_empty=tr_noop("Paint samples here with the mouse."),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Painting(Source):
    kind: SampleKind = PAINTED
    points: Floats | None = user_data(ANY, 2)

    def samples(self, drawings: Drawings) -> Samples:
        return from_points(self.kind, self.points)

    def is_edit_of(self, kind: SampleKind, title: str, drawings: Drawings) -> bool:
        """Painting over a shape turns it into a painting."""
        return kind.in_unit_square
