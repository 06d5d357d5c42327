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
from .widgets import choice, column, described, label, row, show_text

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
    """The columns to learn, and the class. Its two subclasses lay them out, for the perceptron and for a map."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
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
        self.asides, self.problem = label(role="muted", wrap=True), label(role="problem", wrap=True)
        self.problem.hide()

        self.columns.itemChanged.connect(self._tick)
        self.label.activated.connect(self._choose_roles)
        self._remarks.arrived.connect(self._show_remarks)
        document.samples_changed.connect(self._refresh)

    def item(self, place: int) -> QTreeWidgetItem:
        item = self.columns.topLevelItem(place)
        assert item
        return item

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @property
    def _chosen(self) -> Columns:
        columns = self._document.project.table_source.columns
        assert columns
        return columns

    def _tick(self, item: QTreeWidgetItem, part: int) -> None:
        chosen, place = self._chosen, self.columns.indexOfTopLevelItem(item)
        is_ticked = item.checkState(part) == Check.Checked
        if part == REMARK:
            return self._apply(chosen.with_log_scale(place, is_ticked))
        learned = {*chosen.learned, place} if is_ticked else set(chosen.learned) - {place}
        # A column has one role: once it is learned, it is no longer the class or the name.
        class_column, name_column = (None if each in learned else each for each in (chosen.label, chosen.name))
        self._learn(sorted(learned), class_column, name_column)

    def _choose_roles(self) -> None:
        roles = self._roles()
        self._learn([place for place in self._chosen.learned if place not in roles], *roles)

    def _roles(self) -> tuple[int | None, int | None]:
        """The columns that the user has chosen for the class and for the name."""
        return self.label.currentData(), self._chosen.name

    def _learn(self, learned: list[int], class_column: int | None, name_column: int | None) -> None:
        assert self._listed
        try:
            self._apply(replace(self._chosen, label=class_column, name=name_column).learning(self._listed, learned))
        except RetinaError as error:
            self._refresh()
            show_text(self.problem, str(error))

    def _apply(self, columns: Columns) -> None:
        project = self._document.project
        self._document.edit(tr("Columns"), **project.changes_for(replace(project.table_source, columns=columns)))

    def _refresh(self) -> None:
        source = self._document.project.table_source
        table, chosen = source.table, source.columns
        if not table or not chosen or not self.isVisible():
            return
        self.problem.hide()
        learned = set(chosen.learned)
        with QSignalBlocker(self.columns):
            if table is not self._listed:
                self._list(table)
            for place in range(len(table.names)):
                self.item(place).setCheckState(NAME, Check.Checked if place in learned else Check.Unchecked)
        self._show_choices(table, chosen)
        self._remarks.follow((table, chosen, source.standardise), lambda: Remarks.of(table, chosen))

    def _list(self, table: Table) -> None:
        self._listed = table
        self.asides.setText(describe_asides(table.asides))
        self.asides.setVisible(any(each.kind != "header" for each in table.asides))  # The list shows the header.
        self.columns.clear()
        for name in table.names:
            item = QTreeWidgetItem(self.columns, [name])
            item.setToolTip(NAME, plain_tip(name))
            item.setForeground(REMARK, QColor(theme.colours.muted))
            item.setCheckState(NAME, Check.Unchecked)
        list_columns(self.label, tr("None"), table)

    def _show_choices(self, table: Table, chosen: Columns) -> None:
        _select(self.label, chosen.label)

    def _show_remarks(self, remarks: Remarks) -> None:
        if self._document.project.table_source.table is self._listed:
            with QSignalBlocker(self.columns):
                self._write_remarks(remarks, self._chosen)
            self.columns.setColumnWidth(REMARK, min(self.columns.sizeHintForColumn(REMARK), self.width() // 2))

    def _write_remarks(self, remarks: Remarks, chosen: Columns) -> None:
        for place in range(self.columns.topLevelItemCount()):
            item = self.item(place)
            item.setText(REMARK, remarks.reasons.get(place, tr("categories") if place in chosen.categories else ""))
            item.setToolTip(REMARK, plain_tip(item.text(REMARK)))
            item.setData(REMARK, Qt.ItemDataRole.CheckStateRole, None)


class NetworkTablePanel(TablePanel):
    """The class comes first: it may be only a guess, and all that the perceptron learns depends on it."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        target, inputs = label(tr("The class to predict"), "heading"), label(tr("From these columns"), "heading")
        self.setLayout(column(self.asides, target, self.label, inputs, (self.columns, 1), self.problem, gap=5))


class MapTablePanel(TablePanel):
    """A map can also show the names of the rows, learn on a log scale, and learn rows that have gaps."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.name = choice(tr("Name"), tr("The column whose texts are written on the map."), {})
        self.whole_rows = QCheckBox(title := tr("Whole rows only"))
        described(self.whole_rows, title, tr("Leave out every row that has a missing value."))
        self.whole_rows.hide()
        classes, names = (row((label(box.accessibleName()), 1), (box, 2)) for box in (self.label, self.name))
        self.setLayout(column(self.asides, (self.columns, 1), self.problem, classes, names, self.whole_rows, gap=5))
        self.name.activated.connect(self._choose_roles)
        self.whole_rows.clicked.connect(lambda is_ticked: self._apply(replace(self._chosen, whole_rows=is_ticked)))

    def _roles(self) -> tuple[int | None, int | None]:
        return self.label.currentData(), self.name.currentData()

    def _list(self, table: Table) -> None:
        super()._list(table)
        self.columns.setFixedHeight(min(len(table.names), MOST_ROWS) * self.columns.sizeHintForRow(0) + 6)
        list_columns(self.name, tr("None"), table)

    def _show_choices(self, table: Table, chosen: Columns) -> None:
        is_class_a_name = chosen.name is None and chosen.label in table.texts and are_names(table.texts[chosen.label])
        _select(self.label, None if is_class_a_name else chosen.label)
        _select(self.name, chosen.label if is_class_a_name else chosen.name)
        self.whole_rows.setChecked(chosen.whole_rows)

    def _write_remarks(self, remarks: Remarks, chosen: Columns) -> None:
        super()._write_remarks(remarks, chosen)
        self.whole_rows.setVisible(remarks.has_gaps or chosen.whole_rows)
        if self._document.project.table_source.standardise:
            for place in (remarks.amounts | set(chosen.logs)) & set(chosen.measures):
                item = self.item(place)
                item.setText(REMARK, tr("log"))
                item.setToolTip(REMARK, tr("Learn on a log scale, which suits amounts with a long tail."))
                item.setCheckState(REMARK, Check.Checked if place in chosen.logs else Check.Unchecked)


def _select(box: QComboBox, place: int | None) -> None:
    box.setCurrentIndex(0 if place is None else place + 1)
