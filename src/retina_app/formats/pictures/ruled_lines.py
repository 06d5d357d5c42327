"""Finds the printed rules of a sheet: thin straight lines, far longer than any stroke."""

import numpy as np
from scipy import ndimage

from ...arrays import Array, Cells
from ...progress import report
from .morphology import EIGHT_WAYS, combined, dilated, doubling_steps

STRAIGHT = 1 / 14  # A rule is straight over this share of the picture. Paper bends, so no more is required.
STEEPEST = 0.22  # a slope of 12 degrees
FAINTEST = 12  # of 255
SLENDER = 25  # A rule is at least this many times longer than it is thick.
LONG, SEVERAL = 0.4, 4  # Paper is ruled if several lines each cross this share of the picture.
PALE, OUTER = 80, 0.55  # A long line this pale, and this far from the middle, is the shadow of the sheet's edge.
LEEWAY = 1.6  # Where a rule is this many times darker than usual, a stroke runs along it.
DOWN, ACROSS = 2, 4  # Sampling one pixel in so many is enough to tell one line from the next.


def level_rules(darkness: Cells, rim: Array, steps: Array, *, is_ruled: bool) -> tuple[Cells, bool]:
    """How much of each pixel's darkness is due to a nearly level rule, and whether the paper is ruled.

    `rim` is the edge of the sheet and beyond; `steps` are where the light changes at once.
    """
    darkness = darkness.copy()
    for shift in (2, -2, 4, -4):  # A rule disappears for a few pixels where the light changes suddenly.
        np.maximum(darkness, np.roll(darkness, shift, axis=1) * steps, out=darkness)
    lines = straight_lines(darkness, rim, max(32, round(STRAIGHT * max(darkness.shape))))
    sample, edge = lines[::DOWN, ::ACROSS], rim[::DOWN, ::ACROSS]
    labels, count = ndimage.label((sample >= FAINTEST) & ~edge, EIGHT_WAYS)
    highest = ndimage.maximum_filter1d(sample, 5, axis=0)
    tops = (sample == highest) & (sample > np.roll(sample, 1, axis=0)) & (labels > 0)  # one in each column of a line
    if not tops.any():
        return np.zeros_like(darkness), is_ruled

    def total(mask: Array) -> Array:
        return np.bincount(labels[mask], minlength=count + 1)[1:]

    boxes = ndimage.find_objects(labels)
    columns = np.array([box[1].stop - box[1].start for box in boxes])
    share = columns / sample.shape[1]
    thickness = DOWN * total(sample >= 0.6 * highest) / columns - 2  # less what `straight_lines` adds
    slenderness = ACROSS * columns / np.maximum(thickness, 0.5)
    usual = np.nan_to_num(ndimage.median(sample[tops], labels[tops], np.arange(1, count + 1)))
    is_outer = np.array([abs((box[0].start + box[0].stop) / len(sample) - 1) > OUTER for box in boxes])

    is_ruled |= bool(np.count_nonzero(share > LONG) >= SEVERAL)
    runs_off = total(dilated(edge, 5)) > 0
    is_sheet_edge = (share > LONG) & is_outer & (usual < PALE) & (slenderness > 3 * SLENDER)
    is_rule = (runs_off | (is_ruled & (share > LONG / 2)) | is_sheet_edge) & (slenderness > SLENDER)
    ceiling = dilated(np.minimum([0, *(LEEWAY * usual * is_rule)], 255).astype(np.uint8)[labels], 3)
    ceiling = ceiling.repeat(DOWN, axis=0).repeat(ACROSS, axis=1)
    return np.minimum(lines, ceiling[: len(lines), : lines.shape[1]]), is_ruled


def straight_lines(darkness: Cells, rim: Array, length: int) -> Cells:
    """For each pixel, the darkness found all along some nearly level segment of this length through it.

    This is a morphological opening, at several slopes. All the arrays are (height, width).
    """
    thick = combined(np.maximum, darkness, [(1, 0), (-1, 0)])  # This allows for the slopes between those tried.
    thick[rim] = 255  # A rule may run off the sheet.
    # The first two steps are level at every slope, so they are taken once for all the slopes.
    thick, steps = combined(np.minimum, thick, [(0, 1), (0, 2)]), doubling_steps(length)[2:]
    on_sheet = np.where(rim, np.uint8(0), np.uint8(255))
    lines = np.zeros_like(darkness)
    for slope in np.linspace(-STEEPEST, STEEPEST, 2 * round(STEEPEST * length / 3) + 1):
        report()
        offsets = [(round(slope * step), step) for step in steps]
        starts = combined(np.minimum, thick, offsets) & on_sheet  # the darkness of the segment that starts here
        np.maximum(lines, combined(np.maximum, starts, [(-down, -right) for down, right in offsets]), out=lines)
    return combined(np.maximum, lines, [(0, -1), (0, -2)])
