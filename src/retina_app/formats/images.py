"""Pictures in: telling ink from paper, and rendering a font."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps, UnidentifiedImageError

from ..alphabet import Alphabet, Size
from ..arrays import Array
from ..errors import Ambiguous, RetinaError
from ..language import tr
from ..raster import fit
from .reading import border_share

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
        return ImageOps.exif_transpose(picture)
    except UnidentifiedImageError:
        return None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise RetinaError(tr("The picture is damaged or too large ({cause}).", cause=error)) from error


def ink_of(picture: Image.Image, asked: str | None) -> Array:
    """True where the picture has ink: whatever differs from the background at its rim."""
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
    if lightest - darkest < white / 16:
        return np.zeros_like(opaque)
    dark = grey < (darkest + lightest) / 2
    if asked not in ("dark", "light"):
        rim = border_share(dark[None]) if opaque.all() else dark[opaque].mean()
        # A glyph drawn cell by cell touches the rim, which then says little: dark is ink, by custom.
        if min(dark.shape) < 8 and rim == 1 and dark.mean() > 0.65:
            raise Ambiguous(tr("It is not clear whether the ink is dark or light."), "ink", ["dark", "light"])
        # So does a tightly cropped 0, whose dark rim is thin: a dark ground also covers most of the picture.
        asked = "light" if rim > 0.5 and dark.mean() > 0.5 and min(dark.shape) >= 8 else "dark"
    return opaque & (dark if asked == "dark" else ~dark)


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
