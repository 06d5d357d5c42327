"""Turns the file names and flags of a command into alphabets and projects."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..alphabet import Alphabet, Size
from ..errors import RetinaError, about_file
from ..formats.reading import ReadOptions
from ..language import tr
from ..project.alphabets import read_sources
from ..project.names import title_of
from ..project.results import NetworkResult
from ..project.work import Project, is_project


def alphabet_from(sources: Sequence[str], flags: Mapping[str, Any], retina: Size | None = None) -> Alphabet:
    """With a `retina`, the patterns are to be shown to a network of that size."""
    size = Size.parse(flags["size"]) if flags.get("size") else None
    alphabet, _ = read_sources(sources, ReadOptions(size, flags.get("ink"), flags.get("label"), retina))
    if retina:
        with about_file(sources[0]):
            alphabet.require_size(retina)
            if not len(alphabet):
                raise RetinaError(tr("There is no pattern to test."))
    return alphabet


def project_from(sources: Sequence[str], flags: Mapping[str, Any]) -> Project:
    if len(sources) == 1 and is_project(sources[0]):
        from ..project.file import load_project

        return load_project(sources[0])
    return Project(alphabet_from(sources, flags), title_of(sources))


def trained(source: str) -> tuple[Project, NetworkResult]:
    """A project, and the network on show or else the latest."""
    from ..project.file import load_project

    project = load_project(source)
    if not (result := project.kept_networks.latest):
        with about_file(source):
            raise RetinaError(tr("This project holds no trained network."))
    return project, result


def save(project: Project, path: Path | None) -> None:
    if path:
        from ..project.file import save_project

        save_project(project, path)
