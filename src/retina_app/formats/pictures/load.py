"""Reads picture files as patterns or as colours. Pillow is imported only once a file is known to be a picture."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ... import limits
from ...arrays import Array, Cells, frozen
from ...data import Size
from ...errors import RetinaError, about_file
from ...language import tr
from ...raster import HANDWRITING_SIZE, framing_for
from ..alphabet_text import read_alphabet_text
from ..disk import read_bytes
from ..reading import Found, ReadOptions

LONGEST_SIDE = 1024  # Larger pictures are reduced first.
COLOURS_SIDE = 720  # A picture whose colours a map learns is reduced to this, so that it is quick to repaint.
PAGE_ENDINGS = ".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".heic", ".heif", ".avif", ".pdf"
_SIGNATURES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8|BM.{4}\0\0|P[1-6]\s+[\d#]|II[*+]\0|MM\0[*+]|RIFF|%PDF-|\0.{3}ftyp", re.DOTALL
)


def read_picture(data: bytes, options: ReadOptions) -> Found | None:
    """Returns None if these bytes are not a picture."""
    if not _SIGNATURES.match(data):
        return None
    from .decoding import SHEET_KEY, pictures_in
    from .ink import ink_of

    frame = framing_for(_wanted_size(options) or HANDWRITING_SIZE, options.like)
    inks = []
    for picture in pictures_in(data, LONGEST_SIDE):
        if sheet := picture.info.get(SHEET_KEY):
            return replace(read_alphabet_text(sheet.split("\n")), is_own_text=False)
        ink = ink_of(picture, options.ink)
        # A picture larger than any retina is reduced at once, to save memory.
        inks.append(frame.place(ink) if max(ink.shape) > limits.MAX_SIDE else ink)
    if len({ink.shape for ink in inks}) > 1:
        inks = [ink if ink.shape == frame.size.shape else frame.place(ink) for ink in inks]
    return Found(np.array(inks, np.uint8), is_picture=True) if inks else None


def retina_for_pictures(sizes: Sequence[Size], options: ReadOptions) -> Size:
    """The size for pictures that come with no typed pattern."""
    return _wanted_size(options) or (sizes[0] if len(set(sizes)) == 1 else HANDWRITING_SIZE)


def on_retina(pictures: Cells, size: Size, options: ReadOptions) -> Cells:
    """Patterns from `read_picture`, brought to a retina of another size."""
    return framing_for(size, options.like).place_all(list(pictures))


def _wanted_size(options: ReadOptions) -> Size | None:
    return options.size or options.retina or (None if options.like is None else options.like.size)


def load_colours(path: str | Path) -> Array:
    """A picture as (height, width, 3) colours for a map. Transparent parts become white."""
    from PIL import Image

    from .decoding import pictures_in

    with about_file(path):
        if not (picture := next(pictures_in(read_bytes(Path(path)), COLOURS_SIDE), None)):
            raise RetinaError(tr("This is not a picture of a kind that Retina reads."))
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return frozen(np.array(flat.convert("RGB")))


def holds_colours(path: Path) -> bool:
    """Whether this is one picture, and not an alphabet that Retina saved as a picture."""
    if not path.is_file():
        return False
    with about_file(path):
        if not _SIGNATURES.match(data := read_bytes(path)):
            return False
        from .decoding import SHEET_KEY, pictures_in

        picture = next(pictures_in(data, COLOURS_SIDE), None)
        return picture is not None and SHEET_KEY not in picture.info
