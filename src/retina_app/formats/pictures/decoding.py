"""From a picture file's bytes to upright pictures of 8 bits a channel and of a workable size."""

import io
import math
import warnings
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from ... import limits
from ...errors import RetinaError
from ...language import tr
from ...progress import report

FORMATS = ["PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP"]
MOST_PIXELS = 1_000_000_000  # in all the pages of one file
_TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_SUBFILE_TYPE, _THUMBNAIL = 254, 1  # a TIFF tag, and its flag
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, Image.DecompressionBombError, Warning)


def pictures_in(data: bytes, longest_side: int) -> Iterator[Image.Image]:
    """Each page or frame, in mode L, RGB or RGBA, or in mode 1 for a PBM. Nothing if the bytes are no picture."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about tags that nobody reads
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            file = Image.open(io.BytesIO(data), formats=FORMATS)
        reduction = math.ceil(max(file.size) / longest_side)
        file.draft(None, (max(1, file.width // reduction), max(1, file.height // reduction)))
        pixels = 0
        # A phone's JPEG may carry further pictures: previews and depth maps.
        for index, page in enumerate([file] if file.format == "MPO" else ImageSequence.Iterator(file)):
            report()
            limits.check_patterns(index + 1)
            if (pixels := pixels + page.width * page.height) > MOST_PIXELS:
                raise RetinaError(tr("The pages hold more than a billion pixels, which is the limit."))
            if not (index and file.format == "TIFF" and page.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL):
                yield _workable(page, longest_side)
    except UnidentifiedImageError as error:
        if data.startswith(_TIFF_STARTS):
            raise RetinaError(tr("This TIFF is damaged, or of a kind that is not read. Save it as PNG.")) from error
    except RetinaError:
        raise
    except _DAMAGE as error:
        raise RetinaError(tr("The picture is damaged or too large ({cause}).", cause=error)) from error


def _workable(page: Image.Image, longest_side: int) -> Image.Image:
    reduction = math.ceil(max(page.size) / longest_side)
    is_bitmap = page.mode == "1" and page.format == "PPM"
    page.load()
    picture = ImageOps.exif_transpose(page)
    if picture.mode.startswith(("I", "F")):
        picture = _eight_bits(picture)
    elif not is_bitmap or reduction > 1:
        mode = "RGBA" if picture.has_transparency_data else "L" if picture.mode in ("1", "L") else "RGB"
        picture = picture if picture.mode == mode else picture.convert(mode)
    return picture.reduce(reduction) if reduction > 1 else picture


def _eight_bits(picture: Image.Image) -> Image.Image:
    """Deep greys do not say how many of their bits are used, so the lightest one is taken for white."""
    greys = np.array(picture, np.float32)
    known = np.isfinite(greys)
    if not known.all():
        greys[~known] = np.median(greys[known]) if known.any() else 0
    greys -= min(greys.min(), 0)
    if greys.max() > (0 if picture.mode == "F" else 255):
        greys /= greys.max()
        greys *= 255
    eight = Image.fromarray(greys.round().astype(np.uint8))
    eight.info = picture.info
    return eight
