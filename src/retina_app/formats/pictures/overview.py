"""Measures a small copy of a photograph: whether the ink is dark, the pen's width, the sheet and its light."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from ...arrays import Array, Floats
from ...raster import stroke_width
from .morphology import EIGHT_WAYS, border, closed, dilated, eroded

SIDE = 512  # the longest side of the small copy
DARK_GROUND = 140  # of 255. Light ink is only looked for on a ground darker than this.
PENCIL = 0.18  # the share of the paper's light that a pale stroke absorbs
STROKE_LIKE = 3.2  # A stroke is at least this many times longer than it is wide.
STUBBY = 7  # The tip of a shadow is at most this many times longer than it is wide.
DEEP_SHADOW = 0.25  # An area with less than this share of the paper's light may be the table.
DEEPEST_SHADOW = 0.1  # An area with less than this share is surely the table.
OTHER_HUE = 0.3  # An area whose colour differs from the paper's by this log ratio is the table,
SKY_BLUE = 0.6  # but a shadow lit by the sky may be this much bluer.
STEP = 0.08  # a sudden change of the paper's light, as a log ratio
WHOLE_SHEET = 0.15  # the least share of the picture that a sheet covers
# This negative keeps ratios, so that chalk has about the same contrast inside a shadow as outside it.
NEGATIVE = [round(255 * 60 / (grey + 60)) for grey in range(256)]


@dataclass(frozen=True, eq=False)
class Overview:
    """Lengths are in the photograph's pixels, and the masks have its size."""

    grey: Image.Image  # the photograph, with its ink dark
    clean: bool  # It is a drawing or a clean scan, so its strokes may touch its border.
    pen: float
    reach: int  # a length greater than the width of any stroke or blot
    light: Floats  # the bare paper's grey, on the small copy
    off_sheet: Array
    steps: Array  # where the light changes at once: the edge of a shadow, or of the sheet on a pale table
    doubtful: Array  # the steps, the picture's border, and what is probably the table


def overview_of(picture: Image.Image, ink: str | None) -> Overview:
    zoom = math.ceil(max(picture.size) / SIDE)
    small, grey = picture.reduce(zoom).convert("RGB"), picture.convert("L")
    is_chalk = ink == "light" or (ink != "dark" and _ink_is_light(small))
    if is_chalk:
        small, grey = small.point(3 * NEGATIVE), grey.point(NEGATIVE)
    clean = _is_clean(np.asarray(grey)[::2, ::2])
    pen = _pen_width(np.pad(np.asarray(small.convert("L"), np.float32), 2 if clean else 0, constant_values=255))
    reach = 2 * round(max(min(2.5 * pen, 1.2 * pen + 8), max(small.size) / 100, 3)) + 1
    paper = closed(np.asarray(small.filter(ImageFilter.BoxBlur(0.5))), reach)
    light = paper.mean(axis=2, dtype=np.float32) + 1
    steps = _steps(light)
    sheet, deep = _sheet(paper, 0 if is_chalk else SKY_BLUE)
    doubtful = steps | deep | _around_sheet(steps)
    if not clean:
        doubtful[:3] = doubtful[-3:] = doubtful[:, :3] = doubtful[:, -3:] = True
    masks = [np.array(Image.fromarray(mask).resize(grey.size)) for mask in (dilated(~sheet, 5), steps, doubtful)]
    return Overview(grey, clean, pen * zoom, reach * zoom, light, *masks)


def widened(box: tuple[slice, ...]) -> tuple[slice, ...]:
    """A mark's box, with some of the paper around it."""
    margin = 4 + min(side.stop - side.start for side in box) // 2
    return tuple(slice(max(side.start - margin, 0), side.stop + margin) for side in box)


def is_tip_of_shadow(mark: Array, grey: Array, paper: Array, darkness: float) -> bool:
    """Whether much of the paper that touches a mark is as dark as the mark, as where a shadow narrows to a point."""
    blur = 2 * round(stroke_width(mark) / 4) + 3
    beside = paper[dilated(mark, blur + 4) & ~dilated(mark, blur)]
    contrast = np.log((beside + 1.0) / (np.median(grey[mark]) + 1))
    as_dark, much_darker = np.count_nonzero(contrast < darkness / 4), np.count_nonzero(contrast < -darkness / 2)
    return bool(as_dark > 0.12 * len(beside) > much_darker)


