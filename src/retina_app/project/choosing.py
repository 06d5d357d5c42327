"""Changes what a map or the perceptron is to learn. Each function returns the fields of the project to replace."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..analysis.clouds import CLOUDS, starting_points
from ..analysis.columns import Columns
from ..analysis.table_rows import columns_with_class
from ..data import Dataset
from ..formats.examples import example_table
from ..language import tr, tr_noop
from ..learning.maps.recipes import map_settings
from ..learning.perceptron.recipes import usual_recipe
from ..sources.cities import scattered_cities
from ..sources.picture import PictureSource, sunset
from ..sources.source import Source
from ..sources.table import TableSource
from ..table import Table
from .data_kinds import POINTS, TABLE, DataKind
from .experiment import Experiment
from .results import MapResult

MAP_EXAMPLES = {
    "islands": tr_noop("Imaginary islands"),
    "cities": tr_noop("A tour of cities"),
    "sunset": tr_noop("A sunset's colours"),
}
RECIPES_THAT_MAY_GROW = "course", "analysis"  # a tour or a palette needs its fixed lattice


def with_source(project: Experiment, source: Source) -> dict[str, Any]:
    """Choose this source. The recipe follows it, and another table makes the map's size automatic. The seed stays."""
    before = project.source
    changes = project.changes_for(source) | {"source_name": source.kind.name}
    is_other_data = (before.kind, before.name) != (source.kind, source.name)
    if before.kind.recipe != source.kind.recipe:
        changes["mapping"] = map_settings(source.kind.recipe, seed=project.mapping.seed)
        changes["grow"] = project.grow and source.kind.recipe in RECIPES_THAT_MAY_GROW
    elif is_other_data and (before.kind.has_columns or source.kind.has_columns):
        changes["mapping"] = replace(project.mapping, rows=1 if project.mapping.is_line else None, columns=None)
    return changes


def with_table_of(project: Experiment, result: MapResult) -> dict[str, Any]:
    """Go back to the table that a map learned, with its columns and its settings."""
    samples, plan = result.plan.samples, result.plan
    is_standardised = bool(samples.scaling)
    source = TableSource(name=result.source, table=samples.table, columns=samples.columns, standardise=is_standardised)
    changes = with_source(project, source)
    if replace(project, **changes).map_plan(samples).settings != plan.settings:  # an automatic size stays automatic
        changes |= {"grow": plan.grows, **project.changes_for(plan.settings)}
    return changes


def _islands() -> Source:
    table = example_table("islands")
    return TableSource(name=tr(MAP_EXAMPLES["islands"]), table=table, columns=Columns.choose(table))


def _sunset() -> Source:
    return PictureSource(name=tr(MAP_EXAMPLES["sunset"]), picture=sunset())


def with_map_example(project: Experiment, name: str) -> dict[str, Any]:
    makers: dict[str, Callable[[], Source]] = {"islands": _islands, "cities": scattered_cities, "sunset": _sunset}
    return with_source(project, makers[name]())


def with_kind(project: Experiment, kind: DataKind, **changes: Any) -> dict[str, Any]:
    """Learn this kind of data, after making the other `changes`. Settings that do not suit it are changed too."""
    changes["data_kind"] = kind
    before, data, training = project.data, replace(project, **changes).data, project.training
    is_other_kind = kind.uses_retina != project.data_kind.uses_retina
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
