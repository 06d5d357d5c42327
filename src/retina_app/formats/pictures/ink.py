"""Tells ink from paper in a picture of one drawing, and draws an alphabet from a font."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ... import limits
from ...alphabet import Alphabet
from ...arrays import Array
from ...data import Size
from ...errors import Ambiguous, RetinaError
from ...language import tr
from ...raster import cropped, fit
from .decoding import on_paper
from .morphology import EIGHT_WAYS, border, closed

LEAST_CONTRAST = 8  # of 255
MOST_ODDNESS = 1.8  # This is more than for a page, because one drawing may be a blot.
TWO_TONES = 0.8  # A picture has two tones if splitting its greys into dark and light explains this much variance.
THICKEST = 0.34  # a stroke's width, as a share of the picture's longer side
SPARE = 0.25  # the most blank margin in a tight crop, likewise
COARSE_SIDE = 16  # Up to this side, a picture has too few pixels for the shape of its ink to tell dark from light.
PIECES_WEIGHT, WIDTH_WEIGHT = 0.37, 0.2  # how much these count as evidence, beside the share of the border
LIGHT_INK = 0.53  # Light ink needs this much evidence, because dark ink is more usual.
FILLED = 0.95  # A picture in a plain frame fills this share of its rectangle. No character is so solid.
GROUND_WIDTH = 1.5  # A ground is at least this many times thicker than the strokes on it.
JPEG_BLUR = 16  # the pixels by which JPEG can make that rectangle seem larger
REMOTE, MINOR = 1.0, 0.3  # A mark is dropped if it is this far from the main one, and this much smaller.


def ink_of(picture: Image.Image, asked: str | None) -> Array:
    """(height, width): true where a picture from `pictures_in` has ink. `asked` is "dark", "light" or None."""
    is_bitmap = picture.mode == "1"  # The PBM format says that black is ink.
    picture = on_paper(_without_frame(picture))
    grey = np.asarray(picture.convert("L"))
    darkest, lightest = int(grey.min()), int(grey.max())
    is_mask = (darkest, lightest) == (0, 1)
    if lightest - darkest < max(LEAST_CONTRAST, lightest / 16) and not is_mask:
        return np.zeros(grey.shape, bool)
    dark = grey < (darkest + lightest) / 2
    is_large = max(grey.shape) > limits.MAX_SIDE
    is_even = not is_large or _has_flat_ground(grey)
    if not is_even and not _has_two_tones(grey, dark):
        return _photographed_ink(picture, asked)
    is_light = asked == "light" if asked in ("dark", "light") else is_mask or _ink_is_light(dark, is_bitmap)
    ink = ~dark if is_light else dark
    is_pure = bool(np.mean((grey == darkest) | (grey == lightest)) > 0.5)
    if not (is_even or is_pure or _is_tight_crop(ink)):
        return _photographed_ink(picture, asked)  # The second tone may be a shadow, or the table.
    return _without_specks(ink) if is_large else ink


def _without_frame(picture: Image.Image) -> Image.Image:
    """Crops the plain or transparent margin of a picture that was pasted on a larger one, as in a screenshot."""
    is_transparent = picture.mode == "RGBA" and picture.getchannel("A").getpixel((-1, -1)) == 0
    levels = np.asarray(picture.getchannel("A") if is_transparent else picture.convert("L"), np.int16)
    contrast = abs(levels - levels[-1, -1])
    inside = contrast > LEAST_CONTRAST
    rows, columns = (np.flatnonzero(counts > counts.max() / 2) for counts in (inside.sum(axis=1), inside.sum(axis=0)))
    if max(picture.size) <= limits.MAX_SIDE or min(len(rows), len(columns)) <= COARSE_SIDE:
        return picture
    inset = picture.crop((columns[0], rows[0], columns[-1] + 1, rows[-1] + 1))
    is_filled = _is_ground(contrast[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
    is_alone = max(np.subtract(cropped(inside).shape, inset.size[::-1])) <= JPEG_BLUR  # A shadow has ink beside it.
    is_drawn_on = np.ptp(np.asarray(inset.convert("L"))[4:-4, 4:-4]) > 64  # A solid bar is not.
    is_stroke = min(inset.size) < THICKEST * max(inset.size)  # The soft edges of a 1 look like a drawing on it.
    return inset if is_filled and is_alone and is_drawn_on and not is_stroke else picture


def _is_ground(contrast: Array) -> bool:
    """Whether a rectangle differs from its frame everywhere, apart from strokes that have the frame's colour.

    A square 0 also fills the border of its rectangle, but it is no thicker than its hole.
    """
    if (contrast > LEAST_CONTRAST).mean() > FILLED:
        return True
    mask = contrast > contrast.max() / 2
    return border(mask[2:-2, 2:-2]).mean() > FILLED and _thickness(mask) > GROUND_WIDTH * _thickness(~mask)


def _has_flat_ground(grey: Array) -> bool:
    """Whether one grey fills the border and much of the rest, as in a computer drawing. Real paper has a grain."""
    ground = np.median(border(grey))
    return bool(np.mean(border(grey) == ground) > 0.85 and np.mean(grey[::2, ::2] == ground) > 0.3)


def _has_two_tones(grey: Array, dark: Array) -> bool:
    share, contrast = dark.mean(), grey[~dark].mean() - grey[dark].mean()
    return bool(share * (1 - share) * contrast**2 > TWO_TONES * grey.var())


def _is_tight_crop(ink: Array) -> bool:
    """Whether these are strokes that reach across the picture."""
    longest = max(ink.shape)
    spans = all(side > length - SPARE * longest for side, length in zip(cropped(ink).shape, ink.shape, strict=True))
    return spans and _thickness(ink) < THICKEST


def _photographed_ink(picture: Image.Image, asked: str | None) -> Array:
    from .marks import NoWriting, marks_of, oddness
    from .paper import find_writing

    writing = find_writing(picture, asked)
    marks = marks_of(writing)
    if marks:  # Far from the drawing, a small mark is a date stamp or a crumb, and one at the border is an object.
        largest = max(mark.size for mark in marks)
        whole = [mark for mark in marks if mark.size > MINOR * largest and not mark.runs_out_of(writing.ink)]
        main = max(whole or marks, key=lambda mark: len(mark.pixels) * mark.darkness)
        low, high = main.pixels.min(axis=0) - REMOTE * main.size, main.pixels.max(axis=0) + REMOTE * main.size
        near = [((low < mark.pixels) & (mark.pixels < high)).all(axis=1).any() for mark in marks]
        marks = [mark for mark, is_near in zip(marks, near, strict=True) if is_near or mark in whole]
    if oddness(marks, writing) > MOST_ODDNESS:
        raise NoWriting
    ink = np.zeros_like(writing.ink)
    for mark in marks:
        ink[tuple(mark.pixels.T)] = True
    return _without_specks(ink)


def _ink_is_light(dark: Array, is_bitmap: bool) -> bool:
    dark_border = border(dark).mean()
    if min(dark.shape) >= 8 and dark_border > 0.9 and dark.mean() > 0.6:
        return True
    if is_bitmap or dark_border < 0.25:
        return False
    if max(dark.shape) <= COARSE_SIDE:
        if _solid_squares(dark) > _solid_squares(~dark):
            raise Ambiguous(tr("It is not clear whether the ink is dark or light."), "ink", ["light", "dark"])
        return False
    # The picture is cropped to its ink. The ground still has most of the border, and the ink cuts it into pieces.
    evidence = dark_border + PIECES_WEIGHT * np.log(_pieces(dark) / _pieces(~dark))
    light_width, dark_width = _thickness(~dark), _thickness(dark)
    if max(light_width, dark_width) > THICKEST:  # The wider of the two is too wide to be a stroke.
        evidence += WIDTH_WEIGHT * np.log(dark_width / light_width)
    return bool(evidence > LIGHT_INK)


def _solid_squares(mask: Array) -> int:
    return int((mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1]).sum())


def _pieces(mask: Array) -> int:
    """How many connected pieces the mask has, not counting specks."""
    from scipy import ndimage

    areas = np.bincount(ndimage.label(mask, EIGHT_WAYS)[0][mask])
    return max(1, int(np.count_nonzero(areas > areas.sum() / 300)))


def _thickness(mask: Array) -> float:
    """The width of the largest disc that fits in the mask, as a share of the picture's longer side."""
    from scipy import ndimage

    without_holes = closed(mask, 1 + 2 * (max(mask.shape) // 150))
    return float(2 * ndimage.distance_transform_edt(np.pad(without_holes, 1)).max() / max(mask.shape))


def _without_specks(ink: Array) -> Array:
    """Removes dust that lies outside the glyph's rows or columns, because it would spoil the crop."""
    for lines in ink, ink.T:
        amounts = lines.sum(axis=1)
        bands = np.cumsum(amounts == 0)
        lines[np.bincount(bands, amounts)[bands] < 0.01 * amounts.sum()] = False
    return ink


def font_alphabet(font: str | Path, characters: str, size: Size) -> Alphabet:
    """One pattern per character, from a font file or the file name of an installed font."""
    try:
        face = ImageFont.truetype(font, 160)
    except OSError as error:
        raise RetinaError(tr("No font file “{name}” was found.", name=font)) from error
    labels = list(dict.fromkeys("".join(characters.split())))
    patterns = np.zeros((len(labels), *size.shape), np.uint8)
    for pattern, label in zip(patterns, labels, strict=True):
        page = Image.new("L", (320, 320))
        ImageDraw.Draw(page).text((160, 160), label, fill=255, font=face, anchor="mm")
        pattern[:] = fit(np.asarray(page) > 127, size)
    return Alphabet(patterns, labels)
