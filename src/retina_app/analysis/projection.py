"""How samples of any dimension are projected onto the screen."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..language import tr
from ..learning.maps.space import Normalisation, principal_axes
from .samples import Samples

MOST_SHOWN = 4000


@dataclass(frozen=True, eq=False)
class Projection:
    """Projects (n, dimensions) points to (n, 2) or (n, 3). The samples are then centred on 0 and about 1 across."""

    centre: Floats
    axes: Floats  # (dimensions, 2 or 3)
    rows: Indices  # the samples that are drawn
    cloud: Floats  # their projections
    note: str = ""

    def __call__(self, points: Floats) -> Floats:
        return (points - self.centre) @ self.axes

    @property
    def spatial(self) -> bool:
        return self.axes.shape[1] == 3


def project(samples: Samples) -> Projection:
    dimensions, note = samples.dimensions, ""
    rows = np.linspace(0, len(samples), min(len(samples), MOST_SHOWN), endpoint=False).astype(int)
    shown = samples.values[rows].astype(float)
    if samples.gap_count:  # an unknown value is drawn at the mean of its column
        shown = np.where(np.isnan(shown), np.nanmean(samples.values, axis=0), shown)
    axes: Floats
    if samples.kind.dimensions or not len(samples):
        centre, axes = np.full(dimensions, 0.5), np.eye(dimensions, min(dimensions, 3))
    else:
        normalisation = Normalisation.around(shown)
        inside = normalisation.apply(shown)
        if dimensions <= 3:
            axes = np.eye(dimensions, max(dimensions, 2))
        else:
            directions, spreads = principal_axes(inside, 2)
            axes, share = directions.T, (spreads**2).sum() / (inside.var(axis=0, dtype=float).sum() or 1)
            note = tr(
                "Projected from {n} dimensions on two principal axes ({share:.0%} of the variance).",
                n=dimensions,
                share=min(share, 1),
            )
        low, high = (inside @ axes).min(axis=0), (inside @ axes).max(axis=0)
        centre = normalisation.undo(axes @ (low + high) / 2)
        axes = axes / (normalisation.scale * ((high - low).max() or 1))
    if dimensions == 3:
        note = tr("Three dimensions, projected: drag to turn.")
    return Projection(centre, axes, rows, (shown - centre) @ axes, note)
