"""`retina read`, and the page behind `retina convert --page`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from ..errors import RetinaError, about_file
from ..language import tr
from .console import Command, json_flag, refuse_flags, say, say_json

if TYPE_CHECKING:
    from ..alphabet import Alphabet
    from ..formats.reading import ReadOptions


@click.command(cls=Command)
@click.argument("project")
@click.argument("picture")
@click.option("--ink", type=click.Choice(["dark", "light"]), help="By default, whichever is not the paper.")
@json_flag
def read(project: str, picture: str, ink: str | None, as_json: bool) -> None:
    """Read the lines of separate characters in PICTURE, with PROJECT's network."""
    from ..formats.pictures.page import read_page
    from .inputs import trained

    _, result = trained(project)
    page = read_page(picture, ink)
    answers = page.read(result.network, result.learned)
    if not as_json:
        return say("\n".join(page.text(answers)))
    characters = [
        [{"box": each.box, "verdict": answer.verdict, **vars(answer)} for each, answer in zip(*pair, strict=True)]
        for pair in zip(page.lines, answers, strict=True)
    ]
    say_json(lines=page.text(answers), characters=characters)


def page_alphabet(sources: Sequence[str], labels: str, options: "ReadOptions") -> "Alphabet":
    from ..formats.pictures.page import read_page

    refuse_flags(["label", "header", "order"], tr("to a page"))
    if len(sources) != 1:
        raise RetinaError(tr("--page reads one picture at a time."))
    page, names = read_page(sources[0], options.ink), [label.strip() for label in labels.split(",")]
    with about_file(sources[0]):
        return page.alphabet(names, options.size) if options.size else page.alphabet(names)
