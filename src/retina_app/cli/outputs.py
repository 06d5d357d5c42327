"""The files that a command writes. Without --force, they never replace the user's work."""

import filecmp
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import RetinaError, about_file
from ..language import tr
from . import written_files

if TYPE_CHECKING:
    from ..project.work import Project

force_flag = click.option("--force", is_flag=True, help="Replace files, even if that loses what they hold.")


def is_same_file(first: str | Path, second: str | Path) -> bool:
    both_exist = os.path.exists(first) and os.path.exists(second)  # noqa: PTH110  (it takes any name without raising)
    return Path(first).samefile(second) if both_exist else os.path.realpath(first) == os.path.realpath(second)


class Outputs:
    def __init__(self, force: bool, inputs: Iterable[str | Path | None] = ()) -> None:
        self._force, self._inputs = force, list(filter(None, inputs))
        self._expected: list[Path] = []

    def expect(self, path: Path | None, ending: str | None = None, *, may_update: bool = False) -> None:
        """Check now that `path` can be written, and not after a long run."""
        from ..formats.disk import check_writable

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
        was_ours = written_files.is_untouched(path)
        if self._is_free(path):
            write(path)
        else:
            with tempfile.TemporaryDirectory() as folder, about_file(path):
                write(draft := Path(folder, path.name))
                if not filecmp.cmp(draft, path, shallow=False):
                    raise RetinaError(
                        tr("This file holds something else: choose another name, or replace it with --force.")
                    )
        written_files.note(path, with_earlier=was_ours)

    def write_project(self, path: Path | None, project: "Project", *, is_update: bool = False) -> None:
        """Keep the networks and maps already in the file. `is_update` means that the project was read from an input."""
        from ..project.file import load_project, save_project
        from ..project.merging import with_results_of, would_lose

        if path is None:
            return
        was_ours = written_files.is_untouched(path)
        if path.exists() and path.stat().st_size and not self._force and not (is_update and self._is_input(path)):
            try:
                earlier = load_project(path)
            except RetinaError:
                earlier = None
            with about_file(path):
                if not earlier or (would_lose(earlier, project) and not written_files.is_repeat(path)):
                    raise RetinaError(
                        tr("This file holds other work: choose another name, or replace it with --force.")
                    )
            project = with_results_of(earlier, project)
        save_project(project, path)
        written_files.note(path, with_earlier=was_ours)

    def _is_input(self, path: Path) -> bool:
        return path.exists() and any(is_same_file(path, other) for other in self._inputs)

    def _is_free(self, path: Path) -> bool:
        return self._force or not path.exists() or not path.stat().st_size or written_files.is_repeat(path)
