"""Finds the rows that really are the sums or the means of the others."""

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
LAST_ROWS = 4  # these may sum up the whole table; the others, only the rows since the previous total
FEWEST_ROWS = 2
FEWEST_TERMS = 3  # in each of two columns, for sums that no name announces
CHECKED_COLUMNS = 8  # those with the largest numbers: no chance fits so many
MOST_DECIMALS = 9


def find_totals(table: Table) -> list[int]:
    """A name alone makes no total, since "Moyenne" may be a class: every row of that name must add up."""
    count = len(table.numbers)
    named = defaultdict[str, list[int]](list)
    for texts in table.texts.values():
        names = set(filter(TOTAL_NAME.match, distinct(texts)))
        for row in (row for row, text in enumerate(texts if names else ()) if text in names):
            named[texts[row]].append(row)
    measures = np.array(table.measures(), int)
    is_total = np.zeros(count, bool)

    def adds_up(row: int, since: int, announced: bool) -> bool:
        report()
        totals = np.flatnonzero(is_total[:row])
        spans = [(max(since, totals[-1] + 1 if len(totals) else 0), row)]
        spans += [(0, row)] * (row >= count - LAST_ROWS) + [(1, count)] * (row == 0)
        shown = measures[np.isfinite(table.numbers[row, measures])]
        columns = shown[np.argsort(-abs(table.numbers[row, shown]))[:CHECKED_COLUMNS]]
        own = table.numbers[row, columns]
        if np.isin(own, (-1, 0, 1)).all():  # a drawing, or no number at all
            return False
        kept = (start + np.flatnonzero(~is_total[start:end]) for start, end in dict.fromkeys(spans))
        return any(_sums_up(own, table.numbers[np.ix_(rows, columns)], announced) for rows in kept)

    for rows in sorted(named.values()):
        if all(adds_up(row, before + 1, True) for before, row in zip([-1, *rows], rows, strict=False)):
            is_total[rows] = True
    last = count - 1
    unlabelled = any(not texts[last].strip() and all(texts[:last]) for texts in list(table.texts.values())[:1])
    if not is_total[last] and not table.counters():  # a row that carries on the numbering is one of the rows
        is_total[last] = adds_up(last, 0, unlabelled and len(measures) > 1)
    return np.flatnonzero(is_total).tolist()


def _sums_up(row: Floats, others: Floats, announced: bool) -> bool:
    """Whether each number of the row is its column's sum or mean, to the digits that it shows."""
    present = np.isfinite(others)
    if present.sum(axis=0).min() < FEWEST_ROWS:
        return False
    others[~present] = 0
    with np.errstate(all="ignore"):
        sums, decimals = others.sum(axis=0), _decimals(row)
        rounding = 0.501 * 10.0**-decimals + 1e-12 * abs(row)
        is_mean = abs(sums / present.sum(axis=0) - row) <= rounding
        if announced:  # the terms may have been rounded after they were added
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
