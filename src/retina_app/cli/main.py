"""`retina`: the window by default, and the other commands by name."""

import sys
from pathlib import Path

import click

from ..errors import about_file
from ..language import LANGUAGES, tr
from .alphabets import convert, font, show
from .console import PATH, Command, Program, files_argument, refuse_flags
from .labs import lab, mark
from .maps import map_, place
from .networks import noise, rates, recognise, train
from .outputs import Outputs, force_flag
from .pages import read


class WindowByDefault(Program, click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, args if args[0] in self.commands else ["open", *args])


@click.group(
    cls=WindowByDefault,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--lang", type=click.Choice(list(LANGUAGES)), is_eager=True, help="By default, the system's language.")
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


@retina.command("open", cls=Command)
@files_argument(required=False)
def open_(files: tuple[str, ...]) -> None:
    """Open the window, on FILES if given."""
    from ..formats.examples import locate
    from ..gui.look.display import require_display

    for file in files:
        with about_file(file):
            locate(file).stat()
    require_display()
    from ..gui.app import run

    run(files, click.get_current_context().meta["lang"])


def window() -> None:
    """The launcher that opens no console on Windows. With nowhere to print, it leaves bad files to the window."""
    from ..gui.app import run

    run(sys.argv[1:], None)


@retina.command(cls=Command)
@click.argument("project")
@click.argument("out", type=PATH)
@click.option("--figure", metavar="NAME", help="Which figure; a wrong name lists those that PROJECT has.")
@force_flag
def export(project: str, out: Path, figure: str | None, force: bool) -> None:
    """Draw a figure, a film or a report of PROJECT.

    OUT is a figure (.png, .svg, .csv), the unfolding map (.gif) or a report (.pdf, .html).
    """
    from ..gui.look.display import work_offscreen
    from ..project.file import load_project
    from ..project.names import file_title

    (outputs := Outputs(force, [project])).expect(out)
    if out.suffix.lower() in (".html", ".pdf", ".gif"):
        refuse_flags(["figure"], tr("to a {ending} file", ending=out.suffix))
    saved = load_project(project)
    work_offscreen()
    from ..gui.export.project import export_project

    outputs.write(out, lambda path: export_project(saved, file_title(project), path, figure))


for command in show, convert, font, train, recognise, read, noise, rates, map_, place, lab, mark:
    retina.add_command(command)
