"""`retina read`, and the part of `retina convert` that handles --page."""

from collections.abc import Sequence
from typing import Any

import click

from ..alphabet import Alphabet
from ..errors import RetinaError, about_file
from ..formats.pictures.page import alphabet_of, describe_turn, load_page, load_pages
from ..formats.pictures.reader import Reader
from ..formats.reading import ReadOptions
from ..language import tr, tr_count
from ..project.examples import HANDWRITING_EXAMPLES, example, example_network
from ..raster import HANDWRITING_SIZE
from . import flags
from .console import Command, notice, say, say_json
from .inputs import saved_network


@click.command(cls=Command)
@click.argument("project")
@click.argument("picture")
@click.option("--ink", type=click.Choice(["dark", "light"]), help="By default, whichever is not the paper.")
@flags.as_json
def read(project: str, picture: str, ink: str | None, as_json: bool) -> None:
    """Read the lines of separate characters in PICTURE, with PROJECT's network."""
    _, result = saved_network(project)
    if result.network.columns:
        with about_file(project):
            raise RetinaError(tr("This network learned columns of numbers, so it cannot read a picture."))
    reader = Reader(result.network, result.drawings)
    texts: list[str] = []
    guesses: list[str] = []
    characters: list[list[dict[str, Any]]] = []
    remarks: dict[int, str] = {}
    turns, doubtful = [], 0
    for number, found in enumerate(load_pages(picture, ink), 1):
        page = found.upright(reader) if found else None
        turns.append(90 * page.turn if page else 0)
        if not page:
            remarks[number] = tr("No writing was found on it.")
            continue
        if page.turn:
            remarks[number] = describe_turn(page.turn)
        reading = page.read(reader)
        texts.append("\n".join(reading.text()))
        guesses += reading.text(marked=False)
        doubtful += reading.doubtful
        characters += [
            [
                {"box": page.in_full_picture(each.box), "page": number, "verdict": answer.verdict, **vars(answer)}
                for each, answer in zip(line, answers, strict=True)
            ]
            for line, answers in zip(reading.lines, reading.answers, strict=True)
        ]
    for number, remark in remarks.items():
        notice(tr("Page {n}: {remark}", n=number, remark=remark) if len(turns) > 1 else remark)
    if as_json:
        return say_json(lines=guesses, characters=characters, turns=turns)
    say("\n\n".join(texts))
    if doubtful:
        notice(
            tr_count(
                "{n} character was not recognised: “?” follows the best guess.",
                "{n} characters were not recognised: “?” follows each best guess.",
                doubtful,
            )
        )


def page_alphabet(sources: Sequence[str], labels: str, options: ReadOptions) -> Alphabet:
    flags.refuse(["label", "header", "order"], tr("to a page"))
    if len(sources) != 1:
        raise RetinaError(tr("--page reads one picture at a time."))
    page, names = load_page(sources[0], options.ink), [label.strip() for label in labels.split(",")]
    lines = page.lines
    # If the labels are digits or capitals, a bundled network can turn the page and separate touching characters.
    for name in HANDWRITING_EXAMPLES:
        if set(names) <= set(example(name).labels):
            reader = Reader(example_network(name).network, example(name))
            page = page.upright(reader)
            lines = page.read(reader).lines
            break
    if page.turn:
        notice(describe_turn(page.turn))
    with about_file(sources[0]):
        return alphabet_of(lines, names, options.size or HANDWRITING_SIZE)
