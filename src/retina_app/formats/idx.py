"""MNIST's IDX files: one of images, and beside it one of labels."""

import math
import re
import struct
from pathlib import Path

import numpy as np

from .. import limits
from ..arrays import Cells
from ..errors import Ambiguous, RetinaError, about_file
from ..language import tr
from .disk import read_bytes
from .reading import Found, ReadOptions

IMAGES = b"\0\0\x08\x03"  # how a file of images begins


def read_idx(data: bytes, path: Path, options: ReadOptions) -> Found:
    images = _array(data, 3)
    highest = int(images.max(initial=0))
    patterns = (images > highest // 2).view(np.uint8)
    threshold = highest // 2 + 1 if highest > 1 else None
    if options.order == "columns" or (not options.order and path.name.lower().startswith("emnist")):
        patterns = patterns.transpose(0, 2, 1)
    labels = None if options.label == "none" else _labels_beside(path, len(images))
    return Found(patterns, labels, threshold=threshold, lists_cells=True)


def _labels_beside(path: Path, count: int) -> list[str]:
    partner = _partner_of(path, "labels", 1)
    if partner is None:
        raise Ambiguous(tr("The file of labels (…labels-idx1…) is not beside these images."), "label", ["none"])
    with about_file(partner):
        labels = _array(read_bytes(partner), 1)
        if len(labels) != count:
            raise RetinaError(tr("There are {n} labels for {images} images.", n=len(labels), images=count))
    return list(map(str, labels.tolist()))


def images_file(path: Path) -> Path:
    """For a file of labels, the file of images that is read in its place; for any other, the file itself."""
    return ("idx1" in path.name and _partner_of(path, "images", 3)) or path


def _partner_of(path: Path, kind: str, dimensions: int) -> Path | None:
    """The other file of the pair, compressed or not."""
    name = re.sub("images|labels", kind, re.sub(r"idx\d", f"idx{dimensions}", path.name.removesuffix(".gz")))
    candidates = (path.with_name(name + ending) for ending in ("", ".gz"))
    return next((each for each in candidates if each.is_file() and name != path.name.removesuffix(".gz")), None)


def _array(data: bytes, dimensions: int) -> Cells:
    start = 4 + 4 * dimensions
    shape = struct.unpack(f">{dimensions}I", data[4:start]) if len(data) >= start else (0,)
    limits.check_patterns(shape[0])
    if len(shape) == 3:
        limits.check_retina(shape[2], shape[1])
    if not shape[0] or data[3] != dimensions or len(data) - start != math.prod(shape):
        raise RetinaError(tr("The IDX file is damaged or cut short."))
    return np.frombuffer(data, np.uint8, offset=start).reshape(shape)
