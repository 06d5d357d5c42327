"""Finds the header among the first lines of a table, and where its rows begin."""

import re
from itertools import pairwise, takewhile

from ...errors import Ambiguous, RetinaError
from ...language import tr
from ...table import LABEL_NAME
from .cells import filled, is_missing, is_number, is_word
from .shape import COMMENT, TableLine, TableShape, split

UNIT_LINES = 2  # under the header, Orange's files have a line of types and a line of roles
LONG_RUN = 5  # this many evenly spaced numbers may be the columns' names
SURE_RUN = 9  # this many are surely the columns' names
YEARS = range(1800, 2200)
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|.*[°%‰µ²³€$£].*|([kcdmn]?[mglswvj]|k?hz|[hk]?pa|[hkt]|min|sec|mol)(/\w+)?|unit[sée]*|[cd]"
    r"|continuous|discrete|string|text|time|class|meta|ignore|(int|float)\d*|numeric"
)


def find_header(head: list[TableLine], shape: TableShape, asked: str | None) -> tuple[list[str] | None, int, int]:
    """The names, their place in `head` (-1 if there are none), and the place of the first row."""
    rows = {k: cells for k, line in enumerate(head) if (cells := shape.fitted(line)) and _is_row(line, cells, shape)}
    if not rows:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    # A title may be a pair such as "Year;2020", so the first row should have more than two cells.
    first = next((k for k, cells in rows.items() if len(filled(cells)) > 2), min(rows))
    named = _lines_of_names(head[: first + 1], shape, [cells[0].strip() for cells in rows.values()])
    place = max(named, default=-1) if asked != "no" else -1
    prose = {k for k in named if ", " in head[k].text and ", " not in head[first].text}
    for _ in range(UNIT_LINES):
        if place - 1 in named.keys() - prose and _is_under_header(head[place - 1 : place + 1], named[place], shape):
            place -= 1
    if place < 0 or place in prose or COMMENT.match(head[place].text):
        first = min(rows)
        if asked == "yes" or (not asked and _numbers_are_names(head[first], list(rows.values()), shape)):
            place, named[first] = first, [cell.strip() for cell in rows[first]]
    if place >= 0:
        under = range(place + 1, min(first, place + 1 + UNIT_LINES))
        units = takewhile(lambda k: _are_units(shape.fitted(head[k]) or named.get(k), shape), under)
        return named[place], place, max(units, default=place) + 1
    while first and _is_incomplete_row(head[first - 1], shape):
        first -= 1
    if first and not asked:
        _refuse_wrong_header(head[first - 1], head[first], shape)
    return None, -1, first


def _is_row(line: TableLine, cells: list[str], shape: TableShape) -> bool:
    """Whether a line has numbers where the others do. "3x" is a mistyped number, not a name."""
    values = [cells[index].strip() for index in shape.numeric]
    numbers, names = sum(map(is_number, values)), sum(is_word(cell) and not cell[0].isdigit() for cell in values)
    return numbers > names and not (COMMENT.match(line.text) and is_comment(line, shape, False))


def _lines_of_names(top: list[TableLine], shape: TableShape, firsts: list[str]) -> dict[int, list[str]]:
    """The lines above the first row that could be a header. `firsts` has the first cell of each row.

    A comment only counts if there is no other such line.
    """
    named = {k: names for k, line in enumerate(top[:-1]) if (names := _as_names(line, shape, firsts))}
    for k in sorted(named, reverse=True):
        follows = k + 1 in named or shape.fitted(top[k + 1]) or COMMENT.match(top[k + 1].text)
        if not follows and not shape.fitted(top[k]):
            del named[k]
    return {k: names for k, names in named.items() if not COMMENT.match(top[k].text)} or named


def _as_names(line: TableLine, shape: TableShape, firsts: list[str]) -> list[str] | None:
    """The names in a line, or None. A header may name every column, only the numeric ones, or all but the first."""
    if (mark := COMMENT.match(line.text)) and (not shape.delimiter or line.text[mark.end() :][:1] != shape.delimiter):
        line = TableLine(line.number, line.text[mark.end() :])
    if not (names := shape.fitted(line)):
        names = split(line, shape.delimiter)
        first_column_counts = firsts in ([str(start + k) for k in range(len(firsts))] for start in (0, 1))
        if any(map(is_number, names)):
            return None
        if len(names) == len(shape.numeric) and not first_column_counts:
            names = [dict(zip(shape.numeric, names, strict=True)).get(index, "") for index in range(shape.width)]
        elif len(names) == shape.width - 1 and (0 in shape.worded or all(map(str.isdigit, firsts))):
            names = ["", *names]  # as R and pandas write it
        else:
            return None
    if len(filled(names)) == 1 and (len(shape.numeric) > 1 or (shape.worded and names[0].strip())):
        return None  # a title
    if names[0].isdigit() and names[1:2] == [str(shape.width - 1)]:
        return None  # scikit-learn's "150,4,setosa,…"
    is_named = shape.has_word_among_numbers(names) and not _is_row(line, names, shape)
    return [name.strip() for name in names] if is_named else None


def _is_under_header(pair: list[TableLine], lower: list[str], shape: TableShape) -> bool:
    """Given two lines of words, whether the upper one is the header, and the lower one its units or a faulty row."""
    upper = shape.fitted(pair[0])
    if not upper or len({upper[index] for index in shape.numeric if is_word(upper[index])}) < len(shape.numeric):
        return False
    if _are_units(lower, shape, surely=True):
        return True
    is_faulty_row = any(map(is_number, lower)) or len(set(filled(lower))) < len(filled(lower))
    return pair[0].number + 1 == pair[1].number and (is_faulty_row or bool(shape.delimiter))


