"""What commands give back. Without --force, the files that they write never replace the user's work.

A script that is run again may replace its own results. For this, each file that is written gets a note in the
user's application folder. The note holds the file's size and date, then a hash of each command that wrote it.
"""

import filecmp
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ..errors import RetinaError, about_file
from ..formats.disk import check_writable
from ..language import tr
from ..learning.maps.map import Map
from ..learning.own_rule.check import verdict_of
from ..learning.perceptron.network import Network
from ..project.work import Project
from .console import notice, say


def tell_check(model: Network | Map, as_json: bool) -> dict[str, Any]:
    """Say how a student's rule compares with the course's, and return the same for the JSON."""
    check, in_words = model.check, model.check_in_words()
    if check and check.printed:
        notice(check.printed_in_words())
    if in_words and not as_json:
        say(in_words)
    matches, difference = verdict_of(check, in_words)
    return {"matches": matches, "difference": difference}


def is_same_file(first: str | Path, second: str | Path) -> bool:
    both_exist = os.path.exists(first) and os.path.exists(second)  # noqa: PTH110  (it takes any name without raising)
    return Path(first).samefile(second) if both_exist else os.path.realpath(first) == os.path.realpath(second)


class Outputs:
    def __init__(self, force: bool, inputs: Iterable[str | Path | None] = ()) -> None:
        self._force, self._inputs = force, list(filter(None, inputs))
        self._expected: list[Path] = []

    def expect(self, path: Path | None, ending: str | None = None, *, may_update: bool = False) -> None:
        """Check now that `path` can be written, and not after a long run."""
        if path is None:
            return
        with about_file(path):
            if ending and path.suffix.lower() != ending:
                raise RetinaError(tr("The name must end in one of: {endings}.", endings=ending))
            if any(is_same_file(path, other) for other in self._expected):
                raise RetinaError(tr("Two results cannot go in one file."))
            if self._is_input(path) and not (may_update or self._force):
                raise RetinaError(tr("This file is being read: choose another name, or replace it with --force."))
            check_writable(path)
        self._expected.append(path)

    def write(self, path: Path | None, write: Callable[[Path], object]) -> None:
        """An existing file is only replaced if this same command wrote it, or if its contents would not change."""
        if path is None:
            return
        writers = _writers_of(path)
        if self._is_free(path) or _this_command() in writers:
            write(path)
        else:
            with tempfile.TemporaryDirectory() as folder, about_file(path):
                write(draft := Path(folder, path.name))
                if not filecmp.cmp(draft, path, shallow=False):
                    raise RetinaError(
                        tr("This file holds something else: choose another name, or replace it with --force.")
                    )
        _note(path, writers)

    def write_project(self, path: Path | None, project: Project, *, is_update: bool = False) -> None:
        """Keep the networks and maps already in the file. `is_update` means that the project was read from an input."""
        from ..project.file import load_project, save_project
        from ..project.merging import with_results_of, would_lose

        if path is None:
            return
        writers = _writers_of(path)
        if not self._is_free(path) and not (is_update and self._is_input(path)):
            earlier = None
            with suppress(RetinaError):
                earlier = load_project(path)
            with about_file(path):
                if not earlier or (would_lose(earlier, project) and _this_command() not in writers):
                    raise RetinaError(
                        tr("This file holds other work: choose another name, or replace it with --force.")
                    )
            project = with_results_of(earlier, project)
        save_project(project, path)
        _note(path, writers)

    def _is_input(self, path: Path) -> bool:
        return path.exists() and any(is_same_file(path, other) for other in self._inputs)

    def _is_free(self, path: Path) -> bool:
        return self._force or not path.exists() or not path.stat().st_size


def _writers_of(path: Path) -> list[str]:
    """The commands that wrote this file. The list is empty if anything else has changed the file since."""
    with suppress(OSError, ValueError):
        stamp, *commands = _note_of(path).read_text().split()
        if stamp == _stamp(path):
            return commands
    return []


def _note(path: Path, earlier_writers: list[str]) -> None:
    with suppress(OSError):  # without a note, a file is only replaced by the same contents
        _note_of(path).parent.mkdir(parents=True, exist_ok=True)
        _note_of(path).write_text("\n".join([_stamp(path), *dict.fromkeys([*earlier_writers, _this_command()])]))


def _note_of(path: Path) -> Path:
    return Path(click.get_app_dir("Retina"), "written", _digest(os.path.realpath(path)))


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size}-{status.st_mtime_ns}"


def _this_command() -> str:
    context = click.get_current_context()
    words = sorted((name, value) for name, value in context.params.items() if name not in ("force", "as_json"))
    return _digest(f"{Path.cwd()} {context.command.name} {words}")


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:32]
