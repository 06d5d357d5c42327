"""`retina show`, `retina convert` and `retina font`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import RetinaError, about_file
from ..language import tr
from .console import PATH, Command, json_flag, notice, reading_flags, say, say_json

if TYPE_CHECKING:
    from ..alphabet import Alphabet

LINE_WIDTH = 100


@click.command(cls=Command)
@click.argument("files", nargs=-1, required=True)
@reading_flags
@json_flag
def show(files: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Print the patterns of FILES."""
    from ..formats.alphabet_text import drawings_as_text
    from .inputs import alphabet_from

    alphabet = alphabet_from(files, flags)
    if as_json:
        drawings = zip(alphabet.labels, drawings_as_text(alphabet.patterns, "01"), strict=True)
        patterns = [{"label": label, "rows": text.split()} for label, text in drawings]
        say_json(width=alphabet.size.width, height=alphabet.size.height, patterns=patterns)
    else:
        say(side_by_side(alphabet))


def side_by_side(alphabet: "Alphabet") -> str:
    from ..formats.alphabet_text import drawings_as_text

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
@click.argument("files", nargs=-1, required=True)
@click.argument("out", type=PATH)
@reading_flags
@click.option("--resize", metavar="WxH", help="Fit the patterns to another retina.")
@click.option("--block", is_flag=True, help="Write the course's side-by-side block, which has no labels.")
def convert(files: tuple[str, ...], out: Path, resize: str | None, block: bool, **flags: Any) -> None:
    """Merge FILES into OUT: .txt, .csv, .png or .retina."""
    from ..alphabet import Size
    from ..project.alphabets import save_alphabet
    from ..raster import resized
    from .inputs import alphabet_from

    with about_file(out):
        if out.exists() and any(Path(file).exists() and out.samefile(file) for file in files):
            raise RetinaError(tr("This file is being read: choose another name for the result."))
    alphabet = alphabet_from(files, flags)
    alphabet = resized(alphabet, Size.parse(resize)) if resize else alphabet
    save_alphabet(alphabet, out, "block" if block else None)
    notice(tr("{place}: {cause}", place=out, cause=alphabet.summary()))


@click.command(cls=Command)
@click.argument("font")
@click.argument("out", type=PATH)
@click.option("--characters", default="ABCDEFGHIJKLMNOPQRSTUVWXYZ", help="By default, the capitals.")
@click.option("--size", default="7x9", metavar="WxH", show_default=True)
def font(font: str, out: Path, characters: str, size: str) -> None:
    """Make an alphabet from a FONT file, such as DejaVuSans.ttf."""
    from ..alphabet import Size
    from ..formats.pictures.ink import font_alphabet
    from ..project.alphabets import save_alphabet

    alphabet = font_alphabet(font, characters, Size.parse(size))
    save_alphabet(alphabet, out)
    notice(tr("{place}: {cause}", place=out, cause=alphabet.summary()))
