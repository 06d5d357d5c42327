"""What is computed in the background for the maps: samples, starting weights, analyses and scores."""

from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from ...analysis.map_fit import measure_fit
from ...analysis.map_plan import MapPlan
from ...errors import RetinaError
from ...language import tr
from ...learning.maps.map import Map
from ...project.results import MapResult
from ..jobs.background_value import BackgroundValue
from ..jobs.compiler import Compiler
from .document import Document
from .scene import MapChoices, MapScene

Scores = dict[Map, tuple[float, float]]  # the quantisation error and the topographic error


class Sampler(BackgroundValue[MapScene]):
    """The samples that a map would learn, made again whenever the document changes them."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._is_watched = False
        document.opening.connect(self._forget)
        document.samples_changed.connect(self._resample)

    def watch(self) -> None:
        """Samples are only made once the tab has been opened."""
        self._is_watched = True
        self._resample()

    def are_those_of(self, result: MapResult) -> bool:
        """Whether the present samples are those that this map learned."""
        return self.value is not None and result.plan.learns(self.value.samples)

    def are_edit_of(self, result: MapResult) -> bool:
        """Whether the samples are the map's own, or an edit of them."""
        project = self._document.project
        return project.source.is_edit_of(result.plan.samples.kind, result.source, project)

    def _forget(self) -> None:
        self.inputs = None  # the same samples must arrive again, for the new project's maps

    def _resample(self) -> None:
        project = self._document.project
        if self._is_watched:
            follow = self.follow_at_once if project.source.kind.in_unit_square else self.follow
            follow(project.source.inputs(project), lambda: MapScene.of(project.samples()))


def with_starting_map(scene: MapScene, plan: MapPlan) -> MapScene:
    """The samples with the weights that training would start from."""
    try:
        run = plan.run()
    except RetinaError:  # The settings contradict each other. Train will say how.
        return scene
    return replace(scene, map=run.map(run.start())).prepared()


def analysed(scene: MapScene, choices: MapChoices | None, compiler: Compiler) -> MapScene:
    """With the winner of every sample. With `choices`, also with the groups and the places of the new rows."""
    assert scene.map
    compiler.wait("map")
    scene = replace(scene, fit=scene.full_fit or measure_fit(scene.map, scene.samples.values))
    return scene.with_choices(choices) if choices else scene.prepared()


class MapScores(BackgroundValue[Scores]):
    """The errors of each kept map on all its samples, so that maps can be compared."""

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
