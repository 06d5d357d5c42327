"""Chooses what the map learns and how."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from ...analysis.columns import Columns
from ...analysis.source_settings import OWN_SOURCES, SHAPES, SourceSettings
from ...language import tr
from ...learning.maps.settings import GrowthSettings, MapSettings
from ...table import Table
from ..controls.forms import SettingsForm
from ..controls.widgets import button, choice, column, described, holder, label, row
from ..look import theme
from ..state.workspace import Workspace

SOURCE_SETTINGS = {"table": ["standardise"], "alphabet": ["count", "noise"], "painted": []}


class SourcePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        document = workspace.document
        titles = {kind: tr(title) for kind, title in (SHAPES | OWN_SOURCES).items()}
        self.kind = choice(tr("Samples"), tr("What the map learns."), titles)
        self.kind.insertSeparator(len(SHAPES))
        self.source = SettingsForm(document, SourceSettings, without=["kind"], folded=False)
        self.wipe = button(tr("Clear"), tr("Remove all the painted samples."), self._wipe)
        self.open = button(tr("Open a table…"), tr("A CSV file or a workbook."), workspace.table_wanted.emit)
        self.columns = described(QListWidget(), tr("Columns"), tr("The columns that the map learns."))
        self.columns.setFixedHeight(theme.em(6.5))
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.label = choice(tr("Label"), tr("The column that names the rows. The map does not learn from it."), {})
        self._table = holder(column(self.columns, row(label(tr("Label")), (self.label, 1))))
        self.summary = label(role="muted", wrap=True)
        self.grow = described(QCheckBox(tr("Dynamic mode")), tr("Dynamic mode"), tr("Let neurons be born and die."))
        self.mapping, self.growth = SettingsForm(document, MapSettings), SettingsForm(document, GrowthSettings)
        heading = label(tr("Map"), "heading")
        heading.setContentsMargins(0, 8, 0, 0)
        self.setLayout(
            column(
                label(tr("Samples"), "heading"),
                *(self.kind, self.open, self._table, self.source, self.wipe, self.summary),
                heading,
                *(self.grow, self.mapping, self.growth),
            )
        )
        self.kind.activated.connect(self._choose_kind)
        self.grow.clicked.connect(lambda: document.set(grow=self.grow.isChecked()))
        self.columns.itemChanged.connect(self._choose_columns)
        self.label.activated.connect(self._choose_columns)
        self._listed: Table | None = None
        document.settings_changed.connect(self._follow)
        document.samples_changed.connect(self._follow)
        workspace.kohonen.sampler.changed.connect(self._summarise)
        self._follow()

    def _choose_kind(self) -> None:
        project, kind = self._document.project, self.kind.currentData()
        if kind != project.source.kind:
            self._document.edit(tr("Samples"), source=replace(project.source, kind=kind))
        if kind == "table" and not project.table:
            self._workspace.table_wanted.emit()

    def _wipe(self) -> None:
        self._document.edit(tr("Clear"), painted=None)

    def _choose_columns(self) -> None:
        items = map(self.columns.item, range(self.columns.count()))
        ticked = [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]
        named = self.label.currentData()
        self._document.edit(tr("Columns"), columns=Columns(tuple(index for index in ticked if index != named), named))

    def _summarise(self) -> None:
        scene = self._workspace.kohonen.sampler.scene
        self.summary.setText(scene.samples.summary() if scene and len(scene.samples) else "")

    def _follow(self) -> None:
        project = self._document.project
        kind, table, chosen = project.source.kind, project.table, project.columns
        self.kind.setCurrentIndex(self.kind.findData(kind))
        self.source.show_only(SOURCE_SETTINGS.get(kind, ["count"]))
        self.wipe.setVisible(kind == "painted")
        self.open.setVisible(kind == "table")
        self._table.setVisible(kind == "table" and table is not None)
        self.grow.setChecked(project.grow)
        self.mapping.setVisible(not project.grow)
        self.growth.setVisible(project.grow)
        self._summarise()
        if not table or not chosen:
            return
        with QSignalBlocker(self.columns):
            if table is not self._listed:
                self._listed = table
                self._list(table.names, [index for index in range(len(table.names)) if index not in table.texts])
            measures = set(chosen.measures)
            for item in map(self.columns.item, range(self.columns.count())):
                ticked = item.data(Qt.ItemDataRole.UserRole) in measures
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.label.setCurrentIndex(0 if chosen.label is None else chosen.label + 1)

    def _list(self, names: list[str], numeric: list[int]) -> None:
        self.columns.clear()
        self.label.clear()
        for index in numeric:
            QListWidgetItem(names[index], self.columns).setData(Qt.ItemDataRole.UserRole, index)
        for index, name in [(None, tr("None")), *enumerate(names)]:  # type: ignore[assignment]
            self.label.addItem(name, index)
