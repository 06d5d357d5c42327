"""Sorts the lines of a typed file into rows of cells, and words around them."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from ...asides import Aside
from ...errors import RetinaError
from ...language import tr
from ...progress import report
from ..reading import SMALLEST_SIDE
from . import marks

MAIN_MARK_SHARE = 0.03  # a rarer mark is part of a label, or a typing mistake
DIGIT_SHARE = 0.2  # with fewer 0 and 1 than this, they are labels, not marks
LONGEST_LABEL = 2  # a line with more marks than this is a row
LONGEST_SPARSE_ROW = 6  # a row has at most this many times the usual number of marks
RULE_SLACK = 2  # a line like ##### is a faulty row if its length is this close to a row's
SAMPLE_ROWS = 2000
_SIZE = re.compile(r"(?i)\s*(?:(?:size|taille)\s*[:=]?\s*)?(\d{1,3})(?:\s*[x×,;\s]\s*(\d{1,3}))?[\s,;]*")
_COMMENT = re.compile(r"\s*(#+|//+|%+|;+|--+)\s*(?=.*\w)")
_RULE = re.compile(r"\s*([-=_~*#])\1{2,}\s*")
_DELIMITER = re.compile(r"[,;\t]")
_FRAMING = str.maketrans("[]{}|", "     ")


@dataclass
class TextLine:
    """A line of text that is not a row of cells: a title, a size, a label or a comment."""

    line: int
    text: str
    comment: bool

    @property
    def numbers(self) -> list[int]:
        """The one or two numbers of a line that could be a size, such as "5 7"."""
        size = _SIZE.fullmatch(self.text)
        return [int(number) for number in size.groups() if number] if size else []


@dataclass
class RowBlock:
    """Consecutive rows. In each row, a space separates patterns that are side by side."""

    above: list[TextLine]  # the lines of words since the previous block
    rows: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


@dataclass
class GridText:
    blocks: list[RowBlock]
    below: list[TextLine]  # after the last block
    spaces_are_blank: bool  # then a space in a row is a cell
    asides: list[Aside] = field(default_factory=list)


def read_grid_text(lines: list[str], ink: str | None) -> GridText:
    known = marks.ALL + (ink or "")
    drawn = re.compile(rf"[{re.escape(known)} ,;\t\[\]{{}}|]+")
    candidates = {number: line for number, line in enumerate(lines, 1) if drawn.fullmatch(line) and _mark_count(line)}
    candidates = _without_rules_and_labels(_signs_as_marks(candidates))
    in_use = {mark for line in candidates.values() for mark in set(line)} & set(known)
    one_mark = len(in_use) == 1 and not in_use & set(marks.BLANK)
    empty_rows = _empty_rows(lines, candidates) if one_mark else {}
    spaces_are_blank = one_mark and (bool(empty_rows) or _has_holes(candidates))
    rows = _spaced_out(candidates) | empty_rows if spaces_are_blank else _grouped(candidates)

    blocks: list[RowBlock] = []
    words: list[TextLine] = []
    rules = []
    for number, line in enumerate(lines, 1):
        if number % 5000 == 0:
            report(number / len(lines))
        if number in rows:
            if number - 1 not in rows:
                blocks.append(RowBlock(words))
                words = []
            blocks[-1].rows.append(rows[number])
            blocks[-1].lines.append(number)
        elif _RULE.fullmatch(line):
            rules.append(Aside.of("rule", number, line))
        elif _mark_count(line):
            _refuse_stray(line, number, rows, in_use, spaces_are_blank)
            comment = _COMMENT.match(line)
            words.append(TextLine(number, line[comment.end() :] if comment else line, bool(comment)))
    if spaces_are_blank:
        _recover_labels(blocks)
    return GridText(blocks, words, spaces_are_blank, rules)


def _empty_rows(lines: list[str], drawn: dict[int, str]) -> dict[int, str]:
    """The lines of spaces that are blank rows: they are as long as the rows, and do not separate the patterns."""
    lengths = {len(line) for line in drawn.values()}
    padded = {number: "" for number, line in enumerate(lines, 1) if line.isspace() and {len(line)} == lengths}
    span = range(min(drawn), max(drawn) + 1)
    heights = {len(list(run)) for is_drawn, run in groupby(span, drawn.__contains__) if is_drawn}
    return {} if len(heights) == 1 and min(heights) >= SMALLEST_SIDE else padded


def _recover_labels(blocks: list[RowBlock]) -> None:
    """A label X above a drawing made of X looks like its first row. That block has no label and one row too many."""
    heights = {len(block.rows) for block in blocks if block.above}
    for block in blocks:
        if not block.above and heights == {len(block.rows) - 1} and re.fullmatch(r"\s*\w", block.rows[0]):
            block.above.append(TextLine(block.lines.pop(0), block.rows.pop(0), False))


def _mark_count(line: str) -> int:
    return len(line) - sum(map(line.count, " ,;\t[]{}|"))


def _signs_as_marks(lines: dict[int, str]) -> dict[int, str]:
    """Write −1 as the one character "-", keeping columns aligned if they were."""
    if not any("-1" in line and marks.SIGNED_ONE.search(line) for line in lines.values()):
        return lines
    pad = " " if len({len(line.rstrip()) for line in lines.values() if _mark_count(line) > LONGEST_LABEL}) == 1 else ""
    return {
        number: marks.SIGNED_ONE.sub(lambda cell: pad + ("-" if cell[0] == "-1" else "1"), line)
        for number, line in lines.items()
    }


def _without_rules_and_labels(lines: dict[int, str]) -> dict[int, str]:
    """Drop lines that only look drawn: a rule under a title, a label such as "1", "X" or "0 1"."""
    sizes = {number: _mark_count(line) for number, line in lines.items()}
    plain = [number for number, line in lines.items() if not _RULE.fullmatch(line)] or list(lines)
    if not plain:
        return {}
    usual = max(Counter(sizes[number] for number in plain).items(), key=lambda pair: pair[0] * pair[1])[0]
    shortest = min(max(sizes[number] for number in plain) - 1, LONGEST_LABEL)
    counts = Counter("".join(lines[number] for number in plain[:SAMPLE_ROWS] if sizes[number] > shortest))
    marks_used = counts.total() - counts[" "]
    drawn_in_digits = counts["0"] + counts["1"] > DIGIT_SHARE * marks_used
    common = (mark for mark, count in counts.items() if count > MAIN_MARK_SHARE * marks_used)
    main = {mark for mark in common if drawn_in_digits or not mark.isdigit()}
    has_blank = bool(main & set(marks.BLANK))

    def is_row(number: int, line: str) -> bool:
        if (size := _SIZE.fullmatch(line)) and str(usual) in size.groups() and size[2] and usual > 2 * LONGEST_LABEL:
            return False  # "10 10"
        if sizes[number] == usual and (has_blank or set(line) <= main):
            return not (_RULE.fullmatch(line) and line.strip()[0] in "-_" and line.strip()[0] not in main)
        if not has_blank:
            is_drawn = sizes[number] > LONGEST_LABEL or set(line) <= main | set(" ,;\t")
            return is_drawn and sizes[number] < LONGEST_SPARSE_ROW * (usual + 1)
        if _RULE.fullmatch(line):
            return abs(sizes[number] - usual) <= RULE_SLACK and set(line) <= main
        return sizes[number] > LONGEST_LABEL or (sizes[number] > usual / 2 and set(line) <= main)

    return {number: line for number, line in lines.items() if is_row(number, line)}


def _has_holes(lines: dict[int, str]) -> bool:
    """When only one mark is used, whether the spaces are blank cells and not gaps between solid patterns."""
    return len({line.rstrip() for line in lines.values()}) > 1


def _spaced_out(lines: dict[int, str]) -> dict[int, str]:
    """Rows in which a space, or a spreadsheet's empty cell, is a blank cell."""
    if any(_DELIMITER.search(line.strip()) for line in lines.values()):
        return {n: "".join(cell.strip() or " " for cell in _DELIMITER.split(line)) for n, line in lines.items()}
    return {number: line.expandtabs().rstrip() for number, line in lines.items()}


