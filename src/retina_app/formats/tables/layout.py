"""Finds the separator, the header and the rows of a typed table."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from ...errors import RetinaError
from ...language import tr
from ...table import LABEL_NAME
from .cells import is_missing, is_number

DELIMITERS = ("\t", ";", "|", ",", None, "  ")  # None: any spaces; then two or more, for names that hold one
_COMMENT = re.compile(r"\s*(#|//|%)")
_TOTAL = re.compile(r'(?i)[\s"]*(grand )?(totals?|totaux|sum|somme|mean|average|moyenne)[\s":]*[\s,;]')
_OPEN_QUOTE = re.compile(r'(^|[,;\t])"([^"]|"")*$')
_FILLER = ' \t,;|\xa0"-=+:'  # a line of these alone is an empty row, or a rule
T = TypeVar("T")


@dataclass
class Layout:
    delimiter: str | None
    header: list[str] | None
    rows: list[tuple[int, str]]  # line number and text
    width: int

    def cells(self, line: int, text: str) -> list[str]:
        cells = split(text, self.delimiter, line)
        # A spreadsheet may leave out the empty cells that end a row, but a row cut short is a fault.
        if len(cells) < self.width or any(cell.strip() for cell in cells[self.width :]):
            cause = tr("This row has {n} values instead of {wanted}.", n=len(cells), wanted=self.width)
            raise RetinaError(cause, line)
        return cells[: self.width]


def spread_sample(items: list[T], count: int) -> list[T]:
    """The first items and some from all along, as a sorted file changes on the way."""
    if len(items) <= 2 * count:
        return items
    return items[:count] + items[count :: len(items) // count] + items[-1:]


def split(text: str, delimiter: str | None, line: int = 0) -> list[str]:
    if delimiter == "  ":
        return re.split(r"\s{2,}", text.strip())
    if '"' not in text:
        return text.split(delimiter) if delimiter else re.split(r"[ \t]+", text.replace("\xa0", " ").strip())
    try:
        text = text if delimiter else text.replace("\t", " ").strip()
        return next(csv.reader([text], delimiter=delimiter or " ", skipinitialspace=True))
    except csv.Error as error:
        raise RetinaError(tr("This line cannot be split into cells ({cause}).", cause=error), line) from error


def find_layout(lines: list[str], delimiter: str | None = None) -> Layout:
    """`delimiter` is given when it is known, as for a workbook."""
    rows = [(number, line) for number, line in _records(lines) if line.strip(_FILLER)]
    if rows and (declared := re.fullmatch(r"sep=(.)", rows[0][1])):
        delimiter, rows = declared[1], rows[1:]
    if not rows:
        raise RetinaError(tr("The file is empty."))
    sample = spread_sample(rows, min(100, max(5, 200_000 // len(rows[-1][1]))))
    delimiter = delimiter or max(DELIMITERS, key=lambda each: _regularity(sample, each))
    parts = [split(text, delimiter, number) for number, text in sample]
    count = _usual_count(parts)
    full = [cells for cells in parts if len(cells) == count]
    filled = Counter(_filled(cells) for cells in full).most_common(1)[0][0]

    def is_aside(number: int, text: str) -> bool:
        """A title or a note: no number where the rows have several, or few cells."""
        cells = split(text, delimiter, number)
        numbers = sum(map(is_number, cells))
        if _COMMENT.match(text) and len(cells) != count:
            return True
        return _filled(cells) <= max(1, filled // 3) < filled and (not numbers or len(cells) == 1)

    def is_footer(number: int, text: str) -> bool:
        cells = split(text, delimiter, number)
        prose = len(cells) != count and not any(map(is_number, cells))
        return prose or is_aside(number, text) or bool(_TOTAL.match(text))

    first = next((k for k, row in enumerate(rows[:200]) if _is_data(split(row[1], delimiter), full, count)), None)
    if first is None:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    above = [row for row in rows[:first] if not is_aside(*row) or _COMMENT.match(row[1])]
    body = [row for row in rows[first:] if not (_COMMENT.match(row[1]) and is_aside(*row))]
    while len(body) > 1 and is_footer(*body[-1]):
        body.pop()
    data = [cells for number, text in spread_sample(body, 20) if len(cells := split(text, delimiter, number)) == count]
    header = _header(above, delimiter, data or full)
    if header:  # the header may stand again on each page
        body = [row for row in body if row[1] != above[-1][1]]
    used = [index for cells in [*full, header or []] for index, cell in enumerate(cells) if cell.strip()]
    width = max(used, default=0) + 1
    return Layout(delimiter, header and (header + [""] * width)[:width], body, width)


def _records(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, those that a quoted cell runs over being joined into one."""
    resume = 0
    for index, line in enumerate(lines):
        if index >= resume:
            resume = index + 1
            if '"' in line and line.count('"') % 2 and _OPEN_QUOTE.search(line):
                ends = (k for k, later in enumerate(lines[resume : resume + 20], resume) if later.count('"') % 2)
                resume = next(ends, index) + 1
            yield index + 1, " ".join(lines[index:resume])


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _usual_count(rows: list[list[str]]) -> int:
    counts = Counter(len(cells) for cells in rows if any(map(is_number, cells[:50]))) or Counter(map(len, rows))
    return max(counts, key=lambda count: (counts[count] * min(count, 4), count))


