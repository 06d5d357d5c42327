"""A small plot of the evidence for each number of groups."""

import numpy as np

from ...analysis.clustering import GroupEvidence
from ...language import number, tr
from ...sketch import Box, Sketch
from .cells import DISC

SMALL = 0.75  # the size of its texts


def draw_evidence(sketch: Sketch, box: Box, evidence: GroupEvidence, chosen: int) -> None:
    """The silhouette of each number of groups, over a grey band that covers what data with no groups can reach."""
    em, colours, count = sketch.em, sketch.colours, len(evidence.counts)
    sketch.text(
        box._replace(height=em), tr("Silhouette by number of groups; grey: no groups"), colours.muted, SMALL, left=True
    )
    plot = Box(box.left + 2 * em, box.top + 1.4 * em, box.width - 2 * em, box.height - 2.4 * em)
    bottom, right, step = plot.top + plot.height, plot.left + plot.width, plot.width / count
    highest = max(*evidence.silhouettes, *evidence.thresholds, 0.1)
    x = plot.left + step * (np.arange(count) + 0.5)
    scores, thresholds = bottom - plot.height * np.maximum([evidence.silhouettes, evidence.thresholds], 0) / highest
    band = [(plot.left, bottom), (plot.left, thresholds[0]), *zip(x, thresholds, strict=True), (right, thresholds[-1])]
    sketch.polygon(np.array([*band, (right, bottom)]), colours.line)
    for value, y in (0, bottom), (highest, plot.top):
        sketch.text(Box(box.left, y - em / 2, 1.9 * em, em), number(value, ".2g"), colours.muted, SMALL)
    points = np.column_stack([x, scores])
    if count > 1:
        sketch.lines(np.stack([points[:-1], points[1:]], axis=1), colours.accent, 1.5)
    for groups, point in zip(evidence.counts, points, strict=True):
        is_chosen = groups == chosen
        sketch.polygon(DISC * em * (0.6 if is_chosen else 0.28) + point, colours.text if is_chosen else colours.accent)
        slot = Box(point[0] - em, bottom, 2 * em, em)
        sketch.text(slot, str(groups), colours.text if is_chosen else colours.muted, SMALL, bold=is_chosen)
