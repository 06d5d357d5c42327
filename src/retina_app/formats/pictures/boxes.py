"""Finds printed boxes that have characters written in them: a table, a form's row of boxes, or separate frames."""

import math

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from ...arrays import Array
from ...progress import report
from ...raster import stroke_width
from .morphology import EIGHT_WAYS, border, dilated, eroded
from .ruled_lines import straight_lines

SIDE = 1024  # The boxes are looked for on a copy that is at most this large.
DOT_GAPS = 0, 2, 4, 8  # A line may be dotted or dashed: gaps up to each of these are bridged in turn, on that copy.
SMALLEST = 12  # the side of a box, on that copy
SQUARENESS = 0.88, 1.1  # an area, divided by that of the figure through its four corners; a circle has 1.57
DENTED = 0.6  # A character that touches its box leaves at least this share of it free.
CONTENT = 0.25  # A character takes at least this share of its box's shorter side, and a die's dot takes less.
PENS = 4  # It is also this many pen widths long.
SIMILAR = 0.7, 3  # Other boxes are within these factors of the size of those that hold a character.
TABLE = 2.5  # A table's line runs past this many boxes, and no stroke does.


def box_lines(ink: Array, pen: float) -> Array | None:
    """(height, width): true on the lines of the boxes. Returns None unless some box holds a character."""
    zoom = math.ceil(max(ink.shape) / SIDE)
    small = np.asarray(Image.fromarray(ink).convert("L").reduce(zoom)) > 0
    grown = {gap: dilated(small, gap + 1) for gap in DOT_GAPS}
    trials = [(_written_boxes(grown[gap], PENS * pen / zoom + gap), gap) for gap in DOT_GAPS]
    sides, gap = max(trials, key=lambda trial: len(trial[0]))
    if not sides:
        return None
    side = float(np.median(sides))
    # Only marks as large as a box can be its lines, so a character that touches no box stays whole.
    marks, _ = ndimage.label(grown[gap], EIGHT_WAYS)
    is_frame = np.array([False] + [min(marks[box].shape) > side for box in ndimage.find_objects(marks)])
    frames, length = small & is_frame[marks], round(TABLE * (side + gap))
    if not frames.any():
        return None
    outlines = _outlines(grown[gap], side, round(stroke_width(frames)) + gap + 1)
    # The long lines include those of boxes that are cut by the picture's border, or by a stroke right across them.
    lines = frames & (outlines | _level_lines(frames, length, gap) | _level_lines(frames.T, length, gap).T)
    return ink & lines.repeat(zoom, axis=0).repeat(zoom, axis=1)[: ink.shape[0], : ink.shape[1]]


def _written_boxes(ink: Array, smallest_character: float) -> list[float]:
    """The shorter side of each box that holds a character."""
    report()
    marks, _ = ndimage.label(ink, EIGHT_WAYS)
    bounds = ndimage.find_objects(marks)
    starts = np.array([(rows.start, columns.start) for rows, columns in bounds]).reshape(-1, 2)
    stops = np.array([(rows.stop, columns.stop) for rows, columns in bounds]).reshape(-1, 2)
    # A character in a box lies within the bounds of another mark. Most pages have none, which is quick to see.
    sizes, is_inside = (stops - starts).max(axis=1), np.zeros(len(bounds), bool)
    for frame in np.flatnonzero((stops - starts).min(axis=1) > SMALLEST):
        is_inside |= ((starts[frame] < starts) & (stops < stops[frame])).all(axis=1)
    inner = np.flatnonzero(is_inside & (sizes > smallest_character)).tolist()
    if not inner:
        return []
    areas, boxes = _enclosed_areas(ink)
    largest_mark: dict[int, int] = {}  # for each area of paper that surrounds one
    for index in inner:
        rows, columns = bounds[index]
        around = int(areas[rows.start - 1, columns][marks[rows.start, columns] == index + 1][0])
        largest_mark[around] = max(sizes[index], largest_mark.get(around, 0))
    sides = []
    for label in largest_mark.keys() & boxes.keys():
        _, side, squareness = _corners(areas[boxes[label]] == label)
        if SQUARENESS[0] < squareness < SQUARENESS[1] and SMALLEST <= side < largest_mark[label] / CONTENT:
            sides.append(side)
    return sides


def _outlines(ink: Array, usual_side: float, thickness: int) -> Array:
    """True on a band of this thickness round every box, whether it is empty or not."""
    areas, boxes = _enclosed_areas(ink)
    smallest, largest = np.multiply(SIMILAR, usual_side)
    insides = Image.new("1", ink.shape[::-1])
    for label, box in boxes.items():
        if min(areas[box].shape) > smallest:
            report()
            corners, side, squareness = _corners(areas[box] == label)
            if smallest < side < largest and DENTED < squareness < SQUARENESS[1]:
                points = [(point.real + box[1].start, point.imag + box[0].start) for point in corners]
                ImageDraw.Draw(insides).polygon(points, 1)
    inside = np.asarray(insides)
    return dilated(inside, 2 * thickness + 1) & ~eroded(inside, 3)


def _enclosed_areas(ink: Array) -> tuple[Array, dict[int, tuple[slice, slice]]]:
    """Numbers the connected areas of paper, and gives the bounds of those that do not touch the border."""
    areas, _ = ndimage.label(~ink)
    outside = set(border(areas).tolist())
    return areas, {label: box for label, box in enumerate(ndimage.find_objects(areas), 1) if label not in outside}


def _corners(area: Array) -> tuple[Array, float, float]:
    """An area's four corners as x + y·i, its shorter side, and its squareness. Its holes count as part of it."""
    rows, columns = np.nonzero(ndimage.binary_fill_holes(area))
    down, up = rows + columns, rows - columns
    corners = (columns + 1j * rows)[[down.argmin(), up.argmin(), down.argmax(), up.argmax()]]
    sides = abs(corners - np.roll(corners, 1)) + 1
    width, height = (sides[:2] + sides[2:]) / 2
    return corners, float(min(width, height)), float(len(rows) / (width * height))


def _level_lines(ink: Array, length: int, gap: int) -> Array:
    solid = ndimage.grey_closing(ink.astype(np.uint8, order="C"), (1, gap + 3))
    return straight_lines(solid, np.zeros(ink.shape, bool), length) > 0
