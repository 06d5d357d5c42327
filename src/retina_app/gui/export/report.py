"""A project as one self-contained page to hand in: its notebook, then its runs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QLocale

from ...alphabet import Alphabet
from ...analysis.holdout import caveats
from ...analysis.map_fit import measure_fit
from ...labs.folder import lab_of
from ...labs.markup import figure, image, page, row, table, tag
from ...labs.write_up import write_up
from ...language import current_language, number, tr
from ...learning.perceptron.recipes import RECIPE_TITLES
from ...project.examples import example_project
from ...project.results import ResultHistory, distinct_names
from ...project.work import Project
from ...settings import Settings, Spec
from ...sources.alphabet import ALPHABET
from ..controls.waiting import process_events
from ..kohonen.figures import MAP_FIGURES
from ..views.figure import png
from ..views.pixels import Scale, image_of
from .figures import FIGURES, figure_names
from .subject import FigureData, Waiter

MOST_PATTERNS, PATTERNS_A_ROW, PATTERN_SIDE = 60, 12, 36
MOST_COLUMNS = 5  # of settings; past it, each run's full name tells the rest
MOST_NAMES = 60  # of a table's columns
NETWORK_FIGURES = ["errors", "schedule", "weights", "boundary", "noise", "verdicts", "confusion"]
REPORTED_MAP_FIGURES = [name for name, kind in MAP_FIGURES.items() if kind.in_report]


def report_html(project: Project, title: str, wait: Waiter[Any]) -> str:
    """In a lab the student has pinned the figures that matter; otherwise all the usual ones are drawn."""
    notebook, today = project.notebook, date.today()
    day = QLocale(current_language().replace("en", "en_GB")).toString(today, "d MMMM yyyy")  # type: ignore[call-overload]
    body = [tag("p", " · ".join(filter(None, [notebook.student.strip(), day])), "author")]
    if in_lab := bool(project.lab or notebook.replies):
        lab = wait(lambda: lab_of(project))
        title, body = lab.title, [*body, *wait(lambda: list(write_up(lab, project)))]
    return page(title, [*body, *_runs(project, wait, not in_lab)])


def _runs(project: Project, wait: Waiter[Any], pictured: bool) -> Iterator[str]:
    """One section for each alphabet that was learned, and one for each set of samples that was mapped."""
    networks, maps = project.network_history, project.map_history
    sections = {project.alphabet_title: project} if pictured and _alphabet_matters(project) else {}
    for result in [*networks.results, *filter(None, [networks.current])]:
        own = project.about(result)
        sections[own.alphabet_title] = own
    heading = "h2" if pictured else "h3"
    yield tag("h2", tr("Runs")) * bool(not pictured and (sections or maps.results))
    for name, own in sections.items():
        own = own if any(map(own.is_from_alphabet, networks.results)) else replace(own, network_history=ResultHistory())
        subject = FigureData(own, wait)
        yield tag(heading, name)
        yield from _alphabet(own.alphabet) if pictured else ()
        yield from _networks(subject) if subject.networks else ()
        yield from _figures(subject, NETWORK_FIGURES) if pictured else ()
        if pictured and subject.can_answer:
            yield tag("p", _listed(own.noise, list(own.noise.specs())), "muted")
    for name, latest in {each.source: each for each in (*maps.results, *filter(None, [maps.current]))}.items():
        own_maps = ResultHistory(tuple(each for each in maps.results if each.source == name), latest.number)
        subject = FigureData(replace(project, map_history=own_maps), wait)
        yield tag(heading, f"{tr('Kohonen')} · {name}")
        yield from _maps(subject)
        if pictured:
            yield tag("h3", subject.map.title()) * (len(subject.maps) > 1)
            yield from _figures(subject, REPORTED_MAP_FIGURES)


def _alphabet_matters(project: Project) -> bool:
    """The digits that the window opens with have no place in a report on maps of something else."""
    kinds = {each.plan.samples.kind for each in project.map_history.results}
    is_idle = kinds and ALPHABET not in kinds and project.alphabet == example_project("digits").alphabet
    return bool(len(project.alphabet)) and not is_idle


def _alphabet(alphabet: Alphabet) -> Iterator[str]:
    yield tag("p", alphabet.summary(), "muted") * bool(len(alphabet))
    cells = []
    for pattern, label in zip(alphabet.patterns[:MOST_PATTERNS], alphabet.labels, strict=False):
        small = image_of(Scale.ink().pixels(pattern))
        picture = image(png(small.scaled(small.size() * (128 // max(pattern.shape)))), label, most=(PATTERN_SIDE,) * 2)
        cells.append(f'<td class="pattern">{picture}<br>{escape(label)}</td>')
    cells += ['<td class="pattern">…</td>'] * (len(alphabet) > MOST_PATTERNS)
    rows = ("".join(cells[start : start + PATTERNS_A_ROW]) for start in range(0, len(cells), PATTERNS_A_ROW))
    yield f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _networks(subject: FigureData) -> Iterator[str]:
    project, (learned, tested), rows = subject.project, subject.project.split, []
    runs = [each.network.settings for each in subject.networks]
    fits = len(_differing(runs)) <= MOST_COLUMNS
    for result, name in zip(subject.networks, distinct_names(subject.networks), strict=True):
        network, is_dated = result.network, project.is_out_of_date(result)
        name = tr(RECIPE_TITLES[network.settings.recipe]) if fits and not result.start else name
        cells = [name + f" ({tr('out of date')})" * is_dated, "" if result.is_set_by_hand else network.conclusion()]
        if tested:
            is_fair = not is_dated and network.can_be_tested_on(tested)
            cells.append(number(subject.wait(partial(network.accuracy, tested)), ".1%") if is_fair else "")
        rows.append(cells)
    yield _comparison([tr("Recipe"), tr("Outcome"), *[tr("Test accuracy")] * bool(tested)], rows, runs)
    yield tag("p", str(caveats(learned, tested)), "muted") if tested else ""


def _maps(subject: FigureData) -> Iterator[str]:
    rows = []
    for result in subject.maps:
        samples = result.plan.samples
        found = subject.wait(partial(measure_fit, result.map, samples.values))
        name = result.method() + f" · {tr('Standardised')}" * (samples.means is not None)
        rows.append([name, number(found.quantisation_error, ".3g"), number(found.topographic_error, ".1%")])
    yield tag("p", subject.map.plan.samples.summary(), "muted")
    if (samples := subject.map.plan.samples).kind.has_columns:
        more = [tr("and {n} more", n=samples.dimensions - MOST_NAMES)] * (samples.dimensions > MOST_NAMES)
        yield tag(
            "p",
            tr("{place}: {cause}", place=tr("Columns"), cause=", ".join(samples.names[:MOST_NAMES] + more)),
            "muted",
        )
    header = [tr("Map"), tr("Quantisation error"), tr("Topographic error")]
    yield _comparison(header, rows, [each.plan.settings for each in subject.maps])


def _differing(runs: Sequence[Settings]) -> dict[str, Spec]:
    specs = {name: spec for run in runs for name, spec in run.specs().items()}
    return {
        name: spec for name, spec in specs.items() if len({getattr(it, name) for it in runs if hasattr(it, name)}) > 1
    }


def _comparison(header: list[str], rows: list[list[str]], runs: Sequence[Settings]) -> str:
    """A row for each run, with the settings that differ between them. Those that they share follow, in a line."""
    differing, first = _differing(runs), runs[0]
    shown = list(differing.items())[:MOST_COLUMNS]
    header = [header[0], *(tr(spec.title) for _, spec in shown), *header[1:]]
    lines = (
        row([name, *(spec.show(getattr(run, key)) if hasattr(run, key) else "" for key, spec in shown), *outcome])
        for run, (name, *outcome) in zip(runs, rows, strict=True)
    )
    notable = [name for name, spec in first.specs().items() if spec.basic or name in ("seed", *first.changes())]
    return table(header, lines) + tag("p", _listed(first, [name for name in notable if name not in differing]), "muted")


def _listed(settings: Settings, names: list[str]) -> str:
    specs = settings.specs()
    pairs = ((tr(specs[name].title), specs[name].show(getattr(settings, name))) for name in names)
    return " · ".join(tr("{place}: {cause}", place=title, cause=value) for title, value in pairs)


def _figures(subject: FigureData, names: list[str]) -> Iterator[str]:
    for name in filter(figure_names(subject).__contains__, names):
        drawn = FIGURES[name].make(subject)
        yield figure(subject.wait(partial(png, drawn.image())), drawn.widget.accessibleName())
        drawn.widget.deleteLater()
        process_events()
