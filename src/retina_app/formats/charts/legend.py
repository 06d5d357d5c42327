"""What stands beside and under a map's cells: its groups described, and its classes' colours."""

from collections.abc import Sequence

from ...analysis.groups import Group
from ...language import tr
from ...sketch import Box, Sketch
from .cells import DISC

LINE, BADGE, GROUP_GAP = 1.15, 1.35, 0.55  # in ems
MOST_KEY_LINES = 2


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
    em, colours = sketch.em, sketch.colours
    shown = groups[: max(1, int(box.height / (0.9 * em)))]
    room = max(0, int((box.height / len(shown) / em - GROUP_GAP) / LINE) - 1)
    details = [_details(group, room) for group in shown]
    height = sum((1 + len(lines)) * LINE + GROUP_GAP for lines in details) * em
    squeeze = min(1, box.height / height)
    top, line, indent = box.top + max(0, box.height - height) / 2, LINE * em * squeeze, 1.8 * em
    for group, lines, ink in zip(shown, details, inks, strict=False):
        draw_badge(sketch, box.left + 0.75 * em, top + line / 2, group.number, ink, BADGE * em * squeeze)
        for index, (text, colour) in enumerate([(group.heading(), ""), *lines]):
            slot = Box(box.left + indent, top, box.width - indent, line)
            sketch.text(slot, text, getattr(colours, colour or "text"), 0.92 if index else 1, not index, left=True)
            top += line
        top += GROUP_GAP * em * squeeze


def _details(group: Group, room: int) -> list[tuple[str, str]]:
    make_up = [(group.make_up(), "muted")] * (bool(group.classes) and room > min(len(group.traits), 1))
    return [*((str(trait), "text") for trait in group.traits[: room - len(make_up)]), *make_up]


def key_lines(sketch: Sketch, width: float, entries: Sequence[tuple[str, str]]) -> list[list[tuple[str, str, float]]]:
    """Texts and their colours, flowed into lines, each with its width. What does not fit is counted."""
    lines: list[list[tuple[str, str, float]]] = [[]]
    for index, (text, ink) in enumerate(entries):
        size = min(sketch.width_of(text), 12 * sketch.em) + (2 if ink else 0.7) * sketch.em
        is_last_line = len(lines) == MOST_KEY_LINES
        if lines[-1] and sum(each[2] for each in lines[-1]) + size > width - 7 * sketch.em * is_last_line:
            if is_last_line:
                lines[-1].append((tr("and {n} more", n=len(entries) - index), "", 7 * sketch.em))
                break
            lines.append([])
        lines[-1].append((text, ink, size))
    return lines if entries else []


def draw_key(sketch: Sketch, box: Box, lines: list[list[tuple[str, str, float]]]) -> None:
    em, top = sketch.em, box.top
    for line in lines:
        left = box.left + (box.width - sum(size for _, _, size in line)) / 2
        for text, ink, size in line:
            indent = 1.2 * em if ink else 0
            if ink:
                sketch.polygon(DISC * 0.9 * em + [left + em / 2, top + LINE * em / 2], ink)
            sketch.text(Box(left + indent, top, size - indent, LINE * em), text, sketch.colours.text, left=True)
            left += size
        top += LINE * em
