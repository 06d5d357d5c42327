"""Lets a command replace one project by another without losing work."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..table import Table
from .results import Result, ResultHistory
from .work import Project

R = TypeVar("R", bound=Result)


def would_lose(earlier: Project, later: Project) -> bool:
    """Whether `earlier` has patterns, samples, code or answers that `later` has not."""
    parts = zip(_work_in(earlier), _work_in(later), _work_in(Project()), strict=True)
    return not all(_equal(old, new) or _equal(old, nothing) for old, new, nothing in parts)


def _work_in(project: Project) -> list[object]:
    """What must not be lost. Settings, names and choices are easy to make again, and results are merged."""
    data = (value for source in project.all_sources for name, value in source.data().items() if name != "columns")
    patterns = project.alphabet, project.test, project.points, project.test_rows
    return [*patterns, project.own_code, project.lab, project.notebook, *data]


def with_results_of(earlier: Project, later: Project) -> Project:
    networks = _joined(earlier.network_history, later.network_history)
    maps = _joined(earlier.map_history, later.map_history)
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
