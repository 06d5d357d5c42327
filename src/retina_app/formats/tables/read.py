"""Tables from text files and workbooks."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from ... import limits
from ...arrays import Floats
from ...asides import Aside, in_order
from ...errors import RetinaError, about_file, require_choice
from ...language import tr
from ...progress import blocks
from ...table import LABEL_NAME, Table
from ..disk import read_bytes, text_lines, unguarded
from ..reading import composed, spelled_alike
from .cells import decimal_mark, is_missing, parse, with_one_unit
from .layout import OWN_HEADER, Layout, find_layout
from .notation import notation_of
from .shape import Line, Shape
from .totals import find_totals
from .workbook import WORKBOOK_SIGNATURES, read_workbook

DECIMAL_MARKS = {"point": ".", "comma": ","}
STRAY_SHARE = 0.2  # of a column's different values: with fewer words than this, they are slips among numbers
MEASURED_STRAY_SHARE = 0.5
BLOCK_CELLS = 100_000
LARGEST_EXACT = 2**53
_SWAP_MARKS = str.maketrans(",.", ".,")
Texts = dict[int, list[str]]


def load_table(path: str | Path, decimal: str | None = None, *, header: str | None = None) -> Table:
    """Read a CSV-like file or a workbook. The table's `asides` tell what was not read as data.

    `decimal`, "point" or "comma", settles numbers like 1,234; `header`, "yes" or "no", a first row of numbers.
    """
    require_choice("decimal", decimal, list(DECIMAL_MARKS))
    with about_file(path):
        data = read_bytes(Path(path))
        workbook = data.startswith(WORKBOOK_SIGNATURES)
        lines, delimiter, sheets = read_workbook(data) if workbook else (text_lines(data), None, ())
        del data
        table = read_table(lines, delimiter, decimal, header)
        return replace(table, asides=(*table.asides, *table.counter_asides(table.counters()), *sheets))


def read_table(
    lines: list[str], delimiter: str | None, decimal: str | None, header: str | None, *, labelled_ends: bool = False
) -> Table:
    """With `labelled_ends`, a single word in the first or last column makes it text."""
    require_choice("header", header, ["yes", "no"])
    own = OWN_HEADER.match(lines[0])  # Retina's own labels come back letter for letter
    if own:
        layout = find_layout(lines, own[1], "point" if own[1] == "," else decimal, "yes")
    else:
        layout = find_layout(composed(lines), delimiter, decimal, header)
    limits.check_table(len(layout.rows) * layout.shape.width)
    named = {index for index, name in enumerate(layout.header or []) if LABEL_NAME.fullmatch(name)}
    mark = DECIMAL_MARKS[decimal] if decimal else decimal_mark(_marked_cells(layout, named), layout.shape.delimiter)
    table = _read_rows(layout, named, mark)
    if totals := set(() if own and "neuron" in own[0] else find_totals(table)):
        layout.asides += [Aside.of("total", *layout.rows[row]) for row in totals]
        layout.rows = [line for row, line in enumerate(layout.rows) if row not in totals]
        table = _read_rows(layout, named, mark)
    width = _width_without_margin(table, layout)
    texts = {}
    for index, cells in table.texts.items():
        if not (own or labelled_ends or index in named) and (measures := with_one_unit(cells, mark)):
            table.numbers[:, index] = measures[0]
            layout.asides.append(Aside.of("units", None, measures[1]))
        elif index < width and any(cells):
            if index not in named and not (labelled_ends and index in (0, width - 1)):
                _refuse_slip(cells, layout.rows, index, mark)
            clean = {cell: unguarded(cell if own else cell.strip().replace("\t", " ")) for cell in set(cells)}
            texts[index] = spelled_alike([clean[cell] for cell in cells])
    names = layout.header and list(map(unguarded, layout.header[:width]))
    numbers = np.ascontiguousarray(table.numbers[:, :width])
    return Table(names, numbers, texts, in_order(layout.asides), notation_of(layout, numbers, mark))


def _marked_cells(layout: Layout, labels: set[int]) -> Iterator[tuple[int, str]]:
    """The cells that may show the decimal mark: none, unless some cell holds a comma."""
    shape, ignored = layout.shape, labels.union(layout.shape.worded)
    sign = '"' if shape.delimiter == "," else ","
    for block in blocks(len(layout.rows), BLOCK_CELLS // shape.width):
        if any(sign in line.text for line in layout.rows[block]):
            for line in layout.rows[block]:
                yield from ((line.number, cell) for k, cell in enumerate(shape.cells(line)) if k not in ignored)


def _read_rows(layout: Layout, worded: set[int], mark: str) -> Table:
    """Any column that holds a word is kept as text."""
    shape, rows = layout.shape, layout.rows
    found = {index for index in shape.worded if parse(shape.cells(rows[0])[index], mark) is None}
    texts: Texts = {index: [] for index in sorted(worded | found)}
    numbers = np.empty((len(rows), shape.width))
    for block in blocks(len(rows), BLOCK_CELLS // shape.width, counted=True):
        quick = _plain_numbers(shape, rows[block], texts, mark)
        numbers[block] = _any_numbers(shape, rows[block], texts, mark, found) if quick is None else quick
    return Table(layout.header, numbers, texts) if found <= texts.keys() else _read_rows(layout, worded | found, mark)


def _plain_numbers(shape: Shape, rows: list[Line], texts: Texts, mark: str) -> Floats | None:
    """NumPy's fast reader, for rows with nothing unusual in them."""
    swap = _SWAP_MARKS if mark == "," else {}
    lines = [line.text.translate(swap) if swap else line.text for line in rows]
    whole_text = "".join(lines)
    if ' "' in whole_text or mark == shape.delimiter:
        return None

    def collector(cells: list[str]) -> Callable[[str], int]:
        return lambda cell: cells.append(cell.translate(swap) if swap else cell) or 0  # type: ignore[func-returns-value]

    # Whole numbers are read three times faster. Before 2.3, NumPy cuts 5.1 down to 5 rather than refuse it.
    may_be_whole = not any(sign in whole_text for sign in ".eEnN")
    for kind in [np.int64] * may_be_whole + [np.float64]:
        found: Texts = {index: [] for index in texts}
        with suppress(ValueError, TypeError, DeprecationWarning):
            converters: dict[int | str, Callable[[str], int]] = {
                index: collector(cells) for index, cells in found.items()
            }
            numbers = np.loadtxt(lines, kind, None, shape.delimiter, converters, quotechar='"', ndmin=2).astype(float)
            if numbers.shape == (len(rows), shape.width) and (kind is np.float64 or abs(numbers).max() < LARGEST_EXACT):
                for index, cells in found.items():
                    texts[index] += cells
                    numbers[:, index] = np.nan
                return numbers
    return None


