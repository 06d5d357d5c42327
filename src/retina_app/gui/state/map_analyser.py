"""Reads the map on show whenever it comes to rest: its winners, its groups, and where new rows fall."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from ...analysis.groups import find_groups
from ...analysis.map_fit import measure_fit
from ...analysis.placing import Placement
from ...analysis.samples import Samples
from ..jobs.worker import Task
from .scene import Scene

if TYPE_CHECKING:
    from .map_player import MapPlayer


class MapAnalyser(QObject):
    """While playing, some of the samples are enough; at rest, all are counted."""

    def __init__(self, player: "MapPlayer") -> None:
        super().__init__(player)
        self._player, self.task = player, Task(self)
        self._wants_groups = False
        self._placed: tuple[Samples, Samples] | None = None  # those that a map learned, and new ones like them
        player.changed.connect(self._look)

    @property
    def new_rows(self) -> Samples | None:
        scene, placed = self._player.scene, self._placed
        return placed[1] if scene and placed and placed[0] is scene.samples else None

    def want_groups(self, wanted: bool) -> None:
        if wanted != self._wants_groups:
            self._wants_groups = wanted
            self._look_again()

    def cut(self, count: int | None) -> None:
        """Choose how many groups the map on show has."""
        if (result := self._player.history.current) and count != result.groups:
            self._player.document.set(map_history=self._player.history.restoring([replace(result, groups=count)]))
            self._look_again()

    def place(self, learned: Samples, new: Samples | None) -> None:
        self._placed = (learned, new) if new else None
        self._look_again()

    def _look_again(self) -> None:
        self.task.cancel()
        self._look()

    def _look(self) -> None:
        player, scene = self._player, self._player.scene
        if player.task.busy or self.task.busy or not scene or not (neurons := scene.map):
            return
        count, new = player.history.current.groups if player.history.current else None, self.new_rows
        question = (count, new) if self._wants_groups else scene.question
        known = scene.fit if scene.fit and len(scene.fit.rows) == len(scene.samples) else None
        if known and question == scene.question:
            return player.said.emit(known.summary())

        def look() -> Scene:
            player.compiler.wait("map")
            ready = replace(
                scene, fit=(found := known or measure_fit(neurons, scene.samples.values)), question=question
            )
            if question:
                placement = Placement.of(neurons, found, new) if new else None
                ready = replace(ready, grouping=find_groups(neurons, scene.samples, found, count), placement=placement)
            return ready.prepared()

        self.task.call(look, self._arrive)

    def _arrive(self, scene: Scene) -> None:
        player = self._player
        if player.scene and scene.map is player.scene.map and scene.fit:
            player.scene = scene
            player.said.emit("" if player.playing else scene.fit.summary())
            player.moved.emit()
