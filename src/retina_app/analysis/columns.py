"""Which columns of a table a map learns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import RetinaError
from ..language import tr
from ..limits import MAX_LABELS
from ..table import Table

COMPARED_ROWS = 1000
EXPORTED = re.compile(r"^neuron\n(row\ncolumn\n)?group\ndistance$(\nguess$)?(\nfar$)?", re.MULTILINE)


@dataclass(frozen=True)
class Columns:
    """Which columns of a table are learned, and which tell the rows apart."""

    measures: tuple[int, ...]
    label: int | None  # the class of each row or, if it has none, its name
    name: int | None = None  # of a row that has a class too

    @classmethod
    def choose(
        cls, table: Table, measures: Sequence[str] = (), label: str | None = None, name: str | None = None
    ) -> "Columns":
        """The columns asked for by name or number; by default the numbers, and the likeliest label."""
        asked = list(map(table.find, measures))
        if texts := [table.names[index] for index in asked if index in table.texts]:
            raise RetinaError(tr("The column “{name}” holds text, not numbers.", name=texts[0]))
        if label is None:
            named = _likeliest_label(table)
            named = None if named in asked else named
        else:
            named = None if label == "none" else table.find(label)
        naming = name_column(table, named) if name is None else None if name == "none" else table.find(name)
        naming = None if name is None and label == "none" else naming
        idle = {named, naming, *_exported_columns(table)}
        return cls(tuple(asked or (index for index in table.measures() if index not in idle)), named, naming)


def _exported_columns(table: Table) -> list[int]:
    """Those that Retina adds to exported rows: they tell of an earlier map, not of the rows."""
    header = "\n".join(re.sub(r"^(map )+|\n", "", name) for name in table.header or [])
    spans = ((header.count("\n", 0, end) for end in found.span()) for found in EXPORTED.finditer(header))
    return [index for first, last in spans for index in range(first, last + 1)]


def name_column(table: Table, label: int | None) -> int | None:
    """The first column of text, besides the label, in which most rows differ."""
    if label is not None and are_names(table.text(label)):
        return None
    fit = (j for j, texts in sorted(table.texts.items()) if are_names(texts) and not _are_remarks(texts))
    return next((index for index in fit if index != label), None)


def are_names(texts: list[str]) -> bool:
    """As opposed to classes, which several rows share."""
    return len(set(texts)) > min(len(texts) / 2, MAX_LABELS)


def _likeliest_label(table: Table) -> int | None:
    if (named := table.named_label()) is not None:
        return named
    if table.texts:
        return min(table.texts, key=lambda j: (_are_remarks(table.texts[j]), are_names(table.texts[j]), j))
    measures = table.measures()
    if table.header or len(measures) < 3:
        return None
    # With no header to go by, only an end column unlike its neighbour is taken for the class.
    for end, neighbour in (measures[-1], measures[-2]), (measures[0], measures[1]):
        repeated = 2 * len(np.unique(table.numbers[:, end])) <= len(table.numbers)
        unlike = not np.isin(table.numbers[:COMPARED_ROWS, measures[1:-1]], table.numbers[:, end]).all()
        if repeated and table.looks_like_classes(end) and not table.looks_like_classes(neighbour) and unlike:
            return end
    return None


def _are_remarks(texts: list[str]) -> bool:
    """Mostly empty, or all the same: they tell no rows apart."""
    return 2 * texts.count("") > len(texts) or len(set(texts)) == 1
