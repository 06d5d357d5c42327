"""A project as one self-contained HTML document to hand in: its notebook, then its runs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QLocale

from ...alphabet import Alphabet
from ...analysis.groups import Grouping
from ...analysis.holdout import caveats
from ...analysis.map_fit import measure_fit
from ...analysis.samples import Samples
from ...data import Data, each_label_in_turn
from ...labs.folder import lab_of
from ...labs.web_page import code_block, figure, image, page, row, table, tag
from ...labs.write_up import write_up
from ...language import current_language, first_few_counted, number, tr, tr_count
from ...project.data_kinds import DATA_KINDS
from ...project.examples import example_project
from ...project.notebook import OWN_WORK
from ...project.own_rules import code_of, model_of
from ...project.results import MapResult, NetworkResult, ResultHistory, distinct_names
from ...project.work import Project
from ...settings import Settings, Spec
from ...sources.alphabet import ALPHABET
from ..kohonen.table_views import means_header, means_line
from ..look import theme
from ..views.figure import png
from ..views.pixels import Scale, image_of
from .figures import OF_MAPS, OF_NETWORKS, FigureKind
from .subject import FigureData, Waiter

MOST_PATTERNS, PATTERNS_A_ROW, PATTERN_SIDE = 60, 12, 36
MOST_COLUMNS = 5  # of settings; if more differ, each run's full name is given instead
MOST_GROUPS_ACROSS = 7  # in one table of means
MOST_NAMES = 60  # of a table's columns


def report_html(project: Project, title: str, wait: Waiter[Any]) -> str:
    notebook, today = project.notebook, date.today()
    day = QLocale(current_language().replace("en", "en_GB")).toString(today, "d MMMM yyyy")  # type: ignore[call-overload]
    body = [tag("p", " · ".join(filter(None, [notebook.student.strip(), day])), "author")]
    if in_lab := _is_in_lab(project):
        lab = wait(lambda: lab_of(project))
        title, body = lab.title, [*body, *wait(lambda: list(write_up(lab, project)))]
    runs = [*_network_sections(project, wait), *_map_sections(project, wait)]
    if runs and in_lab:
        runs.insert(0, tag("h2", tr("Runs")))
    return page(title, [*body, *runs, *_own_rules(project, "".join(body))])


def _is_in_lab(project: Project) -> bool:
    return bool(project.lab or project.notebook.replies)


def _is_pictured(project: Project, is_on_show: bool) -> bool:
    """In a lab the student has pinned the figures that matter, so its runs have only their tables.

    Someone who has left the course for their own work still gets the figures of the result on show.
    """
    has_left_the_course = not project.lab and project.notebook.step == OWN_WORK
    return not _is_in_lab(project) or (has_left_the_course and is_on_show)


def _own_rules(project: Project, written: str) -> Iterator[str]:
    """Each text that trained a kept result, then those that were never run. `written` is the report so far."""
    verdicts: dict[str, list[str]] = {}
    results: list[NetworkResult | MapResult] = [*project.network_history.results, *project.map_history.results]
    for result in filter(code_of, results):
        verdict = tr("{place}: {cause}", place=result.title(), cause=model_of(result).check_in_words())
        verdicts.setdefault(code_of(result), []).append(verdict)
    for code in project.own_code.values():
        if code_block(code) not in written:
            verdicts.setdefault(code, [tr("No run of this code is kept.")])
    if verdicts:
        yield tag("h2", tr("My rule"))
    for code, sentences in verdicts.items():
        yield tag("p", "\n".join(dict.fromkeys(sentences)), "written") + code_block(code)


def _network_sections(project: Project, wait: Waiter[Any]) -> Iterator[str]:
    """One for each set of data that was learned."""
    networks = project.network_history
    sections = {project.data_title: project} if not _is_in_lab(project) and _data_matters(project) else {}
    for result in [*networks.results, *filter(None, [networks.current])]:
        own = project.about(result)
        sections[own.data_title] = own
    for name, own in sections.items():
        if not any(map(own.is_from_alphabet, networks.results)):
            own = replace(own, network_history=ResultHistory())
        subject, pictured = FigureData(own, wait), _is_pictured(project, name == project.data_title)
        yield tag("h2" if pictured else "h3", name)
        if pictured:
            yield from _data(own.data)
        if subject.networks:
            yield from _networks(subject, own.split[1] or _test_kept_elsewhere(project, own.split[0]))
        if pictured:
            yield from _figures(subject, OF_NETWORKS)
        if pictured and subject.can_answer and own.data_kind.uses_retina:
            yield tag("p", _listed(own.noise, list(own.noise.specs())), "muted")


def _map_sections(project: Project, wait: Waiter[Any]) -> Iterator[str]:
    """One for each set of samples that was mapped."""
    maps = project.map_history
    for name, latest in {each.source: each for each in (*maps.results, *filter(None, [maps.current]))}.items():
        own_maps = ResultHistory(tuple(each for each in maps.results if each.source == name), latest.number)
        subject = FigureData(replace(project, map_history=own_maps), wait)
        pictured = _is_pictured(project, latest is maps.current)
        yield tag("h2" if pictured else "h3", f"{tr('Kohonen')} · {name}")
        yield from _maps(subject)
        if pictured and len(subject.maps) > 1:
            yield tag("h3", subject.map.title())
        if pictured:
            yield from _figures(subject, OF_MAPS)


def _test_kept_elsewhere(project: Project, learned: Data) -> Data | None:
    """The test patterns of data that is not open: they are with another step, or with another kind of data."""
    others = [*project.notebook.step_states.values(), *(replace(project, data_kind=it) for it in DATA_KINDS.values())]
    return next((tested for own, tested in (each.split for each in others) if tested and own == learned), None)


def _data_matters(project: Project) -> bool:
    """The digits that the window opens with have no place in a report on maps of something else."""
    kinds = {each.plan.samples.kind for each in project.map_history.results}
    is_unused = kinds and ALPHABET not in kinds and project.data == example_project("digits").alphabet
    return bool(len(project.data)) and not is_unused


def _data(data: Data) -> Iterator[str]:
    if len(data):
        yield tag("p", data.summary(), "muted")
    if isinstance(data, Alphabet):
        yield _drawings(data)
    else:
        yield _column_names(data.columns)


def _column_names(names: Sequence[str]) -> str:
    shown = first_few_counted(names, MOST_NAMES, ", ")
    return tag("p", tr("{place}: {cause}", place=tr("Columns"), cause=shown), "muted")


def _drawings(alphabet: Alphabet) -> str:
    cells = []
    for place in sorted(each_label_in_turn(alphabet.labels)[:MOST_PATTERNS]):
        pattern, label = alphabet.patterns[place], alphabet.labels[place]
        with theme.printing():
            small = image_of(Scale.ink().pixels(pattern))
        picture = image(png(small.scaled(small.size() * (128 // max(pattern.shape)))), label, most=(PATTERN_SIDE,) * 2)
        cells.append(f'<td class="pattern">{picture}<br>{escape(label)}</td>')
    if len(alphabet) > MOST_PATTERNS:
        cells.append('<td class="pattern">…</td>')
    rows = ("".join(cells[start : start + PATTERNS_A_ROW]) for start in range(0, len(cells), PATTERNS_A_ROW))
    return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _mark(project: Project, result: NetworkResult) -> str:
    """What follows the name of a run on other patterns. In a lab, the steps change the patterns on purpose."""
    if not project.is_out_of_date(result):
        return ""
    count = tr_count("{n} pattern", "{n} patterns", result.network.pattern_count)
    return f" ({count if project.notebook.replies else tr('out of date')})"


def _networks(subject: FigureData, tested: Data | None) -> Iterator[str]:
    project, header, rows = subject.project, [tr("Recipe"), tr("Outcome")], []
    if tested:
        header.append(tr("Test accuracy"))
    runs = [each.network.settings for each in subject.networks]
    fits = len(_differing(runs)) <= MOST_COLUMNS
    marks = [_mark(project, each) for each in subject.networks]
    for result, mark, name in zip(subject.networks, marks, distinct_names(subject.networks, marks), strict=True):
        network, is_out_of_date = result.network, project.is_out_of_date(result)
        name = network.settings.title + mark if fits and not result.start else name
        cells = [name, "" if result.is_set_by_hand else network.conclusion()]
        if tested:
            is_fair = not is_out_of_date and network.can_be_tested_on(tested)
            cells.append(number(subject.wait(partial(network.accuracy, tested)), ".1%") if is_fair else "")
        rows.append(cells)
    if all(each.is_set_by_hand for each in subject.networks):  # No setting played a part.
        yield table(header[:1] + header[2:], (row(cells[:1] + cells[2:]) for cells in rows))
    else:
        yield _comparison(header, rows, runs)
    if tested:
        yield tag("p", str(caveats(project.split[0], tested)), "muted")


def _maps(subject: FigureData) -> Iterator[str]:
    rows = []
    for result in subject.maps:
        samples = result.plan.samples
        found = subject.wait(partial(measure_fit, result.map, samples.values))
        name = result.method() if not samples.scaling else f"{result.method()} · {tr('Standardised')}"
        rows.append([name, number(found.quantisation_error, ".3g"), number(found.topographic_error, ".1%")])
    yield tag("p", subject.map.plan.samples.summary(), "muted")
    if (samples := subject.map.plan.samples).kind.has_columns:
        yield tag("p", " ".join(samples.describe_columns()), "muted") if samples.table else _column_names(samples.names)
    header = [tr("Map"), tr("Quantisation error"), tr("Topographic error")]
    yield _comparison(header, rows, [each.plan.settings for each in subject.maps])
    if samples.kind.has_columns:
        yield from _means(samples, subject.wait(lambda: subject.map.analysis.grouping))


def _means(samples: Samples, grouping: Grouping) -> Iterator[str]:
    """A few groups at a time, so that each table fits the page."""
    header = means_header(grouping)
    lines = [means_line(samples, grouping, line) for line in range(min(samples.dimensions, MOST_NAMES) + 1)]
    for start in range(1, len(header), MOST_GROUPS_ACROSS):
        shown = slice(start, start + MOST_GROUPS_ACROSS)
        yield table([tr("Means"), *header[shown]], (row([line[0], *line[shown]]) for line in lines))


def _differing(runs: Sequence[Settings]) -> dict[str, Spec]:
    specs = {name: spec for run in runs for name, spec in run.specs().items()}
    return {
        name: spec for name, spec in specs.items() if len({getattr(it, name) for it in runs if hasattr(it, name)}) > 1
    }


def _comparison(header: list[str], rows: list[list[str]], runs: Sequence[Settings]) -> str:
    """A row for each run, with the settings that differ between them. Those that they share follow, in a line."""
    differing, first = _differing(runs), runs[0]
    shown = list(differing.items()) if len(differing) <= MOST_COLUMNS else []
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


def _figures(subject: FigureData, kinds: dict[str, FigureKind]) -> Iterator[str]:
    for kind in (each for each in kinds.values() if each.in_report and each.applies(subject)):
        drawn = kind.make(subject)
        yield figure(subject.wait(partial(png, drawn.image())), drawn.widget.accessibleName())
        drawn.widget.deleteLater()
