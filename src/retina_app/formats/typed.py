"""Tells apart the layouts in which patterns are typed, and hands each to its reader."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from .. import limits
from ..arrays import Array
from ..asides import Aside
from ..errors import NotPatterns, RetinaError
from ..language import tr
from ..table import Table
from .alphabet_text import is_alphabet_text, read_alphabet_text
from .grids import marks
from .grids.blocks import read_grids
from .reading import Found, ReadOptions, composed
from .tables.cells import is_number
from .tables.layout import OWN_HEADER
from .tables.patterns import read_pattern_rows
from .tables.read import read_table

SAMPLE_LINES, SAMPLE_CHARACTERS, FEWEST_SAMPLE_LINES = 150, 100_000, 8
MOST_SPELLED_BITS = 10**6
GREY_SHARE = 0.05  # with more numbers than this that are not marks, the cells are greys
WIDER_THAN_A_GLYPH, WIDER_THAN_A_GRID = 8, 24  # in values a row
_MARK = f"[{re.escape(marks.ALL)}]"
_PACKED = re.compile(f"{_MARK}{{2,}}")
_CELL = re.compile(f"{_MARK}|[-+]1")
_SPELLED_BIT = re.compile(r"(?i)(?<![\w.])(?:([01])\.0+(?:e\+00)?|(true|vrai)|false|faux)(?![\w.])")  # 1.0, TRUE
_SEPARATORS = re.compile(r"[\s,;|\[\]]+")
_SET_APART = re.compile(r"\s*(\S+( \S+)+(\s{2,}|\t)\S+|\S+(\s{2,}|\t)\S+( \S+)+)\s*")  # a label, past a wider gap
# A label and a whole pattern on one line, either way round.
_LABEL_FIRST = re.compile(
    rf"\s*(?P<label>[^\s:=,;][^:=]{{0,60}}?|\S)\s*(?:[:=,;]\s*|\s)(?P<cells>{_MARK}{{9,}})[\s,;]*"
)
_LABEL_LAST = re.compile(rf"\s*(?P<cells>{_MARK}{{9,}})(?:\s*[:=,;]\s*|\s+)(?P<label>\S.{{0,60}}?)[\s,;]*")


def read_typed(lines: list[str], options: ReadOptions) -> Found:
    if is_alphabet_text(lines):
        return read_alphabet_text(lines)
    limits.check_lines(len(lines), limits.MAX_ROWS)
    if OWN_HEADER.match(lines[0]):
        return _read_rows(lines, options)
    if lines[0].startswith("SNNS pattern definition"):
        raise RetinaError(tr("SNNS files are not read: save the patterns one a row, with their labels."), 1)
    lines = [line if line.isascii() else line.translate(marks.TYPOGRAPHY) for line in composed(lines)]
    sample = _sample(lines)
    cells = _SEPARATORS.split(sample[len(sample) // 2].strip())
    if (
        2 * sum(bool(_SPELLED_BIT.fullmatch(cell.lstrip("-"))) for cell in cells) > len(cells) > 1
        and len(lines) * len(cells) < MOST_SPELLED_BITS
    ):
        lines = [_SPELLED_BIT.sub(lambda bit: bit[1] or str(int(bool(bit[2]))), line) for line in lines]
        sample = _sample(lines)
    if layout := _keyed_layout(sample):
        return _read_keyed(lines, layout, options)
    if not options.size and _is_one_or_two_measures(sample):
        raise NotPatterns
    if not _is_a_table(sample):
        return read_grids(lines, options)
    return _read_rows(_marks_as_numbers(lines, sample, options.ink), options)


def _read_rows(lines: list[str], options: ReadOptions) -> Found:
    return read_pattern_rows(read_table(lines, None, None, options.header, labelled_ends=True), options)


def looks_drawn(lines: list[str]) -> bool:
    """Whether a text holds drawings rather than a table."""
    sample = [line.translate(marks.TYPOGRAPHY) for line in _sample(lines)]
    drawn = 2 * sum(not line.strip(marks.ALL + " \t,;") for line in sample) > len(sample)
    return is_alphabet_text(lines) or bool(_keyed_layout(sample)) or (drawn and not _is_a_table(sample))


def _sample(lines: list[str]) -> list[str]:
    """The first lines and some from all along: sorted by label, a file may show only 0 and 1 for a long while."""
    filled = [line for line in lines if line.strip()]
    if not filled:
        raise RetinaError(tr("The file is empty."))
    count = min(SAMPLE_LINES, max(FEWEST_SAMPLE_LINES, SAMPLE_CHARACTERS // len(filled[len(filled) // 2])))
    return filled[:count] + filled[count :: len(filled) // count + 1][:-1] + filled[count:][-1:]


def _keyed_layout(sample: list[str]) -> re.Pattern[str] | None:
    for layout in _LABEL_FIRST, _LABEL_LAST:
        keyed = [match for line in sample if (match := layout.fullmatch(line))]
        if 2 * len(keyed) > len(sample) and not any(_is_drawn(match["label"]) for match in keyed):
            return layout
    return None


def _is_drawn(text: str) -> bool:
    return len(text) > 3 and not text.strip(marks.ALL + " \t,;")


def _is_one_or_two_measures(sample: list[str]) -> bool:
    """Too narrow for `_is_a_table`, with numbers on most lines, and no row of marks on any."""
    rows = [_SEPARATORS.split(line.strip()) for line in sample[1:]]
    measured = sum(any(is_number(cell) and cell.strip(marks.ALL) for cell in row) for row in rows)
    return 2 * measured > len(rows) and all(len(row) < 3 and not any(map(_is_drawn, row)) for row in rows)


def _is_a_table(sample: list[str]) -> bool:
    """Rows of single values with something in them that a grid has not: greys, labels or a header."""
    sample = [line for line in sample if _SEPARATORS.sub("", line).strip('"')]
    rows = [_SEPARATORS.sub(" ", line.replace('"', "")).split() for line in sample]
    if not rows:
        return False
    count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[0] * pair[1])[0]
    regular = [row for row in rows if len(row) == count]
    body = regular[1:] or regular
    tokens = [token for row in body for token in row]
    packed = sum(bool(_PACKED.fullmatch(token)) and token not in ("-1", "+1", "0.0", "1.0", "-1.0") for token in tokens)
    if count < 3 or 2 * packed > len(tokens):
        return False
    if count > WIDER_THAN_A_GLYPH and 2 * sum(bool(_SET_APART.fullmatch(line)) for line in sample) > len(sample):
        return True
    others = [token for token in tokens if not _CELL.fullmatch(token)]
    if 2 * sum(map(is_number, others[:SAMPLE_LINES])) > len(others[:SAMPLE_LINES]) and len(others) > max(
        2, GREY_SHARE * len(tokens)
    ):
        return True
    if 2 * len(others) > len(tokens):  # prose, or the labels of a small grid
        return False
    if (
        count > WIDER_THAN_A_GLYPH
        and {"-1", "0", "1"} <= set(tokens)
        and not any("0" in row[1 : count // 2] for row in body)
    ):
        return True  # cells of ±1 with a label of 0 and 1
    odd_ends = max(sum(not _CELL.fullmatch(row[end]) for row in regular) for end in (0, -1))
    # A wide header may have a name more or less, over an empty column or a counter.
    slack = count > WIDER_THAN_A_GLYPH
    place, top = next((place, row) for place, row in enumerate(rows) if abs(len(row) - count) <= slack)
    has_header = 2 * sum(not _CELL.fullmatch(token) for token in top) > count
    if has_header and any(mark in sample[place].strip(",;\t") for mark in ",;\t"):
        return ", " not in sample[place] or ", " in sample[-1]
    if has_header and slack and len(top) == count and not place:
        return True
    return odd_ends >= (1 if count > WIDER_THAN_A_GRID else 2) + has_header


def _marks_as_numbers(lines: list[str], sample: list[str], asked: str | None) -> list[str]:
    """Rewrite cells such as # and . as 1 and 0, leaving the label alone."""
    inner = [token for line in sample[1:] or sample for token in _SEPARATORS.split(line.strip())[1:-1]]
    if 2 * sum(len(token) == 1 and token in marks.ALL and token not in "01" for token in inner) <= len(inner):
        return lines
    rows = [_SEPARATORS.split(line.strip(" \t,;")) for line in lines]
    ink = marks.ink_marks(((number, "".join(row[1:-1])) for number, row in enumerate(rows, 1) if len(row) > 4), asked)
    values = {mark: str(int(mark in ink)) for mark in marks.ALL if mark in inner}
    at_first = sum(row[0] not in values for row in rows) >= sum(row[-1] not in values for row in rows)
    split = [(row[:1], row[1:]) if at_first else (row[-1:], row[:-1]) for row in rows]
    return ["\t".join([*label, *(values.get(cell, cell) for cell in cells)]) for label, cells in split]


