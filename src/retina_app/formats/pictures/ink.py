"""Single pictures: telling ink from paper, and rendering a font."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ... import limits
from ...alphabet import Alphabet, Size
from ...arrays import Array
from ...errors import Ambiguous, RetinaError
from ...language import tr
from ...raster import fit
from ..reading import border_share
from .tones import has_flat_ground, has_two_tones, on_paper

SHEET_KEY = "retina-alphabet"  # the PNG text that holds an exported sheet's alphabet
LEAST_CONTRAST = 8  # of 255
MOST_ODDNESS = 1.8  # more than on a page: one drawing may be a blot


def ink_of(picture: Image.Image, asked: str | None) -> Array:
    """True where a picture from `pictures_in` has ink."""
    is_bitmap = picture.mode == "1"  # PBM says that black is ink
    picture = on_paper(picture)
    grey = np.asarray(picture.convert("L"))
    darkest, lightest = int(grey.min()), int(grey.max())
    is_mask = (darkest, lightest) == (0, 1)
    if lightest - darkest < max(LEAST_CONTRAST, lightest / 16) and not is_mask:
        return np.zeros(grey.shape, bool)
    if max(grey.shape) > limits.MAX_SIDE and not (has_flat_ground(grey) or has_two_tones(grey)):
        return _photographed_ink(picture, asked)
    dark = grey < (darkest + lightest) / 2
    if asked not in ("dark", "light"):
        asked = "light" if is_mask or _ground_is_dark(dark, is_bitmap) else "dark"
    return _without_specks(dark if asked == "dark" else ~dark)


def _photographed_ink(picture: Image.Image, asked: str | None) -> Array:
    from .likeness import no_writing, oddness
    from .marks import marks_of
    from .paper import find_writing

    writing = find_writing(picture, asked)
    marks = marks_of(writing)
    if oddness(marks, writing) > MOST_ODDNESS:
        raise no_writing()
    ink = np.zeros_like(writing.ink)
    for mark in marks:
        ink[tuple(mark.pixels.T)] = True
    return _without_specks(ink)


def _ground_is_dark(dark: Array, is_bitmap: bool) -> bool:
    if min(dark.shape) >= 8 and border_share(dark[None]) > 0.9 and dark.mean() > 0.6:
        return True
    # A glyph that fills its frame leaves no rim to go by; but its strokes are thinner than its ground.
    if not is_bitmap and border_share(dark[None]) > 0.25 and _solid_squares(dark) > _solid_squares(~dark):
        if max(dark.shape) > limits.MAX_SIDE:
            return border_share(dark[None]) > 0.5 and bool(dark.mean() > 0.65)
        raise Ambiguous(tr("It is not clear whether the ink is dark or light."), "ink", ["light", "dark"])
    return False


def _solid_squares(mask: Array) -> int:
    return int((mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1]).sum())


def _without_specks(ink: Array) -> Array:
    """Dust away from the glyph would spoil the crop of a scan."""
    for lines in (ink, ink.T) if max(ink.shape) > limits.MAX_SIDE else ():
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
