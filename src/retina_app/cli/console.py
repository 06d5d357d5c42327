"""What the commands share: errors, the progress bar, and flags made from settings."""

import atexit
import gc
import glob
import io
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from ..errors import RetinaError
from ..language import LANGUAGES, set_language, system_language, tr
from ..progress import watched
from ..settings import Settings
from .help import Helpful

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound=Settings)
BAD_INPUT, INTERRUPTED = 2, 130


class Program(Helpful):
    """Prepares the output streams before the arguments are read."""

    def main(self, *args: Any, **options: Any) -> Any:
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows is cp1252, which has no → and no η
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
        # click would expand every argument on Windows, the * of --ink too.
        return super().main(*args, **options, windows_expand_args=False)


class Command(Program):
    """A command that takes --lang, shows progress, and prints one plain message for bad input."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        languages = click.Choice(list(LANGUAGES))
        self.params.append(
            click.Option(["--lang"], type=languages, is_eager=True, help="By default, the system's language.")
        )

    def invoke(self, ctx: click.Context) -> Any:
        ctx.meta["lang"] = ctx.params.pop("lang") or ctx.meta.get("lang")
        gc.set_threshold(50_000)  # importing Numba would otherwise start hundreds of useless garbage collections
        atexit.register(gc.freeze)  # and the last collection, at exit, would take a fifth of a short command's time
        set_language(ctx.meta["lang"] or system_language())
        try:
            with progress_bar():
                return super().invoke(ctx)
        except RetinaError as error:
            notice(str(error))
            ctx.exit(BAD_INPUT)
        except MemoryError:
            notice(tr("There is not enough memory for this."))
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            notice(tr("Interrupted."))
            ctx.exit(INTERRUPTED)


_bar = ExitStack()


@contextmanager
def progress_bar() -> Iterator[None]:
    """On a terminal, draw a bar for work that takes more than a second. Any output erases it."""
    started, bar = time.monotonic(), None

    def show(share: float | None) -> None:
        nonlocal bar
        if share is None or time.monotonic() - started < 1 or not (sys.stderr and sys.stderr.isatty()):
            return
        if bar is None or bar.disable:
            from tqdm import tqdm

            bar = _bar.enter_context(tqdm(total=1, leave=False, miniters=0, bar_format="{percentage:3.0f}% {bar}"))
        bar.update(share - bar.n)

    with _bar, watched(show):
        yield


def say(text: str) -> None:
    _bar.close()
    click.echo(text)


def notice(text: str) -> None:
    _bar.close()
    click.echo(text, err=True)


def say_json(**values: Any) -> None:
    say(json.dumps(values))


PATH = click.Path(path_type=Path, readable=False)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
out_flag = click.option("--out", type=PATH, metavar="X.retina", help="Save everything as a project.")
use_flag = click.option("--use", metavar="COLUMNS", help="The columns of a table to learn, by name or number: a,b,c.")


def column_list(text: str | None) -> list[str]:
    """The names in the value of a flag such as `--use a,b,c`."""
    return [name.strip() for name in text.split(",")] if text and text != "none" else []


def _expanded(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    """Expand names such as *.txt, which the shells of Windows do not do."""
    if sys.platform != "win32":
        return names
    return tuple(match for name in names for match in sorted(glob.glob(name, recursive=True)) or [name])  # noqa: PTH207


def files_argument(required: bool = True) -> Callable[[F], F]:
    return click.argument("files", nargs=-1, required=required, callback=_expanded)


READING_FLAGS: dict[str, dict[str, Any]] = {
    "size": {"metavar": "WxH", "help": "The size of a drawing, such as 5x7; none for a table."},
    "ink": {"metavar": "MARKS", "help": "The marks that are ink; for pictures, dark or light."},
    "label": {"metavar": "WHERE", "help": "first, last, one-hot, none or a column; before or after a grid."},
    "header": {"type": click.Choice(["yes", "no"]), "help": "Whether a first row of numbers names the columns."},
    "decimal": {"type": click.Choice(["comma", "point"]), "help": "The decimal mark, where 1,234 is in doubt."},
    "order": {
        "type": click.Choice(["rows", "columns"]),
        "help": "How a pattern's cells are listed; EMNIST has columns.",
    },
}


def reading_flags(command: F) -> F:
    """Add the flags that say how to read an ambiguous file."""
    for name, details in reversed(READING_FLAGS.items()):
        command = click.option(f"--{name}", **details)(command)
    return command


def refuse_flags(names: Iterable[str], reason: str) -> None:
    """Stop if one of these flags was given, since it would have no effect. `reason` follows "does not apply"."""
    context, names = click.get_current_context(), set(names)
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) == ParameterSource.COMMANDLINE:
            raise RetinaError(tr("{flag} does not apply {reason}.", flag=option.opts[0], reason=reason))


def settings_flags(*groups: type[Settings], without: tuple[str, ...] = ()) -> Callable[[F], F]:
    """One flag per setting. A flag that is not given arrives as None."""
    specs = {name: spec for group in reversed(groups) for name, spec in reversed(group.specs().items())}

    def decorate(command: F) -> F:
        for name, spec in specs.items():
            if name not in without:
                flag = (spec.flag or name).replace("_", "-")
                spelling = f"--{flag}/--no-{flag}" if spec.kind is bool else f"--{flag}"
                kind = click.Choice(list(spec.choices)) if spec.choices else spec.kind
                command = click.option(spelling, name, type=kind, default=None, help=spec.help)(command)
        return command

    return decorate


def with_flags(settings: S, flags: Mapping[str, Any]) -> S:
    return settings.changed(**{name: flags[name] for name in settings.specs() if flags.get(name) is not None})
