"""What the greys of a picture say about it."""

import numpy as np
from PIL import Image

from ...arrays import Array


def has_two_tones(grey: Array) -> bool:
    """A drawing or a clean scan has greys only at its strokes' edges. A photograph has them all over."""
    darkest, lightest = int(grey.min()), int(grey.max())
    tolerance = (lightest - darkest) // 16
    dark, light = np.count_nonzero(grey <= darkest + tolerance), np.count_nonzero(grey >= lightest - tolerance)
    return bool(grey.size - dark - light <= min(dark, light))


def has_flat_ground(grey: Array) -> bool:
    """Whether one grey fills the border and much of the rest, as around a soft drawing. Real paper has a grain."""
    border = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    ground = np.median(border)
    return bool(np.mean(border == ground) > 0.85 and np.mean(grey[::2, ::2] == ground) > 0.3)


def on_paper(picture: Image.Image) -> Image.Image:
    """The picture in mode L or RGB, with paper where it was transparent."""
    if picture.mode != "RGBA":
        return picture.convert("L") if picture.mode == "1" else picture
    alpha = np.asarray(picture.getchannel("A"))
    opaque = alpha > alpha.max() // 2
    if opaque.all():
        return picture.convert("RGB")
    greys = np.asarray(picture.convert("L"))[opaque]
    if opaque.mean() < 0.5 or np.ptp(greys) < 64:
        return Image.fromarray(~opaque).convert("L")  # strokes on a transparent ground, whatever their colour
    paper = Image.new("RGB", picture.size, (int(np.median(greys)),) * 3)
    paper.paste(picture, mask=Image.fromarray(opaque))
    return paper
