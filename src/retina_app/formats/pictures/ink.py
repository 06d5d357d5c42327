"""Pictures in: telling ink from paper, and rendering a font."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps, UnidentifiedImageError

from ... import limits
from ...alphabet import Alphabet, Size
from ...arrays import Array
from ...errors import Ambiguous, RetinaError
from ...language import tr
from ...raster import fit
from ..reading import border_share

FORMATS = ["PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP"]
SHEET_KEY = "retina-alphabet"  # the PNG text that holds an exported sheet's alphabet
LARGEST_SIDE = 1024  # larger pictures are reduced first


def open_picture(data: bytes) -> Image.Image | None:
    """None if these bytes are no picture."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            picture = Image.open(io.BytesIO(data), formats=FORMATS)
        picture.draft(None, (LARGEST_SIDE, LARGEST_SIDE))
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
        return picture
    except UnidentifiedImageError:
        return None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise RetinaError(tr("The picture is damaged or too large ({cause}).", cause=error)) from error


def ink_of(picture: Image.Image, asked: str | None) -> Array:
    """True where the picture has ink: whatever differs from the background at its rim."""
    is_bitmap = picture.mode == "1" and picture.format == "PPM"  # PBM says that black is ink
    if picture.mode.startswith(("I", "F")):
        grey, opaque = np.asarray(picture, float), np.ones(picture.size[::-1], bool)
        white = 65535 if grey.max() > 255 else 255
    else:
        picture = picture.convert("RGBA")
        picture.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
        grey, alpha, white = np.asarray(picture.convert("L"), float), np.asarray(picture.getchannel("A")), 255
        opaque = alpha > alpha.max() // 2
    if not opaque.any():
        return opaque
    darkest, lightest = grey[opaque].min(), grey[opaque].max()
    if not opaque.all() and (lightest - darkest < white / 4 or opaque.mean() < 0.5):
        return opaque  # strokes on a transparent ground, whatever their colour
    is_mask = (darkest, lightest) == (0, 1)
    if lightest - darkest < white / 16 and not is_mask:
        return np.zeros_like(opaque)
    dark = grey < (darkest + lightest) / 2
    if asked not in ("dark", "light"):
        asked = "light" if is_mask or _ground_is_dark(dark, opaque, is_bitmap) else "dark"
    return _without_specks(opaque & (dark if asked == "dark" else ~dark))


def _ground_is_dark(dark: Array, opaque: Array, is_bitmap: bool) -> bool:
    if not opaque.all():
        return bool(dark[opaque].mean() > 0.5)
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
