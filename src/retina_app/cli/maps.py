"""`retina map`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..analysis.source_settings import SHAPES, SourceSettings
from ..errors import about_file
from ..language import tr, tr_count
from ..learning.maps.settings import GrowthSettings, MapSettings
from .console import (
    PATH,
    READING_FLAGS,
    Command,
    json_flag,
    notice,
    out_flag,
    reading_flags,
    refuse_flags,
    say,
    say_json,
    settings_flags,
    with_flags,
)
from .outputs import Outputs, force_flag

if TYPE_CHECKING:
    from ..project.work import Project

USED_BY_SOURCE = {"table": {"standardise"}, "alphabet": {"count", "noise"}, "painted": set()}


@click.command("map", cls=Command)
@click.argument("source")
@click.option("--grow", is_flag=True, help="Let neurons be born and die.")
@settings_flags(MapSettings, GrowthSettings, SourceSettings, without=("kind",))
@click.option("--use", metavar="COLUMNS", help="The columns of a table to learn, by name or number: a,b,c.")
@click.option("--decimal", type=click.Choice(["comma", "point"]), help="The decimal mark, where 1,234 is in doubt.")
@reading_flags
@click.option("--winners", type=PATH, metavar="X.csv", help="Write each sample's winner.")
@click.option("--weights", type=PATH, metavar="X.csv", help="Write each neuron's weights.")
@out_flag
@force_flag
@json_flag
def map_(
    source: str, winners: Path | None, weights: Path | None, out: Path | None, force: bool, as_json: bool, **flags: Any
) -> None:
    """Unfold a Kohonen map over SOURCE.

    SOURCE is a table, an alphabet, a project, or one of square, triangle, ring, cross, spiral,
    clusters, surface and colours.
    """
    from ..analysis.survey import survey
    from ..formats.map_csv import save_weights, save_winners
    from ..learning.maps.growth import Gas
    from ..project.results import MapResult

    outputs = Outputs(force, [source])
    outputs.expect(out, ".retina", may_update=True)
    outputs.expect(winners, ".csv")
    outputs.expect(weights, ".csv")
    project = _project(source, flags)
    project = replace(project, source=with_flags(project.source, flags), grow=project.grow or flags["grow"])
    if project.grow:
        project = replace(project, growth=with_flags(project.growth, flags))
    else:
        project = replace(project, mapping=with_flags(project.mapping, flags))
    _refuse_idle_flags(project)
    with about_file(source):
        plan = project.map_plan(project.samples())
        run = plan.run()
    last = run.finish()
    samples, neurons = plan.samples, run.map(last)
    result = MapResult(plan, neurons, gas=last if isinstance(last, Gas) else None, source=project.samples_title)
    outputs.write(winners, partial(save_winners, neurons, samples))
    outputs.write(weights, partial(save_weights, neurons, samples))
    outputs.write_project(out, replace(project, kept_maps=project.kept_maps.keeping(result).merged()), is_update=True)

    found = survey(neurons, samples.values)
    if samples.kind == "table" and project.table and project.columns and project.columns.label is not None:
        notice(tr("Labels: {name}", name=project.table.names[project.columns.label]))
    if as_json:
        return say_json(
            samples=len(samples),
            dimensions=samples.dimensions,
            neurons=len(neurons.weights),
            quantisation_error=found.quantisation_error,
            topographic_error=found.topographic_error,
            columns=samples.names,
            labels=samples.classes,
            left_out=samples.left_out,
            births=neurons.births,
            deaths=neurons.deaths,
        )
    say(f"{samples.summary()}, {tr_count('{n} neuron', '{n} neurons', len(neurons.weights))}")
    if project.grow:
        say(tr("{births} born, {deaths} dead", births=neurons.births, deaths=neurons.deaths))
    say(found.summary())


def _refuse_idle_flags(project: "Project") -> None:
    fixed, growing, kind = MapSettings.specs().keys(), GrowthSettings.specs().keys(), project.source.kind
    if project.grow:
        refuse_flags(fixed - growing, tr("to a growing map"))
    else:
        refuse_flags(growing - fixed, tr("without {flag}", flag="--grow"))
    if not project.grow and project.mapping.batch_passes:
        refuse_flags(["steps", "rate", "refining_rate", "tuning_rate"], tr("in batch"))
    if not project.grow and project.mapping.topology in ("chain", "ring"):
        refuse_flags(["lattice"], tr("to a chain or a ring"))
    refuse_flags(SourceSettings.specs().keys() - USED_BY_SOURCE.get(kind, {"count"}), tr("to these samples"))


def _project(source: str, flags: dict[str, Any]) -> "Project":
    from ..analysis.columns import Columns
    from ..formats.load import holds_table
    from ..formats.tables.read import load_table
    from ..project.names import file_title
    from ..project.work import Project, is_project
    from .inputs import project_from, tell_asides

    if source in SHAPES and not Path(source).exists():
        refuse_flags([*READING_FLAGS, "use", "decimal"], tr("to a shape"))
        return Project(source=SourceSettings(kind=source))
    if is_project(source):
        refuse_flags(["use", "decimal"], tr("to Retina's own files"))
        return project_from([source], flags)
    if flags["size"] or flags["ink"] or flags["order"] or not holds_table(source):
        refuse_flags(["use", "decimal"], tr("to drawings"))
        return replace(project_from([source], flags), source=SourceSettings(kind="alphabet"))
    table = load_table(source, flags["decimal"], header=flags["header"])
    tell_asides([source], table.asides)
    with about_file(source):
        columns = Columns.choose(table, flags["use"].split(",") if flags["use"] else (), flags["label"])
    return Project(source=SourceSettings(kind="table"), table=table, table_name=file_title(source), columns=columns)
