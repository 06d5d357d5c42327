"""What stands beside and under the cells of a map: its groups, the evidence for them, and the key to its colours."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...analysis.clustering import GroupEvidence
from ...analysis.colouring import Colouring
from ...analysis.groups import Group, readable_number
from ...language import number, tr
from ...sketch import Box, Sketch, mixed, shaded
from .cells import DISC

LINE, BADGE, GROUP_GAP = 1.15, 1.35, 0.5  # heights, in ems
TOLERANCE = 1.1  # a text that is only this much too long is drawn smaller, on one line
SMALL = 0.75  # the size of the texts in the plot of evidence
DETAIL = 0.9  # the size of the lines that describe a group
MOST_KEY_LINES = 4
SCALE_TINT = 0.7  # the colours of a scale are lightened, so that text can be read on them


class LegendEntry(NamedTuple):
    text: str
    ink: str  # empty for a text with no colour before it
    width: float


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


def draw_badge(sketch: Sketch, x: float, y: float, group: int, colour: str, side: float) -> None:
    sketch.polygon(DISC * side + [x, y], colour, sketch.colours.card)
    size = 0.95 * side / (BADGE * sketch.em)
    sketch.text(Box(x - side / 2, y - side / 2, side, side), str(group), sketch.colours.card, size, bold=True)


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
            summary = f"{group.size} · {group.traits[0] if group.traits else group.class_shares()}"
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
    class_shares = []
    if group.classes and room > len(lines):
        class_shares = wrapped(sketch, group.class_shares(), width, DETAIL, min(room - len(lines), 4))
    for trait in traits[1:]:
        if len(lines) + len(trait) + len(class_shares) <= room:
            lines += trait
    return [(text, sketch.colours.text) for text in lines] + [(text, sketch.colours.muted) for text in class_shares]


def draw_evidence(sketch: Sketch, box: Box, evidence: GroupEvidence, chosen: int) -> None:
    """The silhouette of each number of groups, over a grey band that covers what data with no groups can reach."""
    em, colours, count = sketch.em, sketch.colours, len(evidence.counts)
    title = tr("Silhouette by number of groups; grey: no groups")
    sketch.text(box._replace(height=em), title, colours.muted, SMALL, left=True)
    plot = Box(box.left + 2 * em, box.top + 1.4 * em, box.width - 2 * em, box.height - 2.4 * em)
    bottom, right, step = plot.top + plot.height, plot.left + plot.width, plot.width / count
    highest = max(*evidence.silhouettes, *evidence.thresholds, 0.1)
    x = plot.left + step * (np.arange(count) + 0.5)
    scores, thresholds = bottom - plot.height * np.maximum([evidence.silhouettes, evidence.thresholds], 0) / highest
    band = [(plot.left, bottom), (plot.left, thresholds[0]), *zip(x, thresholds, strict=True), (right, thresholds[-1])]
    sketch.polygon(np.array([*band, (right, bottom)]), colours.line)
    for value, y in (0, bottom), (highest, plot.top):
        sketch.text(Box(box.left, y - em / 2, 1.9 * em, em), number(value, ".2g"), colours.muted, SMALL)
    points = np.column_stack([x, scores])
    if count > 1:
        sketch.lines(np.stack([points[:-1], points[1:]], axis=1), colours.accent, 1.5)
    for groups, point in zip(evidence.counts, points, strict=True):
        is_chosen = groups == chosen
        sketch.polygon(DISC * em * (0.6 if is_chosen else 0.28) + point, colours.text if is_chosen else colours.accent)
        slot = Box(point[0] - em, bottom, 2 * em, em)
        sketch.text(slot, str(groups), colours.text if is_chosen else colours.muted, SMALL, bold=is_chosen)


def key_lines(sketch: Sketch, width: float, entries: Sequence[tuple[str, str]]) -> list[list[LegendEntry]]:
    """Texts and their colours, arranged in lines. A long text wraps, and entries that do not fit are counted."""
    em = sketch.em
    lines: list[list[LegendEntry]] = [[]]
    for index, (text, ink) in enumerate(entries):
        for part, words in enumerate(wrapped(sketch, text, width - 2 * em, most=2)):
            wanted = sketch.width_of(words) + (2 if ink else 0.7) * em
            entry = LegendEntry(words, "" if part else ink, min(wanted, width))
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
