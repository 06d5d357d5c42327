"""Tells whether a text holds grids or rows, and passes it to the right reader."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from .. import limits
from ..arrays import Array
from ..asides import Aside
from ..data import Size
from ..errors import Ambiguous, RetinaError
from ..language import tr
from ..table import Table
from .alphabet_text import is_alphabet_text, read_alphabet_text
from .grids import marks
from .grids.blocks import read_grids, read_marks
from .reading import Found, ReadOptions, ask_size, composed
from .tables.cells import is_number
from .tables.drawings import read_drawings
from .tables.layout import OWN_HEADER
from .tables.read import read_rows
from .tables.shape import TableLine, shape_of_words

SAMPLE_LINES, SAMPLE_CHARACTERS, FEWEST_SAMPLE_LINES = 150, 100_000, 8
MOST_SPELLED_BITS = 10**6
GREY_SHARE = 0.05  # a grid has fewer numbers than this besides its marks
WIDER_THAN_A_GLYPH, WIDER_THAN_A_GRID = 8, 24  # in values a row
_BITS = {"0", "1", "-1", "+1"}
_MARK = f"[{re.escape(marks.ALL)}]"
_PACKED = re.compile(f"{_MARK}{{2,}}")
_CELL = re.compile(f"{_MARK}|[-+]1")
_SPELLED_BIT = re.compile(r"(?i)(?<![\w.])(?:([01])\.0+(?:e\+00)?|(true|vrai)|false|faux)(?![\w.])")  # 1.0, TRUE
_SEPARATORS = re.compile(r"[\s,;|\[\]]+")
_SET_APART = re.compile(r"\s*(\S+( \S+)+(\s{2,}|\t)\S+|\S+(\s{2,}|\t)\S+( \S+)+)\s*")  # a label after a wider gap
# A label and a whole pattern on one line, in either order.
_LABEL_FIRST = re.compile(
    rf"\s*(?P<label>[^\s:=,;][^:=]{{0,60}}?|\S)\s*(?:[:=,;]\s*|\s)(?P<cells>{_MARK}{{9,}})[\s,;]*"
)
_LABEL_LAST = re.compile(rf"\s*(?P<cells>{_MARK}{{9,}})(?:\s*[:=,;]\s*|\s+)(?P<label>\S.{{0,60}}?)[\s,;]*")


def read_typed(lines: list[str], options: ReadOptions, delimiter: str | None = None) -> Found | Table:
    """The drawings or the table in a text. `delimiter` is given when it is known."""
    if is_alphabet_text(lines):
        return read_alphabet_text(lines)
    limits.check_lines(len(lines), limits.MAX_ROWS)
    if options.as_table:
        return read_rows(lines, delimiter, options).as_table(options)
    if OWN_HEADER.match(lines[0]):
        return _read_rows(lines, options, delimiter)
    if lines[0].startswith("SNNS pattern definition"):
        raise RetinaError(tr("SNNS files are not read: save the patterns one a row, with their labels."), 1)
    sample = _plain(_sample(lines))
    if _has_spelled_bits(sample, len(lines)):
        lines = [_SPELLED_BIT.sub(lambda bit: bit[1] or ("1" if bit[2] else "0"), line) for line in lines]
        sample = _plain(_sample(lines))
    if layout := _one_line_layout(sample):
        return _read_one_line_patterns(_plain(lines), layout, options)
    may_be_table = options.accepts_table and not options.says_drawings
    if may_be_table and _is_table_of_words(sample, delimiter):
        return read_rows(lines, delimiter, options).as_table(options)
    if _holds_measures(sample) or _has_rows_of_values(sample):
        return _read_rows(_marks_as_numbers(lines, sample, options.ink), options, delimiter)
    if may_be_table and (rows := _regular_rows(sample)):  # they may be a grid, or a table of small numbers
        if all(map(_BITS.issuperset, rows)):
            grids = None if _is_truth_table(rows) else _grids_or_question(lines, options)
            return grids or read_rows(lines, delimiter, options).as_table(options)
        if all(map(_cells, lines[-len(rows) : -1])):  # no blank line parts the rows, as one would part grids
            return _read_rows(lines, options, delimiter)
    return read_grids(_plain(lines), options)


def _read_rows(lines: list[str], options: ReadOptions, delimiter: str | None) -> Found | Table:
    rows = read_rows(lines, delimiter, options)
    # The labels of drawings are at either end of the rows, and may mix digits and letters.
    table = rows.checked("first", "last", options.label, options.name)
    return read_drawings(table, options) or rows.as_table(options)


def _grids_or_question(lines: list[str], options: ReadOptions) -> Found | None:
    """Read rows of bits that could also be a table. None if they fit no retina, and so are a table."""
    try:
        found = read_grids(_plain(lines), options)
    except Ambiguous as doubt:
        if doubt.option != "size":
            raise
        raise ask_size(doubt.cause, list(map(Size.parse, doubt.choices)), doubt.line, or_table=True) from None
    except RetinaError:
        return None
    if len(found.patterns) == 1:
        size = Size(*found.patterns.shape[:0:-1])
        raise ask_size(tr("This could be one drawing of {size}.", size=size), [size], or_table=True)
    return found


def _plain(lines: list[str]) -> list[str]:
    """Without the special spaces, dashes and dots that a word processor puts in."""
    return [line if line.isascii() else line.translate(marks.TYPOGRAPHY) for line in composed(lines)]


def _has_spelled_bits(sample: list[str], line_count: int) -> bool:
    """Whether a row holds little else than bits written as 1.0 or TRUE."""
    cells = _SEPARATORS.split(sample[len(sample) // 2].strip())
    spelled = sum(bool(_SPELLED_BIT.fullmatch(cell.lstrip("-"))) for cell in cells)
    return spelled >= max(2, len(cells) - 2, len(cells) // 2 + 1) and line_count * len(cells) < MOST_SPELLED_BITS


def _sample(lines: list[str]) -> list[str]:
    """The first lines and some from all along, since a file sorted by label may start with only 0 and 1."""
    filled = np.flatnonzero(np.fromiter((not line.isspace() and line != "" for line in lines), bool, len(lines)))
    if not len(filled):
        raise RetinaError(tr("The file is empty."))
    count = min(SAMPLE_LINES, max(FEWEST_SAMPLE_LINES, SAMPLE_CHARACTERS // len(lines[filled[len(filled) // 2]])))
    chosen = [*filled[:count], *filled[count :: len(filled) // count + 1][:-1], *filled[count:][-1:]]
    return [lines[index] for index in chosen]


def _is_table_of_words(sample: list[str], delimiter: str | None) -> bool:
    """Whether the rows hold words, and not the marks of drawings."""
    if not shape_of_words([TableLine(number, text) for number, text in enumerate(sample, 1)], delimiter):
        return False
    cells = [cell for line in sample for cell in _cells(line)]
    return 2 * sum(not cell.strip(marks.ALL) for cell in cells) < len(cells)


def _one_line_layout(sample: list[str]) -> re.Pattern[str] | None:
    """The regular expression that fits most lines, if they are like A:0110…."""
    for layout in _LABEL_FIRST, _LABEL_LAST:
        matches = [match for line in sample if (match := layout.fullmatch(line))]
        if 2 * len(matches) > len(sample) and not any(_is_drawn(match["label"]) for match in matches):
            return layout
    return None


def _is_drawn(text: str) -> bool:
    """Whether a text is several marks, and so is not a label."""
    return len(text) > 3 and not text.strip(marks.ALL + " \t,;")


def _holds_measures(sample: list[str]) -> bool:
    """Whether more lines hold numbers such as 2.5 than are rows of a grid. A grid's labels may be numbers too."""
    rows = [_cells(line) for line in sample]
    measured = [row for row in rows if any(map(_is_measure, row))]
    drawn = [row for row in rows if row and not any(cell.strip(marks.ALL) or _is_measure(cell) for cell in row)]
    if any(len(row) == 2 for row in measured):  # then "0,1" is a point
        drawn = [row for row in drawn if len(row) != 2 or not _BITS.issuperset(row)]
    labelled = [row for row in rows if any(_is_drawn(cell) and not _is_measure(cell) for cell in row)]
    return len(measured) > max(len(drawn), len(labelled))


