"""Turns the file names and flags of `train`, `recognise`, `noise` and `rates` into data."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..alphabet import Alphabet
from ..analysis.clouds import CLOUDS
from ..analysis.columns import describe_columns
from ..analysis.table_rows import TableRows, columns_with_class, labelled_rows, rows_to_recognise
from ..data import Data, Dataset
from ..errors import RetinaError, about_file
from ..formats.examples import EXAMPLES
from ..formats.tables.read import read_table
from ..language import tr
from ..learning.perceptron.network import Network
from ..project.choosing_data import with_cloud, with_table
from ..project.names import title_of
from ..project.work import Project, is_project
from ..table import Table
from .console import READING_FLAGS, column_list, notice, refuse_flags
from .inputs import data_from, patterns_for, project_from, reading_options, tell_asides


def project_to_train(sources: Sequence[str], flags: Mapping[str, Any], alone: bool = True) -> Project:
    """A project, an example, a set of points by its name, or the drawings or table of some files."""
    first = sources[0]
    is_name = len(sources) == 1 and not Path(first).exists()
    if (len(sources) == 1 and is_project(first)) or (is_name and first in EXAMPLES):
        refuse_flags(["use"], tr("to Retina's own files"))
        return project_from(sources, flags, alone)
    if is_name and first in CLOUDS:
        refuse_flags(["use", *READING_FLAGS] if alone else ["use"], tr("to Retina's own files"))
        return Project(**with_cloud(Project(), first))
    data = data_from(sources, reading_options(flags), alone=alone)
    if isinstance(data, Alphabet):
        refuse_flags(["use"], tr("to drawings"))
        return Project(data, title_of(sources))
    with about_file(first):
        return _project_of_table(data, title_of(sources), flags)


def _project_of_table(table: Table, name: str, flags: Mapping[str, Any]) -> Project:
    columns = columns_with_class(table, column_list(flags.get("use")), flags.get("label"))
    if columns.label is None:
        raise RetinaError(tr("No column looks like a class. Name one with --label."))
    rows = labelled_rows(table, columns)
    for sentence in describe_columns(table, columns, standardised=False):
        notice(sentence)
    _tell_left_out(rows)
    return Project(**with_table(Project(), table, name, columns))


def rows_for(network: Network, sources: Sequence[str], flags: Mapping[str, Any]) -> TableRows:
    """The rows of a table, in the columns that the network learned."""
    if len(sources) != 1:
        raise RetinaError(tr("This network learned a table: give one table at a time."))
    # The class column is found by its values, and a table of new rows may have none.
    options = replace(reading_options(flags), label=None, as_table=True)
    table = read_table(Path(sources[0]), options)
    tell_asides(sources, table.asides)
    with about_file(sources[0]):
        rows = rows_to_recognise(network, table)
    _tell_left_out(rows)
    return rows


def patterns_to_test(
    network: Network, like: Alphabet | None, source: str, flags: Mapping[str, Any], alone: bool
) -> Data:
    """Labelled patterns of the kind that the network learned."""
    if not network.columns:
        return patterns_for(network, like, [source], flags, alone)
    with about_file(source):
        return rows_for(network, [source], flags).labelled()


def with_test(project: Project, test: Data) -> Project:
    if isinstance(test, Dataset):
        return replace(project, test_rows=test)
    return replace(project, test=test if isinstance(test, Alphabet) else None)


def _tell_left_out(rows: TableRows) -> None:
    if rows.left_out:
        notice(rows.left_out_notice())
