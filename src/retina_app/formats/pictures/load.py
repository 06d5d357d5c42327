"""Picture files as patterns: all that the other readers need to know about them."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ... import limits
from ...alphabet import Size
from ...arrays import Cells
from ...raster import fit
from ..alphabet_text import read_alphabet_text
from ..reading import Found, ReadOptions

HANDWRITING_SIZE = Size(32, 32)  # for pictures that bring no retina of their own
_SIGNATURES = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|BM.{4}\0\0|P[1-6]\s+[\d#]|II\*\0|MM\0\*|RIFF", re.DOTALL)


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURES.match(data))


def read_picture(data: bytes, options: ReadOptions) -> Found | None:
    """None if these bytes are no picture. The layout "picture" says that the patterns may be rescaled."""
    if not is_picture(data):
        return None
    from . import ink as images

    if not (picture := images.open_picture(data)):
        return None
    if sheet := picture.info.get(images.SHEET_KEY):
        return replace(read_alphabet_text(sheet.split("\n")), layout="other")
    ink = images.ink_of(picture, options.ink)
    # Only a picture that will be cropped anyway is cut down now, to bound the memory held.
    if max(ink.shape) > limits.MAX_SIDE:
        ink = fit(ink, _wanted_size(options) or HANDWRITING_SIZE)
    return Found(ink[None].view(np.uint8), layout="picture")


def retina_for_pictures(sizes: Sequence[Size], options: ReadOptions) -> Size:
    """The size for pictures that come with no typed pattern."""
    return _wanted_size(options) or (sizes[0] if len(set(sizes)) == 1 else HANDWRITING_SIZE)


def on_retina(pictures: Cells, size: Size, options: ReadOptions) -> Cells:
    """Patterns from `read_picture`, brought to a retina of another size."""
    return np.array([fit(picture, size) for picture in pictures])


def _wanted_size(options: ReadOptions) -> Size | None:
    return options.size or options.retina or (None if options.like is None else options.like.size)
