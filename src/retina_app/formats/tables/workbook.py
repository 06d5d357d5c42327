"""The lines of a text file, or of the sheet of a workbook that holds its data."""

import csv
import io
import zipfile
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from ... import limits
from ...asides import Aside
from ...errors import RetinaError
from ...language import tr
from ...progress import report
from ..disk import text_lines
from .cells import is_number

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SAMPLE_CELLS = 200_000  # how much of each sheet is looked at to choose one
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and the column of the first cell, then of the last


class Sheet(NamedTuple):
    lines: list[str]
    delimiter: str | None = None  # unknown for a text, and for a single column whose cells may each hold a whole row
    asides: tuple[Aside, ...] = ()  # the other sheets


def read_sheet(data: bytes) -> Sheet:
    """The lines of a text or, for a workbook, of the visible sheet that has the most values."""
    if not data.startswith(WORKBOOK_SIGNATURES):
        return Sheet(text_lines(data))
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        names = _check_archive(data) if data.startswith(b"PK") else []
        is_ods = "content.xml" in names  # calamine cannot give the merged cells of an ods file
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in visible]
        sheets = [sheet for sheet in sheets if sheet.height]
        if not sheets:
            raise RetinaError(tr("The visible sheets of this workbook are empty."))
        chosen = max(sheets, key=_value_count) if len(sheets) > 1 else sheets[0]
        empty = set(visible) - {sheet.name for sheet in sheets}
        others = [Aside.of("sheet", None, name) for name in book.sheet_names if name not in {chosen.name, *empty}]
        merged = _ods_merges(data, chosen.name) if is_ods else chosen.merged_cell_ranges or []
        return Sheet(_lines(chosen, merged), "\t" if chosen.width > 1 else None, tuple(others))
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError, ElementTree.ParseError) as error:
        raise RetinaError(tr("This is not a workbook that Retina can read ({cause}).", cause=error)) from error


def _check_archive(data: bytes) -> list[str]:
    """The names in a zip archive. One that is too large, or is not a workbook, is refused."""
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    limits.check_bytes(sum(member.file_size for member in members))
    names = [member.filename for member in members]
    if names and all(name.endswith(".npy") for name in names):
        raise RetinaError(tr("NumPy's .npy and .npz files are not read: save the array with numpy.savetxt."))
    if not {"content.xml", "[Content_Types].xml"} & set(names):
        raise RetinaError(tr("This is a zip archive: unpack it, then open its files."))
    return names


def _value_count(sheet: "CalamineSheet") -> tuple[float, int]:
    """The number of values in a sheet, then of filled cells. A sheet of notes has many cells but few values."""
    report()
    top = sheet.start[0] if sheet.start else 0
    rows = list(islice(sheet.iter_rows(), top, top + SAMPLE_CELLS // sheet.width + 1))
    texts = [text for row in rows for cell in row if (text := str(cell))]
    return sum(len(text) == 1 or is_number(text) for text in texts) * sheet.height / len(rows), len(texts)


def _ods_merges(data: bytes, sheet_name: str) -> list[Merge]:
    """The cells of one sheet of a LibreOffice file that are merged down several rows."""
    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    if b"number-rows-spanned" not in content:
        return []

    def count(element: ElementTree.Element, what: str) -> int:
        text = element.get(f"{_ODS}number-{what}", "")
        return int(text[:9]) if text.isdecimal() else 1

    merges: list[Merge] = []
    top = 0
    for _, element in ElementTree.iterparse(io.BytesIO(content)):
        if element.tag == f"{_ODS}table":  # its rows have all been seen
            if element.get(f"{_ODS}name") == sheet_name:
                break
            merges, top = [], 0
        elif element.tag == f"{_ODS}table-row":
            report()
            left = 0
            for cell in element:
                if (height := count(cell, "rows-spanned")) > 1:
                    merges.append(((top, left), (top + height - 1, left + count(cell, "columns-spanned") - 1)))
                left += count(cell, "columns-repeated")
            top += count(element, "rows-repeated")
            element.clear()
    return merges


def _lines(sheet: "CalamineSheet", merged: list[Merge]) -> list[str]:
    """A line for each row. A cell merged down several rows is repeated in each of them."""
    limits.check_table(sheet.height * sheet.width)
    left, bottom = sheet.start[1] if sheet.start else 0, sheet.end[0] + 1 if sheet.end else 1
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (last, right) in merged:
        if column == right and 0 <= column - left < sheet.width:
            merges.setdefault(top, []).append((column - left, last))
    running: dict[int, tuple[str, int]] = {}
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for index, row in enumerate(sheet.iter_rows()):
        report(index / bottom)
        cells = [f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).splitlines()) for cell in row]
        cells = cells[-sheet.width :]
        running |= {column: (cells[column], last) for column, last in merges.get(index, ())}
        for column, (cell, last) in running.items():
            cells[column] = cell if index <= last and any(cells) else cells[column]
        if sheet.width > 1:
            writer.writerow(cells)
        else:
            text.write(cells[0] + "\n")
    return text.getvalue().split("\n")
