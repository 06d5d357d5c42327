"""The arguments and flags that several commands share. A command receives the values of most as `**given`."""

import glob
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from ..errors import RetinaError
from ..language import tr
from ..settings import Settings

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound=Settings)

PATH = click.Path(path_type=Path, readable=False)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
out = click.option("--out", type=PATH, metavar="X.retina", help="Save everything as a project.")
force = click.option("--force", is_flag=True, help="Replace files, even if that loses what they hold.")
rule = click.option("--rule", metavar="FILE.py", help="Run the function learn of this Python file as the rule.")
use = click.option("--use", metavar="COLUMNS", help="The columns of a table to learn, by name or number: a,b,c.")


def column_list(text: str | None) -> list[str]:
    """The names in the value of a flag such as `--use a,b,c`."""
    return [name.strip() for name in text.split(",")] if text and text != "none" else []


def _expanded(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    """Expand names such as *.txt, which the shells of Windows do not do."""
    if sys.platform != "win32":
        return names
    return tuple(match for name in names for match in sorted(glob.glob(name, recursive=True)) or [name])  # noqa: PTH207


def files(required: bool = True) -> Callable[[F], F]:
    return click.argument("files", nargs=-1, required=required, callback=_expanded)


READING: dict[str, dict[str, Any]] = {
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


def reading(command: F) -> F:
    """Add the flags that say how to read an ambiguous file."""
    for name, details in reversed(READING.items()):
        command = click.option(f"--{name}", **details)(command)
    return command


def allow(names: Iterable[str]) -> None:
    """Never refuse these flags. A command that reads several kinds of file may need them for only one."""
    click.get_current_context().meta["allowed"] = set(names)


def refuse(names: Iterable[str], reason: str) -> None:
    """Stop if one of these flags was given, since it would have no effect. `reason` follows "does not apply"."""
    context = click.get_current_context()
    names = set(names) - context.meta.get("allowed", set())
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) == ParameterSource.COMMANDLINE:
            raise RetinaError(tr("{flag} does not apply {reason}.", flag=option.opts[0], reason=reason))


def settings(*groups: type[Settings], without: tuple[str, ...] = ()) -> Callable[[F], F]:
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


def applied_to(base: S, given: Mapping[str, Any]) -> S:
    """These settings, changed by the flags that were given."""
    return base.changed(**{name: given[name] for name in base.specs() if given.get(name) is not None})
