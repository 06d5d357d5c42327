"""Reads one cell of a table, as people write it."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ...errors import Ambiguous
from ...language import tr
from ...table import SHEET_ERROR

MISSING = {"", "na", "n/a", "nan", "null", "none", "?", "-", "--", "–", "—", ".", "..", "nd", "n.d.", "<na>", "\\n"}
_DECORATION = str.maketrans(dict.fromkeys("€$£%") | {"−": "-", "–": "-"})
_GROUP_GAP = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))|(?<=^[-+])\s+")  # 1 200, 1'200, - 5
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*(?<!,)|[.,]\d+)([eE][-+]?\d+)?|[-+]?inf(inity)?", re.ASCII | re.IGNORECASE)
_QUANTITY = re.compile(r"(?P<value>[-+−]?[\d.,\s]{0,30}\d)(\s|(?=°))(?P<unit>[^\d\s]{1,8})")
THOUSANDS = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
FEW_ANSWERS, USUAL_SHARE = 10, 0.05  # the most answers to a question, and the share that makes a word one of them


def is_missing(cell: str) -> bool:
    text = cell.strip().lower()
    return text in MISSING or bool(SHEET_ERROR.fullmatch(text))


@lru_cache(4096)
def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return not is_missing(cell) and any(parse(cell, mark) is not None for mark in ".,")


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def filled(cells: Iterable[str]) -> list[str]:
    return [text for cell in cells if (text := cell.strip())]


def are_answers(cells: Sequence[str]) -> bool:
    """Whether a column holds a few answers of which some are words, as in 2, 4, more. It is then no measure."""
    counts = Counter(filled(cells))
    if len(counts) > FEW_ANSWERS:
        return False
    return any(is_word(cell) and count >= max(3, USUAL_SHARE * len(cells)) for cell, count in counts.items())


def parse(cell: str, decimal: str) -> float | None:
    """The cell's value; NaN if it is missing, None if it is text."""
    if is_missing(cell):
        return math.nan
    text = _GROUP_GAP.sub("", cell.translate(_DECORATION).strip())
    if not _NUMBER.fullmatch(text):
        return None
    whole, _, fraction = text.partition(decimal)
    grouping = "," if decimal == "." else "."
    if grouping in whole and THOUSANDS[grouping].fullmatch(whole):
        whole = whole.replace(grouping, "")
    try:
        return float(f"{whole}.{fraction}" if fraction else whole)
    except ValueError:
        return None


def with_one_unit(cells: list[str], decimal: str) -> tuple[list[float], str] | None:
    """The values and their unit, if the cells are all like 12 kg or 19.5°C."""
    values, units = [], set()
    for cell in cells:
        if match := _QUANTITY.fullmatch(cell.strip()):
            units.add(match["unit"])
            value = parse(match["value"], decimal)
            value = parse(match["value"], ",") if value is None else value
        else:
            value = math.nan if is_missing(cell) else None
        if value is None or len(units) > 1:
            return None
        values.append(value)
    return (values, units.pop()) if units else None


def decimal_mark(cells: Iterable[tuple[int, str]], delimiter: str | None) -> str:
    """Find the decimal mark in (line, cell) pairs. 1,234 alone needs a question, unless the delimiter is ";"."""
    doubt, points = None, False
    for line, cell in cells:
        if "," in cell or (not points and "." in cell):
            with_point, with_comma = parse(cell, "."), parse(cell, ",")
            if with_point is None and with_comma is not None:
                return ","
            if "," in cell and with_point is not None and with_comma is not None:
                doubt = doubt or (line, cell)
            points |= is_number(cell) and (with_comma is None or ("." in cell and with_comma == with_point))
            if doubt and points:
                return "."
    if doubt and delimiter != ";":
        cause = tr("In “{cell}”, the comma could mark decimals or thousands.", cell=doubt[1].strip())
        raise Ambiguous(cause, "decimal", ["comma", "point"], doubt[0])
    return "," if doubt else "."