def _grouped(lines: dict[int, str]) -> dict[int, str]:
    """Rows as packed marks, with one space between patterns."""
    spaced = {number: line if line.isalnum() else _with_spaces(line) for number, line in lines.items()}
    if any(len(token) > 1 for line in list(spaced.values())[:3] for token in line.split()):
        return {number: " ".join(line.split()) for number, line in spaced.items()}
    # There are gaps between the cells too, so only a wider gap separates patterns.
    usual = min((len(gap) for line in list(spaced.values())[:SAMPLE_ROWS] for gap in re.findall(" +", line)), default=1)
    wider = re.compile(f" {{{usual + 1},}}")
    return {n: " ".join(group.replace(" ", "") for group in wider.split(line)) for n, line in spaced.items()}


def _with_spaces(line: str) -> str:
    """Replace each delimiter by one space, and each bar by a wider gap. Brackets are removed."""
    tight = re.sub(r"(?:(?<! ) +)?([,;]) *", r"\1", line)
    return _DELIMITER.sub(" ", tight.replace("|", "   ")).translate(_FRAMING).strip()


def _refuse_stray(line: str, number: int, rows: dict[int, str], in_use: set[str], spaces_are_blank: bool) -> None:
    """A line that is next to a row and is mostly made of marks is a row with a typing mistake."""
    neighbour = rows.get(number - 1) or rows.get(number + 1)
    cells = [mark for mark in marks.SIGNED_ONE.sub("1", line) if mark not in " ,;\t"]
    strays = [mark for mark in cells if mark not in in_use]
    if not neighbour or not strays or len(cells) <= LONGEST_LABEL or 2 * len(strays) >= len(cells):
        return
    if abs(len(cells) - _mark_count(neighbour)) <= len(strays) or (spaces_are_blank and not _COMMENT.match(line)):
        raise RetinaError(tr("Stray mark “{mark}” in a row of cells.", mark=strays[0]), number)
