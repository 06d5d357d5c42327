"""Decodes a picture file into upright pictures with 8 bits a channel, reduced to a workable size."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, suppress

import numpy as np
from PIL import ExifTags, Image, ImageSequence, UnidentifiedImageError

from ... import limits
from ...errors import RetinaError
from ...language import tr
from ...progress import report

FORMATS = ["PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP", "AVIF"]
MOST_PIXELS = 250_000_000  # in one picture; the largest phone cameras give 200 million
MOST_PIXELS_IN_FILE = 1_000_000_000  # in all its pages
SHEET_KEY = "retina-alphabet"  # the key, in a picture's `info`, of the alphabet that an exported sheet holds
FULL_SIZE = "retina-full-size"  # the key of its upright width and height before reduction

_TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_THUMBNAIL = 1  # a flag of a TIFF page's NewSubfileType
_JPEG_START, _JPEG_SCAN, _JPEG_END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, RuntimeError, struct.error, Warning)
_UPRIGHT = {  # for each EXIF orientation. Pillow's `exif_transpose` fails if any other tag is malformed.
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Image.MAX_IMAGE_PIXELS = MOST_PIXELS  # Pillow's own limit is lower than a phone's photograph.


def pictures_in(data: bytes, longest_side: int) -> Iterator[Image.Image]:
    """Yields each page or frame in mode L, RGB or RGBA, or in mode 1 for a PBM. Other bytes yield nothing."""
    pages = _pdf_pages if data.startswith(b"%PDF-") else _picture_pages
    try:
        yield from pages(data, longest_side)
    except UnidentifiedImageError as error:
        if data.startswith(_TIFF_STARTS):
            raise RetinaError(tr("This TIFF is damaged, or of a kind that is not read. Save it as PNG.")) from error
    except RetinaError:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except _DAMAGE as error:
        raise RetinaError(tr("The picture is damaged, or cannot be opened ({cause}).", cause=error)) from error


def on_paper(picture: Image.Image) -> Image.Image:
    """Returns the picture in mode L or RGB, with paper wherever it was transparent."""
    if picture.mode != "RGBA":
        return picture.convert("L") if picture.mode == "1" else picture
    alpha = np.asarray(picture.getchannel("A"))
    opaque = alpha > alpha.max() // 2
    if opaque.all():
        return picture.convert("RGB")
    greys = np.asarray(picture.convert("L"))[opaque]
    if opaque.mean() < 0.5 or np.ptp(greys) < 64:  # These are strokes on a transparent ground, of any colour.
        return Image.fromarray(~opaque).convert("L")
    paper = Image.new("RGB", picture.size, (int(np.median(greys)),) * 3)
    paper.paste(picture, mask=Image.fromarray(opaque))
    return paper


def _pdf_pages(data: bytes, longest_side: int) -> Iterator[Image.Image]:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(data)) as document:
        _check_pages(len(document), len(document) * longest_side**2)
        for page in document:
            report()
            picture = page.render(scale=(longest_side - 1) / max(page.get_size())).to_pil().convert("RGB")
            picture.info[FULL_SIZE] = picture.size
            page.close()
            yield picture


def _picture_pages(data: bytes, longest_side: int) -> Iterator[Image.Image]:
    lacks_end = data.startswith(_JPEG_START) and data.rfind(_JPEG_END) < data.rfind(_JPEG_SCAN)
    file = _opened(data + _JPEG_END if lacks_end else data)
    # A phone's file may also hold previews and depth maps, which are not pages.
    pages = [file] if file.format in ("MPO", "HEIF") else ImageSequence.Iterator(file)
    pixels = 0
    for index, page in enumerate(pages):
        report()
        pixels += page.width * page.height
        _check_pages(index + 1, pixels)
        if page.width * page.height > MOST_PIXELS:
            raise _too_large()
        if index and file.format == "TIFF" and page.getexif().get(ExifTags.Base.NewSubfileType, 0) & _THUMBNAIL:
            continue
        full_size = _load(page, longest_side)
        # The JPEG decoder fills in whatever is missing with the middle grey.
        if lacks_end and page.getpixel((-1, -1)) in (128, (128, 128, 128)):
            raise RetinaError(tr("The picture is cut short: its last part is missing."))
        yield _upright(_reduced(page, longest_side), _orientation(page), full_size)


def _opened(data: bytes) -> Image.Image:
    formats = FORMATS
    if data[4:8] == b"ftyp":  # HEIC or AVIF
        from pillow_heif import register_heif_opener

        register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        formats = ["HEIF", "AVIF"]
    with warnings.catch_warnings(action="ignore"):  # They are about tags that we do not read, and about the size.
        return Image.open(io.BytesIO(data), formats=formats)


def _load(page: Image.Image, longest_side: int) -> tuple[int, int]:
    """Decodes the page, and returns its full size. A JPEG is reduced as it is decoded, which is much faster."""
    full_size, reduction = page.size, math.ceil(max(page.size) / longest_side)
    page.draft(None, (max(1, page.width // reduction), max(1, page.height // reduction)))
    with warnings.catch_warnings(action="ignore"):
        page.load()
    return full_size


def _orientation(page: Image.Image) -> int:
    """Only this one EXIF tag is read, so that a malformed tag elsewhere does no harm."""
    with suppress(*_DAMAGE), warnings.catch_warnings(action="ignore"):
        return int(page.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _upright(picture: Image.Image, orientation: int, full_size: tuple[int, int]) -> Image.Image:
    upright = picture.transpose(_UPRIGHT[orientation]) if orientation in _UPRIGHT else picture.copy()
    upright.info[FULL_SIZE] = full_size[::-1] if orientation in (5, 6, 7, 8) else full_size
    return upright


def _reduced(page: Image.Image, longest_side: int) -> Image.Image:
    reduction = math.ceil(max(page.size) / longest_side)
    is_bitmap = page.mode == "1" and page.format == "PPM"
    if page.mode.startswith(("I", "F")):
        page = _eight_bits(page)
    elif not is_bitmap or reduction > 1:
        mode = "RGBA" if page.has_transparency_data else "L" if page.mode in ("1", "L") else "RGB"
        page = page if page.mode == mode else page.convert(mode)
    return page.reduce(reduction) if reduction > 1 else page


def _eight_bits(picture: Image.Image) -> Image.Image:
    """A file of 16 or 32 bits does not say how many of them it uses, so its lightest grey is taken for white."""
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


def _check_pages(count: int, pixels: int) -> None:
    limits.check_patterns(count)
    if pixels > MOST_PIXELS_IN_FILE:
        raise RetinaError(tr("The pages hold more than a billion pixels, which is the limit."))


def _too_large() -> RetinaError:
    return RetinaError(tr("The picture has more than {n} megapixels, which is the limit.", n=MOST_PIXELS // 10**6))
