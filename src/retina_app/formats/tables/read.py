"""Reads the rows of a text file or a workbook as a table."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ... import limits
from ...arrays import Floats
from ...asides import Aside, in_order
from ...errors import Ambiguous, RetinaError, about_file, require_choice
from ...language import tr
from ...progress import blocks
from ...table import LABEL_NAME, LONGEST_CODE, Notation, Table, are_amounts
from ..disk import read_bytes, without_apostrophe
from ..reading import ReadOptions, composed, distinct, spelled_alike
from .cells import THOUSANDS, decimal_mark, filled, is_missing, parse, with_one_unit
from .layout import OWN_HEADER, LineSelection, TableLayout, find_layout
from .shape import TableLine, TableShape
from .totals import find_totals
from .workbook import read_sheet

DECIMAL_MARKS = {"point": ".", "comma": ","}
# Words are typing mistakes if they are at most this share of a column's different values.
TYPO_SHARE, TYPO_SHARE_IN_MEASURES = 0.2, 0.5
BLOCK_CELLS = 100_000
FIRST_ROWS = 20
LARGEST_EXACT = 2**53
_SWAP_MARKS = str.maketrans(",.", ".,")
_CONTROL = re.compile(r"[\x00-\x1f]")
Texts = dict[int, list[str]]


class ReadRows(NamedTuple):
    table: Table
    # For each column of numbers that holds a stray word, the error to raise unless it turns out to be the label.
    typos: dict[int, RetinaError]
    amounts: dict[int, Floats]  # the numbers of each column that is named as a label, but holds amounts

    def checked(self, *allowed: str | None) -> Table:
        """The table, if it has no stray word outside the `allowed` columns, which are given by name or number."""
        for column, typo in self.typos.items():
            if column not in (self.table.find(name) for name in allowed if name and name not in ("none", "one-hot")):
                raise typo
        return self.table

    def as_table(self, options: ReadOptions) -> Table:
        """The finished table, once it is known that the rows are not drawings. Call this only once."""
        table = self.checked(options.label, options.name)
        for column, values in self.amounts.items():
            table.numbers[:, column] = values
            del table.texts[column]
        return replace(table, asides=(*table.asides, *table.counter_asides(table.counters())))


def load_table(
    path: str | Path, decimal: str | None = None, *, header: str | None = None, name: str | None = None
) -> Table:
    """Read a CSV-like file or a workbook. The table's `asides` tell what was not read as data.

    `decimal`, "point" or "comma", settles numbers like 1,234. `header`, "yes" or "no", settles a first row of numbers.
    `name` is a column that names the rows, and may therefore mix numbers and words.
    """
    return read_table(Path(path), ReadOptions(decimal=decimal, header=header, name=name))


def read_table(path: Path, options: ReadOptions) -> Table:
    """Read a file as a table, even if its rows look like drawings."""
    with about_file(path):
        sheet = read_sheet(read_bytes(path))
        table = read_rows(sheet.lines, sheet.delimiter, options).as_table(options)
        return replace(table, asides=table.asides + sheet.asides)


def read_rows(lines: list[str], delimiter: str | None, options: ReadOptions) -> ReadRows:
    """`delimiter` is given when it is known."""
    require_choice("decimal", options.decimal, list(DECIMAL_MARKS))
    require_choice("header", options.header, ["yes", "no"])
    own = OWN_HEADER.match(lines[0])  # the labels in Retina's own files are read back exactly
    if own:
        layout = find_layout(list(lines), own[1], "point" if own[1] == "," else options.decimal, "yes")
    else:
        layout = find_layout(composed(lines), delimiter, options.decimal, options.header)
    limits.check_table(len(layout.rows) * layout.shape.width)
    labels = {index for index, name in enumerate(layout.header or []) if LABEL_NAME.fullmatch(name)}
    if options.decimal:
        mark = DECIMAL_MARKS[options.decimal]
    else:
        mark = decimal_mark(_cells_with_commas(layout, labels), layout.shape.delimiter)
        _ask_about_thousands(layout, mark)
    table = _read_cells(layout, labels, mark)
    if totals := [] if own and "neuron" in own[0] else find_totals(table):
        layout.set_aside("total", totals)
        table = _read_cells(layout, labels, mark)
    width = _width_without_margin(table, layout)
    texts, typos = {}, {}
    for index, cells in table.texts.items():
        if not (own or index in labels) and (measures := with_one_unit(cells, mark)):
            table.numbers[:, index] = measures[0]
            layout.asides.append(Aside.of("units", None, measures[1]))
        elif index < width and any(cells):
            if index not in labels and (typo := _find_typo(cells, layout.rows, index, mark)):
                typos[index] = typo
            texts[index] = spelled_alike([without_apostrophe(cell) if own else _tidied(cell) for cell in cells])
    names = layout.header and list(map(_tidied, layout.header[:width]))
    numbers = np.ascontiguousarray(table.numbers[:, :width])
    amounts = {j: values for j in labels & texts.keys() if (values := _as_amounts(texts[j], mark)) is not None}
    # Semicolons go with decimal commas, unless the file has decimal points.
    has_commas = mark == "," or (layout.shape.delimiter == ";" and not (numbers > np.floor(numbers)).any())
    notation = Notation(has_commas, _padded_columns(layout, numbers))
    return ReadRows(Table(names, numbers, texts, in_order(layout.asides), notation), typos, amounts)


def _as_amounts(cells: list[str], mark: str) -> Floats | None:
    """The (n,) numbers in these cells, or None if they hold a word or could be classes."""
    parsed = {cell: parse(cell, mark) for cell in set(cells)}
    if None in parsed.values():
        return None
    values = np.array([parsed[cell] for cell in cells], float)
    return values if are_amounts(values) else None


@lru_cache(4096)  # so that the rows of a class share one string
def _tidied(cell: str) -> str:
    """Control characters become spaces, since no figure or SVG file can hold them."""
    return without_apostrophe((cell if cell.isprintable() else _CONTROL.sub(" ", cell)).strip())


def _cells_with_commas(layout: TableLayout, labels: set[int]) -> Iterator[tuple[int, str]]:
    """(line, cell) for the numbers of each block of rows in which some cell may hold a comma."""
    shape, ignored = layout.shape, labels.union(layout.shape.worded)
    sign = '"' if shape.delimiter == "," else ","
    for block in blocks(len(layout.rows), BLOCK_CELLS // shape.width):
        if sign in "".join(layout.rows.texts(block)):
            for line in layout.rows.lines(block):
                yield from ((line.number, cell) for k, cell in enumerate(shape.cells(line)) if k not in ignored)


def _first_cells(layout: TableLayout) -> list[list[str]]:
    """For each column, its filled cells in the first rows."""
    return list(map(filled, zip(*map(layout.shape.cells, layout.rows.lines(slice(FIRST_ROWS))), strict=True)))


def _ask_about_thousands(layout: TableLayout, mark: str) -> None:
    """In a column such as 518, 875, 1.036, the decimal mark probably separates thousands."""
    if layout.shape.delimiter == ",":
        return
    columns = _first_cells(layout)
    marked = [cell for index in layout.shape.numeric for cell in columns[index] if mark in cell]
    if not all(map(THOUSANDS[mark].fullmatch, marked)):
        return
    for cells in columns:
        doubtful = next(filter(THOUSANDS[mark].fullmatch, cells), None)
        if doubtful and any(len(cell) == 3 and cell.isdigit() for cell in cells):
            cause = tr("“{cell}” could have three decimals, or be more than a thousand.", cell=doubtful)
            raise Ambiguous(cause, "decimal", ["point", "comma"] if mark == "," else ["comma", "point"])


def _read_cells(layout: TableLayout, worded: set[int], mark: str) -> Table:
    """The `worded` columns are kept as text. If a word turns up in another, the rows are read again."""
    shape, rows = layout.shape, layout.rows
    found = {index for index in shape.worded if parse(shape.cells(rows[0])[index], mark) is None}
    texts: Texts = {index: [] for index in sorted(worded | found)}
    numbers = np.empty((len(rows), shape.width))
    for block in blocks(len(rows), BLOCK_CELLS // shape.width, counted=True):
        quick = _plain_numbers(shape, rows.texts(block), texts, mark)
        numbers[block] = _any_numbers(shape, rows.lines(block), texts, mark, found) if quick is None else quick
    return Table(layout.header, numbers, texts) if found <= texts.keys() else _read_cells(layout, worded | found, mark)


def _plain_numbers(shape: TableShape, lines: list[str], texts: Texts, mark: str) -> Floats | None:
    """(rows, columns) from NumPy's fast reader, or None if the rows hold anything unusual."""
    if mark == ",":
        lines = [line.translate(_SWAP_MARKS) for line in lines]
    whole_text = "".join(lines)
    if ' "' in whole_text or mark == shape.delimiter:
        return None

    # Integers are read three times faster. Fractions are looked for first, since NumPy before 2.3 reads 5.1 as 5.
    has_fractions = any(sign in whole_text for sign in ".eEnN")
    for kind in [np.float64] if has_fractions else [np.int64, np.float64]:
        found: Texts = {index: [] for index in texts}
        converters: dict[int | str, Callable[[str], int]] = {k: partial(_collect, cells) for k, cells in found.items()}
        with suppress(ValueError, TypeError, DeprecationWarning):
            numbers = np.loadtxt(lines, kind, None, shape.delimiter, converters, quotechar='"', ndmin=2).astype(float)
            is_exact = kind is np.float64 or abs(numbers).max() < LARGEST_EXACT
            if is_exact and numbers.shape == (len(lines), shape.width):
                for index, cells in found.items():
                    texts[index] += [cell.translate(_SWAP_MARKS) for cell in cells] if mark == "," else cells
                    numbers[:, index] = np.nan
                return numbers
    return None


