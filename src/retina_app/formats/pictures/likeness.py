"""Whether marks look like writing: slender strokes of one size, on clean paper. Leaves, faces and gravel do not."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from ...errors import RetinaError
from ...language import tr
from .marks import Mark, ink_at, usual, usual_size
from .paper import Writing

# Each of these would count for 1 in the oddness.
FAT = 0.65  # a mark's thickness, over its size
CLUTTERED = 0.05  # the spread of the darkness around it, over its own
UNEVEN = 0.6  # the spread of the light around it, as a log ratio
CRAMPED = 0.5  # the share of its surroundings that is off the sheet
DISPARATE = 1.3  # the log ratio of its size to the others'
SAMPLE = 60  # marks enough to judge a page by


def no_writing() -> RetinaError:
    return RetinaError(tr("No writing was found in this picture."))


def oddness(marks: Sequence[Mark], writing: Writing) -> float:
    """From about 0.3 to 1 for writing, and mostly over 1.5 for other photographs."""
    if not marks:
        return np.inf
    sample, size = sorted(marks, key=lambda mark: -len(mark.pixels))[:: 1 + len(marks) // SAMPLE], usual_size(marks)
    disparity = usual([abs(np.log(mark.size / size)) for mark in marks], marks)
    return usual([_oddness(mark, writing) for mark in sample], sample) + disparity / DISPARATE


def _oddness(mark: Mark, writing: Writing) -> float:
    side = max(writing.ink.shape)
    margin = max(mark.size // 3, side // 30, 2 * round(mark.pen) + 4)
    corner = np.maximum(mark.pixels.min(axis=0) - margin, 0)
    box = tuple(map(slice, corner, mark.pixels.max(axis=0) + margin + 1))
    paper = ~ndimage.maximum_filter(writing.ink[box], round(mark.pen) + 3)
    if not paper.any():
        return np.inf
    fatness = 2 * ndimage.distance_transform_edt(np.pad(ink_at(mark.pixels), 1)).max() / (mark.size + 2)
    # Smoothing takes away the paper's grain and the camera's, and leaves whatever has a shape.
    blur = max(3, side // 150)
    smooth = ndimage.uniform_filter(writing.darkness[box] * paper, blur) / (
        ndimage.uniform_filter(paper * 1.0, blur) + 1e-6
    )
    clutter = smooth[paper].std() / mark.darkness
    unevenness = np.ptp(np.log(np.quantile(writing.paper[box], [0.3, 0.9]) + 30))
    unevenness *= min(1, side / 10 / mark.size) ** 2  # around a large character, the light does change
    return float(fatness / FAT + clutter / CLUTTERED + unevenness / UNEVEN + writing.off_sheet[box].mean() / CRAMPED)
