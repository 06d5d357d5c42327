"""Keeps the samples that a map would learn in step with the document."""

from PySide6.QtCore import QObject, Signal

from ...analysis.projection import UNIT_SQUARE_KINDS
from ...project.results import MapResult
from ..jobs.worker import Task
from .document import Document
from .scene import Scene


class Sampler(QObject):
    changed = Signal()  # the samples are there, or are being made, or cannot be
    arrived = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.scene: Scene | None = None  # the samples, with no map
        self.problem = ""
        self.task = Task(self)
        self.task.failed.connect(self._refuse)
        self._watched = False
        document.samples_changed.connect(self._resample)

    def watch(self) -> None:
        """Samples are only made once someone looks."""
        if not self._watched:
            self._watched = True
            self._resample()

    def are_those_of(self, result: MapResult) -> bool:
        return self.scene is not None and self.scene.samples.fingerprint == result.fingerprint

    def descend_from(self, result: MapResult) -> bool:
        """Whether the samples are the map's own, or an edit of them."""
        project = self._document.project
        is_repainted = project.source.kind == "painted" and result.plan.samples.kind in UNIT_SQUARE_KINDS
        return is_repainted or (project.source.kind, project.samples_title) == (result.plan.samples.kind, result.source)

    def _resample(self) -> None:
        self.scene, self.problem = None, ""
        self.task.cancel()
        project = self._document.project
        if not self._watched:
            return
        if project.source.kind in UNIT_SQUARE_KINDS:  # quick, and painting must not flicker
            self._adopt(Scene.of(project.samples()))
        else:
            self.task.call(lambda: Scene.of(project.samples()), self._adopt)
            self.changed.emit()

    def _adopt(self, scene: Scene) -> None:
        self.scene = scene
        self.arrived.emit()
        self.changed.emit()

    def _refuse(self, error: Exception) -> None:
        self.problem = str(error)
        self.changed.emit()
