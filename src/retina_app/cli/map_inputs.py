"""What `retina map` is to learn, from its source and its flags."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..analysis.columns import Columns
from ..errors import about_file
from ..formats.examples import EXAMPLES
from ..formats.map_sources import holds_colours, load_colours
from ..formats.tables.read import load_table
from ..language import tr
from ..learning.maps.recipes import map_settings
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.own_rule.code import OWN_RECIPE, read_code
from ..project.choosing_samples import MAP_EXAMPLES, with_map_example, with_source
from ..project.names import file_title, title_of
from ..project.work import Project, is_project
from ..sources.alphabet import AlphabetSource
from ..sources.catalogue import SOURCE_SPECS, SOURCES
from ..sources.picture import PictureSource
from ..sources.source import Source
from ..sources.table import TableSource
from ..table import Table
from .console import READING_FLAGS, column_list, refuse_flags, with_flags
from .inputs import data_from, project_from, reading_options, tell_asides

TABLE_FLAGS = "use", "log", "whole_rows", "name"


def project_to_map(source: str, flags: dict[str, Any]) -> Project:
    project = _opened(source, flags)
    project = replace(
        project, grow=project.grow or flags["grow"], **project.changes_for(with_flags(project.source, flags))
    )
    if flags["rule"]:
        refuse_flags(["recipe", "grow"], tr("with {flag}", flag="--rule"))
        settings = project.mapping if project.mapping.code else map_settings(OWN_RECIPE)
        project = replace(project, mapping=settings.changed(code=read_code(flags["rule"])), grow=False)
    elif flags["recipe"] and not flags["grow"]:
        project = replace(project, mapping=map_settings(flags["recipe"]), grow=False)
    if project.grow:
        project = replace(project, growth=with_flags(project.growth, flags))
    else:
        project = replace(project, mapping=with_flags(project.mapping, flags))
    _refuse_flags_without_effect(project)
    return project


def table_from(source: str, flags: dict[str, Any]) -> Table:
    table = load_table(source, flags["decimal"], header=flags["header"])
    tell_asides([source], table.asides)
    return table


def _refuse_flags_without_effect(project: Project) -> None:
    fixed, growing = MapSettings.specs().keys(), GrowthSettings.specs().keys()
    if project.grow:
        refuse_flags([*fixed - growing, "recipe", "clusters"], tr("to a growing map"))
    else:
        refuse_flags(growing - fixed, tr("without {flag}", flag="--grow"))
        for name, reason in project.mapping.without_effect().items():
            refuse_flags([name], reason)
    if not project.table_source.standardise:
        refuse_flags(["log"], tr("with {flag}", flag="--no-standardise"))
    refuse_flags(SOURCE_SPECS.keys() - project.source.specs().keys(), tr("to these samples"))


def _opened(source: str, flags: dict[str, Any]) -> Project:
    if source in MAP_EXAMPLES and not Path(source).exists():
        refuse_flags([*READING_FLAGS, *TABLE_FLAGS], tr("to these samples"))
        return Project(**with_map_example(Project(), source))
    if source in SOURCES and SOURCES[source].is_ready_made(Project()) and not Path(source).exists():
        refuse_flags([*READING_FLAGS, *TABLE_FLAGS], tr("to a shape"))
        return _new(SOURCES[source])
    if is_project(source):
        refuse_flags(TABLE_FLAGS, tr("to Retina's own files"))
        return project_from([source], flags)
    options = reading_options(flags)
    if not options.says_drawings and holds_colours(Path(source)):
        refuse_flags([*READING_FLAGS, *TABLE_FLAGS], tr("to a picture's colours"))
        return _new(PictureSource(name=file_title(source), picture=load_colours(source)))
    data = data_from([source], options)
    if not isinstance(data, Table):
        refuse_flags(TABLE_FLAGS, tr("to drawings"))
        project = project_from([source], flags) if source in EXAMPLES else Project(data, title_of([source]))
        return replace(project, **with_source(project, project.settings(AlphabetSource)))
    with about_file(source):
        logs = None if flags["log"] is None else column_list(flags["log"])
        columns = Columns.choose(data, column_list(flags["use"]), flags["label"], flags["name"], logs)
    columns = replace(columns, whole_rows=flags["whole_rows"])
    return _new(TableSource(name=file_title(source), table=data, columns=columns))


def _new(source: Source) -> Project:
    return Project(**with_source(Project(), source))
