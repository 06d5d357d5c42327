"""`retina map` and `retina place`."""

import math
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..analysis.columns import reasons_not_learned
from ..analysis.groups import readable_number
from ..analysis.map_analysis import MapAnalysis
from ..analysis.placing import Placement, filled_table, lacking_columns
from ..analysis.samples import Samples
from ..errors import about_file
from ..formats.charts.map_chart import MapChart
from ..formats.map_csv import save_filled, save_links, save_means, save_rows, save_weights, save_winners
from ..formats.tables.read import load_table
from ..gui.look.display import work_offscreen
from ..gui.look.svg_files import save_svg_or_png
from ..language import tr
from ..learning.maps.recipes import MAP_RECIPES
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..project.file import load_project
from ..project.results import MapResult
from ..project.work import Project
from ..sources.alphabet import AlphabetSource
from ..sources.catalogue import SOURCES
from ..sources.new_rows import samples_like
from . import flags
from .console import Command, notice, say, say_json
from .inputs import patterns_for, tell_asides
from .map_inputs import project_to_map
from .outputs import Outputs, tell_check

WRITERS = {
    "annotated": save_rows,
    "means": save_means,
    "filled": save_filled,
    "winners": save_winners,
    "weights": save_weights,
    "links": save_links,
}
filled_flag = click.option(
    "--filled", type=flags.PATH, metavar="X.csv", help="Write the table with its missing values read from the map."
)
clusters_flag = click.option(
    "--clusters", type=int, metavar="N", help="How many groups; by default, those that stand out."
)


@click.command("map", cls=Command)
@click.argument("source")
@click.option("--recipe", type=click.Choice(list(MAP_RECIPES)), help="By default, the one that suits SOURCE.")
@clusters_flag
@flags.rule
@click.option("--grow", is_flag=True, help="Let neurons be born and die.")
@flags.settings(MapSettings, GrowthSettings, *map(type, SOURCES.values()))
@flags.use
@click.option(
    "--log", metavar="COLUMNS", help="The columns on a log scale, or none. By default, those with a long tail."
)
@click.option("--whole-rows", is_flag=True, help="Leave out every row that has a missing value.")
@click.option("--colour", metavar="COLUMN", help="The column that colours the figure. By default, the class.")
@click.option("--name", metavar="COLUMN", help="The column that names the rows, or none.")
@flags.reading
@click.option("--figure", type=flags.PATH, metavar="X.png", help="Draw the map and its groups, as .png or .svg.")
@click.option(
    "--annotated", type=flags.PATH, metavar="X.csv", help="Write the rows, each with its neuron and its group."
)
@click.option("--means", type=flags.PATH, metavar="X.csv", help="Write the mean of each column in each group.")
@filled_flag
@click.option("--winners", type=flags.PATH, metavar="X.csv", help="Write each sample's winner.")
@click.option("--weights", type=flags.PATH, metavar="X.csv", help="Write each neuron's weights.")
@click.option("--links", type=flags.PATH, metavar="X.csv", help="Write the links between neurons.")
@flags.out
@flags.force
@flags.as_json
def map_(source: str, figure: Path | None, out: Path | None, force: bool, as_json: bool, **given: Any) -> None:
    """Unfold a Kohonen map over SOURCE, and describe its groups.

    SOURCE is a table, an alphabet, a picture or a project; one of the shapes square, triangle, ring, cross,
    spiral, clusters, surface and colours; or one of the examples islands, cities and sunset.
    """
    outputs = Outputs(force, [source, given["rule"]])
    outputs.expect(out, ".retina", may_update=True)
    outputs.expect(figure, ".svg" if figure and figure.suffix.lower() == ".svg" else ".png")
    for name in WRITERS:
        outputs.expect(given[name], ".csv")
    project = project_to_map(source, given)
    with about_file(source):
        samples = project.samples()
        if given["supervised"]:
            samples.require_classes()
        colour_by = samples.find_column(given["colour"]) if given["colour"] else None
    with about_file(given["rule"] or source):
        result = MapResult.trained(project.map_plan(samples), project.samples_title, may_run_code=bool(given["rule"]))
    analysis = result.analysis.with_groups(given["clusters"])
    result = replace(result, groups=given["clusters"], colour_by=colour_by)
    project = replace(project, map_history=project.map_history.with_result(result).merged())
    for name, save in WRITERS.items():
        outputs.write(given[name], partial(save, analysis))
    outputs.write_project(out, project, is_update=True)
    if figure and samples.kind.figure == "groups":
        outputs.write(figure, partial(_save_chart, MapChart.of(analysis, result.title(), colour_by)))
    else:
        outputs.write(figure, partial(_save_view, project))

    rule_check = tell_check(result.map, as_json)
    if as_json:
        for sentence in samples.describe_columns():
            notice(sentence)
        _say_as_json(analysis, rule_check)
    else:
        say("\n".join(analysis.describe(with_groups=samples.kind.has_columns or bool(given["clusters"]))))


def _save_chart(chart: MapChart, path: Path) -> None:
    if path.suffix.lower() == ".png":
        work_offscreen()
    save_svg_or_png(chart.svg(), path)


def _save_view(project: Project, path: Path) -> None:
    work_offscreen()
    from ..gui.export.project import export_project

    export_project(project, project.samples_title, path, project.source.kind.figure)


