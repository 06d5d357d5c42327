"""Tables of words, such as a survey. They have no column of numbers to show their delimiter and their header."""

from collections import Counter

from ...errors import Ambiguous
from ...language import tr
from .cells import are_answers, filled, is_number, is_word
from .shape import DELIMITERS, TableLine, TableShape, split

FEWEST_ROWS = 4
REGULAR_SHARE = 0.8  # of the first lines, which must have the same number of cells


def shape_of_words(head: list[TableLine], delimiter: str | None) -> TableShape | None:
    """The shape of a table of words, or None if these first lines are anything else. `delimiter` may be known."""
    for tried in [delimiter] if delimiter else filter(None, DELIMITERS):
        rows = [split(line, tried) for line in head if tried in line.text]
        if len(rows) < FEWEST_ROWS:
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


def header_of_words(head: list[TableLine], shape: TableShape, asked: str | None) -> tuple[list[str] | None, int, int]:
    """As `find_header`. The first full row is a header if its words do not come back in their columns."""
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