def _collect(cells: list[str], cell: str) -> int:
    """Keep a cell of text, and give NumPy a number in its place."""
    cells.append(cell)
    return 0


def _any_numbers(shape: TableShape, rows: list[TableLine], texts: Texts, mark: str, worded: set[int]) -> Floats:
    """(rows, columns), read cell by cell. The columns in which words turn up are added to `worded`."""
    values: list[float | None] = []
    for line in rows:
        for index, cell in enumerate(shape.cells(line)):
            value: float | None = None
            if index in texts:
                texts[index].append(cell)
            elif (plain := cell.replace(mark, "", 1)).isdigit() and plain.isascii():  # the usual case
                value = float(cell.replace(",", "."))
            elif (value := parse(cell, mark)) is None:
                worded.add(index)
            values.append(value)
    return np.array(values, float).reshape(len(rows), shape.width)


def _width_without_margin(table: Table, layout: TableLayout) -> int:
    """Unnamed columns at the right that are mostly empty are a margin. What they hold is reported as notes."""
    width = layout.shape.width
    while width > 1 and not (table.header and table.header[width - 1]):
        if width - 1 not in table.texts and not np.isnan(table.numbers[:, width - 1]).any():
            break
        cells = table.text(width - 1)
        noted = [row for row, cell in enumerate(cells) if cell.strip()]
        set_apart = table.header or not any(table.text(width - 2))
        if len(noted) > (len(cells) / 2 if set_apart else 0):
            break
        layout.asides += [Aside.of("note", layout.rows[row].number, cells[row]) for row in noted]
        width -= 1
    return width


