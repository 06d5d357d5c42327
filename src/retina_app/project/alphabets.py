"""Alphabets in and out of any file, projects included."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..alphabet import Alphabet
from ..data import Size
from ..errors import RetinaError
from ..formats.examples import FileName
from ..formats.load import read_file, read_files
from ..formats.reading import Found, Imported, ReadOptions
from ..formats.save import write_alphabet
from ..language import tr
from .work import Project, is_project


def load_alphabet(
    source: FileName | Sequence[FileName],
    *,
    size: str | tuple[int, int] | None = None,
    ink: str | None = None,
    label: str | None = None,
    order: str | None = None,
    header: str | None = None,
) -> Alphabet:
    """Read a file, a folder, several files or a bundled name such as "digits".

    A file that can be read in several ways raises `Ambiguous`, naming the keyword that settles it:
    `size` ("5x7", or width and height), `ink` (the marks, or "dark" or "light"), `label`, or `header`
    ("yes" or "no"). `order="columns"` reads cells that are listed down each column, as EMNIST's are.
    """
    sources = [source] if isinstance(source, str | os.PathLike) else source
    known_size = None if size is None else Size.parse(size if isinstance(size, str) else f"{size[0]}x{size[1]}")
    return import_sources(sources, ReadOptions(known_size, ink, label, order=order, header=header)).alphabet


def import_sources(sources: Sequence[FileName], options: ReadOptions) -> Imported:
    """The alphabet in files, folders or projects, with what else they held."""
    return read_files(sources, options, _read)


def save_alphabet(alphabet: Alphabet, path: str | Path, layout: str | None = None) -> None:
    """`layout` is text, csv, sheet, project or block; by default the ending decides."""
    if layout == "project" or (not layout and is_project(path)):
        from .file import save_project

        save_project(Project(alphabet), path)
    else:
        write_alphabet(alphabet, path, layout)


def _read(path: Path, options: ReadOptions) -> Found:
    if not is_project(path):
        return read_file(path, options)
    from .file import load_project

    project = load_project(path)
    if not len(project.alphabet) and len(project.data):
        raise RetinaError(tr("This project holds numbers, and no drawings."))
    return Found(project.alphabet.patterns, project.alphabet.labels)
