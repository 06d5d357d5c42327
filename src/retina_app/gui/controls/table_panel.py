"""Which columns of the table are learned, and which tell its rows apart."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from ...analysis.columns import Columns, are_names
from ...asides import describe_asides
from ...language import tr
from ...table import Table
from ..look import theme
from ..state.document import Document
from .widgets import choice, column, described, label, row


class TablePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.columns = described(QListWidget(), tr("Columns"), tr("The columns that the map learns."))
        self.columns.setFixedHeight(theme.em(6.5))
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.label = choice(tr("Class"), tr("The column that colours the map, which does not learn from it."), {})
        self.name = choice(tr("Name"), tr("The column whose texts are written on the map."), {})
        self.asides = label(role="muted", wrap=True)
        boxes = [row((label(box.accessibleName()), 1), (box, 2)) for box in (self.label, self.name)]
        self.setLayout(column(self.asides, self.columns, *boxes, gap=5))
        self.columns.itemChanged.connect(self._choose)
        self.label.activated.connect(self._choose)
        self.name.activated.connect(self._choose)
        self._listed: Table | None = None
        document.samples_changed.connect(self._follow)
        self._follow()

    def _choose(self) -> None:
        items = map(self.columns.item, range(self.columns.count()))
        ticked = [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]
        classing, naming = self.label.currentData(), self.name.currentData()
        measures = tuple(index for index in ticked if index not in (classing, naming))
        project = self._document.project
        chosen = project.table_source.columns or Columns((), None)
        source = replace(project.table_source, columns=replace(chosen, measures=measures, label=classing, name=naming))
        self._document.edit(tr("Columns"), **project.changes_for(source))

    def _follow(self) -> None:
        source = self._document.project.table_source
        table, chosen = source.table, source.columns
        if not table or not chosen:
            return
        with QSignalBlocker(self.columns):
            if table is not self._listed:
                self._list(table)
            measures = set(chosen.measures)
            for item in map(self.columns.item, range(self.columns.count())):
                ticked = item.data(Qt.ItemDataRole.UserRole) in measures
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        places = chosen.label, chosen.name
        if chosen.name is None and chosen.label in table.texts and are_names(table.texts[chosen.label]):
            places = places[::-1]
        for box, place in zip((self.label, self.name), places, strict=True):
            box.setCurrentIndex(0 if place is None else place + 1)

    def _list(self, table: Table) -> None:
        self._listed, names = table, table.names
        self.asides.setText(describe_asides(table.asides))
        self.asides.setVisible(any(each.kind != "header" for each in table.asides))  # its names are listed below
        self.columns.clear()
        for index in range(len(names)):
            if index not in table.texts:
                QListWidgetItem(names[index], self.columns).setData(Qt.ItemDataRole.UserRole, index)
        for box in self.label, self.name:
            box.clear()
            box.addItem(tr("None"), None)
            for index, name in enumerate(names):
                box.addItem(name, index)
