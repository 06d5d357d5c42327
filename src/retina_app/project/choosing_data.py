"""Changes what the perceptron is to learn. Each function returns the fields of the project to replace."""

from dataclasses import replace
from typing import Any

from ..analysis.clouds import CLOUDS, starting_points
from ..analysis.columns import Columns
from ..analysis.table_rows import columns_with_class
from ..data import Dataset
from ..language import tr
from ..learning.perceptron.recipes import usual_recipe
from ..table import Table
from .data_kinds import POINTS, TABLE, DataKind
from .experiment import Experiment


def with_kind(project: Experiment, kind: DataKind, **changes: Any) -> dict[str, Any]:
    """Learn this kind of data, after making the other `changes`. Settings that do not suit it are changed too."""
    changes["data_kind"] = kind
    before, data, training = project.data, replace(project, **changes).data, project.training
    is_other_kind = bool(before.columns) != bool(data.columns)
    reads_both = training.inputs.can_read(before.columns) and training.inputs.can_read(data.columns)
    if is_other_kind and (not reads_both or usual_recipe(data) != "constant"):
        training = training.with_recipe(usual_recipe(data), data)
    elif training == training.with_recipe(training.recipe, before):  # an untouched recipe may differ with the data
        training = training.with_recipe(training.recipe, data)
    return changes | {"training": training.changed(standardise=kind.needs_standardising(data)), "row": None}


def with_points(project: Experiment, points: Dataset, name: str = "") -> dict[str, Any]:
    return with_kind(project, POINTS, points=points, points_name=name, test_rows=None)


def with_cloud(project: Experiment, name: str) -> dict[str, Any]:
    """Learn one of the sets of points in `CLOUDS`."""
    return with_points(project, starting_points(name), tr(CLOUDS[name].title))


def with_table(project: Experiment, table: Table, name: str, columns: Columns | None = None) -> dict[str, Any]:
    source = project.table_source.changed(name=name, table=table, columns=columns or columns_with_class(table))
    return with_kind(project, TABLE, test_rows=None, **project.changes_for(source))
