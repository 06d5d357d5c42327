"""The few shapes that charts are drawn with, so that the same code draws in the window, a file and a notebook."""

import base64
import html
import io
import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from .arrays import Array, Floats
from .colours import LIGHT, Colours

TYPE_SIZE, LETTER_WIDTH = 0.83, 0.47  # as shares of the height of a line
MOST_SHRINKING = 1.4  # a text that is still too wide is cut short
MOST_TILES = 60


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def fitting(self, across: float, down: float) -> "Box":
        """The largest box of these proportions in the middle of this one."""
        unit = max(min(self.width / across, self.height / down), 0.01)
        width, height = unit * across, unit * down
        return Box(self.left + (self.width - width) / 2, self.top + (self.height - height) / 2, width, height)


class Sketch(Protocol):
    em: float  # the height of a line of text
    colours: Colours

    def polygon(self, corners: Floats, fill: str, edge: str = "") -> None: ...

    def lines(self, ends: Floats, colour: str, width: float = 1) -> None:
        """`ends` is (n, 2, 2)."""

    def picture(self, box: Box, pixels: Array) -> None:
        """`pixels` is (height, width, 3), from 0 to 255."""

    def text(self, box: Box, text: str, colour: str, size: float = 1, bold: bool = False, left: bool = False) -> None:
        """One line, centred unless `left`. To fit, it first shrinks a little, then ends in dots."""

    def width_of(self, text: str) -> float: ...


class Svg:
    """A `Sketch` that `str` turns into a document."""

    def __init__(self, width: float, height: float, title: str) -> None:
        self.em, self.colours, self.box = 16.0, LIGHT, Box(0, 0, width, height)
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width:g}"'
            f' height="{height:g}" viewBox="0 0 {width:g} {height:g}" font-family="Helvetica, Arial, sans-serif">',
            f'<title>{_escaped(title)}</title><rect width="100%" height="100%" fill="{self.colours.card}"/>',
        ]

    def __str__(self) -> str:
        return "\n".join([*self._parts, "</svg>\n"])

    def polygon(self, corners: Floats, fill: str, edge: str = "") -> None:
        self._parts.append(f'<polygon points="{_points(corners)}" fill="{fill}" stroke="{edge or "none"}"/>')

    def lines(self, ends: Floats, colour: str, width: float = 1) -> None:
        path = "".join(f"M{_points(line)}" for line in ends)
        self._parts.append(f'<path d="{path}" stroke="{colour}" stroke-width="{width:g}" stroke-linecap="round"/>')

    def picture(self, box: Box, pixels: Array) -> None:
        from PIL import Image

        file, zoom = io.BytesIO(), max(1, math.ceil(box.height / len(pixels)))  # a viewer would blur a tiny image
        Image.fromarray(pixels.astype(np.uint8).repeat(zoom, axis=0).repeat(zoom, axis=1)).save(file, "PNG")
        data = base64.b64encode(file.getvalue()).decode()
        self._parts.append(
            f'<image x="{box.left:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" height="{box.height:.1f}"'
            f' preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/>'
        )

    def text(self, box: Box, text: str, colour: str, size: float = 1, bold: bool = False, left: bool = False) -> None:
        excess = size * self.width_of(text) / max(box.width, 1) if len(text) > 2 else 1
        if excess > MOST_SHRINKING:
            text = text[: max(1, int(len(text) * MOST_SHRINKING / excess) - 1)] + "…"
        height = TYPE_SIZE * self.em * size / min(max(excess, 1), MOST_SHRINKING)
        x, y = box.left + (0 if left else box.width / 2), box.top + box.height / 2 + 0.35 * height
        style = "" if left else ' text-anchor="middle"'
        if bold:
            style += ' font-weight="bold"'
        self._parts.append(
            f'<text x="{x:.1f}" y="{y:.1f}" font-size="{height:.1f}" fill="{colour}"{style}>{_escaped(text)}</text>'
        )

    def width_of(self, text: str) -> float:
        return LETTER_WIDTH * self.em * len(text)


def channels(colour: str) -> Floats:
    """(3,): the red, green and blue of a colour such as "#3558d4", from 0 to 255."""
    return np.array(list(bytes.fromhex(colour[1:])), float)


def mixed(first: str, second: str, share: float) -> str:
    """The colour that lies this share of the way from the first to the second."""
    return "#" + ((1 - share) * channels(first) + share * channels(second)).round().astype(np.uint8).tobytes().hex()


def shaded(shares: Array, stops: Sequence[str]) -> Floats:
    """(..., 3) pixels for an array of values from 0 to 1, on a gradient through the colours `stops`."""
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(shares, places, each) for each in np.transpose(list(map(channels, stops)))], axis=-1)


def tiles(title: str, shares: Array, captions: Sequence[str], stops: Sequence[str]) -> str:
    """An SVG of the first few of (n, height, width) pictures, for a notebook."""
    count, across, side = min(len(shares), MOST_TILES), 10, 72
    svg = Svg(across * side, 28 + math.ceil(count / across) * (side + 14), title)
    svg.text(Box(4, 0, across * side - 8, 26), title, svg.colours.text, bold=True, left=True)
    for index in range(count):
        slot = Box(index % across * side + 4, 28 + index // across * (side + 14), side - 8, side - 8)
        svg.picture(slot.fitting(*shares.shape[:0:-1]), shaded(shares[index], stops))
        svg.text(slot._replace(top=slot.top + slot.height, height=18), captions[index], svg.colours.text)
    return str(svg)


def _points(points: Floats) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points.tolist())


def _escaped(text: str) -> str:
    return html.escape("".join(mark if mark.isprintable() or mark == "\N{NO-BREAK SPACE}" else " " for mark in text))
