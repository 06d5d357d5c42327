"""Under the figures that show groups: how many groups, what colours the cells, new rows, and the exports."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox, QWidget

from ...analysis.colouring import Colouring
from ...analysis.groups import Grouping
from ...errors import about_file
from ...language import tr
from ...sources.new_rows import samples_like
from ...table import Table
from ..controls.opening import ask_files, read_table
from ..controls.table_panel import list_columns
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import ElidedLabel, button, choice, column, described, holder, label, row
from ..look import theme
from ..state.workspace import Workspace


class GroupBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._player = workspace, workspace.kohonen
        self._shown: Grouping | None = None
        self._listed: Table | None = None
        self.count = described(QSpinBox(minimum=1), tr("Groups"), tr("How many groups the neurons are cut into."))
        self.count.setKeyboardTracking(False)
        self.remark, self.warnings = ElidedLabel("muted"), label(wrap=True)
        self.colour = choice(tr("Colour"), tr("The column that colours the cells, learned or not."), {})
        self.colour.setFixedWidth(theme.em(10))
        self._colour = holder(row(label(tr("Colour")), self.colour))
        self.place = button(tr("Place new rows…"), tr("Find the neuron of each row of another table."), self._place)
        self.export = button(tr("Export…"), tr("This figure, the rows with their groups, and more."), self._export)
        controls = row(label(tr("Groups")), self.count, (self.remark, 1), self._colour, self.place, self.export)
        self.setLayout(column(self.warnings, controls, gap=3))
        self.count.valueChanged.connect(lambda count: self._player.amend(groups=count))
        self.colour.activated.connect(self._choose_colour)

    def refresh(self, is_coloured: bool) -> None:
        """`is_coloured` says whether the figure on show can be coloured by a column."""
        player, scene, result = self._player, self._player.scene, self._player.history.current
        if not scene or not result:
            return self.setEnabled(False)
        grouping = None if player.playing else scene.grouping
        self.setEnabled(not player.playing)
        self.count.setEnabled(not result.plan.grows and bool(grouping or self._shown))
        if grouping and grouping is not self._shown and scene.choices and scene.choices.group_count == result.groups:
            self._shown = grouping
            with QSignalBlocker(self.count):
                self.count.setMaximum(max(grouping.most, len(grouping.groups)))
                self.count.setValue(len(grouping.groups))
        self.remark.setText(_remark(grouping) if grouping else "")

        self._colour.setVisible(is_coloured and scene.samples.table is not None)
        if scene.samples.table and scene.samples.table is not self._listed:
            self._listed = scene.samples.table
            list_columns(self.colour, tr("Automatic"), self._listed)
        self.colour.setCurrentIndex(0 if result.colour_by is None else result.colour_by + 1)

        self.place.setVisible(scene.samples.kind.has_columns and not self._workspace.layout.views)
        self.place.setText(tr("Hide the new rows") if result.new_rows else tr("Place new rows…"))
        if scene.placement or not result.new_rows:
            self.warnings.setText(" ".join(scene.placement.warnings()) if scene.placement else "")
        self.warnings.setVisible(bool(self.warnings.text()))
        for each in self.place, self.export:
            each.setEnabled(bool(grouping))

    def _choose_colour(self) -> None:
        scene, place = self._player.scene, self.colour.currentData()
        if scene and (fit := scene.fit):
            with reporting(self):
                wait_for(self, tr("Colour"), lambda: Colouring.of(scene.samples, fit, place))  # It may be refused.
                self._player.amend(colour_by=place)
        self.refresh(is_coloured=True)

    def _place(self) -> None:
        if not (scene := self._player.scene):
            return
        if self._player.new_rows:
            return self._player.amend(new_rows=None)
        with reporting(self):
            if (paths := ask_files(self, tr("Place new rows"))) and (found := read_table(self, paths[0])):
                with about_file(paths[0]):
                    new = wait_for(self, paths[0].name, lambda: samples_like(scene.samples, found[0]))
                self._player.amend(new_rows=new)

    def _export(self) -> None:
        self._workspace.exports_wanted.emit(self.export.mapToGlobal(self.export.rect().bottomLeft()))


def _remark(grouping: Grouping) -> str:
    if not grouping.evidence:
        return tr("its connected pieces")
    if grouping.evidence.proposed == 1:
        return tr("no clear groups")
    if grouping.evidence.proposed == len(grouping.groups):
        return tr("proposed")
    return tr("proposed: {n}", n=grouping.evidence.proposed)
