"""Finds the labels of typed grids among titles and comments."""

import re
from itertools import chain

from ...asides import Aside
from ...data import Size
from ...errors import Ambiguous, RetinaError
from ...language import tr
from .lines import LONGEST_LABEL, GridText, TextLine

COMMENT_LABEL_WORDS = 2
TITLE_FACTOR = 2  # a title is more than this many times longer than the labels
_WRAPPING = re.compile(
    r"(?i)(?:(?:label|classe?|[ée]tiquette)\s*[:=]\s*)?(?:\[(.+)\]|\"(.+)\"|(.+?)\s*:|(.+))", re.DOTALL
)


def grid_labels(
    grid_text: GridText, counts: list[int], size: Size, side: str | None
) -> tuple[list[str] | None, list[Aside]]:
    """The labels, if there are any, and the other lines of words. `counts` has the number of patterns in each block."""
    gaps = [*(block.above for block in grid_text.blocks), grid_text.below]
    sizes = {words.line for gap in gaps for words in gap if sorted(words.numbers) == sorted(size)}
    sizes = set() if set(counts) == {2} and len(sizes) < len(counts) > 1 else sizes  # two labels, side by side
    gaps, everything = [[words for words in gap if words.line not in sizes] for gap in gaps], chain(*gaps)
    lines = [] if side == "none" else _label_lines(grid_text, gaps, counts, side)
    taken, top = {words.line for words in lines}, grid_text.blocks[0].lines[0]
    asides = [
        Aside.of("size" if words.line in sizes else "title" if words.line < top else "note", words.line, words.text)
        for words in everything
        if words.line not in taken
    ]
    return _split(lines, counts), asides


def _label_lines(
    grid_text: GridText, gaps: list[list[TextLine]], counts: list[int], side: str | None
) -> list[TextLine]:
    plain = [[words for words in gap if not words.comment] for gap in gaps]
    for pool in plain, gaps:
        sides = {"before": [gap[-1] for gap in pool[:-1] if gap], "after": [gap[0] for gap in pool[1:] if gap]}
        readings = {name: lines for name, lines in sides.items() if _split(lines, counts)}
        if pool is gaps:  # comments serve as labels only if they are short, and each grid has its own
            short = len(counts) > 1 and all(
                len(words.text.split()) <= COMMENT_LABEL_WORDS * max(counts) for words in sides["before"]
            )
            readings = {"before": readings["before"]} if short and "before" in readings else {}
        if side in sides:
            readings = {side: readings[side]} if side in readings else {}
        if readings:
            return _likelier(grid_text, readings) if len(readings) == 2 else next(iter(readings.values()))
    if unexplained := [words for gap in plain[1:-1] for words in gap]:
        text, line = unexplained[0].text.strip()[:40], unexplained[0].line
        raise RetinaError(tr("“{text}” is neither a row of cells nor one label of a full set.", text=text), line)
    return []


def _split(lines: list[TextLine], counts: list[int]) -> list[str] | None:
    """The labels, given one line for each block. None unless there is exactly one for each pattern."""
    if len(lines) != len(counts):
        return None
    labels = []
    for words, count in zip(lines, counts, strict=True):
        text = words.text.strip(" \t,;") or words.text.strip()
        parts = [text.replace("\t", " ")] if count == 1 else re.split(r"[\s,;|]+", text)
        # A title may have as many words as there are patterns, but it has single spaces between them.
        is_title = count > 1 and max(map(len, parts)) > LONGEST_LABEL and text == " ".join(parts)
        if len(parts) != count or is_title:
            return None
        labels += [next(filter(None, match.groups())) for part in parts if (match := _WRAPPING.fullmatch(part))]
    return labels if len(labels) == sum(counts) else None


def _likelier(grid_text: GridText, readings: dict[str, list[TextLine]]) -> list[TextLine]:
    """Choose between the lines before the grids and those after. Either the first is a title or the last is a note."""
    pairs = list(zip(grid_text.blocks, readings["before"], readings["after"], strict=True))
    touching = {
        "before": all(before.line == block.lines[0] - 1 for block, before, _ in pairs),
        "after": all(after.line == block.lines[-1] + 1 for block, _, after in pairs),
    }
    longest = {side: max(len(words.text.strip()) for words in lines) for side, lines in readings.items()}
    for side, other in ("before", "after"), ("after", "before"):
        is_much_shorter = longest[other] > TITLE_FACTOR * (longest[side] + 1)
        if is_much_shorter if touching[side] == touching[other] else touching[side]:
            return readings[side]
    cause = tr("The labels could be the lines before the drawings, or those after them.")
    raise Ambiguous(cause, "label", ["before", "after"], readings["before"][0].line)
