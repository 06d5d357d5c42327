"""What stands beside and under the cells of a map: its groups in words, and the key to its colours."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...analysis.colouring import Colouring
from ...analysis.groups import Group, readable_number
from ...language import tr
from ...sketch import Box, Sketch, mixed, shaded
from .cells import DISC
from .text import LINE, wrapped

BADGE, GROUP_GAP = 1.35, 0.5  # in ems
DETAIL = 0.9  # the size of the lines that describe a group
MOST_KEY_LINES = 4
SCALE_TINT = 0.7  # the colours of a scale are lightened, so that text can be read on them


class LegendEntry(NamedTuple):
    text: str
    ink: str  # empty for a text with no colour before it
    width: float


def draw_badge(sketch: Sketch, x: float, y: float, number: int, colour: str, side: float) -> None:
    sketch.polygon(DISC * side + [x, y], colour, sketch.colours.card)
    size = 0.95 * side / (BADGE * sketch.em)
    sketch.text(Box(x - side / 2, y - side / 2, side, side), str(number), sketch.colours.card, size, bold=True)


def fitting_lines(lines: list[str], room: int) -> list[str]:
    """As many as there is room for in a cell, and a count of the others."""
    if len(lines) <= max(room, 1):
        return lines
    if room > 1:
        return [*lines[: room - 1], f"+{len(lines) - room + 1}"]
    return [f"{lines[0]} +{len(lines) - 1}"]


def draw_groups(sketch: Sketch, box: Box, groups: Sequence[Group], inks: Sequence[str]) -> None:
    """As many lines for each group as there is room for."""
    em, indent = sketch.em, 1.8 * sketch.em
    shown = groups[: max(1, int(box.height / (0.8 * em)))]
    room = max(0, int((box.height / len(shown) / em - GROUP_GAP - LINE) / (LINE * DETAIL)))
    details = [_details(sketch, group, box.width - indent, room) for group in shown]
    height = sum((1 + DETAIL * len(lines)) * LINE + GROUP_GAP for lines in details) * em
    squeeze = min(1, box.height / height)
    top, line = box.top + max(0, box.height - height) / 2, LINE * em * squeeze
    for group, lines, ink in zip(shown, details, inks, strict=False):
        draw_badge(sketch, box.left + 0.75 * em, top + line / 2, group.number, ink, BADGE * em * squeeze)
        slot = Box(box.left + indent, top, box.width - indent, line)
        if room or not (group.traits or group.classes):
            sketch.text(slot, group.heading(), sketch.colours.text, bold=True, left=True)
        else:  # with only one line, the badge gives the number and the line describes the group
            summary = f"{group.size} · {group.traits[0] if group.traits else group.make_up()}"
            sketch.text(slot, summary, sketch.colours.text, DETAIL, left=True)
        top += line
        for text, colour in lines:
            sketch.text(slot._replace(top=top, height=line * DETAIL), text, colour, DETAIL, left=True)
            top += line * DETAIL
        top += GROUP_GAP * em * squeeze


def _details(sketch: Sketch, group: Group, width: float, room: int) -> list[tuple[str, str]]:
    """At most `room` lines with their colours. The first trait has priority, then the classes, then other traits."""
    traits = [wrapped(sketch, str(trait), width, DETAIL, max(min(room, 2), 1)) for trait in group.traits]
    lines = traits[0][:room] if traits else []
    make_up = []
    if group.classes and room > len(lines):
        make_up = wrapped(sketch, group.make_up(), width, DETAIL, min(room - len(lines), 4))
    for trait in traits[1:]:
        if len(lines) + len(trait) + len(make_up) <= room:
            lines += trait
    return [(text, sketch.colours.text) for text in lines] + [(text, sketch.colours.muted) for text in make_up]


def key_lines(sketch: Sketch, width: float, entries: Sequence[tuple[str, str]]) -> list[list[LegendEntry]]:
    """Texts and their colours, arranged in lines. A long text wraps, and entries that do not fit are counted."""
    em = sketch.em
    lines: list[list[LegendEntry]] = [[]]
    for index, (text, ink) in enumerate(entries):
        for part, words in enumerate(wrapped(sketch, text, width - 2 * em, most=2)):
            entry = LegendEntry(
                words, "" if part else ink, min(sketch.width_of(words) + (2 if ink else 0.7) * em, width)
            )
            is_last_line = len(lines) == MOST_KEY_LINES
            room = width - 7 * em if is_last_line else width
            if lines[-1] and sum(each.width for each in lines[-1]) + entry.width > room:
                if is_last_line:
                    lines[-1].append(LegendEntry(tr("and {n} more", n=len(entries) - index), "", 7 * em))
                    return lines
                lines.append([])
            lines[-1].append(entry)
    return lines if entries else []


def draw_key(sketch: Sketch, box: Box, lines: list[list[LegendEntry]]) -> None:
    em, top = sketch.em, box.top
    for line in lines:
        left = box.left + (box.width - sum(entry.width for entry in line)) / 2
        for text, ink, width in line:
            indent = 1.2 * em if ink else 0
            if ink:
                sketch.polygon(DISC * 0.9 * em + [left + em / 2, top + LINE * em / 2], ink)
            sketch.text(Box(left + indent, top, width - indent, LINE * em), text, sketch.colours.text, left=True)
            left += width
        top += LINE * em


def scale_stops(sketch: Sketch) -> list[str]:
    return [mixed(sketch.colours.card, stop, SCALE_TINT) for stop in sketch.colours.sequential]


def draw_scale(sketch: Sketch, box: Box, colouring: Colouring) -> None:
    """One line: the name of the column, then its colours from the lowest mean to the highest."""
    em, (low, high) = sketch.em, colouring.limits
    title = tr("Mean of {column}", column=colouring.title)
    if colouring.log_scale:
        title += f" ({tr('log scale')})"
    texts = [title, readable_number(low, high - low), "", readable_number(high, high - low)]
    widths = [min(sketch.width_of(text), box.width / 2) + em if text else 10 * em for text in texts]
    left = box.left + (box.width - sum(widths)) / 2
    for text, width in zip(texts, widths, strict=True):
        if text:
            sketch.text(Box(left, box.top, width, LINE * em), text, sketch.colours.text)
        else:
            pixels = shaded(np.linspace(0, 1, 64)[None], scale_stops(sketch))
            sketch.picture(Box(left, box.top + 0.2 * em, width, 0.8 * em), pixels)
        left += width
