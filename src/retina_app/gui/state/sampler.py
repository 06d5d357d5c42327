"""Makes the samples that a map would learn, again whenever the document changes them."""

from ...project.results import MapResult
from ..jobs.background_value import BackgroundValue
from .document import Document
from .scene import Scene


class Sampler(BackgroundValue[Scene]):
    """Its value is the samples, with no map."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._is_watched = False
        document.opening.connect(self._forget)
        document.samples_changed.connect(self._resample)

    def watch(self) -> None:
        """Samples are only made once someone looks."""
        self._is_watched = True
        self._resample()

    def are_those_of(self, result: MapResult) -> bool:
        return self.value is not None and self.value.samples.fingerprint == result.fingerprint

    def descend_from(self, result: MapResult) -> bool:
        """Whether the samples are the map's own, or an edit of them."""
        project = self._document.project
        return project.source.is_edit_of(result.plan.samples.kind, result.source, project)

    def _forget(self) -> None:
        self.inputs = None  # the same samples must arrive again, for the new project's maps

    def _resample(self) -> None:
        project = self._document.project
        if self._is_watched:
            follow = self.follow_at_once if project.source.kind.in_unit_square else self.follow
            follow(project.source.inputs(project), lambda: Scene.of(project.samples()))
