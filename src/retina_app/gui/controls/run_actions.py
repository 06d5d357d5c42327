"""What can be done to a run. The Run menu and the buttons share these actions."""

from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from ...language import tr
from ..state.player import Player
from .widgets import action


class RunActions(QObject):
    def __init__(self, parent: QObject, player: Player[Any, Any], has_passes: bool = False) -> None:
        super().__init__(parent)
        self.player = player
        self.play = action(self, tr("Train or pause"), player.toggle, "F5")
        self.step = action(self, tr("Step"), player.advance, "F6")
        self.whole_pass = action(self, tr("Pass"), lambda: player.advance(whole_pass=True), "F7")
        self.stop = action(self, tr("Stop"), player.stop, "Shift+F5")
        self.reset = action(self, tr("Reset"), player.reset, "F8")
        self.whole_pass.setVisible(has_passes)
        player.changed.connect(self._refresh)
        self._refresh()

    @property
    def all(self) -> list[QAction]:
        return [self.play, self.step, self.whole_pass, self.stop, self.reset]

    def _refresh(self) -> None:
        player = self.player
        for each in self.play, self.step, self.whole_pass:
            each.setEnabled(player.ready or player.playing)
        self.stop.setEnabled(player.under_way or player.is_running_code)
        self.reset.setEnabled(player.has_learned)
