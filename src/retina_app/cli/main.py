"""`retina`: the window by default, and the other commands by name."""

import gc
import pkgutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from ..errors import about_file
from ..language import tr
from . import flags
from .console import Command, Program, language_flag


class Entry(NamedTuple):
    place: str  # "module:function", in this package
    summary: str  # the first paragraph of the function's docstring


COMMANDS = {
    "open": Entry("main:open_", "Open the window, on FILES if given."),
    "export": Entry("main:export", "Draw a figure, a film or a report of PROJECT."),
    "show": Entry("alphabets:show", "Print the patterns of FILES."),
    "convert": Entry("alphabets:convert", "Merge FILES into OUT: .txt, .csv, .png or .retina."),
    "font": Entry("alphabets:font", "Make an alphabet from a FONT file, such as DejaVuSans.ttf."),
    "train": Entry("networks:train", "Train a perceptron on FILES."),
    "recognise": Entry("networks:recognise", "Give PROJECT's verdict on each pattern of FILES."),
    "read": Entry("pages:read", "Read the lines of separate characters in PICTURE, with PROJECT's network."),
    "noise": Entry("networks:noise", "Test PROJECT's networks on noisy copies of its alphabet."),
    "rates": Entry("networks:rates", "Count the passes needed for each rate and multiplier."),
    "map": Entry("maps:map_", "Unfold a Kohonen map over SOURCE, and describe its groups."),
    "place": Entry("maps:place", "Place the rows of TABLE on the map saved in PROJECT."),
    "lab": Entry("labs:lab", "Start, check or pack a lab."),
    "mark": Entry("labs:mark", "Mark the students' copies."),
    "desktop": Entry("desktop:desktop", "Add Retina to the applications menu, on Linux."),
}


class LazyCommands(Mapping[str, click.Command]):
    """Imports a command only when it is used, so that `retina --help` does not wait for NumPy."""

    def __getitem__(self, name: str) -> click.Command:
        command: click.Command = pkgutil.resolve_name(f"{__package__}.{COMMANDS[name].place}")
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(COMMANDS)

    def __len__(self) -> int:
        return len(COMMANDS)


class WindowByDefault(Program, click.Group):
    """Takes a first argument that is not a command for a file to open."""

    def command_summaries(self) -> dict[str, str]:
        return {name: entry.summary for name, entry in COMMANDS.items()}

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, args if args[0] in COMMANDS else ["open", *args])


@click.group(
    cls=WindowByDefault,
    commands=LazyCommands(),
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@language_flag
@click.version_option(package_name="retina-app")
@click.pass_context
def retina(ctx: click.Context, lang: str | None) -> None:
    """Draw patterns, train a perceptron, and watch a Kohonen map unfold.

    With no command, opens the window. The names digits, letters, handwriting and xor may stand for a file.
    """
    ctx.meta["lang"] = lang
    if ctx.invoked_subcommand is None:
        with open_.make_context("open", [], parent=ctx) as inner:
            open_.invoke(inner)


@click.command("open", cls=Command)
@flags.files(required=False)
def open_(files: tuple[str, ...]) -> None:
    """Open the window, on FILES if given."""
    from ..formats.examples import locate
    from ..gui.look.display import require_display

    for file in files:
        with about_file(file):
            locate(file).stat()
    require_display()
    _run_window(files, click.get_current_context().meta["lang"])


def window() -> None:
    """The launcher that opens no console on Windows. It cannot print, so the window reports bad files."""
    _run_window(sys.argv[1:], None)


def _run_window(files: Sequence[str], language: str | None) -> None:
    gc.disable()  # the window collects garbage itself, and collecting during its imports would delay the first paint
    from ..gui.look.display import import_qt

    import_qt()
    from ..gui.app import run

    run(files, language)


@click.command(cls=Command)
@click.argument("project")
@click.argument("out", type=flags.PATH)
@click.option("--figure", metavar="NAME", help="Which figure; a wrong name lists those that PROJECT has.")
@flags.force
def export(project: str, out: Path, figure: str | None, force: bool) -> None:
    """Draw a figure, a film or a report of PROJECT.

    OUT is a figure (.png, .svg, .csv), the unfolding map (.gif) or a report (.pdf, .html).
    """
    from ..gui.look.display import work_offscreen
    from ..project.file import load_project
    from ..project.work import file_title
    from .outputs import Outputs

    (outputs := Outputs(force, [project])).expect(out)
    if out.suffix.lower() in (".html", ".pdf", ".gif"):
        flags.refuse(["figure"], tr("to a {ending} file", ending=out.suffix))
    saved = load_project(project)
    work_offscreen()
    from ..gui.export.project import export_project

    outputs.write(out, lambda path: export_project(saved, file_title(project), path, figure))