def _is_measure(cell: str) -> bool:
    """A number that is not a row of marks, as 0110 and 1.1 could be."""
    return is_number(cell) and (bool(cell.strip(marks.ALL)) or ("0" in cell and "." in cell))


def _cells(line: str) -> list[str]:
    return _SEPARATORS.sub(" ", line.replace('"', "")).split()


def _regular_rows(sample: list[str]) -> list[list[str]]:
    """The rows under any title, if they all have the same number of cells, and their numbers are not packed marks."""
    rows = [cells for line in sample if (cells := _cells(line))]
    start = len(rows)
    while start and len(rows[start - 1]) == len(rows[-1]) and any(map(is_number, rows[start - 1])):
        start -= 1
    if any(map(_BITS.issuperset, rows[:start])):  # there is another grid above
        return []
    has_header = start > 0 and len(rows[start - 1]) == len(rows[-1])
    rows = rows[start - 1 :] if has_header else rows[start:]
    packed = [cell for row in rows for cell in set(row) - _BITS if _PACKED.fullmatch(cell)]
    # 10 and 110 are numbers, unless a cell such as 010 or #.# shows that they are marks.
    has_marks = any(not re.fullmatch("1[01]{1,3}", cell) for cell in packed)
    return [] if len(rows) < 2 or has_marks or 2 * len(packed) > len(rows) * len(rows[-1]) else rows


