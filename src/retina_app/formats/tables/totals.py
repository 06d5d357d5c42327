"""Finds the rows that are the sums, the means or other statistics of the other rows."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...arrays import Array, Floats
from ...progress import report
from ...table import Table
from ..reading import distinct

TOTAL_NAME = re.compile(
    r'(?i)[\s"]*((grand|sub|sous)[- ]?)?(totals?|totaux|sums?|sommes?|summe|means?|averages?|avg|moy(ennes?)?'
    r"|all|overall|ensemble|gesamt|Σ)\b"
)
# The other statistics that people put under a table, by their names. A standard deviation has two usual formulas.
STATISTICS: dict[str, list[Callable[..., Any]]] = {
    r"min(i|imum)?": [np.nanmin],
    r"max(i|imum)?": [np.nanmax],
    r"m[eé]diane?": [np.nanmedian],
    r"[eé]cart[- ]?type|s(t?d|tdev|tandard deviation)": [np.nanstd, partial(np.nanstd, ddof=1)],
}
LAST_STATISTICS = 8  # they are only looked for in this many last rows
LAST_ROWS = 4  # a total in these rows may cover the whole table; an earlier one covers the rows since the last total
FEWEST_ROWS = 2
FEWEST_TERMS = 3  # a total with no name must add up this many values, in at least two columns
CHECKED_COLUMNS = 8  # the columns with the largest numbers are checked; so many cannot all add up by chance
MOST_DECIMALS = 9


def find_totals(table: Table) -> list[int]:
    """The rows that are totals. "Moyenne" may be a class, so every row with such a name must really add up."""
    count = len(table.numbers)
    named = defaultdict[str, list[int]](list)
    for texts in table.texts.values():
        names = set(filter(TOTAL_NAME.match, distinct(texts)))
        for row in (row for row, text in enumerate(texts if names else ()) if text in names):
            named[texts[row]].append(row)
    measures = np.array(table.measures(), int)
    is_total = np.zeros(count, bool)
    is_total[_statistics(table, [row for rows in named.values() for row in rows])] = True

    def adds_up(row: int, since: int, is_named: bool) -> bool:
        report()
        totals = np.flatnonzero(is_total[:row])
        spans = [(max(since, totals[-1] + 1 if len(totals) else 0), row)]
        if row >= count - LAST_ROWS:
            spans.append((0, row))
        if row == 0:
            spans.append((1, count))
        shown = measures[np.isfinite(table.numbers[row, measures])]
        columns = shown[np.argsort(-abs(table.numbers[row, shown]))[:CHECKED_COLUMNS]]
        own = table.numbers[row, columns]
        if np.isin(own, (-1, 0, 1)).all():  # a drawing, or no number at all
            return False
        kept = (start + np.flatnonzero(~is_total[start:end]) for start, end in dict.fromkeys(spans))
        return any(_is_sum_or_mean(own, table.numbers[np.ix_(rows, columns)], is_named) for rows in kept)

    for rows in sorted(named.values()):
        if all(adds_up(row, before + 1, True) for before, row in zip([-1, *rows], rows, strict=False)):
            is_total[rows] = True
    last = count - 1
    unlabelled = any(not texts[last].strip() and all(texts[:last]) for texts in list(table.texts.values())[:1])
    if not is_total[last] and not table.counters():  # a row that continues the numbering is data
        is_total[last] = adds_up(last, 0, unlabelled and len(measures) > 1)
    return np.flatnonzero(is_total).tolist()


def _statistics(table: Table, totals: list[int]) -> list[int]:
    """The last rows that are named as a statistic, and really are that statistic of the other rows.

    One such row alone, with no total beside it, is data: the best pupil may be called Max.
    """
    count = len(table.numbers)
    formulas = {
        row: each
        for row in range(max(count - LAST_STATISTICS, 0), count)
        for name, each in STATISTICS.items()
        if any(re.fullmatch(name, texts[row].strip(" .:"), re.IGNORECASE) for texts in table.texts.values())
    }
    if not formulas or len(formulas) + len(totals) < 2:
        return []
    values = table.numbers[:, table.measures()]
    others = np.delete(values, [*formulas, *totals], axis=0)
    is_filled = np.isfinite(others).sum(axis=0) >= FEWEST_ROWS

    def is_right(row: int, formula: Callable[..., Any]) -> bool:
        shown = is_filled & np.isfinite(values[row])
        own = values[row, shown]
        return bool(shown.any() and (abs(formula(others[:, shown], axis=0) - own) <= _rounding(own)).all())

    return [row for row, each in formulas.items() if any(is_right(row, formula) for formula in each)]


def _rounding(values: Floats) -> Floats:
    """How far each value may be from the number that was rounded to give it."""
    return 0.501 * 10.0 ** -_decimals(values) + 1e-12 * abs(values)


def _is_sum_or_mean(row: Floats, others: Floats, is_named: bool) -> bool:
    """Whether each number of the row is its column's sum or mean, to the digits that it shows."""
    present = np.isfinite(others)
    if present.sum(axis=0).min() < FEWEST_ROWS:
        return False
    others[~present] = 0
    with np.errstate(all="ignore"):
        sums, decimals = others.sum(axis=0), _decimals(row)
        rounding = _rounding(row)
        is_mean = abs(sums / present.sum(axis=0) - row) <= rounding
        if is_named:  # the terms may have been rounded after they were added
            slack = np.where(_decimals(others).max(axis=0) > 0, np.sqrt(len(others)), 1)
            return bool((is_mean | (abs(sums - row) <= rounding * np.where(decimals > 0, slack, 1))).all())
        if np.isclose(sums, row, rtol=1e-9).all():
            return bool((np.count_nonzero(others, axis=0) >= FEWEST_TERMS).sum() > 1 and np.count_nonzero(row) > 1)
        return bool(is_mean.all() and (decimals > _decimals(others).max(axis=0)).sum() > 1)


def _decimals(values: Floats) -> Array:
    """How many digits each value has after its decimal mark."""
    decimals = np.zeros(values.shape, int)
    for digits in range(MOST_DECIMALS):
        decimals += values.round(digits) != values
    return decimals
