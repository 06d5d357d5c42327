"""The key to the marks of a figure. It has room of its own, so it never covers them."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from ...language import tr
from ..look import theme
from ..views.text import LEFT, write


class KeyEntry(NamedTuple):
    text: str
    colour: QColor | str = ""
    mark: str = "●"


def line_height() -> int:
    return theme.em(1.35)


def key_lines(entries: Sequence[KeyEntry], metrics: QFontMetrics, width: float, most: int) -> list[list[KeyEntry]]:
    """Place the entries as words in a paragraph. Those that do not fit in `most` lines are counted."""
    lines: list[list[KeyEntry]] = []
    used = width
    for index, entry in enumerate(entries):
        if used + _width(entry, metrics) > width:
            if len(lines) == most:
                lines[-1][-1] = KeyEntry(tr("and {n} more", n=len(entries) - index + 1), mark="")
                break
            lines.append([])
            used = 0
        lines[-1].append(entry)
        used += _width(entry, metrics)
    return lines


def draw_key(painter: QPainter, box: QRectF, lines: Sequence[Sequence[KeyEntry]], centred: bool) -> None:
    metrics, indent = painter.fontMetrics(), theme.em(1.2)
    for row, line in enumerate(lines):
        widths = [min(_width(entry, metrics), box.width()) for entry in line]
        left = box.center().x() - sum(widths) / 2 if centred else box.left()
        for entry, width in zip(line, widths, strict=True):
            slot = QRectF(left, box.top() + row * line_height(), width, line_height())
            write(painter, slot, entry.mark, entry.colour, LEFT)
            write(painter, slot.adjusted(indent, 0, 0, 0), entry.text, theme.colours.text, LEFT)
            left += width


def _width(entry: KeyEntry, metrics: QFontMetrics) -> float:
    return metrics.horizontalAdvance(entry.text) + theme.em(2.1)