def _is_clean(grey: Array) -> bool:
    """A drawing or a clean scan has greys only at its strokes' edges. A photograph has them all over."""
    darkest, lightest = int(grey.min()), int(grey.max())
    tolerance = (lightest - darkest) // 16
    dark, light = np.count_nonzero(grey <= darkest + tolerance), np.count_nonzero(grey >= lightest - tolerance)
    return bool(grey.size - dark - light <= min(dark, light))


def _ink_is_light(small: Image.Image) -> bool:
    """Compares pixels with the median around them, at several scales. Strokes differ from it; shadows do not."""
    whole = np.asarray(small.convert("L"))
    grey = _middle(whole)
    if np.median(grey) >= DARK_GROUND or min(np.quantile(grey, 0.75), np.quantile(whole, 0.7)) >= DARK_GROUND:
        return False
    copies = [np.asarray(Image.fromarray(grey).reduce(factor), np.float32) for factor in (1, 3, 9, 18)]
    return bool(sum(((each - ndimage.median_filter(each, 7)) ** 3).sum() for each in copies) > 0)


def _pen_width(grey: Floats) -> float:
    """The usual width of the dark marks. It also works for one thick character that fills the picture."""
    darkness = 1 - (grey + 1) / (closed(grey, max(grey.shape) // 3 + 1) + 1)
    widths, weights = [1.0], [1.0]
    darkest = _middle(darkness).max()
    for threshold in {max(PENCIL, share * darkest) for share in (0, 0.5, 0.75)}:  # High ones leave out the rules.
        solid = closed(darkness > threshold, 3)  # Pencil and chalk are full of holes.
        labels, _ = ndimage.label(solid, EIGHT_WAYS)
        at_border = set(border(labels).tolist())
        for label, tight in enumerate(ndimage.find_objects(labels), 1):
            shape, box = labels[tight].shape, widened(tight)
            if label in at_border or max(shape) <= STROKE_LIKE:
                continue
            if max(shape) <= STROKE_LIKE * (width := stroke_width(mark := labels[box] == label)):
                continue
            is_stubby = max(shape) <= STUBBY * width
            if not (is_stubby and is_tip_of_shadow(mark, grey[box], grey[box], darkness[box][mark].max())):
                widths.append(width)
                weights.append(min(shape) ** 1.5)
    return float(np.quantile(widths, 0.5, weights=weights, method="inverted_cdf"))


def _sheet(paper: Array, bluest: float) -> tuple[Array, Array]:
    """Returns the sheet, which is the largest area coloured like the picture's middle, and the very dark areas."""
    colours = np.log(paper + np.float32(6))
    light = colours.mean(axis=2)
    usual = np.median(_middle(colours)[_middle(light) >= np.quantile(_middle(light), 0.7)], axis=0)
    light -= usual.mean()
    red, green, blue = np.moveaxis(colours - usual, 2, 0)
    sky = np.clip(blue - red, 0, bluest) * (light < -0.2)
    red, blue = red + sky / 2, blue - sky / 2
    hue = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    labels, _ = ndimage.label((light > np.log(DEEPEST_SHADOW)) & (hue < OTHER_HUE))
    areas = np.bincount(_middle(labels).ravel(), minlength=2)
    return ndimage.binary_fill_holes(labels == 1 + areas[1:].argmax()), light < np.log(DEEP_SHADOW)


def _steps(light: Floats) -> Array:
    logs = np.log(light)
    near, far = (dilated(logs, side) - eroded(logs, side) for side in (3, 11))
    return dilated((near > STEP) & (near > 0.4 * far), 3)  # A soft shadow changes gradually.


def _around_sheet(steps: Array) -> Array:
    """When sharp edges enclose a large area, the whole sheet is in view, and the rest is probably the table."""
    enclosed = ndimage.binary_fill_holes(steps)
    return ~enclosed if (enclosed & ~steps).mean() > WHOLE_SHEET else np.zeros_like(steps)


def _middle(picture: Array) -> Array:
    height, width = picture.shape[:2]
    return picture[height // 6 : height - height // 6, width // 6 : width - width // 6]