def _is_truth_table(rows: list[list[str]]) -> bool:
    """Whether the columns before the last list every combination of bits once, or are too few for a drawing."""
    inputs = len(rows[0]) - 1
    return inputs <= 1 or len(rows) == 2**inputs == len({tuple(row[:-1]) for row in rows})


def _has_rows_of_values(sample: list[str]) -> bool:
    """Whether the rows have separate values, and something that a grid does not have: greys, labels or a header."""
    sample = [line for line in sample if _cells(line)]
    rows = [_cells(line) for line in sample]
    if not rows:
        return False
    count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[0] * pair[1])[0]
    regular = [row for row in rows if len(row) == count]
    body = regular[1:] or regular
    tokens = [token for row in body for token in row]
    packed = sum(bool(_PACKED.fullmatch(token)) and token not in ("-1", "+1", "0.0", "1.0", "-1.0") for token in tokens)
    if count < 3 or 2 * packed > len(tokens):
        return False
    is_wide = count > WIDER_THAN_A_GLYPH
    if is_wide and 2 * sum(bool(_SET_APART.fullmatch(line)) for line in sample) > len(sample):
        return True
    others = [token for token in tokens if not _CELL.fullmatch(token)]
    are_numbers = 2 * sum(map(is_number, others[:SAMPLE_LINES])) > len(others[:SAMPLE_LINES])
    if are_numbers and len(others) > max(2, GREY_SHARE * len(tokens)):
        return True
    if 2 * len(others) > len(tokens):  # prose, or the labels of a small grid
        return False
    if is_wide and {"-1", "0", "1"} <= set(tokens) and not any("0" in row[1 : count // 2] for row in body):
        return True  # cells of ±1 with a label of 0 and 1
    odd_ends = max(sum(not _CELL.fullmatch(row[end]) for row in regular) for end in (0, -1))
    # A wide header may have one name too many or too few, because of an empty column or a counter.
    slack = 1 if is_wide else 0
    place, top = next((place, row) for place, row in enumerate(rows) if abs(len(row) - count) <= slack)
    has_header = 2 * sum(not _CELL.fullmatch(token) for token in top) > count
    if has_header and any(mark in sample[place].strip(",;\t") for mark in ",;\t"):
        return ", " not in sample[place] or ", " in sample[-1]
    if has_header and is_wide and len(top) == count and not place:
        return True
    return odd_ends >= (1 if count > WIDER_THAN_A_GRID else 2) + has_header


def _marks_as_numbers(lines: list[str], sample: list[str], asked: str | None) -> list[str]:
    """Rewrite cells such as # and . as 1 and 0, leaving the label alone."""
    inner = [token for line in sample[1:] or sample for token in _SEPARATORS.split(line.strip())[1:-1]]
    if 2 * sum(len(token) == 1 and token in marks.ALL and token not in "01" for token in inner) <= len(inner):
        return lines
    rows = [_SEPARATORS.split(line.strip(" \t,;")) for line in _plain(lines)]
    ink = marks.ink_marks(((number, "".join(row[1:-1])) for number, row in enumerate(rows, 1) if len(row) > 4), asked)
    values = {mark: str(int(mark in ink)) for mark in marks.ALL if mark in inner}
    at_first = sum(row[0] not in values for row in rows) >= sum(row[-1] not in values for row in rows)
    split = [(row[:1], row[1:]) if at_first else (row[-1:], row[:-1]) for row in rows]
    return ["\t".join([*label, *(values.get(cell, cell) for cell in cells)]) for label, cells in split]


def _read_one_line_patterns(lines: list[str], layout: re.Pattern[str], options: ReadOptions) -> Found:
    """Unpack lines such as A:0110… into a table, and read its rows as drawings."""
    matches = {number: match for number, line in enumerate(lines, 1) if (match := layout.fullmatch(line))}
    usual = Counter(len(match["cells"]) for match in matches.values()).most_common(1)[0][0]
    for number, line in enumerate(lines, 1):
        if number in matches and (count := len(matches[number]["cells"])) != usual:
            raise RetinaError(tr("This row has {n} cells instead of {wanted}.", n=count, wanted=usual), number)
        if number not in matches and sum(map(line.count, marks.ALL)) > usual / 2 and len(set(line)) > 2:
            raise RetinaError(tr("Expected a label and {n} cells, with no stray mark.", n=usual), number)
    ink = marks.ink_marks(((number, match["cells"]) for number, match in matches.items()), options.ink)
    cells = marks.inked([match["cells"] for match in matches.values()], ink)
    numbers: Array = np.column_stack([np.full(len(cells), np.nan, np.float32), cells])
    words = ((number, line) for number, line in enumerate(lines, 1) if number not in matches and line.strip())
    first = min(matches)
    asides = tuple(Aside.of("title" if number < first else "note", number, line) for number, line in words)
    table = Table(None, numbers, {0: [match["label"].replace("\t", " ").strip() for match in matches.values()]}, asides)
    return read_marks(table, replace(options, label="none" if options.label == "none" else None))
