"""Reads the colours of a picture, for a map to learn."""

from pathlib import Path

import numpy as np

from ..arrays import Array, frozen
from ..errors import RetinaError, about_file
from ..language import tr
from .disk import read_bytes
from .pictures.load import is_picture

LONGEST_SIDE = 720


def load_colours(path: str | Path) -> Array:
    """A picture as (height, width, 3), reduced to a size that is quick to repaint. Transparent parts become white."""
    from PIL import Image

    from .pictures.decoding import pictures_in

    with about_file(path):
        if not (picture := next(pictures_in(read_bytes(Path(path)), LONGEST_SIDE), None)):
            raise RetinaError(tr("This is not a picture of a kind that Retina reads."))
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return frozen(np.array(flat.convert("RGB")))


def holds_colours(path: Path) -> bool:
    """Whether this is one picture, and not an alphabet that Retina saved as a picture."""
    if not path.is_file():
        return False
    with about_file(path):
        if not is_picture(data := read_bytes(path)):
            return False
        from .pictures.decoding import SHEET_KEY, pictures_in

        picture = next(pictures_in(data, LONGEST_SIDE), None)
        return picture is not None and SHEET_KEY not in picture.info
