"""`retina map` and `retina place`."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import RetinaError, about_file
from ..language import tr, tr_count
from ..learning.maps.recipes import MAP_RECIPES
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..sources.alphabet import AlphabetSource
from ..sources.catalogue import SOURCES
from .console import (
    PATH,
    Command,
    json_flag,
    notice,
    out_flag,
    reading_flags,
    refuse_flags,
    say,
    say_json,
    settings_flags,
)
from .outputs import Outputs, force_flag

if TYPE_CHECKING:
    from ..analysis.map_analysis import MapAnalysis
    from ..analysis.samples import Samples
    from ..project.work import Project

decimal_flag = click.option(
    "--decimal", type=click.Choice(["comma", "point"]), help="The decimal mark, where 1,234 is in doubt."
)
clusters_flag = click.option(
    "--clusters", type=int, metavar="N", help="How many groups; by default, those that stand out."
)


@click.command("map", cls=Command)
@click.argument("source")
@click.option("--recipe", type=click.Choice(list(MAP_RECIPES)), help="By default, the one that suits SOURCE.")
@clusters_flag
@click.option("--grow", is_flag=True, help="Let neurons be born and die.")
@settings_flags(MapSettings, GrowthSettings, *map(type, SOURCES.values()))
@click.option("--use", metavar="COLUMNS", help="The columns of a table to learn, by name or number: a,b,c.")
@click.option("--name", metavar="COLUMN", help="The column that names the rows, or none.")
@decimal_flag
@reading_flags
@click.option("--figure", type=PATH, metavar="X.png", help="Draw the map and its groups, as .png or .svg.")
@click.option("--annotated", type=PATH, metavar="X.csv", help="Write the rows, each with its neuron and its group.")
@click.option("--winners", type=PATH, metavar="X.csv", help="Write each sample's winner.")
@click.option("--weights", type=PATH, metavar="X.csv", help="Write each neuron's weights.")
@click.option("--links", type=PATH, metavar="X.csv", help="Write the links between neurons.")
@out_flag
@force_flag
@json_flag
def map_(source: str, figure: Path | None, out: Path | None, force: bool, as_json: bool, **flags: Any) -> None:
    """Unfold a Kohonen map over SOURCE, and describe its groups.

    SOURCE is a table, an alphabet, a picture or a project; one of the shapes square, triangle, ring, cross,
    spiral, clusters, surface and colours; or one of the examples islands, cities and sunset.
    """
    from ..formats.map_csv import save_links, save_rows, save_weights, save_winners
    from ..project.results import MapResult
    from .map_inputs import project_to_map

    writers = {"annotated": save_rows, "winners": save_winners, "weights": save_weights, "links": save_links}
    outputs = Outputs(force, [source])
    outputs.expect(out, ".retina", may_update=True)
    outputs.expect(figure, ".svg" if figure and figure.suffix.lower() == ".svg" else ".png")
    for name in writers:
        outputs.expect(flags[name], ".csv")
    project = project_to_map(source, flags)
    with about_file(source):
        result = MapResult.trained(project.map_plan(project.samples()), project.samples_title)
    analysis = result.analysis.with_groups(flags["clusters"])
    project = replace(
        project, map_history=project.map_history.with_result(replace(result, groups=flags["clusters"])).merged()
    )
    for name, save in writers.items():
        outputs.write(flags[name], partial(save, analysis))
    outputs.write_project(out, project, is_update=True)
    outputs.write(figure, partial(_draw, project))

    table, columns = analysis.samples.table, analysis.samples.columns
    if table and columns and columns.label is not None:
        notice(tr("Labels: {name}", name=table.names[columns.label]))
    if as_json:
        _say_figures(analysis)
    else:
        _describe(analysis, with_groups=analysis.samples.kind.has_columns or bool(flags["clusters"]))


def _draw(project: "Project", path: Path) -> None:
    from ..gui.look.display import work_offscreen

    work_offscreen()
    from ..gui.export.project import export_project

    export_project(project, project.samples_title, path, project.source.kind.figure)


def _say_figures(analysis: "MapAnalysis") -> None:
    samples, neurons, found = analysis.samples, analysis.map, analysis.fit
    say_json(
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
        clusters=analysis.grouping.of_neuron[found.winners].tolist(),
        groups=list(map(asdict, analysis.grouping.groups)),
        **{"tour": analysis.tour.order.tolist(), "tour_length": analysis.tour.length} if analysis.tour else {},
    )


def _describe(analysis: "MapAnalysis", with_groups: bool) -> None:
    neurons = analysis.map
    say(f"{analysis.samples.summary()}, {tr_count('{n} neuron', '{n} neurons', len(neurons.weights))}")
    if not neurons.lattice:
        say(tr("{births} born, {deaths} dead", births=neurons.births, deaths=neurons.deaths))
    say(analysis.fit.summary())
    if analysis.tour:
        say(analysis.tour.summary())
    for group in analysis.grouping.groups if with_groups else []:
        say(str(group))


@click.command(cls=Command)
@click.argument("project")
@click.argument("table")
@clusters_flag
@decimal_flag
@reading_flags
@click.option("--out", type=PATH, metavar="X.csv", help="Write the rows, each with its neuron and its group.")
@force_flag
@json_flag
def place(
    project: str, table: str, clusters: int | None, out: Path | None, force: bool, as_json: bool, **flags: Any
) -> None:
    """Place the rows of TABLE on the map saved in PROJECT.

    Columns are matched by name, and scaled as the map's own were. A map of drawings takes drawings.
    """
    from ..analysis.placing import Placement
    from ..formats.map_csv import save_rows
    from ..project.file import load_project

    (outputs := Outputs(force, [project, table])).expect(out, ".csv")
    if not (result := load_project(project).map_history.latest):
        with about_file(project):
            raise RetinaError(tr("This project holds no trained map."))
    analysis = result.analysis.with_groups(clusters) if clusters is not None else result.analysis
    new = _new_rows(analysis, table, flags)
    outputs.write(out, lambda path: save_rows(analysis, path, new))
    placement = Placement.of(analysis.map, analysis.fit, new)
    found, learned, far = placement.fit, analysis.samples, placement.far.tolist()
    guesses = [learned.classes[j] for j in analysis.recogniser.classify(new.values)] if learned.has_classes else []
    groups, winners = analysis.grouping.of_neuron[found.winners].tolist(), found.winners.tolist()
    for warning in placement.warnings():
        notice(warning)
    if as_json:

        def by_row(values: list[Any]) -> list[Any]:
            """A row with a missing value keeps its place in the list, as null."""
            known = dict(zip(new.numbers.tolist(), values, strict=False))
            return [known.get(number + 1) for number in range(len(new) + new.left_out)]

        columns = analysis.map.lattice.columns if analysis.map.lattice else len(analysis.map.weights)
        return say_json(
            winners=by_row([divmod(winner, columns) for winner in winners]),
            clusters=by_row(groups),
            distances=by_row(found.distances.tolist()),
            guesses=by_row(guesses),
            far=by_row(far),
        )
    for index, name in enumerate(new.captions()):
        parts = [analysis.map.address(winners[index]), tr("Group {n}", n=groups[index]), *guesses[index : index + 1]]
        parts += [tr("far from the map")] * far[index]
        say(tr("{place}: {cause}", place=name, cause=" · ".join(parts)))


def _new_rows(analysis: "MapAnalysis", source: str, flags: dict[str, Any]) -> "Samples":
    from ..sources.new_rows import samples_like
    from .inputs import patterns_for
    from .map_inputs import table_from

    if analysis.samples.retina and analysis.samples.labels:
        refuse_flags(["decimal"], tr("to drawings"))
        return AlphabetSource(count=1).samples_of(patterns_for(analysis.recogniser, None, [source], flags))
    refuse_flags(["size", "ink", "order", "label"], tr("to these samples"))
    table = table_from(source, flags)
    with about_file(source):
        return samples_like(analysis.samples, table)
