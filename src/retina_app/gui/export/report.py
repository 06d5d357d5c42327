"""A project as one self-contained HTML page, to hand in."""

import base64
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from html import escape
from string import Template
from typing import Any

from PySide6.QtGui import QImage

from ...alphabet import Alphabet
from ...analysis.holdout import caveats
from ...analysis.survey import survey
from ...language import current_language, tr
from ...project.results import Shelf, distinct_names
from ...project.work import Project
from ...settings import Settings
from ..controls.waiting import breathe
from ..look import theme
from ..views.figure import png
from ..views.pixels import Scale, image_of
from .figures import FIGURES, figure_names
from .subject import Subject, Waiter

MOST_PATTERNS = 200
NETWORK_FIGURES = ["errors", "schedule", "weights", "boundary", "noise", "verdicts", "confusion"]
MAP_FIGURES = ["lattice", "neurons", "u-matrix", "hits", "planes", "quantisation", "topographic"]


def report_html(project: Project, title: str, wait: Waiter[Any]) -> str:
    page = Template((theme.RESOURCES / "report.html").read_text("utf-8"))
    return page.substitute(language=current_language(), title=escape(title), body="\n".join(_body(project, wait)))


def _body(project: Project, wait: Waiter[Any]) -> Iterator[str]:
    """One section for each alphabet that was learned, and one for each set of samples that was mapped."""
    networks, maps = project.kept_networks, project.kept_maps
    sections = {project.alphabet_title: project} if len(project.alphabet) else {}
    for result in [*networks.results, *filter(None, [networks.current])]:
        own = project.about(result)
        sections[own.alphabet_title] = own
    for name, own in sections.items():
        own = own if any(map(own.is_from_alphabet, networks.results)) else replace(own, kept_networks=Shelf())
        yield _tag("h2", name)
        yield from _alphabet(own.alphabet)
        yield from _networks(Subject(own, wait))
    for name, latest in {each.source: each for each in (*maps.results, *filter(None, [maps.current]))}.items():
        own_maps = Shelf(tuple(each for each in maps.results if each.source == name), latest.number)
        yield _tag("h2", f"{tr('Kohonen')} · {name}")
        yield from _maps(Subject(replace(project, kept_maps=own_maps), wait))


def _alphabet(alphabet: Alphabet) -> Iterator[str]:
    if len(alphabet):
        yield _tag("p", alphabet.summary())
    for pattern, label in zip(alphabet.patterns[:MOST_PATTERNS], alphabet.labels, strict=False):
        yield f'<span class="pattern">{_image(image_of(Scale.ink().pixels(pattern)), label)}{escape(label)}</span>'
    yield "…" * (len(alphabet) > MOST_PATTERNS)


def _networks(subject: Subject) -> Iterator[str]:
    project, (learned, tested) = subject.project, subject.project.split
    for result, name in zip(subject.networks, distinct_names(subject.networks), strict=True):
        findings = [result.network.conclusion()]
        if project.is_out_of_date(result):
            findings.append(tr("The patterns to learn have changed: this network is out of date."))
        elif tested:
            findings.append(
                tr("Test accuracy: {share:.1%}", share=subject.wait(partial(result.network.accuracy, tested)))
            )
            findings.append(str(caveats(learned, tested)))
        yield (
            _tag("h3", name)
            + "".join(_tag("p", each) for each in findings if each)
            + _settings(result.network.settings)
        )
    yield from _figures(subject, NETWORK_FIGURES)
    if subject.can_answer:
        yield _settings(project.noise)


def _maps(subject: Subject) -> Iterator[str]:
    for result, name in zip(subject.maps, distinct_names(subject.maps), strict=True):
        samples = result.plan.samples
        found = subject.wait(partial(survey, result.map, samples.values))
        yield _tag("h3", name) + _tag("p", f"{samples.summary()}. {found.summary()}") + _settings(result.plan.settings)
    yield _tag("h3", subject.map.title()) * (len(subject.maps) > 1)
    yield from _figures(subject, MAP_FIGURES)


def _figures(subject: Subject, names: list[str]) -> Iterator[str]:
    for name in filter(figure_names(subject).__contains__, names):
        figure = FIGURES[name].make(subject)
        title = figure.widget.accessibleName()
        yield f"<figure>{subject.wait(partial(_image, figure.image(), title))}{_tag('figcaption', title)}</figure>"
        figure.widget.deleteLater()
        breathe()


def _settings(settings: Settings) -> str:
    rows = (
        f"<tr>{_tag('th', tr(spec.title))}{_tag('td', spec.show(getattr(settings, name)))}</tr>"
        for name, spec in settings.specs().items()
    )
    return f"<table>{''.join(rows)}</table>"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _image(image: QImage, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/png;base64,{base64.b64encode(png(image)).decode()}">'
