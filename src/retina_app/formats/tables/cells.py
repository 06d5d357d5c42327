"""Reading one cell of a table as people write it."""

import math
import re
from collections.abc import Iterable

from ...errors import Ambiguous
from ...language import tr

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", ".", "nd", "n.d.", "#div/0!", "#value!"}
_DECORATION = str.maketrans(dict.fromkeys(" \xa0\u202f\u2009'’€$£%") | {"−": "-"})
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?|[-+]?inf(inity)?", re.ASCII | re.IGNORECASE)
_THOUSANDS = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return bool(cell.strip()) and any(value is not None and value == value for value in (parse(cell, m) for m in ".,"))


def parse(cell: str, decimal: str) -> float | None:
    """The cell's value; NaN if it is missing, None if it is text."""
    if is_missing(cell):
        return math.nan
    text = cell.strip().translate(_DECORATION)
    if not _NUMBER.fullmatch(text):
        return None
    whole, _, fraction = text.partition(decimal)
    grouping = "," if decimal == "." else "."
    if grouping in whole and _THOUSANDS[grouping].fullmatch(whole):
        whole = whole.replace(grouping, "")
    try:
        return float(f"{whole}.{fraction}" if fraction else whole)
    except ValueError:
        return None


def decimal_mark(cells: Iterable[tuple[int, str]], delimiter: str | None) -> str:
    """ "," or ".", from (line, cell) pairs. 1,234 alone could be either, unless semicolons part the cells."""
    doubt = None
    for line, cell in cells:
        if "," in cell or "." in cell:
            with_point, with_comma = parse(cell, "."), parse(cell, ",")
            if with_point is None and with_comma is not None:
                return ","
            if "," in cell and with_point is not None and with_comma is not None:
                doubt = doubt or (line, cell)
            elif doubt and with_point is not None and with_comma is None:
                return "."
    if doubt and delimiter != ";":
        cause = tr("In “{cell}”, the comma could mark decimals or thousands.", cell=doubt[1].strip())
        raise Ambiguous(cause, "decimal", ["comma", "point"], doubt[0])
    return "," if doubt else "."
