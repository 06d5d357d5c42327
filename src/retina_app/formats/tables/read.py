"""Tables from text files and workbooks."""

import csv
import io
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from ... import limits
from ...arrays import Floats
from ...errors import RetinaError, about_file
from ...language import tr
from ...progress import blocks, report
from ...table import LABEL_NAME, Table
from ..disk import read_bytes, text_lines
from .cells import decimal_mark, is_missing, parse
from .layout import Layout, find_layout, spread_sample

DECIMAL_MARKS = {"point": ".", "comma": ","}
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SWAP_MARKS = str.maketrans(",.", ".,")
STRAY_SHARE = 0.2  # with fewer words than this, a column is numbers with a slip in it


def load_table(path: str | Path, decimal: str | None = None) -> Table:
    """Read a CSV-like file or a workbook. `decimal`, "point" or "comma", settles numbers like 1,234."""
    with about_file(path):
        data = read_bytes(Path(path))
        if data.startswith(WORKBOOK_SIGNATURES):
            return read_table(workbook_lines(data), decimal, "\t")
        return read_table(text_lines(data), decimal)


def read_table(
    lines: list[str], decimal: str | None = None, delimiter: str | None = None, *, labelled_ends: bool = False
) -> Table:
    """With `labelled_ends`, a single word in the first or last column makes it text."""
    layout = find_layout(lines, delimiter)
    limits.check_table(len(layout.rows) * layout.width)
    sample = [(row[0], layout.cells(*row)) for row in spread_sample(layout.rows, max(10, 5000 // layout.width))]
    all_cells = ((line, cell) for line, cells in sample for cell in cells)
    mark = DECIMAL_MARKS[decimal] if decimal else decimal_mark(all_cells, layout.delimiter)
    texts: dict[int, list[str]] = {}
    for index, column in enumerate(zip(*(cells for _, cells in sample), strict=True)):
        present = [cell for cell in column if not is_missing(cell)]
        words = sum(parse(cell, mark) is None for cell in present)
        tolerated = 0 if labelled_ends and index in (0, layout.width - 1) else max(1, STRAY_SHARE * len(present))
        named = layout.header and LABEL_NAME.fullmatch(layout.header[index])
        if named or words > tolerated or words == len(present) > 0:
            texts[index] = []

    numbers = np.empty((len(layout.rows), layout.width))
    for block in blocks(len(numbers), 100_000 // layout.width, counted=True):
        rows = layout.rows[block]
        quick = _plain_numbers(layout, rows, texts, mark)
        numbers[block] = _any_numbers(layout, rows, texts, mark) if quick is None else quick
    if not labelled_ends:
        texts = {index: [cell.strip() for cell in cells] for index, cells in texts.items()}
    return Table(layout.header, numbers, texts)


def _plain_numbers(
    layout: Layout, rows: list[tuple[int, str]], texts: dict[int, list[str]], mark: str
) -> Floats | None:
    """NumPy's fast reader, for rows with nothing unusual in them."""
    if mark == ",":
        if texts or layout.delimiter == ",":
            return None
        rows = [(line, text.translate(_SWAP_MARKS)) for line, text in rows]

    def collector(cells: list[str]) -> Callable[[str], int]:
        return lambda cell: cells.append(cell) or 0  # type: ignore[func-returns-value]

    for kind in np.int64, np.float64:  # whole numbers are read three times faster
        found: dict[int, list[str]] = {index: [] for index in texts}
        with suppress(ValueError, TypeError):
            numbers = np.loadtxt(
                [text for _, text in rows],
                kind,
                delimiter=layout.delimiter,
                comments=None,
                quotechar='"',
                ndmin=2,
                converters={index: collector(cells) for index, cells in found.items()},
            ).astype(float)
            if numbers.shape != (len(rows), layout.width):
                return None
            for index, cells in found.items():
                texts[index] += cells
                numbers[:, index] = np.nan
            return numbers
    return None


def _any_numbers(layout: Layout, rows: list[tuple[int, str]], texts: dict[int, list[str]], mark: str) -> Floats:
    values: list[float] = []
    for line, text in rows:
        for index, cell in enumerate(layout.cells(line, text)):
            value: float | None
            if index in texts:
                texts[index].append(cell)
                value = np.nan
            elif (plain := cell.replace(mark, "", 1)).isdigit() and plain.isascii():  # the usual case, quickly
                value = float(cell.replace(",", "."))
            elif (value := parse(cell, mark)) is None:
                cause = tr("“{cell}” in column {n} is not a number.", cell=cell.strip()[:40], n=index + 1)
                raise RetinaError(cause, line)
            values.append(value)
    return np.reshape(values, (len(rows), layout.width))


def workbook_lines(data: bytes) -> list[str]:
    """The fullest sheet, as tab-separated lines."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            limits.check_bytes(sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        sheet = max(sheets, key=lambda each: each.height * each.width)
        limits.check_table(sheet.height * sheet.width)
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for done, row in enumerate(sheet.iter_rows() if sheet.height else ()):
            report(min(done / sheet.height, 1))
            writer.writerow(
                f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).splitlines()) for cell in row
            )
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise RetinaError(tr("This is not a workbook that Retina can read ({cause}).", cause=error)) from error
    return text.getvalue().split("\n")