def _say_as_json(analysis: MapAnalysis, rule_check: dict[str, Any]) -> None:
    samples, neurons, fit, grouping = analysis.samples, analysis.map, analysis.fit, analysis.grouping
    groups = [asdict(group) for group in grouping.groups]
    if samples.kind.has_columns:
        for group, means in zip(groups, grouping.means[1:].tolist(), strict=True):
            group["means"] = [None if math.isnan(mean) else mean for mean in means]
    optional: dict[str, Any] = {}
    if grouping.evidence:
        optional["evidence"] = asdict(grouping.evidence)
    if samples.table and samples.columns:
        names, reasons = samples.table.names, reasons_not_learned(samples.table, samples.columns)
        optional["not_learned"] = {names[index]: reason for index, reason in reasons.items()}
        optional["log_scale"] = [name for j, name in enumerate(samples.names) if samples.is_on_log_scale(j)]
    if analysis.tour:
        optional |= {"tour": analysis.tour.order.tolist(), "tour_length": analysis.tour.length}
    say_json(
        samples=len(samples),
        dimensions=samples.dimensions,
        neurons=len(neurons.weights),
        quantisation_error=fit.quantisation_error,
        topographic_error=fit.topographic_error,
        columns=samples.column_names,
        dimension_names=samples.names,
        labels=samples.classes,
        left_out=samples.left_out,
        births=neurons.births,
        deaths=neurons.deaths,
        clusters=grouping.of_neuron[fit.winners].tolist(),
        groups=groups,
        **optional,
        **rule_check,
    )


@click.command(cls=Command)
@click.argument("project")
@click.argument("table")
@clusters_flag
@flags.reading
@click.option("--out", type=flags.PATH, metavar="X.csv", help="Write the rows, each with its neuron and its group.")
@filled_flag
@flags.force
@flags.as_json
def place(
    project: str, table: str, clusters: int | None, out: Path | None, force: bool, as_json: bool, **given: Any
) -> None:
    """Place the rows of TABLE on the map saved in PROJECT.

    Columns are matched by name, and scaled as the map's own were. Those that TABLE lacks are read from the map.
    A map of drawings takes drawings.
    """
    outputs = Outputs(force, [project, table])
    outputs.expect(out, ".csv")
    outputs.expect(given["filled"], ".csv")
    with about_file(project):
        result = load_project(project).require_map()
    analysis = result.analysis.with_groups(clusters) if clusters is not None else result.analysis
    new = _new_rows(analysis, table, given)
    outputs.write(out, partial(save_rows, analysis, new=new))
    outputs.write(given["filled"], partial(save_filled, analysis, new=new))
    placement = Placement.of(analysis.map, analysis.fit, new)
    fit, learned, far = placement.fit, analysis.samples, placement.far.tolist()
    guesses = [learned.classes[j] for j in analysis.recogniser.classify(new.values)] if learned.has_classes else []
    groups, winners = analysis.grouping.of_neuron[fit.winners].tolist(), fit.winners.tolist()
    filled = _filled_columns(analysis, placement)
    for warning in placement.warnings():
        notice(warning)
    if as_json:

        def by_row(values: list[Any]) -> list[Any]:
            """A row that has no place is null in the list."""
            known = dict(zip(new.numbers.tolist(), values, strict=False))
            return [known.get(number + 1) for number in range(len(new) + new.left_out)]

        columns = analysis.map.lattice.columns if analysis.map.lattice else len(analysis.map.weights)
        return say_json(
            winners=by_row([divmod(winner, columns) for winner in winners]),
            clusters=by_row(groups),
            distances=by_row(fit.distances.tolist()),
            guesses=by_row(guesses),
            far=by_row(far),
            filled={name: by_row(values) for name, values in filled.items()},
        )
    for index, name in enumerate(new.captions()):
        parts = [analysis.map.address(winners[index]), tr("Group {n}", n=groups[index]), *guesses[index : index + 1]]
        for column, values in filled.items():
            value = values[index]
            parts.append(f"{column} = {value if isinstance(value, str) else readable_number(value)}")
        if far[index]:
            parts.append(tr("far from the map"))
        say(tr("{place}: {cause}", place=name, cause=" · ".join(parts)))


def _filled_columns(analysis: MapAnalysis, placement: Placement) -> dict[str, list[Any]]:
    """For each column that the new rows lack, the value that the map gives each of them."""
    if not (lacking := lacking_columns(placement.rows)):
        return {}
    table = filled_table(analysis.map, placement.rows, placement.fit, lacking).take(placement.rows.numbers - 1)
    return {table.names[j]: table.texts.get(j) or table.numbers[:, j].tolist() for j in lacking}


def _new_rows(analysis: MapAnalysis, source: str, given: dict[str, Any]) -> Samples:
    if analysis.samples.retina and analysis.samples.labels:
        flags.refuse(["decimal"], tr("to drawings"))
        return AlphabetSource(count=1).samples_of(patterns_for(analysis.recogniser, None, [source], given))
    flags.refuse(["size", "ink", "order", "label"], tr("to these samples"))
    table = load_table(source, given["decimal"], header=given["header"])
    tell_asides([source], table.asides)
    with about_file(source):
        return samples_like(analysis.samples, table)
