"""Turns what a script gives to `fit` into the samples of a map, and a trained map into a project."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..alphabet import Alphabet
from ..analysis.columns import Columns, name_column
from ..analysis.samples import Samples
from ..data import unnamed
from ..errors import RetinaError
from ..language import tr, tr_noop
from ..learning.maps.space import as_samples, has_gaps
from ..project.choosing import with_source
from ..project.file import save_project
from ..project.results import MapResult
from ..project.work import Project, file_title
from ..settings import Settings, setting
from ..sources.alphabet import AlphabetSource
from ..sources.table import TABLE, TableSource, from_table
from ..table import Table
from .estimator import column_names, numbers
from .frames import is_frame, row_names, table_of
from .labels import labels_as_text


@dataclass(frozen=True, kw_only=True)
class ScalingSettings(Settings):
    """In the window and the commands, these belong to the table. A script gives them to the map."""

    standardise: bool | None = setting(
        None,
        tr_noop("Standardise"),
        tr_noop("Give every column the same spread. Automatic does so for a table or a data frame, not an array."),
        kind=bool,
        automatic=True,
    )
    log_scale: bool = setting(
        True, tr_noop("Log scale"), tr_noop("When standardising, take the logarithm of amounts that have a long tail.")
    )


def samples_of(X: Any, y: Any, use: Sequence[str], scaling: ScalingSettings) -> tuple[Samples, str]:
    """The samples, and the type of their labels."""
    if isinstance(X, Table) or is_frame(X):
        table, columns, kind = _table_and_columns(X, y, [use] if isinstance(use, str) else list(map(str, use)))
        columns = columns if scaling.log_scale else replace(columns, logs=())
        return from_table(table, columns, scaling.standardise is not False), kind
    if use or isinstance(y, str):
        raise RetinaError(tr("Only a table or a data frame has columns that can be chosen by name."))
    if isinstance(X, Alphabet):
        return AlphabetSource().samples_of(X if y is None else Alphabet(X.patterns, list(y))), "str"

    given = numbers(X)
    values = as_samples(given, may_be_empty=True)
    labels, kind = (None, "str") if y is None else labels_as_text(y, len(values))
    if labels and given.ndim == 3 and not scaling.standardise:
        with suppress(RetinaError):  # they may be drawings
            return AlphabetSource(count=1).samples_of(Alphabet(given.copy(), labels)), kind
    names = column_names(X) or unnamed(values.shape[1])
    if not scaling.standardise and not has_gaps(values):
        return Samples(TABLE, values.copy(), names, labels), kind  # the caller may go on to change X
    table = Table(names, values.astype(float))
    logs = Columns.choose(table).logs if scaling.log_scale else ()
    table, columns = _with_labels(table, labels)
    return from_table(table, replace(columns, logs=logs), bool(scaling.standardise)), kind


def _with_labels(table: Table, labels: list[str] | None) -> tuple[Table, Columns]:
    """For a table made from an array: every column is learned, and the labels become one more column."""
    width = len(table.names)
    columns = Columns(tuple(range(width)), width if labels else None)
    return _with_text_column(table, "label", labels) if labels else table, columns


def _table_and_columns(X: Any, y: Any, use: list[str]) -> tuple[Table, Columns, str]:
    table, kind = table_of(X), "str"
    if isinstance(y, str | None):
        columns = Columns.choose(table, use, y)
        if is_frame(X) and columns.label is not None and columns.label not in table.texts:
            labels = table.numbers[:, columns.label]
            kind = "str" if has_gaps(labels) else "float" if (labels % 1).any() else "int"
    else:
        labels_given, kind = labels_as_text(y, len(table.numbers))
        columns = Columns.choose(table, use, "none")
        columns = replace(columns, label=len(table.names), name=name_column(table, None, columns.learned))
        table = _with_text_column(table, str(getattr(y, "name", None) or "label"), labels_given)
    if is_frame(X) and (names := row_names(X)):
        columns = replace(columns, name=len(table.names))
        table = _with_text_column(table, str(X.index.name or "index"), names)
    return table, columns, kind


def _with_text_column(table: Table, name: str, texts: list[str]) -> Table:
    """The table with one more column, at its end."""
    while table.header and name in table.header:
        name += "'"
    return replace(
        table,
        header=table.header and [*table.header, name],
        numbers=np.column_stack([table.numbers, np.full(len(texts), np.nan)]),
        texts=table.texts | {len(table.names): texts},
    )


def save_map(result: MapResult, path: str | Path) -> None:
    name = file_title(path)
    project = _project_of(result.plan.samples, name)
    project = replace(project, grow=result.plan.grows, **project.changes_for(result.plan.settings))
    if result.plan.samples.kind.has_columns and not result.plan.samples.table:
        result = replace(result, plan=replace(result.plan, samples=project.samples()))
    history = project.map_history.with_result(replace(result, source=name, number=0))
    save_project(replace(project, map_history=history), path)


def _project_of(samples: Samples, name: str) -> Project:
    """A project with these samples, so that the window can carry on from it."""
    if samples.retina and samples.labels:
        alphabet = Alphabet(samples.values.reshape(-1, *samples.retina.shape), samples.labels)
        return Project(alphabet, name, **with_source(Project(), AlphabetSource(count=len(alphabet))))
    table, columns = samples.table, samples.columns
    if not table or not columns:
        table = Table(samples.names if samples.is_named else None, samples.in_own_units(samples.values).astype(float))
        table, columns = _with_labels(table, samples.labels)
    source = TableSource(name=name, table=table, columns=columns, standardise=bool(samples.scaling))
    return Project(**with_source(Project(), source))
