"""What a map learns from a file that could be read in several ways."""

from pathlib import Path

import numpy as np

from ..arrays import Array, frozen
from ..errors import RetinaError, about_file
from ..language import tr
from ..table import Table
from .disk import read_bytes
from .pictures.load import is_picture

LONGEST_SIDE = 720
FEWEST_CELLS = 100  # in a row that is taken for a drawing; a shorter one may as well be measurements


def load_colours(path: str | Path) -> Array:
    """A picture as (height, width, 3), reduced to a size that is quick to repaint. What is transparent is white."""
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
        from .pictures.decoding import pictures_in
        from .pictures.ink import SHEET_KEY

        picture = next(pictures_in(data, LONGEST_SIDE), None)
        return picture is not None and SHEET_KEY not in picture.info


def may_hold_drawings(table: Table) -> bool:
    """Whether it is worth reading this table's file again, as patterns."""
    return len(table.names) >= FEWEST_CELLS or "r1c1" in table.names
