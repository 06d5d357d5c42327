"""Views that are tables of text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from ...analysis.samples import Samples
from ...language import number
from ..look import theme
from ..state.scene import MapMoment
from ..views.figure import LEFT, RIGHT
from ..views.tiles import Index

Role = Qt.ItemDataRole
MOST_MEASURED = 40  # columns that are fitted to their texts; a wider table gets equal columns


@dataclass(frozen=True)
class Cell:
    text: str
    is_number: bool = False
    is_muted: bool = False
    tint: QColor | None = None


class CellModel(QAbstractTableModel):
    """Only the cells on screen are asked for, so a table of any size opens at once."""

    def __init__(self, parent: QObject, header: Sequence[str], rows: int, cell: Callable[[int, int], Cell]) -> None:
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
        if role not in (Role.DisplayRole, Role.TextAlignmentRole, Role.ForegroundRole, Role.BackgroundRole):
            return None
        cell = self.cell(index.row(), index.column())
        if role == Role.DisplayRole:
            return cell.text
        if role == Role.TextAlignmentRole:
            return RIGHT if cell.is_number else LEFT
        if role == Role.ForegroundRole:
            return QColor(theme.colours.muted if cell.is_muted else theme.colours.text)
        return cell.tint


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

    @property
    def widget(self) -> QWidget:
        return self

    def show_cells(self, header: Sequence[str], rows: int, cell: Callable[[int, int], Cell]) -> None:
        if earlier := self.model():
            earlier.deleteLater()
        self.setModel(CellModel(self, header, rows, cell))
        self._widths = []
        if len(header) <= MOST_MEASURED:
            self.resizeColumnsToContents()
            self._widths = [min(self.columnWidth(column), theme.em(18)) for column in range(len(header))]
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        spare = max(0, self.viewport().width() - sum(self._widths))
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width + spare // len(self._widths))


class RowsView(TextTable):
    """The table that the samples come from."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._samples: Samples | None = None

    def show_moment(self, moment: MapMoment) -> None:
        samples = moment.scene.samples
        table, columns = samples.table, samples.columns
        if samples is self._samples or not table or not columns:
            return
        self._samples, learned = samples, set(columns.measures)
        is_kept = np.zeros(len(table.numbers), bool)
        is_kept[samples.numbers - 1] = True

        def cell(row: int, column: int) -> Cell:
            is_muted = column not in learned or not is_kept[row]
            tint = theme.faded(theme.colours.accent, 0.06) if not is_muted else None
            if column in table.texts:
                return Cell(table.texts[column][row], False, is_muted, tint)
            value = table.numbers[row, column]
            return Cell("" if np.isnan(value) else number(value, ".12g"), True, is_muted, tint)

        self.show_cells(table.names, len(table.numbers), cell)
