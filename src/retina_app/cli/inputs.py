"""Turns the file names and flags of a command into alphabets and projects."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..alphabet import Alphabet, Size
from ..asides import Aside, describe_asides
from ..errors import RetinaError, about_file
from ..formats.examples import EXAMPLES
from ..formats.reading import ReadOptions
from ..language import tr
from ..learning.recogniser import Recogniser
from ..limits import MAX_SIDE
from ..project.alphabets import import_sources
from ..project.examples import example_project
from ..project.names import title_of
from ..project.results import NetworkResult
from ..project.work import Project, is_project
from .console import READING_FLAGS, notice, refuse_flags


def reading_options(flags: Mapping[str, Any]) -> ReadOptions:
    given = {name: flags.get(name) for name in READING_FLAGS}
    return ReadOptions(**given | {"size": Size.parse(flags["size"]) if flags.get("size") else None})  # type: ignore[arg-type]


def alphabet_from(sources: Sequence[str], options: ReadOptions, *, alone: bool = True) -> Alphabet:
    """`alone`: the command reads no other file, which the flags might be meant for."""
    alphabet, layout, asides = import_sources(sources, options)
    if alone and (layout == "alphabet" or all(map(is_project, sources))):
        refuse_flags(READING_FLAGS.keys() - {"size"}, tr("to Retina's own files"))
    tell_asides(sources, asides)
    return alphabet


def tell_asides(sources: Sequence[str], asides: Sequence[Aside]) -> None:
    if text := describe_asides(asides):
        notice(tr("{place}: {cause}", place=sources[0], cause=text) if len(sources) == 1 else text)


def patterns_for(
    recogniser: Recogniser, like: Alphabet | None, sources: Sequence[str], flags: Mapping[str, Any], alone: bool = True
) -> Alphabet:
    """Patterns to show to `recogniser`. Pictures are framed `like` the drawings that it learned."""
    retina = recogniser.size if max(recogniser.size) <= MAX_SIDE else None
    alphabet = alphabet_from(sources, replace(reading_options(flags), retina=retina, like=like), alone=alone)
    with about_file(sources[0]):
        recogniser.require_readable(alphabet.size)
        if not len(alphabet):
            raise RetinaError(tr("There is no pattern to test."))
    return alphabet


def project_from(sources: Sequence[str], flags: Mapping[str, Any], alone: bool = True) -> Project:
    if len(sources) == 1 and is_project(sources[0]):
        from ..project.file import load_project

        refuse_flags(READING_FLAGS if alone else (), tr("to Retina's own files"))
        return load_project(sources[0])
    alphabet = alphabet_from(sources, reading_options(flags), alone=alone)
    if len(sources) == 1 and sources[0] in EXAMPLES and not Path(sources[0]).exists():
        return example_project(sources[0])
    return Project(alphabet, title_of(sources))


def trained(source: str) -> tuple[Project, NetworkResult]:
    """A project, and the network on show or else the latest."""
    from ..project.file import load_project

    project = load_project(source)
    if not (result := project.network_history.latest):
        with about_file(source):
            raise RetinaError(tr("This project holds no trained network."))
    return project, result
