"""Notes how a table's file writes its numbers."""

import numpy as np

from ...arrays import Floats
from ...table import LONGEST_CODE, Notation
from .cells import filled
from .layout import Layout

FIRST_ROWS = 20


def notation_of(layout: Layout, numbers: Floats, mark: str) -> Notation:
    """Semicolons and decimal commas go together, unless the file shows otherwise."""
    has_commas = mark == "," or (layout.shape.delimiter == ";" and not (numbers > np.floor(numbers)).any())
    return Notation(has_commas, _padded_columns(layout, numbers))


def _padded_columns(layout: Layout, numbers: Floats) -> dict[int, int]:
    """Codes all have the same length, and the smallest starts with a zero."""
    digits = {}
    head = zip(*map(layout.shape.cells, layout.rows[:FIRST_ROWS]), strict=True)
    for column, cells, values in zip(range(numbers.shape[1]), map(filled, head), numbers.T, strict=False):
        lengths = {len(cell) for cell in cells if cell.isdigit()}
        if len(lengths) == 1 and 1 < (length := lengths.pop()) <= LONGEST_CODE and not np.isnan(values).all():
            smallest = layout.shape.cells(layout.rows[np.nanargmin(values)])[column].strip()
            if smallest.isdigit() and smallest.startswith("0") and len(smallest) == length:
                digits[column] = length
    return digits
