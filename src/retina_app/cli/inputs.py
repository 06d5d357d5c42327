"""Turns the file names and flags of a command into alphabets and projects."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..alphabet import Alphabet
from ..asides import Aside, describe_asides
from ..errors import RetinaError, about_file
from ..formats.examples import EXAMPLES
from ..formats.load import read_data
from ..formats.pictures.load import PAGE_ENDINGS
from ..formats.reading import Imported, ReadOptions, describe_data
from ..language import tr
from ..learning.recogniser import Recogniser
from ..limits import MAX_SIDE
from ..project.alphabets import import_sources
from ..project.examples import example_project
from ..project.names import title_of
from ..project.results import NetworkResult
from ..project.work import Project, is_project
from ..table import Table
from .console import READING_FLAGS, notice, refuse_flags


def reading_options(flags: Mapping[str, Any]) -> ReadOptions:
    """A flag that only applies to tables, such as --use, asks for a table."""
    given = {name: flags.get(name) for name in ("ink", "label", "header", "order", "decimal", "name")}
    options = ReadOptions(**given).sized(flags.get("size"))  # type: ignore[arg-type]
    wants_table = any(flags.get(name) is not None for name in ("use", "name", "standardise"))
    return replace(options, as_table=True) if wants_table and not options.says_drawings else options


def data_from(sources: Sequence[str], options: ReadOptions, *, alone: bool = True) -> Alphabet | Table:
    """Drawings or a table to learn from. The user is told which it is. `alone` is as for `alphabet_from`."""
    if any(map(is_project, sources)):
        return alphabet_from(sources, options, alone=alone)
    data = read_data(sources, options)
    if isinstance(data, Table) or data.layout != "alphabet":
        _tell(sources, describe_data(data))
    if isinstance(data, Table):
        tell_asides(sources, data.asides)
        return data
    return _accepted(data, sources, alone)


def alphabet_from(sources: Sequence[str], options: ReadOptions, *, alone: bool = True) -> Alphabet:
    """`alone` means that the command reads no other file, so the reading flags must apply to these."""
    imported = import_sources(sources, options)
    if imported.threshold is not None:
        _tell(sources, describe_data(imported))
    return _accepted(imported, sources, alone)


def _accepted(imported: Imported, sources: Sequence[str], alone: bool) -> Alphabet:
    if alone and (imported.layout == "alphabet" or all(map(is_project, sources))):
        refuse_flags(READING_FLAGS.keys() - {"size"}, tr("to Retina's own files"))
    tell_asides(sources, imported.asides)
    return imported.alphabet


def tell_asides(sources: Sequence[str], asides: Sequence[Aside]) -> None:
    _tell(sources, describe_asides(asides))


def _tell(sources: Sequence[str], text: str) -> None:
    if text:
        notice(tr("{place}: {cause}", place=sources[0], cause=text) if len(sources) == 1 else text)


def patterns_for(
    recogniser: Recogniser, like: Alphabet | None, sources: Sequence[str], flags: Mapping[str, Any], alone: bool = True
) -> Alphabet:
    """Read patterns to show to `recogniser`. Pictures are framed like the drawings of `like`."""
    _refuse_page(Path(sources[0]), recogniser, like)
    retina = recogniser.size if max(recogniser.size) <= MAX_SIDE else None
    alphabet = alphabet_from(sources, replace(reading_options(flags), retina=retina, like=like), alone=alone)
    with about_file(sources[0]):
        recogniser.require_readable(alphabet.size)
        if not len(alphabet):
            raise RetinaError(tr("There is no pattern to test."))
    return alphabet


def _refuse_page(path: Path, recogniser: Recogniser, like: Alphabet | None) -> None:
    """A page of characters would be squeezed onto the retina, and answered as if it were one drawing."""
    if path.suffix.lower() not in PAGE_ENDINGS or not path.is_file():
        return
    from ..formats.pictures.page import pages_if_written
    from ..formats.pictures.reader import Reader

    if (pages := pages_if_written(path)) and not pages[0].is_one_character(Reader(recogniser, like)):
        with about_file(path):
            raise RetinaError(tr("This picture holds several characters. Read it with “retina read”."))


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
    """A project, and its chosen network or else its latest."""
    from ..project.file import load_project

    project = load_project(source)
    if not (result := project.network_history.latest):
        with about_file(source):
            raise RetinaError(tr("This project holds no trained network."))
    return project, result
