"""Finds the delimiter and the columns of a table from its first lines, and cuts lines into cells."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import Ambiguous, RetinaError
from ...language import tr
from .cells import are_answers, filled, is_number, is_word

DELIMITERS = ("\t", ";", "|", ",", None)  # the most reliable comes first; None means spaces
COMMENT = re.compile(r"\s*(#n\s|#+(?!N/?[ADV]\b)|//|%)\s*")
VOTING_CELLS = 40  # the cells that are looked at, at each end of a line
FEWEST_WORD_ROWS = 4  # in a table of words
REGULAR_SHARE = 0.8  # of the first lines of such a table, which must have the same number of cells
_BETWEEN_VALUES = re.compile(r"[\s;|]+|,(?!\d)|(?<=\.\d),")


class TableLine(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class TableShape:
    delimiter: str | None
    width: int  # the number of columns
    needed: int  # a row must have this many cells; the later columns are empty
    numeric: list[int]  # the columns that hold numbers rather than words
    worded: list[int]  # those that hold more words than numbers

    def fitted(self, line: TableLine) -> list[str] | None:
        """The cells of a line, or None if it has too few or too many."""
        if self.width == 1 and self.delimiter is None:
            return [line.text.strip().strip('"')]
        cells = split(line, self.delimiter)
        if len(cells) == self.width:
            return cells
        if len(aligned := _split_aligned(line, self.delimiter)) in (self.width, self.needed):
            cells = aligned
        if len(cells) < self.needed or filled(cells[self.width :]):
            return None
        return (cells + [""] * self.width)[: self.width]

    def cells(self, line: TableLine) -> list[str]:
        if (cells := self.fitted(line)) is None:
            count = len(split(line, self.delimiter))
            raise RetinaError(tr("This row has {n} values instead of {wanted}.", n=count, wanted=self.needed), line[0])
        return cells

    def has_word_among_numbers(self, cells: list[str]) -> bool:
        return any(is_word(cells[index]) for index in self.numeric)


def split(line: TableLine, delimiter: str | None) -> list[str]:
    if '"' not in line.text:
        return line.text.split(delimiter)
    try:
        text = line.text if delimiter else line.text.replace("\t", " ").strip()
        return next(csv.reader([text], delimiter=delimiter or " ", skipinitialspace=True))
    except csv.Error as error:
        raise RetinaError(tr("This line cannot be split into cells ({cause}).", cause=error), line.number) from error


def _split_aligned(line: TableLine, delimiter: str | None) -> list[str]:
    """Split columns that were lined up by hand. Several tabs count as one, and a single space is inside a cell."""
    if delimiter is None:
        return re.split(r"[ \t]{2,}|\t| (?=[-+]?\d+[.,]\d)" if "  " in line.text else "[ \t]", line.text.strip())
    return filled(split(line, delimiter)) if delimiter == "\t" else []


def find_shape(head: list[TableLine], delimiter: str | None, decimal: str | None) -> TableShape:
    """Choose the delimiter and the column count that parse the most numbers. `delimiter` may be known."""
    votes = Counter[tuple[str | None, int]]()
    voters = [line for line in head if not COMMENT.match(line.text)]
    for lines in voters, head:  # lines that start like comments only count if no other line has numbers
        for line in lines:
            votes.update(_votes_of(line, (delimiter,) if delimiter else DELIMITERS))
        if votes:
            break
    if not votes:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    delimiter, width = max(votes, key=lambda way: (votes[way], way[1] > 1))
    if (delimiter, width) == (",", 2) and _is_one_column(voters, decimal):
        delimiter, width = None, 1
    plain = TableShape(delimiter, width, width, [], [])
    rows = [cells for line in head if (cells := plain.fitted(line)) and any(map(is_number, cells))]
    needed = max((index + 1 for cells in rows for index in range(width) if cells[index].strip()), default=width)
    # The first row is left out, since it may be a header whose names are numbers.
    columns = list(zip(*rows[1:] or rows, strict=True))
    counts = [(0 if are_answers(each) else sum(map(is_number, each)), sum(map(is_word, each))) for each in columns]
    numeric = [index for index, (numbers, words) in enumerate(counts) if numbers >= max(words, 1)]
    worded = [index for index, (numbers, words) in enumerate(counts) if words > numbers]
    return TableShape(delimiter, width, needed, numeric, worded)


def _votes_of(line: TableLine, delimiters: tuple[str | None, ...]) -> dict[tuple[str | None, int], int]:
    """How many numbers each (delimiter, column count) finds in this line.

    Only the first delimiter that finds numbers is counted. One that leaves several values in a cell comes last.
    """
    fallback: dict[tuple[str | None, int], int] = {}
    for delimiter in delimiters:
        if delimiter and delimiter not in line.text and len(delimiters) > 1:
            continue
        cells, aligned = split(line, delimiter), _split_aligned(line, delimiter)
        ends = cells[:VOTING_CELLS] + cells[VOTING_CELLS:][-VOTING_CELLS:]
        if numbers := sum(map(is_number, ends)):
            widths = [len(cells)]
            if aligned and not any(map(_has_several_values, aligned[:VOTING_CELLS])) and any(map(is_number, aligned)):
                widths.insert(0 if delimiter is None else 1, len(aligned))  # the first wins a tie
            votes = {(delimiter, width): numbers for width in widths}
            left_over = any(mark and mark in cell for mark, _ in fallback for cell in filled(ends) if is_word(cell))
            if not left_over and not any(map(_has_several_values, ends)):
                return votes
            fallback = fallback or votes
    return fallback


def _has_several_values(cell: str) -> bool:
    """Whether a cell holds several values, as in "5;2" or "1.5 a", but not "Plot 2" nor "1 200"."""
    if is_number(cell) or len(parts := _BETWEEN_VALUES.split(cell.strip())) == 1:
        return False
    return all(is_number(part) or not part for part in parts) or (";" in cell and is_number(parts[0]))


def _is_one_column(head: list[TableLine], decimal: str | None) -> bool:
    """Whether lines such as 12,5 are one number each."""
    rows = [line for line in head if is_number(line.text)]
    others = [line for line in head if not is_number(line.text)]
    if decimal == "point" or not rows or any(re.search(r",\S|\d,|,.*\d", line.text) for line in others):
        return False
    named = any(line.number == rows[0].number - 1 and "," not in line.text for line in others)
    if not decimal and (named or any(re.search(r",0\d", line.text) or "," not in line.text for line in rows[1:])):
        line = next(line for line in rows if "," in line.text)
        cause = tr("In “{cell}”, the comma could mark decimals or part two columns.", cell=line.text.strip())
        raise Ambiguous(cause, "decimal", ["comma", "point"], line.number)
    return decimal == "comma"


def shape_of_words(head: list[TableLine], delimiter: str | None) -> TableShape | None:
    """The shape of a table that has no column of numbers, such as a survey. None for any other text."""
    for tried in [delimiter] if delimiter else filter(None, DELIMITERS):
        rows = [split(line, tried) for line in head if tried in line.text]
        if len(rows) < FEWEST_WORD_ROWS:
            continue
        width = Counter(map(len, rows)).most_common(1)[0][0]
        rows = [cells for cells in rows if len(cells) == width]
        if len(rows) < REGULAR_SHARE * len(head):
            continue
        rows[1:] = [cells for cells in rows[1:] if cells != rows[0]]  # a printed table repeats its header
        columns = [cells for column in zip(*rows, strict=True) if (cells := filled(column))]
        if len(columns) < 2 or any(map(_holds_numbers, columns)):
            return None
        # The answers to a question repeat, unlike the parts of sentences that happen to hold commas.
        if any(2 * len(set(cells[1:])) <= len(cells) for cells in columns):
            return TableShape(tried, width, width, [], list(range(width)))
    return None


def _holds_numbers(cells: list[str]) -> bool:
    if are_answers(cells):
        return False
    return sum(map(is_number, cells)) >= max(sum(map(is_word, cells[1:])), 1)
