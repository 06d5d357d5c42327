"""Finds the rows that are the sums or the means of other rows."""

import re
from collections import defaultdict

import numpy as np

from ...arrays import Array, Floats
from ...progress import report
from ...table import Table
from ..reading import distinct

TOTAL_NAME = re.compile(
    r'(?i)[\s"]*((grand|sub|sous)[- ]?)?(totals?|totaux|sums?|sommes?|summe|means?|averages?|avg|moy(ennes?)?'
    r"|all|overall|ensemble|gesamt|Σ)\b"
)
LAST_ROWS = 4  # a total in these rows may cover the whole table; an earlier one covers the rows since the last total
FEWEST_ROWS = 2
FEWEST_TERMS = 3  # a total with no name must add up this many values, in at least two columns
CHECKED_COLUMNS = 8  # those with the largest numbers; this many columns cannot all add up by chance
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
        return any(_sums_up(own, table.numbers[np.ix_(rows, columns)], is_named) for rows in kept)

    for rows in sorted(named.values()):
        if all(adds_up(row, before + 1, True) for before, row in zip([-1, *rows], rows, strict=False)):
            is_total[rows] = True
    last = count - 1
    unlabelled = any(not texts[last].strip() and all(texts[:last]) for texts in list(table.texts.values())[:1])
    if not is_total[last] and not table.counters():  # a row that continues the numbering is data
        is_total[last] = adds_up(last, 0, unlabelled and len(measures) > 1)
    return np.flatnonzero(is_total).tolist()


def _sums_up(row: Floats, others: Floats, is_named: bool) -> bool:
    """Whether each number of the row is its column's sum or mean, to the digits that it shows."""
    present = np.isfinite(others)
    if present.sum(axis=0).min() < FEWEST_ROWS:
        return False
    others[~present] = 0
    with np.errstate(all="ignore"):
        sums, decimals = others.sum(axis=0), _decimals(row)
        rounding = 0.501 * 10.0**-decimals + 1e-12 * abs(row)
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