def _any_numbers(shape: Shape, rows: list[Line], texts: Texts, mark: str, worded: set[int]) -> Floats:
    """Cell by cell. The columns in which words turn up are added to `worded`."""
    values: list[float | None] = []
    for line in rows:
        for index, cell in enumerate(shape.cells(line)):
            value: float | None = None
            if index in texts:
                texts[index].append(cell)
            elif (plain := cell.replace(mark, "", 1)).isdigit() and plain.isascii():  # the usual case, quickly
                value = float(cell.replace(",", "."))
            elif (value := parse(cell, mark)) is None:
                worded.add(index)
            values.append(value)
    return np.array(values, float).reshape(len(rows), shape.width)


def _width_without_margin(table: Table, layout: Layout) -> int:
    """Unnamed columns at the right, empty or nearly so, are a margin; what they hold is reported."""
    width = layout.shape.width
    while width > 1 and not (table.header and table.header[width - 1]):
        if width - 1 not in table.texts and not np.isnan(table.numbers[:, width - 1]).any():
            break
        notes = [(line.number, text) for line, text in zip(layout.rows, table.text(width - 1), strict=True) if text]
        notes = [note for note in notes if note[1].strip()]
        set_apart = table.header or not any(table.text(width - 2))
        if len(notes) > (len(layout.rows) / 2 if set_apart else 0):
            break
        layout.asides += [Aside.of("note", *note) for note in notes]
        width -= 1
    return width


def _refuse_slip(cells: list[str], rows: list[Line], column: int, mark: str) -> None:
    """A stray word must not turn a column of numbers into one of labels, which no map would learn."""
    values = {cell for cell in set(cells) if not is_missing(cell)}
    words = {cell for cell in values if parse(cell, mark) is None}
    places = [row for row, cell in enumerate(cells if words != values else ()) if cell in words]
    # Classes such as 1, 2 and X are few, whole and repeated.
    measured = len(values) > len(cells) / 2 or any(mark in cell for cell in values - words)
    if places and (len(places) == 1 or len(words) <= (MEASURED_STRAY_SHARE if measured else STRAY_SHARE) * len(values)):
        cause = tr("“{cell}” in column {n} is not a number.", cell=cells[places[0]].strip()[:40], n=column + 1)
        raise RetinaError(cause, rows[places[0]].number)
