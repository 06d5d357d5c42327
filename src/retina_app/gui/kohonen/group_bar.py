"""Under the chart: how many groups, new rows to place, and the way to the exports."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox, QWidget

from ...analysis.groups import Grouping
from ...errors import about_file
from ...language import tr
from ...sources.new_rows import samples_like
from ..controls.opening import ask_files, read_table
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import ElidedLabel, button, column, described, label, row
from ..state.workspace import Workspace


class GroupBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._player = workspace, workspace.kohonen
        self.count = described(QSpinBox(minimum=1), tr("Groups"), tr("How many groups the neurons are cut into."))
        self.count.setKeyboardTracking(False)
        self._shown: Grouping | None = None
        self.remark = ElidedLabel("muted")
        self.place = button(tr("Place new rows…"), tr("Find the neuron of each row of another table."), self._place)
        self.export = button(tr("Export…"), tr("This figure, the rows with their groups, and more."), self._export)
        self.placed = label(wrap=True)
        controls = row(label(tr("Groups")), self.count, (self.remark, 1), self.place, self.export)
        self.setLayout(column(self.placed, controls, gap=3))
        self.count.valueChanged.connect(self._player.cut)

    def refresh(self) -> None:
        player, scene, result = self._player, self._player.scene, self._player.history.current
        grouping = scene.grouping if scene and not player.playing else None
        grows = bool(scene and scene.map and not scene.map.lattice)
        self.count.setEnabled(bool(result) and not player.playing and not grows and bool(grouping or self._shown))
        wanted = result.groups if result else None
        if (
            grouping
            and scene
            and scene.question
            and scene.question.group_count == wanted
            and grouping is not self._shown
        ):
            self._shown = grouping
            with QSignalBlocker(self.count):
                self.count.setMaximum(max(grouping.most, len(grouping.groups)))
                self.count.setValue(len(grouping.groups))
        is_proposed = grouping and wanted is None
        self.remark.setText(tr("its connected pieces") if grows else tr("proposed") if is_proposed else "")
        self.place.setVisible(bool(scene and scene.samples.kind.has_columns))
        self.place.setText(tr("Hide the new rows") if player.new_rows else tr("Place new rows…"))
        if scene and scene.placement:
            self.placed.setText(" ".join(f"⚠\xa0{each}" for each in scene.placement.warnings()))
        elif not player.new_rows:
            self.placed.clear()
        self.placed.setVisible(bool(self.placed.text()))
        for each in self.place, self.export:
            each.setEnabled(bool(grouping))

    def _place(self) -> None:
        if not (scene := self._player.scene):
            return
        if self._player.new_rows:
            return self._player.place(None)
        with reporting(self):
            if (paths := ask_files(self, tr("Place new rows"))) and (found := read_table(self, paths[0])):
                with about_file(paths[0]):
                    new = wait_for(self, paths[0].name, lambda: samples_like(scene.samples, found[0]))
                self._player.place(new)

    def _export(self) -> None:
        self._workspace.exports_wanted.emit(self.export.mapToGlobal(self.export.rect().bottomLeft()))
