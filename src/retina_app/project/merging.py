"""Putting one project in the place of another without losing work."""

from dataclasses import fields, replace
from typing import TypeVar

import numpy as np

from ..table import Table
from .results import Result, ResultHistory
from .work import SETTINGS_FIELDS, Project

R = TypeVar("R", bound=Result)
# Settings, names and the scratch pad are not work; results are merged.
_REPLACEABLE = {*SETTINGS_FIELDS.values(), "grow", "held_out", "columns", "drawing", "alphabet_name", "table_name"}
_REPLACEABLE |= {"picture_name", "network_history", "map_history"}


def would_lose(earlier: Project, later: Project) -> bool:
    """Whether `earlier` has patterns, samples or answers that `later` has not."""
    work = [each.name for each in fields(Project) if each.name not in _REPLACEABLE]
    parts = ((getattr(each, name) for each in (earlier, later, Project())) for name in work)
    return not all(_equal(old, new) or _equal(old, nothing) for old, new, nothing in parts)


def with_results_of(earlier: Project, later: Project) -> Project:
    networks, maps = (
        _joined(earlier.network_history, later.network_history),
        _joined(earlier.map_history, later.map_history),
    )
    return replace(later, network_history=networks, map_history=maps)


def _joined(earlier: ResultHistory[R], later: ResultHistory[R]) -> ResultHistory[R]:
    chosen = earlier.chosen
    for result in later.results:
        earlier = earlier.with_result(replace(result, number=0)).merged()
        chosen = earlier.chosen if result is later.latest else chosen
    return earlier.choosing(chosen if any(each.number == chosen for each in earlier.results) else earlier.chosen)


def _equal(first: object, second: object) -> bool:
    if isinstance(first, Table) and isinstance(second, Table):
        return (first.header, first.texts) == (second.header, second.texts) and _equal(first.numbers, second.numbers)
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        return np.array_equal(first, second, equal_nan=True)
    return type(first) is type(second) and first == second
