"""What the commands share: the language, errors, printing and the progress bar."""

import atexit
import gc
import io
import json
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from ..errors import RetinaError
from ..language import LANGUAGES, set_language, system_language, tr
from ..progress import watched
from .help import Helpful

BAD_INPUT, INTERRUPTED = 2, 130
language_flag = click.option(
    "--lang", type=click.Choice(list(LANGUAGES)), is_eager=True, help="By default, the system's language."
)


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
        language_flag(self)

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
