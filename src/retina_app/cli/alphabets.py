"""`retina show`, `retina convert` and `retina font`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..alphabet import Alphabet
from ..data import Size
from ..formats.alphabet_text import drawings_as_text
from ..language import tr
from ..project.alphabets import save_alphabet
from ..project.work import Project, file_title, is_project
from ..raster import resized
from . import flags
from .console import Command, notice, say, say_json
from .inputs import alphabet_from, reading_options
from .outputs import Outputs, is_same_file

LINE_WIDTH = 100


@click.command(cls=Command)
@flags.files()
@flags.reading
@flags.as_json
def show(files: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Print the patterns of FILES."""
    alphabet = alphabet_from(files, reading_options(given))
    if as_json:
        drawings = zip(alphabet.labels, drawings_as_text(alphabet.patterns, "01"), strict=True)
        patterns = [{"label": label, "rows": text.split()} for label, text in drawings]
        say_json(width=alphabet.size.width, height=alphabet.size.height, patterns=patterns)
    else:
        say(side_by_side(alphabet))


def side_by_side(alphabet: Alphabet) -> str:
    width = max([alphabet.size.width, *map(len, alphabet.classes)]) + 2
    across = max(1, LINE_WIDTH // width)
    columns = [
        [label, *text.split()] for label, text in zip(alphabet.labels, drawings_as_text(alphabet.patterns), strict=True)
    ]
    lines = [alphabet.summary()]
    for start in range(0, len(columns), across):
        band = zip(*columns[start : start + across], strict=True)
        lines += ["", *("".join(cell.ljust(width) for cell in row).rstrip() for row in band)]
    return "\n".join(lines)


@click.command(cls=Command)
@flags.files()
@click.argument("out", type=flags.PATH)
@flags.reading
@click.option("--resize", metavar="WxH", help="Fit the patterns to another retina.")
@click.option("--block", is_flag=True, help="Write the course's side-by-side block, which has no labels.")
@click.option("--page", metavar="LABELS", help="FILE is a photographed page; give a label for each line: A,B,C.")
@flags.force
def convert(
    files: tuple[str, ...], out: Path, resize: str | None, block: bool, page: str | None, force: bool, **given: Any
) -> None:
    """Merge FILES into OUT: .txt, .csv, .png or .retina."""
    # When a script runs again, its *.txt also matches the result of the first run.
    sources = [file for file in files if force or not is_same_file(file, out)] or list(files)
    outputs, options = Outputs(force, sources), replace(reading_options(given), without=out)
    outputs.expect(out)
    if out.suffix.lower() in (".csv", ".png", ".retina"):
        flags.refuse(["block"], tr("to a {ending} file", ending=out.suffix))
    if page is None:
        alphabet = alphabet_from(sources, options)
    else:
        from .pages import page_alphabet  # It is slow to import.

        alphabet = page_alphabet(sources, page, options)
    alphabet = resized(alphabet, Size.parse(resize)) if resize else alphabet
    _save(alphabet, outputs, out, "block" if block else None)


@click.command(cls=Command)
@click.argument("font")
@click.argument("out", type=flags.PATH)
@click.option("--characters", default="ABCDEFGHIJKLMNOPQRSTUVWXYZ", help="By default, the capitals.")
@click.option("--size", default="7x9", metavar="WxH", show_default=True)
@flags.force
def font(font: str, out: Path, characters: str, size: str, force: bool) -> None:
    """Make an alphabet from a FONT file, such as DejaVuSans.ttf."""
    from ..formats.pictures.ink import font_alphabet

    (outputs := Outputs(force, [font])).expect(out)
    _save(font_alphabet(font, characters, Size.parse(size)), outputs, out)


def _save(alphabet: Alphabet, outputs: Outputs, out: Path, layout: str | None = None) -> None:
    if is_project(out):
        outputs.write_project(out, Project(alphabet, file_title(out)))
    else:
        outputs.write(out, lambda path: save_alphabet(alphabet, path, layout))
    notice(tr("{place}: {cause}", place=out, cause=alphabet.summary()))
