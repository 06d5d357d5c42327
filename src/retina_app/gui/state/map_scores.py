"""The errors of each kept map on all its samples, worked out in the background so that maps can be compared."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from ...analysis.map_fit import measure_fit
from ...language import tr
from ...learning.maps.map import Map
from ...project.results import MapResult
from ..jobs.compiler import Compiler
from ..jobs.worker import Task
from .document import Document


class MapScores(QObject):
    changed = Signal()

    def __init__(self, document: Document, compiler: Compiler) -> None:
        super().__init__(document)
        self._document, self._compiler = document, compiler
        self._errors = WeakKeyDictionary[Map, tuple[float, float]]()
        self.task = Task(self)
        document.maps_changed.connect(self._measure)

    def summary(self, result: MapResult) -> str:
        if not (errors := self._errors.get(result.map)):
            return ""
        return tr("errors {quantisation:.3g} and {topographic:.1%}", quantisation=errors[0], topographic=errors[1])

    def _measure(self) -> None:
        waiting = [each for each in self._document.project.map_history.results if each.map not in self._errors]

        def measure() -> Iterator[dict[Map, tuple[float, float]]]:
            self._compiler.wait("map")
            errors = {}
            for result in reversed(waiting):
                found = measure_fit(result.map, result.plan.samples.values)
                errors[result.map] = found.quantisation_error, found.topographic_error
                yield dict(errors)

        if waiting:
            self.task.start(measure, self._arrive)

    def _arrive(self, errors: dict[Map, tuple[float, float]]) -> None:
        self._errors.update(errors)
        self.changed.emit()
