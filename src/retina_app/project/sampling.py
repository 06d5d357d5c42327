"""Changes of what a map is to learn. Each returns the fields of the project to replace."""

from dataclasses import replace
from typing import Any

from ..analysis.columns import Columns
from ..analysis.shapes import scattered_cities, sunset
from ..analysis.source_settings import USUAL_RECIPES
from ..formats.examples import example_path
from ..language import tr, tr_noop
from ..learning.maps.recipes import map_settings
from .results import MapResult
from .work import Project

MAP_EXAMPLES = {
    "islands": tr_noop("Imaginary islands"),
    "cities": tr_noop("A tour of cities"),
    "sunset": tr_noop("A sunset's colours"),
}


def sampling(project: Project, kind: str, **parts: Any) -> dict[str, Any]:
    """Samples of another sort bring their own recipe, and another table its own size; the seed stays."""
    before, after = (USUAL_RECIPES.get(each, "course") for each in (project.source.kind, kind))
    is_another_table = parts.get("table_name", project.table_name) != project.table_name
    if before != after:
        parts["mapping"] = map_settings(after, seed=project.mapping.seed)
        parts["grow"] = project.grow and after in ("course", "analysis")
    elif (kind != project.source.kind and "table" in (kind, project.source.kind)) or is_another_table:
        parts["mapping"] = replace(project.mapping, rows=1 if project.mapping.is_line else None, columns=None)
    return parts | {"source": replace(project.source, kind=kind)}


def sampling_again(project: Project, result: MapResult) -> dict[str, Any]:
    """Back to the table that a map learned, with its columns and its settings."""
    samples, plan = result.plan.samples, result.plan
    changes = sampling(project, "table", table=samples.table, table_name=result.source, columns=samples.columns)
    changes["source"] = replace(changes["source"], standardise=samples.means is not None)
    if replace(project, **changes).map_plan(samples).settings != plan.settings:  # an automatic size stays automatic
        changes |= {"grow": plan.grows, "growth" if plan.grows else "mapping": plan.settings}
    return changes


def sampling_example(project: Project, name: str) -> dict[str, Any]:
    if name == "cities":
        return sampling(project, "cities", cities=scattered_cities())
    if name == "sunset":
        return sampling(project, "picture", picture=sunset(), picture_name=tr(MAP_EXAMPLES[name]))
    from ..formats.tables.read import load_table

    table = load_table(example_path(name).with_suffix(".csv"))
    return sampling(project, "table", table=table, table_name=tr(MAP_EXAMPLES[name]), columns=Columns.choose(table))
