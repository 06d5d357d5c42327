"""Turns the file names and flags of a command into data and projects."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..alphabet import Alphabet
from ..analysis.clouds import CLOUDS
from ..analysis.columns import describe_columns
from ..analysis.table_rows import TableRows, columns_with_class, labelled_rows, rows_to_recognise
from ..asides import Aside, describe_asides
from ..data import Data
from ..errors import RetinaError, about_file
from ..formats.examples import EXAMPLES
from ..formats.load import read_data
from ..formats.pictures.load import PAGE_ENDINGS
from ..formats.reading import Imported, ReadOptions, describe_data
from ..formats.tables.read import read_table
from ..language import tr
from ..learning.perceptron.network import Network
from ..learning.recogniser import Recogniser
from ..limits import MAX_SIDE
from ..project.alphabets import import_sources
from ..project.choosing import with_cloud, with_table
from ..project.examples import example_project
from ..project.results import NetworkResult
from ..project.work import Project, is_project, title_of
from ..table import Table
from . import flags
from .console import notice


def reading_options(given: Mapping[str, Any]) -> ReadOptions:
    """A flag that only applies to tables, such as --use, asks for a table."""
    values = {name: given.get(name) for name in ("ink", "label", "header", "order", "decimal", "name")}
    options = ReadOptions(**values).sized(given.get("size"))  # type: ignore[arg-type]
    wants_table = any(given.get(name) is not None for name in ("use", "name", "standardise"))
    return replace(options, as_table=True) if wants_table and not options.says_drawings else options


def data_from(sources: Sequence[str], options: ReadOptions) -> Alphabet | Table:
    """Drawings or a table to learn from. The user is told which it is."""
    if any(map(is_project, sources)):
        return alphabet_from(sources, options)
    data = read_data(sources, options)
    if isinstance(data, Table) or not data.is_own_text:
        _tell(sources, describe_data(data))
    if isinstance(data, Table):
        tell_asides(sources, data.asides)
        return data
    return _alphabet_of(data, sources)


def alphabet_from(sources: Sequence[str], options: ReadOptions) -> Alphabet:
    imported = import_sources(sources, options)
    if imported.threshold is not None:
        _tell(sources, describe_data(imported))
    return _alphabet_of(imported, sources)


def _alphabet_of(imported: Imported, sources: Sequence[str]) -> Alphabet:
    if imported.is_own_text or all(map(is_project, sources)):
        flags.refuse(flags.READING.keys() - {"size"}, tr("to Retina's own files"))
    tell_asides(sources, imported.asides)
    return imported.alphabet


def tell_asides(sources: Sequence[str], asides: Sequence[Aside]) -> None:
    _tell(sources, describe_asides(asides))


def _tell(sources: Sequence[str], text: str) -> None:
    if text:
        notice(tr("{place}: {cause}", place=sources[0], cause=text) if len(sources) == 1 else text)


def patterns_for(
    recogniser: Recogniser, like: Alphabet | None, sources: Sequence[str], given: Mapping[str, Any]
) -> Alphabet:
    """Read patterns to show to `recogniser`. Pictures are framed like the drawings of `like`."""
    _refuse_page(Path(sources[0]), recogniser, like)
    retina = recogniser.size if max(recogniser.size) <= MAX_SIDE else None
    alphabet = alphabet_from(sources, replace(reading_options(given), retina=retina, like=like))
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


def saved_project(source: str) -> Project:
    from ..project.file import load_project  # A command that reads no project starts sooner without it.

    return load_project(source)


def saved_network(source: str) -> tuple[Project, NetworkResult]:
    """A project, and its chosen network or else its latest."""
    project = saved_project(source)
    with about_file(source):
        return project, project.require_network()


def project_to_train(sources: Sequence[str], given: Mapping[str, Any]) -> Project:
    """A project, an example, a set of points by its name, or the drawings or table of some files."""
    first = sources[0]
    is_name = len(sources) == 1 and not Path(first).exists()
    if len(sources) == 1 and is_project(first):
        flags.refuse(["use", *flags.READING], tr("to Retina's own files"))
        return saved_project(first)
    if is_name and first in EXAMPLES:
        flags.refuse(["use", *flags.READING.keys() - {"size"}], tr("to Retina's own files"))
        if given["size"]:
            alphabet_from(sources, reading_options(given))  # This refuses a size that is not the example's.
        return example_project(first)
    if is_name and first in CLOUDS:
        flags.refuse(["use", *flags.READING], tr("to Retina's own files"))
        return Project(**with_cloud(Project(), first))
    data = data_from(sources, reading_options(given))
    if isinstance(data, Alphabet):
        flags.refuse(["use"], tr("to drawings"))
        return Project(data, title_of(sources))
    with about_file(first):
        return _project_of_table(data, title_of(sources), given)


def _project_of_table(table: Table, name: str, given: Mapping[str, Any]) -> Project:
    columns = columns_with_class(table, flags.column_list(given.get("use")), given.get("label"))
    if columns.label is None:
        raise RetinaError(tr("No column looks like a class. Name one with --label."))
    rows = labelled_rows(table, columns)
    for sentence in describe_columns(table, columns, standardised=False):
        notice(sentence)
    _tell_left_out(rows)
    return Project(**with_table(Project(), table, name, columns))


def rows_for(network: Network, sources: Sequence[str], given: Mapping[str, Any]) -> TableRows:
    """The rows of a table, in the columns that the network learned."""
    if len(sources) != 1:
        raise RetinaError(tr("This network learned a table: give one table at a time."))
    # The class column is found by its values, and a table of new rows may have none.
    options = replace(reading_options(given), label=None, as_table=True)
    table = read_table(Path(sources[0]), options)
    tell_asides(sources, table.asides)
    with about_file(sources[0]):
        rows = rows_to_recognise(network, table)
    _tell_left_out(rows)
    return rows


def patterns_to_test(network: Network, like: Alphabet | None, source: str, given: Mapping[str, Any]) -> Data:
    """Labelled patterns of the kind that the network learned."""
    if not network.columns:
        return patterns_for(network, like, [source], given)
    with about_file(source):
        return rows_for(network, [source], given).labelled()


def _tell_left_out(rows: TableRows) -> None:
    if rows.left_out:
        notice(rows.left_out_notice())