def _find_typo(cells: list[str], rows: LineSelection, column: int, mark: str) -> RetinaError | None:
    """Find a stray word in a column of numbers. It would otherwise turn the column into text, which is not learned."""
    not_words = (cell for cell in distinct(cells) if not cell[:1].isalpha() and not is_missing(cell))
    numbers = {cell for cell in not_words if parse(cell, mark) is not None}
    if not numbers:
        return None
    words = {cell for cell in distinct(cells) if parse(cell, mark) is None}
    if _are_codes(values := [*numbers, *words]):
        return None
    places = [row for row, cell in enumerate(cells) if cell in words]
    # Classes such as 1, 2 and X are few, whole and repeated. Measures are not.
    are_measures = len(values) > len(cells) / 2 or any(mark in cell for cell in numbers)
    most_typos = (TYPO_SHARE_IN_MEASURES if are_measures else TYPO_SHARE) * len(values)
    if not places or (len(places) > 1 and len(words) > most_typos):
        return None
    cause = tr(
        "“{cell}” in column {n} is not a number. Correct it, or empty the cell if the value is missing.",
        cell=cells[places[0]].strip()[:40],
        n=column + 1,
    )
    return RetinaError(cause, rows[places[0]].number)


def _are_codes(cells: list[str]) -> bool:
    """Whether a column holds codes, such as 01, 02, 2A. Measurements are never padded with zeros."""
    codes = filled(cells)
    return all(code.isalnum() for code in codes) and any(re.fullmatch(r"0\d+", code) for code in codes)


def _padded_columns(layout: TableLayout, numbers: Floats) -> dict[int, int]:
    """The length of the codes in each column that is padded with zeros, such as a column of postcodes."""
    digits = {}
    for column, (cells, values) in enumerate(zip(_first_cells(layout), numbers.T, strict=False)):
        lengths = {len(cell) for cell in cells if cell.isdigit()}
        if len(lengths) == 1 and 1 < (length := lengths.pop()) <= LONGEST_CODE and not np.isnan(values).all():
            smallest = layout.shape.cells(layout.rows[int(np.nanargmin(values))])[column].strip()
            if smallest.isdigit() and smallest.startswith("0") and len(smallest) == length:
                digits[column] = length
    return digits
