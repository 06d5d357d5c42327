"""A read-only table of text, which opens at once at any size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ...language import number
from ...table import Table
from ..look import theme
from .text import LEFT, RIGHT
from .tiles import Index

Role = Qt.ItemDataRole
MOST_MEASURED = 40  # columns that are fitted to their texts; a wider table gets equal columns


@dataclass(frozen=True)
class TableCell:
    text: str
    is_number: bool = False
    colour: str = ""  # of the text, if not the usual one
    tint: QColor | None = None  # of the background


class CellModel(QAbstractTableModel):
    """Qt asks only for the cells that are on screen."""

    def __init__(
        self, parent: QObject, header: Sequence[str], rows: int, cell: Callable[[int, int], TableCell]
    ) -> None:
        super().__init__(parent)
        self.header, self._rows, self.cell = header, rows, cell

    def rowCount(self, parent: Index | None = None) -> int:
        return self._rows

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.header)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.header[section] if orientation == Qt.Orientation.Horizontal else str(section + 1)
        if role == Role.TextAlignmentRole and orientation == Qt.Orientation.Horizontal and self._rows:
            return RIGHT if self.cell(0, section).is_number else LEFT
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        cell = self.cell(index.row(), index.column())
        if role == Role.DisplayRole:
            return cell.text
        if role == Role.TextAlignmentRole:
            return RIGHT if cell.is_number else LEFT
        if role == Role.ForegroundRole:
            return QColor(cell.colour or theme.colours.text)
        return cell.tint if role == Role.BackgroundRole else None


class TextTable(QTableView):
    def __init__(self, title: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName(title)
        self.setObjectName("plain")
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setResizeContentsPrecision(30)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.em(1.75))
        self._widths: list[int] = []
        self._content: object = self

    def is_new(self, content: object) -> bool:
        """Whether the table must be filled again, which loses its scrolling position."""
        is_new, self._content = content is not self._content, content
        return is_new

    def show_cells(self, header: Sequence[str], rows: int, cell: Callable[[int, int], TableCell]) -> None:
        if earlier := self.model():
            earlier.deleteLater()
        self.setModel(CellModel(self, header, rows, cell))
        self._widths = []
        if len(header) <= MOST_MEASURED:
            self.resizeColumnsToContents()
            self._widths = [min(self.columnWidth(column), theme.em(30)) for column in range(len(header))]
        self._share_width()

    def say(self, hint: str) -> None:
        """Show this sentence in place of the table."""
        self.show_cells([hint], 0, lambda *_: TableCell(""))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        spare = max(0, self.viewport().width() - sum(self._widths))
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width + min(spare // len(self._widths), theme.em(6)))


def cell_of(table: Table, row: int, column: int) -> TableCell:
    """A value of a user's table, written as its file has it."""
    if column in table.texts:
        return TableCell(table.texts[column][row])
    if np.isnan(value := float(table.numbers[row, column])):
        return TableCell("", is_number=True)
    return TableCell(number(value, ".12g").zfill(table.notation.digits.get(column, 0)), is_number=True)
