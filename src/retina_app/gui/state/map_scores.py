"""The errors of each kept map on all its samples, so that maps can be compared."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from ...analysis.map_fit import measure_fit
from ...language import tr
from ...learning.maps.map import Map
from ...project.results import MapResult
from ..jobs.background_value import BackgroundValue
from ..jobs.compiler import Compiler
from .document import Document

Scores = dict[Map, tuple[float, float]]  # the quantisation error and the topographic error


class MapScores(BackgroundValue[Scores]):
    def __init__(self, document: Document, compiler: Compiler) -> None:
        super().__init__(document)
        self._document, self._compiler = document, compiler
        self._known = WeakKeyDictionary[Map, tuple[float, float]]()
        self.arrived.connect(self._remember)
        document.maps_changed.connect(self._measure)

    def summary(self, result: MapResult) -> str:
        if not (errors := self._known.get(result.map)):
            return ""
        return tr("errors {quantisation:.3g} and {topographic:.1%}", quantisation=errors[0], topographic=errors[1])

    def _measure(self) -> None:
        waiting = [each for each in self._document.project.map_history.results if each.map not in self._known]

        def measure() -> Iterator[Scores]:
            self._compiler.wait("map")
            scores = {}
            for result in reversed(waiting):
                fit = measure_fit(result.map, result.plan.samples.values)
                scores[result.map] = fit.quantisation_error, fit.topographic_error
                yield dict(scores)

        if waiting:
            self.follow_in_steps(waiting, measure)

    def _remember(self, scores: Scores) -> None:
        self._known.update(scores)
