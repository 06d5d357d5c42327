"""Finding the printed rules of a sheet: thin straight lines, far longer than any stroke."""

import numpy as np
from scipy import ndimage

from ...arrays import Array, Cells
from ...progress import report

STRAIGHT = 1 / 14  # a rule is straight over at least this share of the picture; paper bends, so no more is asked
STEEPEST = 0.22  # slope, which is 12 degrees
FAINTEST = 12  # of 255
PALE = 80  # a long line paler than this is the shadow under the sheet's edge
SLENDER = 25  # a rule is at least this many times longer than it is thick
LONG, SEVERAL = 0.4, 4  # rules that stop short of the edges: their share of the picture, and their least number


def level_rules(darkness: Cells, rim: Array, steps: Array) -> Cells:
    """How much of each pixel's darkness is due to a nearly level rule. `rim` is the edge of the sheet and beyond."""
    darkness = darkness.copy()
    for reach in (2, 4):  # a rule is lost for a few pixels where the light changes at once
        for shift in (reach, -reach):
            np.maximum(darkness, np.roll(darkness, shift, axis=1) * steps, out=darkness)
    lines = _straight_lines(darkness, rim)
    # Half the rows and a quarter of the columns are enough to tell one line from the next.
    sample, edge = lines[::2, ::4], rim[::2, ::4]
    labels, count = ndimage.label((sample >= FAINTEST) & ~edge, np.ones((3, 3)))
    if not count:
        return np.zeros_like(darkness)
    boxes = ndimage.find_objects(labels)
    lengths = np.array([0] + [4 * (box[1].stop - box[1].start) for box in boxes])
    highest = ndimage.maximum_filter1d(sample, 5, axis=0)
    crests = (sample >= highest * 0.6) & (labels > 0)
    thickness = 2 * 4 * np.bincount(labels[crests], minlength=count + 1) / np.maximum(lengths, 1) - 2
    reaches_edge = np.bincount(labels[ndimage.maximum_filter(edge, 5)], minlength=count + 1) > 0
    long = lengths > LONG * darkness.shape[1]
    tops = (sample == highest) & (sample > np.roll(sample, 1, axis=0)) & (labels > 0)  # one for each column of a line
    if not tops.any():
        return np.zeros_like(darkness)
    usual = np.nan_to_num(ndimage.median(sample[tops], labels[tops], np.arange(count + 1)))
    among_many = (long.sum() >= SEVERAL) & (lengths > LONG / 2 * darkness.shape[1])
    outermost = np.array([False] + [abs((box[0].start + box[0].stop) / len(sample) - 1) > 0.55 for box in boxes])
    sheet_edge = long & outermost & (usual < PALE) & (lengths > 3 * SLENDER * thickness)
    is_rule = (reaches_edge | among_many | sheet_edge) & (lengths > SLENDER * thickness)
    # Where a long stroke follows a rule, only the rule's usual darkness is the rule's.
    ceiling = ndimage.maximum_filter(np.minimum(1.6 * usual * is_rule, 255).astype(np.uint8)[labels], 3)
    return np.minimum(lines, ceiling.repeat(2, axis=0).repeat(4, axis=1)[: len(lines), : lines.shape[1]])


def _straight_lines(darkness: Cells, rim: Array) -> Cells:
    """For each pixel, the darkness that lasts all along some segment through it: an opening, at several slopes."""
    length = max(32, round(STRAIGHT * max(darkness.shape)))
    thick = darkness.copy()  # by a pixel each way, for the slopes in between
    np.maximum(thick[1:], darkness[:-1], out=thick[1:])
    np.maximum(thick[:-1], darkness[1:], out=thick[:-1])
    thick[rim] = 255  # a rule may run off the sheet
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