def _read_keyed(lines: list[str], layout: re.Pattern[str], options: ReadOptions) -> Found:
    """Lines such as A:0110…: unpack them into a table."""
    matches = {number: match for number, line in enumerate(lines, 1) if (match := layout.fullmatch(line))}
    usual = Counter(len(match["cells"]) for match in matches.values()).most_common(1)[0][0]
    for number, line in enumerate(lines, 1):
        if number in matches and (count := len(matches[number]["cells"])) != usual:
            raise RetinaError(tr("This row has {n} cells instead of {wanted}.", n=count, wanted=usual), number)
        if number not in matches and sum(map(line.count, marks.ALL)) > usual / 2 and len(set(line)) > 2:
            raise RetinaError(tr("Expected a label and {n} cells, with no stray mark.", n=usual), number)
    ink = marks.ink_marks(((number, match["cells"]) for number, match in matches.items()), options.ink)
    codes = np.frombuffer("".join(match["cells"] for match in matches.values()).encode("utf-32-le"), np.uint32)
    cells = np.isin(codes, [ord(mark) for mark in ink]).reshape(len(matches), usual)
    numbers: Array = np.column_stack([np.full(len(cells), np.nan, np.float32), cells])
    words = ((number, line) for number, line in enumerate(lines, 1) if number not in matches and line.strip())
    first = min(matches)
    asides = tuple(Aside.of("title" if number < first else "note", number, line) for number, line in words)
    table = Table(None, numbers, {0: [match["label"].replace("\t", " ").strip() for match in matches.values()]}, asides)
    return read_pattern_rows(table, replace(options, ink=None, label="none" if options.label == "none" else None))
