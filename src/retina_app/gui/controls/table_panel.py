"""Which columns of the table are learned, why the others are not, and which tell its rows apart."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ...analysis.columns import Columns, are_names, reasons_not_learned
from ...asides import describe_asides
from ...errors import RetinaError
from ...language import tr
from ...table import Table
from ..jobs.background_value import BackgroundValue
from ..look import theme
from ..look.theme import plain_tip
from ..state.document import Document
from .widgets import choice, column, described, holder, label, row

NAME, REMARK = 0, 1  # the two columns of the list
MOST_ROWS = 9  # With more, the list scrolls.
Check = Qt.CheckState


def list_columns(box: QComboBox, first: str, table: Table) -> None:
    """The data of each item is the position of its column. The `first` item stands for no column."""
    box.clear()
    box.addItem(first, None)
    for place, name in enumerate(table.names):
        box.addItem(name, place)
    box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + theme.em(1.5), theme.em(30)))


class Remarks(NamedTuple):
    """What is said of each column. It takes a look at the whole table, so it is computed in a worker."""

    reasons: dict[int, str]  # why it is not learned
    amounts: set[int]  # the columns that can have a log scale
    has_gaps: bool  # in the columns of numbers that are learned

    @classmethod
    def of(cls, table: Table, columns: Columns) -> "Remarks":
        lowest, highest = np.fmin.reduce(table.numbers, axis=0), np.fmax.reduce(table.numbers, axis=0)
        amounts = set(np.flatnonzero((lowest >= 0) & (highest > 1)).tolist())
        has_gaps = np.isnan(table.numbers.min(axis=0)[list(columns.measures)]).any()
        return cls(reasons_not_learned(table, columns), amounts, bool(has_gaps))


class TablePanel(QWidget):
    def __init__(self, document: Document, for_map: bool = True) -> None:
        """Only a map can show the names of the rows, and learn on a log scale."""
        super().__init__()
        self._document, self._for_map = document, for_map
        self._listed: Table | None = None
        self._remarks = BackgroundValue[Remarks](self)
        self.columns = QTreeWidget(columnCount=2)
        self.columns.setHeaderHidden(True)
        self.columns.setRootIsDecorated(False)
        self.columns.setUniformRowHeights(True)
        described(self.columns, tr("Columns"), tr("The ticked columns are learned."))
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.columns.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.columns.header().setStretchLastSection(False)
        self.columns.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.label = choice(tr("Class"), tr("The column that holds the class of each row."), {})
        self.name = choice(tr("Name"), tr("The column whose texts are written on the map."), {})
        self.asides, self.problem = label(role="muted", wrap=True), label(role="problem", wrap=True)
        self.whole_rows = QCheckBox(title := tr("Whole rows only"))
        described(self.whole_rows, title, tr("Leave out every row that has a missing value."))
        classes, names = (holder(row((label(box.accessibleName()), 1), (box, 2))) for box in (self.label, self.name))
        self.setLayout(column(self.asides, (self.columns, 1), self.problem, classes, names, self.whole_rows, gap=5))
        names.setVisible(for_map)
        self.problem.hide()
        self.whole_rows.hide()

        self.columns.itemChanged.connect(self._tick)
        self.label.activated.connect(self._choose_roles)
        self.name.activated.connect(self._choose_roles)
        self.whole_rows.clicked.connect(self._choose_whole_rows)
        self._remarks.arrived.connect(self._show_remarks)
        document.samples_changed.connect(self._refresh)

    def item(self, place: int) -> QTreeWidgetItem:
        item = self.columns.topLevelItem(place)
        assert item
        return item

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _tick(self, item: QTreeWidgetItem, part: int) -> None:
        source, place = self._document.project.table_source, self.columns.indexOfTopLevelItem(item)
        table, chosen, is_ticked = source.table, source.columns, item.checkState(part) == Check.Checked
        assert table
        assert chosen
        if part == REMARK:
            return self._apply(chosen.with_log_scale(place, is_ticked))
        learned = {*chosen.learned, place} if is_ticked else set(chosen.learned) - {place}
        # A column has one role: once it is learned, it is no longer the class or the name.
        class_column, name_column = (None if each in learned else each for each in (chosen.label, chosen.name))
        try:
            self._apply(replace(chosen, label=class_column, name=name_column).learning(table, sorted(learned)))
        except RetinaError as error:
            self._refresh()
            self.problem.setText(str(error))
            self.problem.show()

    def _choose_roles(self) -> None:
        source, roles = self._document.project.table_source, (self.label.currentData(), self.name.currentData())
        assert source.table
        assert source.columns
        learned = [place for place in source.columns.learned if place not in roles]
        self._apply(replace(source.columns, label=roles[0], name=roles[1]).learning(source.table, learned))

    def _choose_whole_rows(self) -> None:
        if chosen := self._document.project.table_source.columns:
            self._apply(replace(chosen, whole_rows=self.whole_rows.isChecked()))

    def _apply(self, columns: Columns) -> None:
        project = self._document.project
        self._document.edit(tr("Columns"), **project.changes_for(replace(project.table_source, columns=columns)))

    def _refresh(self) -> None:
        source = self._document.project.table_source
        table, chosen = source.table, source.columns
        if not table or not chosen or not self.isVisible():
            return
        self.problem.hide()
        self.whole_rows.setChecked(chosen.whole_rows)
        learned = set(chosen.learned)
        with QSignalBlocker(self.columns):
            if table is not self._listed:
                self._list(table)
            for place in range(len(table.names)):
                self.item(place).setCheckState(NAME, Check.Checked if place in learned else Check.Unchecked)
        roles = chosen.label, chosen.name
        if self._for_map and chosen.name is None and chosen.label in table.texts:
            roles = roles[::-1] if are_names(table.texts[chosen.label]) else roles
        for box, role in zip((self.label, self.name), roles, strict=True):
            box.setCurrentIndex(0 if role is None else role + 1)
        self._remarks.follow((table, chosen, source.standardise), lambda: Remarks.of(table, chosen))

    def _list(self, table: Table) -> None:
        self._listed, names = table, table.names
        self.asides.setText(describe_asides(table.asides))
        self.asides.setVisible(any(each.kind != "header" for each in table.asides))  # The list shows the header.
        self.columns.clear()
        for name in names:
            item = QTreeWidgetItem(self.columns, [name])
            item.setToolTip(NAME, plain_tip(name))
            item.setForeground(REMARK, QColor(theme.colours.muted))
            item.setCheckState(NAME, Check.Unchecked)
        if self._for_map:
            self.columns.setFixedHeight(min(len(names), MOST_ROWS) * self.columns.sizeHintForRow(0) + 6)
        for box in self.label, self.name:
            list_columns(box, tr("None"), table)

    def _show_remarks(self, remarks: Remarks) -> None:
        source = self._document.project.table_source
        if source.table is not self._listed or not (chosen := source.columns):
            return
        self.whole_rows.setVisible(self._for_map and (remarks.has_gaps or chosen.whole_rows))
        scalable = (remarks.amounts | set(chosen.logs)) & set(chosen.measures)
        with QSignalBlocker(self.columns):
            for place in range(self.columns.topLevelItemCount()):
                item = self.item(place)
                if place in scalable and source.standardise and self._for_map:
                    item.setText(REMARK, tr("log"))
                    item.setToolTip(REMARK, tr("Learn on a log scale, which suits amounts with a long tail."))
                    item.setCheckState(REMARK, Check.Checked if place in chosen.logs else Check.Unchecked)
                else:
                    remark = remarks.reasons.get(place, tr("categories") if place in chosen.categories else "")
                    item.setText(REMARK, remark)
                    item.setToolTip(REMARK, plain_tip(remark))
                    item.setData(REMARK, Qt.ItemDataRole.CheckStateRole, None)
        self.columns.setColumnWidth(REMARK, min(self.columns.sizeHintForColumn(REMARK), self.width() // 2))
