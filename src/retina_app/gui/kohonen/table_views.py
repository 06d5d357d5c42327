"""Views that are tables of text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from ...analysis.groups import Grouping, readable_number
from ...analysis.samples import Samples
from ...language import number, tr
from ...table import Table
from ..look import theme
from ..state.scene import MapMoment
from ..views.text import LEFT, RIGHT
from ..views.tiles import Index

Role = Qt.ItemDataRole
MOST_MEASURED = 40  # columns that are fitted to their texts; a wider table gets equal columns


@dataclass(frozen=True)
class TableCell:
    text: str
    is_number: bool = False
    is_muted: bool = False
    tint: QColor | None = None


class CellModel(QAbstractTableModel):
    """Only the cells on screen are asked for, so a table of any size opens at once."""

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
        self._content: object = self

    @property
    def widget(self) -> QWidget:
        return self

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

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        spare = max(0, self.viewport().width() - sum(self._widths))
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width + min(spare // len(self._widths), theme.em(6)))


class RowsView(TextTable):
    """The table that the samples come from."""

    def show_moment(self, moment: MapMoment) -> None:
        samples = moment.scene.samples
        table, columns = samples.table, samples.columns
        if not table or not columns or not self.is_new(samples):
            return
        learned, is_kept = set(columns.learned), np.zeros(len(table.numbers), bool)
        is_kept[samples.numbers - 1] = True

        def cell(row: int, column: int) -> TableCell:
            if column in learned and is_kept[row]:
                return replace(_cell_of(table, row, column), tint=theme.faded(theme.colours.accent, 0.06))
            return replace(_cell_of(table, row, column), is_muted=True)

        self.show_cells(table.names, len(table.numbers), cell)


class MeansView(TextTable):
    """A line for each dimension, and a column for each group."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.verticalHeader().hide()
        self.setAlternatingRowColors(False)

    def show_moment(self, moment: MapMoment) -> None:
        samples, grouping = moment.scene.samples, moment.scene.grouping
        if not self.is_new(grouping):
            return
        if not grouping:
            return self.show_cells([tr("The means will appear when the map is at rest.")], 0, lambda *_: TableCell(""))
        gaps = np.nan_to_num(grouping.means - grouping.means[0])
        strengths = 0.3 * gaps / np.maximum(np.abs(gaps).max(axis=0), np.finfo(float).tiny)
        texts = cache(partial(means_line, samples, grouping))

        def cell(row: int, column: int) -> TableCell:
            plain = TableCell(texts(row)[column], is_number=column > 0, is_muted=row == 0)
            if row == 0 or not 1 <= column <= len(grouping.groups):
                return plain
            strength = float(strengths[column, row - 1])
            colour = theme.colours.warning if strength > 0 else theme.colours.accent
            return replace(plain, tint=theme.faded(colour, abs(strength)))

        self.show_cells(means_header(grouping), samples.dimensions + 1, cell)


def means_header(grouping: Grouping) -> list[str]:
    return ["", *(tr("Group {n}", n=group.number) for group in grouping.groups), tr("All")]


def means_line(samples: Samples, grouping: Grouping, line: int) -> list[str]:
    """Line 0 counts the samples. Each later line gives the means of one dimension, or the shares of a category."""
    if line == 0:
        return [tr("Samples"), *(str(group.size) for group in grouping.groups), str(len(samples))]
    dimension = line - 1
    overall, *means = grouping.means[:, dimension].tolist()
    if dimension >= samples.measure_count:
        texts = ["" if np.isnan(share) else number(share, ".0%") for share in (*means, overall)]
    else:
        widest_gap = float(np.nan_to_num(np.abs(np.subtract(means, overall))).max())
        texts = [readable_number(mean, widest_gap) for mean in (*means, overall)]
    return [samples.names[dimension], *texts]


class NewRowsView(TextTable):
    """The rows that were placed afterwards: what the map says of each, then its own values."""

    def show_moment(self, moment: MapMoment) -> None:
        scene, placed = moment.scene, moment.scene.placement
        if not self.is_new(placed):
            return
        neurons, grouping, filled = scene.map, scene.grouping, scene.filled_rows
        if not (placed and neurons and grouping and filled and (given := placed.rows.table)):
            return self.show_cells(
                [tr("The new rows will appear when the map is at rest.")], 0, lambda *_: TableCell("")
            )
        samples = np.full(len(given.numbers), -1)  # for each row of the table; -1 if it was not placed
        samples[placed.rows.numbers - 1] = np.arange(len(placed.rows))
        winners = placed.fit.winners
        answers: dict[str, Callable[[int], str]] = {
            tr("Group"): lambda sample: str(grouping.of_neuron[winners[sample]]),
            tr("Winner"): lambda sample: neurons.address(int(winners[sample])) + (" ☆" if placed.far[sample] else ""),
        }
        if scene.guesses:
            answers[tr("Guess")] = lambda sample: scene.guesses[sample]
        texts = list(answers.values())

        def cell(row: int, column: int) -> TableCell:
            if column < len(texts):
                text = texts[column](samples[row]) if samples[row] >= 0 else ""
                return TableCell(text, tint=theme.faded(theme.colours.accent, 0.06))
            own, read = (_cell_of(table, row, column - len(texts)) for table in (given, filled))
            if own.text == read.text:
                return replace(read, is_muted=bool(samples[row] < 0))
            text = readable_number(float(filled.numbers[row, column - len(texts)])) if read.is_number else read.text
            return TableCell(f"≈ {text}", read.is_number, tint=theme.faded(theme.colours.warning, 0.2))

        self.show_cells([*answers, *given.names], len(samples), cell)


def _cell_of(table: Table, row: int, column: int) -> TableCell:
    if column in table.texts:
        return TableCell(table.texts[column][row])
    if np.isnan(value := float(table.numbers[row, column])):
        return TableCell("", is_number=True)
    return TableCell(number(value, ".12g").zfill(table.notation.digits.get(column, 0)), is_number=True)
