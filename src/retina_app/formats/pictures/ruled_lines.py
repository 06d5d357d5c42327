"""Finds the printed rules of a sheet: thin straight lines, far longer than any stroke."""

import numpy as np
from scipy import ndimage

from ...arrays import Array, Cells
from ...progress import report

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
    labels, count = ndimage.label((sample >= FAINTEST) & ~edge, np.ones((3, 3)))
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
    runs_off = total(ndimage.maximum_filter(edge, 5)) > 0
    is_sheet_edge = (share > LONG) & is_outer & (usual < PALE) & (slenderness > 3 * SLENDER)
    is_rule = (runs_off | (is_ruled & (share > LONG / 2)) | is_sheet_edge) & (slenderness > SLENDER)
    ceiling = ndimage.maximum_filter(np.minimum([0, *(LEEWAY * usual * is_rule)], 255).astype(np.uint8)[labels], 3)
    ceiling = ceiling.repeat(DOWN, axis=0).repeat(ACROSS, axis=1)
    return np.minimum(lines, ceiling[: len(lines), : lines.shape[1]]), is_ruled


def straight_lines(darkness: Cells, rim: Array, length: int) -> Cells:
    """For each pixel, the darkness found all along some nearly level segment of this length through it.

    This is a morphological opening, at several slopes. All the arrays are (height, width).
    """
    thick = darkness.copy()  # One more pixel above and below allows for the slopes between those tried.
    np.maximum(thick[1:], darkness[:-1], out=thick[1:])
    np.maximum(thick[:-1], darkness[1:], out=thick[:-1])
    thick[rim] = 255  # A rule may run off the sheet.
    steps = [2**power for power in range(length.bit_length() - 1)]
    steps.append(length - sum(steps))
    lines = np.zeros_like(darkness)
    for slope in np.linspace(-STEEPEST, STEEPEST, 2 * round(STEEPEST * length / 3) + 1):
        report()
        # SciPy's filters are quick along the axes only. Doubling the reach at each step is quick at any slope.
        shifts = [_overlap(round(slope * step), step) for step in steps]
        opened = thick.copy()
        for here, there in shifts:
            opened[here] = np.minimum(opened[here], opened[there])
        opened[rim] = 0
        for here, there in shifts:
            opened[there] = np.maximum(opened[here], opened[there])
        np.maximum(lines, opened, out=lines)
    return lines


def _overlap(down: int, right: int) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """The pixels that have a neighbour at this offset, and those neighbours."""
    upper, lower = slice(-abs(down) or None), slice(abs(down), None)
    here, there = (upper, lower) if down > 0 else (lower, upper)
    return (here, slice(-right or None)), (there, slice(right, None))