def _are_units(cells: list[str] | None, shape: TableShape, *, surely: bool = False) -> bool:
    """Whether the cells above the numbers are known units. Unless `surely`, any words will do if there is no label."""
    if not cells or any(is_number(cell) for cell in cells if cell.strip() != "1"):
        return False

    def all_units(columns: list[int]) -> bool:
        return all(is_missing(cells[index]) or _UNIT.fullmatch(cells[index].strip()) for index in columns)

    if shape.has_word_among_numbers(cells):
        return all_units(shape.numeric) or (not surely and all_units(shape.worded))
    # Orange writes the roles of its columns here, and some people put a dash for a column with no unit.
    return any(set(filled(cells)) <= words for words in ({"class", "meta", "ignore"}, {"-", "–", "—"}))


def _numbers_are_names(line: TableLine, rows: list[list[str]], shape: TableShape) -> bool:
    """Whether the first row, with no header above it, is years or the columns' own numbers."""

    def evenly_spaced(cells: list[str]) -> list[int]:
        numbers = [cell.strip() for cell in cells if is_number(cell)]
        values = [int(each) for each in numbers if re.fullmatch("[0-9]{1,9}", each)]
        steps = {after - before for before, after in pairwise(values)}
        regular = len(steps) == 1 and 0 not in steps and (min(steps) > 0 or values[0] in YEARS)
        years = bool(steps) and min(steps) > 0 and all(value in YEARS for value in values)
        return values if len(values) == len(numbers) and (regular or years) else []

    first, *others = rows
    if not others or not (run := evenly_spaced(first)):
        return False
    below = [cell.strip() for cells in others for cell in cells if is_number(cell)]
    fractions = ["." in cell or "," in cell for cell in below]
    worded = shape.has_word_among_numbers(first) or any(map(LABEL_NAME.fullmatch, filled(first)))
    empty_corner = not first[0].strip() and all(cells[0].strip() for cells in others)
    dated = run[0] in YEARS and not any(cell.isdecimal() and int(cell[:9]) in YEARS for cell in below)
    if worded or empty_corner or dated:
        return True
    is_long = len(run) >= LONG_RUN or (run[:3] == [0, 1, 2] and any(fractions))
    may_be_names = is_long and not evenly_spaced(others[0])
    if may_be_names and (any(fractions) or len(run) >= SURE_RUN):
        return True
    # Above fractions, "0,1" may be a point, or the names that pandas gives to two columns.
    if not may_be_names and not (run == [0, 1] and all(fractions)):
        return False
    raise Ambiguous(tr("This row of numbers could be the columns' names."), "header", ["yes", "no"], line.number)


def _is_incomplete_row(line: TableLine, shape: TableShape) -> bool:
    """Whether a line above the first full row is a row with missing values, and not a title."""
    if COMMENT.match(line.text) or is_size(line, shape):
        return False
    if cells := shape.fitted(line):
        return len(filled(cells)) > 1 and not shape.has_word_among_numbers(cells)
    cells = split(line, shape.delimiter)
    return 2 * sum(map(is_number, cells)) + bool(shape.delimiter) > len(cells) > shape.needed / 2


def is_size(line: TableLine, shape: TableShape) -> bool:
    """Whether a line only gives the size of the table, as in "150 4"."""
    counts = filled(re.split(r"[\s,;]", line.text))
    return len(counts) <= min(shape.needed - 1, 2) and all(map(str.isdigit, counts))


def _refuse_wrong_header(above: TableLine, row: TableLine, shape: TableShape) -> None:
    """A header with too few or too many names must not be taken for a title."""
    names = filled(split(above, shape.delimiter))
    plain = not COMMENT.match(above.text) and ", " not in above.text and not shape.fitted(above)
    if shape.delimiter and plain and above.number + 1 == row.number and len(names) > 1 and all(map(is_word, names)):
        cause = tr("This header has {n} names, but the rows have {wanted} values.", n=len(names), wanted=shape.needed)
        raise Ambiguous(cause, "header", ["no"], above.number)


def is_comment(line: TableLine, shape: TableShape, labelled: bool) -> bool:
    """Whether a line that starts with # is a comment. A label or a spreadsheet's error may start with # too."""
    cells = shape.fitted(line)
    if not cells or not any(is_number(cells[index]) for index in shape.numeric):
        return not cells or shape.has_word_among_numbers(cells) or len(filled(cells)) == 1
    return 0 in shape.numeric and not labelled and is_word(cells[0]) and len(cells[0].strip()) > 1


def header_of_words(head: list[TableLine], shape: TableShape, asked: str | None) -> tuple[list[str] | None, int, int]:
    """Like `find_header`, for a table of words. A header's words do not appear again in their columns."""
    rows = {
        place: [cell.strip() for cell in cells]
        for place, line in enumerate(head)
        if (cells := shape.fitted(line)) and len(filled(cells)) > 1
    }
    place = min(rows, default=0)
    first = rows.pop(place, [])
    others = [cells for cells in rows.values() if cells != first]
    repeated = sum(any(name == cells[k] for cells in others) for k, name in enumerate(first) if name)
    if asked == "yes" or (not asked and not repeated):
        return first, place, place + 1
    if asked == "no" or 2 * repeated >= len(filled(first)):
        return None, -1, place
    raise Ambiguous(tr("This row could be the columns' names."), "header", ["yes", "no"], head[place].number)
