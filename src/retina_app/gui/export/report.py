"""A project as one self-contained HTML page, to hand in."""

import base64
from collections.abc import Iterator
from html import escape
from string import Template

from PySide6.QtGui import QImage

from ...language import current_language, tr
from ...learning.perceptron.recipes import show
from ...project.work import Project
from ...settings import Settings
from ..controls.waiting import breathe
from ..look import theme
from ..views.figure import png
from ..views.pixels import Scale, image_of
from .figures import Figures

MOST_PATTERNS = 200
NETWORK_FIGURES = ["errors", "schedule", "weights", "boundary", "noise", "verdicts", "confusion"]
MAP_FIGURES = ["lattice", "neurons", "u-matrix", "hits", "planes", "quantisation", "topographic"]


def report_html(project: Project, title: str, figures: Figures) -> str:
    page = Template((theme.RESOURCES / "report.html").read_text("utf-8"))
    return page.substitute(language=current_language(), title=escape(title), body="\n".join(_body(project, figures)))


def _body(project: Project, figures: Figures) -> Iterator[str]:
    alphabet, (learned, tested) = project.alphabet, project.split
    if len(alphabet):
        yield _tag("h2", tr("Alphabet")) + _tag("p", alphabet.summary())
        for pattern, label in zip(alphabet.patterns[:MOST_PATTERNS], alphabet.labels, strict=False):
            yield f'<span class="pattern">{_image(image_of(Scale.ink().pixels(pattern)), label)}{escape(label)}</span>'
        yield "…" * (len(alphabet) > MOST_PATTERNS)
    if project.networks:
        yield _tag("h2", tr("Perceptron"))
    for network in project.networks:
        results = [network.conclusion()]
        if network.fingerprint != learned.fingerprint:
            results.append(tr("The patterns to learn have changed: this network is out of date."))
        elif tested:
            results.append(tr("Test accuracy: {share:.1%}", share=figures.wait(lambda: network.accuracy(tested))))  # noqa: B023
        yield _tag("h3", network.settings.describe()) + _tag("p", " ".join(results)) + _settings(network.settings)
    yield from _figures(figures, NETWORK_FIGURES)
    if project.testable:
        yield _settings(project.noise)
    if project.map and (found := figures.scene.survey):
        plan = project.map.plan
        yield _tag("h2", tr("Kohonen")) + _tag("p", f"{plan.samples.summary()}. {found.summary()}")
        yield from map(_settings, filter(None, (project.source, plan.fixed, plan.growing)))
        yield from _figures(figures, MAP_FIGURES)


def _figures(figures: Figures, names: list[str]) -> Iterator[str]:
    for name in filter(figures.names.__contains__, names):
        figure = figures.make(name)
        title, image = figure.widget.accessibleName(), figure.image()
        yield f"<figure>{figures.wait(lambda: _image(image, title))}{_tag('figcaption', title)}</figure>"  # noqa: B023
        figure.widget.deleteLater()
        breathe()


def _settings(settings: Settings) -> str:
    rows = []
    for name, spec in settings.specs().items():
        value = getattr(settings, name)
        shown = tr(spec.choices[value]) if spec.choices else show(value)
        rows.append(f"<tr>{_tag('th', tr(spec.title))}{_tag('td', shown)}</tr>")
    return f"<table>{''.join(rows)}</table>"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _image(image: QImage, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/png;base64,{base64.b64encode(png(image)).decode()}">'