def _regularity(sample: list[tuple[int, str]], delimiter: str | None) -> float:
    """How well a separator works: rows of one length, in which numbers come out whole."""
    rows = [split(text, delimiter, number) for number, text in sample]
    count = _usual_count(rows)
    regular = [cells for cells in rows if len(cells) == count]
    cells = [cell for row in spread_sample(regular, 10) for cell in row[:60] if cell.strip()]
    whole = sum(is_number(cell) and not re.search(r"\d\s+[-+]?\d(?!\d\d\b)", cell) for cell in cells)
    leftovers = sum(any(mark in cell for mark in "\t;") for cell in cells)
    if count == 1 or not whole:
        return 0.01 * whole / max(len(cells), 1) - 0.001 * (delimiter == ",")
    return len(regular) / len(rows) + 0.5 * (whole - leftovers) / len(cells)


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    rows = spread_sample(rows, 8)
    return [
        index
        for index, column in enumerate(zip(*rows, strict=False))
        if (present := [cell for cell in column if not is_missing(cell)])
        and 2 * sum(map(is_number, present)) >= len(present)
    ]


def _is_data(cells: list[str], full: list[list[str]], count: int) -> bool:
    """Whether a row has numbers where the others do, as opposed to a header or a title."""
    numbers = sum(map(is_number, cells))
    if len(cells) != count:  # a faulty row must not pass for a title
        return numbers >= max(2, 0.6 * len(cells)) and len(cells) > count / 2 and not _COMMENT.match(cells[0])
    numeric = _numeric_columns(full)
    present = [cells[index] for index in numeric if not is_missing(cells[index])]
    values = [cell.strip() for cell in cells if is_number(cell)]
    # Columns named by their numbers, or by years.
    counting = len(values) >= 3 and all(value.isascii() and value.isdigit() and len(value) < 9 for value in values)
    counting = counting and [int(value) - int(values[0]) for value in values] == list(range(len(values)))
    fractions = any("." in cell or "," in cell for cell in full[-1])
    named_so = counting and (
        len(values) > 4 or (fractions and values[0] == "0") or int(values[0]) > 1000 or not cells[0].strip()
    )
    if named_so or any(LABEL_NAME.fullmatch(cell.strip()) for cell in cells if not numbers):
        return False
    return bool(present) and 2 * sum(map(is_number, present)) > len(present)


def _header(above: list[tuple[int, str]], delimiter: str | None, data: list[list[str]]) -> list[str] | None:
    """The last line above the rows, if it names the columns: all of them, or only the numeric ones."""
    if not above:
        return None
    count, numeric = len(data[0]), _numeric_columns(data)
    *others, names = ([cell.strip() for cell in split(text, delimiter)] for _, text in above[-2:])
    if others and len(others[0]) == len(names) and _are_units(names, others[0]):
        return others[0]
    if (_COMMENT.match(above[-1][1]) and len(names) != count) or (names[0] in ("#", "#n") and delimiter is None):
        names = names[1:] if delimiter is None and len(names[0]) <= 2 else [names[0].lstrip("#/% "), *names[1:]]
    elif len(names) == count - 1 and data[0][-1].strip() and (0 not in numeric or _counts_up(data)):
        return ["", *names]  # R and pandas leave their row names unnamed
    if _filled(names) <= count <= len(names) or len(names) == _filled(data[0]) < count:
        return [names[0].removeprefix("# "), *names[1:]]
    if len(names) == len(numeric):
        return [names[numeric.index(index)] if index in numeric else "" for index in range(count)]
    return None


def _are_units(cells: list[str], names: list[str]) -> bool:
    brief = all(len(cell) <= 5 or cell[0] in "([" for cell in cells)
    return brief and _filled(names) >= _filled(cells) and len("".join(names)) > len("".join(cells).strip("()[]"))


def _counts_up(rows: list[list[str]]) -> bool:
    firsts = [cells[0].strip() for cells in rows]
    return all(first.isdigit() for first in firsts) and len(set(firsts)) >= len(firsts) - 1
