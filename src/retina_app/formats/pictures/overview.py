"""A first look at a small copy of a photograph: the ink's shade, the pen's width, the sheet and its light."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from ...arrays import Array, Floats
from ...raster import stroke_width

SIDE = 512  # of the small copy, at most
DARK_GROUND = 140  # of 255: light ink is only looked for on a ground darker than this
PENCIL = 0.18  # the share of the paper's light that a pale stroke takes
STROKE_LIKE = 3.2  # a stroke is at least this many times longer than it is wide
DEEPEST_SHADOW, OTHER_HUE = 0.25, 0.3  # beyond this share of the paper's light, or this log ratio of colours: the table
STEP = 0.08  # a sudden change of the paper's light, as a log ratio
WHOLE_SHEET = 0.15  # the least share of the picture that a sheet takes
EIGHT_WAYS = np.ones((3, 3), bool)
# A negative that keeps ratios, so that chalk has much the same contrast in a shadow as out of it.
NEGATIVE = [round(255 * 60 / (grey + 60)) for grey in range(256)]


@dataclass(frozen=True, eq=False)
class Overview:
    """Lengths are in the photograph's pixels, and the masks have its size."""

    grey: Image.Image  # the photograph, with its ink dark
    pen: float
    reach: int  # wider than any stroke, or blot of strokes
    light: Floats  # the bare paper's grey, on the small copy
    off_sheet: Array
    steps: Array  # where the light changes at once: the edge of a shadow, or of the sheet on a pale table
    doubtful: Array  # the steps, the picture's border, and what is probably the table


def overview_of(picture: Image.Image, ink: str | None) -> Overview:
    zoom = math.ceil(max(picture.size) / SIDE)
    small, grey = picture.reduce(zoom).convert("RGB"), picture.convert("L")
    if ink == "light" or (ink != "dark" and _ink_is_light(small)):
        small, grey = small.point(3 * NEGATIVE), grey.point(NEGATIVE)
    pen = _pen_width(np.asarray(small.convert("L"), np.float32))
    reach = 2 * round(max(min(2.5 * pen, 1.2 * pen + 8), max(small.size) / 100, 3)) + 1
    paper = ndimage.grey_closing(np.asarray(small.filter(ImageFilter.BoxBlur(0.5))), (reach, reach, 1))
    light = paper.mean(axis=2, dtype=np.float32) + 1
    steps = _steps(light)
    doubtful = steps | _around_sheet(steps)
    doubtful[:3] = doubtful[-3:] = doubtful[:, :3] = doubtful[:, -3:] = True
    masks = ndimage.maximum_filter(~_sheet(paper), 5), steps, doubtful
    return Overview(
        grey, pen * zoom, reach * zoom, light, *(np.array(Image.fromarray(m).resize(grey.size)) for m in masks)
    )


def widened(box: tuple[slice, ...]) -> tuple[slice, ...]:
    """A mark's box, with some of the paper around it."""
    return tuple(slice(max(side.start - 4, 0), side.stop + 4) for side in box)


def is_tip_of_shadow(mark: Array, grey: Array, darkness: float) -> bool:
    """Whether a good part of the paper that touches a mark is just as dark."""
    beside = grey[ndimage.maximum_filter(mark, 7) & ~ndimage.maximum_filter(mark, 3)]
    contrast = np.log((beside + 1.0) / (np.median(grey[mark]) + 1))
    return bool(
        np.count_nonzero(contrast < darkness / 4) > 0.12 * len(beside) > np.count_nonzero(contrast < -darkness / 2)
    )


def _ink_is_light(small: Image.Image) -> bool:
    """Strokes stand out from the median around them, at one scale or another. A shadow's edge does not."""
    grey = _middle(np.asarray(small.convert("L")))
    if np.median(grey) >= DARK_GROUND:
        return False
    copies = [np.asarray(Image.fromarray(grey).reduce(factor), np.float32) for factor in (1, 3, 9, 18)]
    return bool(sum(((each - ndimage.median_filter(each, 7)) ** 3).sum() for each in copies) > 0)


def _pen_width(grey: Floats) -> float:
    """The usual width of the dark marks, be it one fat character that fills the picture."""
    darkness = 1 - (grey + 1) / (ndimage.grey_closing(grey, max(grey.shape) // 3 + 1) + 1)
    widths, weights = [1.0], [1.0]
    for threshold in {PENCIL, max(PENCIL, _middle(darkness).max() / 2)}:  # the second parts ink from the rules
        solid = ndimage.grey_closing(darkness > threshold, 3)  # pencil and chalk are full of holes
        labels, _ = ndimage.label(solid, EIGHT_WAYS)
        at_border = set(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]).tolist())
        for label, tight in enumerate(ndimage.find_objects(labels), 1):
            box = widened(tight)
            mark, shape = labels[box] == label, labels[tight].shape
            if label in at_border or max(shape) <= STROKE_LIKE * max(1, width := stroke_width(mark)):
                continue
            if max(shape) > 2 * STROKE_LIKE * width or not is_tip_of_shadow(mark, grey[box], darkness[box][mark].max()):
                widths.append(width)
                weights.append(min(shape) ** 1.5)
    return float(np.quantile(widths, 0.5, weights=weights, method="inverted_cdf"))


def _sheet(paper: Array) -> Array:
    """The largest area that has the colour of the light parts of the middle, in the sun or in the shade."""
    colours = np.log(paper + np.float32(6))
    light = colours.mean(axis=2)
    usual = np.median(_middle(colours)[_middle(light) >= np.quantile(_middle(light), 0.7)], axis=0)
    red, green, blue = np.moveaxis(colours - usual, 2, 0)
    hue = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    labels, _ = ndimage.label((light - usual.mean() > np.log(DEEPEST_SHADOW)) & (hue < OTHER_HUE))
    areas = np.bincount(_middle(labels).ravel(), minlength=2)
    return ndimage.binary_fill_holes(labels == 1 + areas[1:].argmax())


def _steps(light: Floats) -> Array:
    near, far = (ndimage.morphological_gradient(np.log(light), side) for side in (3, 11))
    return ndimage.maximum_filter((near > STEP) & (near > 0.4 * far), 3)  # a soft shadow goes on changing


def _around_sheet(steps: Array) -> Array:
    """When sharp edges enclose a large area, the whole sheet is in view, and the rest is probably the table."""
    enclosed = ndimage.binary_fill_holes(steps)
    return ~enclosed if (enclosed & ~steps).mean() > WHOLE_SHEET else np.zeros_like(steps)


def _middle(picture: Array) -> Array:
    height, width = picture.shape[:2]
    return picture[height // 6 : height - height // 6, width // 6 : width - width // 6]
