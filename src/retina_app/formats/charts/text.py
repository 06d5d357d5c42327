"""Fitting texts in the room that a chart has for them."""

import textwrap

from ...sketch import Box, Sketch

LINE = 1.15  # the height of a line, in ems
TOLERANCE = 1.1  # a text that is only this much too long is drawn smaller, on one line


def wrapped(sketch: Sketch, text: str, width: float, size: float = 1, most: int = 3) -> list[str]:
    """A text cut in lines of this width. The last of `most` lines takes the rest, and is shortened when drawn."""
    excess = size * sketch.width_of(text) / max(width, 1)
    if excess <= TOLERANCE:
        return [text]
    lines = textwrap.wrap(text, max(int(0.97 * len(text) / excess), 4), break_on_hyphens=False)
    return lines if len(lines) <= most else [*lines[: most - 1], " ".join(lines[most - 1 :])]


def draw_lines(sketch: Sketch, box: Box, lines: list[str], colour: str, size: float, left: bool = False) -> None:
    """One under the other, from the top of the box."""
    height = LINE * size * sketch.em
    for index, line in enumerate(lines):
        sketch.text(Box(box.left, box.top + index * height, box.width, height), line, colour, size, left=left)
