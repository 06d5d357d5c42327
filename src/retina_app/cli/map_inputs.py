"""What `retina map` is to learn, from its source and its flags."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..analysis.columns import Columns
from ..errors import about_file
from ..formats.examples import EXAMPLES
from ..formats.pictures.load import holds_colours, load_colours
from ..language import tr
from ..learning.maps.recipes import map_settings
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.own_rule.code import OWN_RECIPE, read_code
from ..project.choosing import MAP_EXAMPLES, with_map_example, with_source
from ..project.examples import example_project
from ..project.file import load_project
from ..project.work import Project, file_title, is_project, title_of
from ..sources.alphabet import AlphabetSource
from ..sources.catalogue import FIRST_SOURCE, SOURCE_SPECS, SOURCES
from ..sources.picture import PictureSource
from ..sources.source import Source
from ..sources.table import TableSource
from ..table import Table
from . import flags
from .inputs import data_from, reading_options

TABLE_FLAGS = "use", "log", "whole_rows", "name"


def project_to_map(source: str, given: dict[str, Any]) -> Project:
    project = _opened(source, given)
    changes = project.changes_for(flags.applied_to(project.source, given))
    project = replace(project, grow=project.grow or given["grow"], **changes)
    if given["rule"]:
        flags.refuse(["recipe", "grow"], tr("with {flag}", flag="--rule"))
        settings = project.mapping if project.mapping.code else map_settings(OWN_RECIPE)
        project = replace(project, mapping=settings.changed(code=read_code(given["rule"])), grow=False)
    elif given["recipe"] and not given["grow"]:
        project = replace(project, mapping=map_settings(given["recipe"]), grow=False)
    project = replace(project, **project.changes_for(flags.applied_to(project.map_settings, given)))
    _refuse_flags_without_effect(project)
    return project


def _refuse_flags_without_effect(project: Project) -> None:
    fixed, growing = MapSettings.specs().keys(), GrowthSettings.specs().keys()
    if project.grow:
        flags.refuse([*fixed - growing, "recipe", "clusters"], tr("to a growing map"))
    else:
        flags.refuse(growing - fixed, tr("without {flag}", flag="--grow"))
        for name, reason in project.mapping.without_effect().items():
            flags.refuse([name], reason)
    if not project.table_source.standardise:
        flags.refuse(["log"], tr("with {flag}", flag="--no-standardise"))
    flags.refuse(SOURCE_SPECS.keys() - project.source.specs().keys(), tr("to these samples"))


def _opened(source: str, given: dict[str, Any]) -> Project:
    is_name = not Path(source).exists()
    if is_name and source in MAP_EXAMPLES:
        flags.refuse([*flags.READING, *TABLE_FLAGS], tr("to these samples"))
        return Project(**with_map_example(Project(), source))
    if is_name and source in SOURCES and SOURCES[source].is_ready_made(Project()):
        flags.refuse([*flags.READING, *TABLE_FLAGS], tr("to a shape"))
        return _project_of(SOURCES[source])
    if is_project(source):
        flags.refuse([*flags.READING, *TABLE_FLAGS], tr("to Retina's own files"))
        project = load_project(source)
        has_no_map = project.source_name == FIRST_SOURCE and not project.map_history.results
        if has_no_map and project.data_kind.learns_from(project.table_source):
            # Only the perceptron has been given the table. Nobody asked for the default shape.
            return replace(project, **with_source(project, project.table_source))
        return project
    options = reading_options(given)
    if not options.says_drawings and holds_colours(Path(source)):
        flags.refuse([*flags.READING, *TABLE_FLAGS], tr("to a picture's colours"))
        return _project_of(PictureSource(name=file_title(source), picture=load_colours(source)))
    data = data_from([source], options)
    if not isinstance(data, Table):
        flags.refuse(TABLE_FLAGS, tr("to drawings"))
        project = example_project(source) if is_name and source in EXAMPLES else Project(data, title_of([source]))
        return replace(project, **with_source(project, project.settings(AlphabetSource)))
    with about_file(source):
        logs = None if given["log"] is None else flags.column_list(given["log"])
        columns = Columns.choose(data, flags.column_list(given["use"]), given["label"], given["name"], logs)
    columns = replace(columns, whole_rows=given["whole_rows"])
    return _project_of(TableSource(name=file_title(source), table=data, columns=columns))


def _project_of(source: Source) -> Project:
    return Project(**with_source(Project(), source))
