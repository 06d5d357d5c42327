"""Plays a map's training, and keeps its samples in step with the document."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

from ...analysis.map_result import MapPlan, MapResult
from ...analysis.projection import UNIT_SQUARE_KINDS, project
from ...analysis.survey import survey
from ...language import tr
from ...learning.maps.growth import Gas
from ...learning.maps.map import MapRun
from ...learning.maps.phases import PHASE_TITLES
from ...learning.maps.unfolding import Unfolding
from ...learning.run import Snapshot
from ...project.work import Project
from ..jobs.compiler import Compiler
from ..jobs.worker import Task
from .document import EVERYTHING, Document
from .player import Player
from .reel import Reel, Tempo
from .scene import Scene

# Besides the source's settings, the parts of the project from which each kind of samples is made.
INGREDIENTS = {"painted": {"painted"}, "drawing": {"drawing"}, "alphabet": {"alphabet"}, "table": {"table", "columns"}}


def reel_for(plan: MapPlan, measured: bool = True) -> Reel[Any]:
    run = plan.run()
    total = run.total_steps
    if plan.growing:
        tempo = Tempo(total, total / 8, seconds=14)
    elif plan.fixed and plan.fixed.batch_passes:
        tempo = Tempo(total, total, seconds=min(1 + total / 3, 8))
    else:  # the knot opens within the first hundreds of steps
        tempo = Tempo(total, 150, seconds=10)

    def measure(snapshot: Snapshot) -> tuple[float, float]:
        found = plan.glance(run.map(snapshot))
        return found.quantisation_error, found.topographic_error

    return Reel(run, tempo, measure if measured else None)


def curves_of(reel: Reel[Any]) -> list[tuple[int, float, float]]:
    return [(step, values[0], values[1]) for step, values in sorted(reel.measures.copy().items())]


class MapPlayer(Player[Any]):
    def __init__(self, document: Document, compiler: Compiler) -> None:
        super().__init__(document, compiler)
        self.scene: Scene | None = None  # None while the samples are being made, or cannot be
        self.problem = ""
        self.plan: MapPlan | None = None  # the reel's
        self.wants_survey = False  # whether the view on show needs winners at every frame
        self.sampling, self.surveying = Task(self), Task(self)
        self.sampling.failed.connect(self._refuse)
        self._watched = False  # samples are only made once someone looks
        self.changed.connect(self._survey_at_rest)
        document.changed.connect(self._follow)

    def watch(self) -> None:
        if not self._watched:
            self._watched = True
            self._resample()

    @property
    def run(self) -> MapRun[Any] | None:
        return self.reel.run if self.reel and isinstance(self.reel.run, MapRun) else None

    @property
    def curves(self) -> list[tuple[int, float, float]]:
        return curves_of(self.reel) if self.reel else []

    @property
    def ready(self) -> bool:
        return self.scene is not None and len(self.scene.samples) > 0

    @property
    def stale(self) -> bool:
        if not self.plan or not self.scene:
            return True
        wanted = self.document.project.map_plan(self.scene.samples)
        return (self.plan.fixed, self.plan.growing) != (wanted.fixed, wanted.growing)

    def new_reel(self) -> Reel[Any]:
        assert self.scene
        self.plan = self.document.project.map_plan(self.scene.samples)
        return reel_for(self.plan)

    def kernels(self) -> list[str]:
        plan = self.plan
        return [
            "growing"
            if plan and plan.growing
            else "batch"
            if plan and plan.fixed and plan.fixed.batch_passes
            else "map"
        ]

    def prepare(self, reel: Reel[Any], snapshot: Any) -> object:
        scene, plan = self.scene, self.plan
        if not scene or not plan or not isinstance(reel.run, MapRun):
            return None
        neurons = reel.run.map(snapshot)
        ready = replace(scene, map=neurons, survey=plan.glance(neurons) if self.wants_survey else None)
        ready.places, ready.labels  # noqa: B018  (worked out here, off the window's thread)
        return ready

    def show(self, snapshot: Any, prepared: object) -> None:
        if isinstance(prepared, Scene):
            self.surveying.cancel()
            self.scene = prepared

    def keep(self, snapshot: Any) -> None:
        if self.plan and self.run:
            neurons, gas = self.run.map(snapshot), snapshot if isinstance(snapshot, Gas) else None
            self.document.set(map=MapResult(self.plan, neurons, self.curves, gas))

    def reset(self) -> None:
        super().reset()
        self._forget_map()
        self.said.emit("")

    def position(self) -> str:
        batch = self.plan and self.plan.fixed and self.plan.fixed.batch_passes
        return tr("pass {n}", n=self.step) if batch else tr("step {n}", n=self.step)

    def timeline(self) -> tuple[int, list[tuple[int, str]]]:
        run = self.run
        assert run
        if not isinstance(run, Unfolding):
            return run.total_steps, [(0, "")]
        names = [f"{index} {tr(title)}" for index, title in enumerate(PHASE_TITLES, 1)]
        return run.total_steps, list(zip(run.phases.starts, names, strict=True))

    def _follow(self, changed: Set[str]) -> None:
        project = self.document.project
        if changed == EVERYTHING:
            self.scene = self.plan = None
            self._resample()
        elif changed & {"source", *INGREDIENTS.get(project.source.kind, ())}:
            if not (project.grow and self._gas() and self._is_plane(project) and self._carry_on()):
                had_map, self.playing = self.reached and "source" not in changed, False
                self._unload()
                self.scene = None
                self.said.emit(tr("The samples have changed, so the map must start again.") if had_map else "")
                if "map" not in changed:  # otherwise an undo is bringing the map back with its samples
                    self.document.set(map=None)
                self._resample()
        elif "map" in changed and project.map and not self.reel:
            self._resample()
        elif changed & {"mapping", "growth", "grow"}:
            self.changed.emit()

    def _gas(self) -> Gas | None:
        """The growing network on show, if there is one that could follow new samples."""
        if self.stale or not self.plan:
            return None
        saved = self.document.project.map
        if isinstance(self.snapshot, Gas):
            return self.snapshot
        return saved.gas if saved and self.step else self.plan.origin

    def _is_plane(self, project: Project) -> bool:
        return self.scene is not None and {project.source.kind, self.scene.samples.kind} <= UNIT_SQUARE_KINDS

    def _carry_on(self) -> bool:
        """Let the growing network follow the samples, which have changed under it."""
        samples, scene, gas = self.document.project.samples(), self.scene, self._gas()
        if not len(samples) or not scene or not self.plan:
            return False
        resume = self.playing or self.over
        self.plan = replace(self.plan, samples=samples, origin=gas)
        self.scene = Scene(samples, project(samples), scene.map and replace(scene.map, move=None))
        self.load(reel := reel_for(self.plan))
        self.keep(reel.run.start())
        self.moved.emit()
        if resume:
            self.toggle()
        return True

    def _resample(self) -> None:
        self.surveying.cancel()
        self.problem = ""
        if not self._watched:
            return
        source = self.document.project

        def sample() -> Scene:
            samples = source.map.plan.samples if source.map else source.samples()
            samples.targets  # noqa: B018  (worked out here, off the window's thread)
            return Scene(samples, project(samples), source.map.map if source.map else None)

        if source.source.kind in UNIT_SQUARE_KINDS:  # quick, and painting must not flicker
            self.sampling.cancel()
            self._adopt(sample())
        else:
            self.sampling.call(sample, self._adopt)
            self.changed.emit()
            self.moved.emit()

    def _adopt(self, scene: Scene) -> None:
        self.scene = scene
        if saved := self.document.project.map:
            self.plan, reel = saved.plan, reel_for(saved.plan)
            reel.measures.update({step: (first, second) for step, first, second in saved.curves})
            self.load(reel, saved.map.step, over=saved.map.done)
        self.changed.emit()
        self.moved.emit()

    def _refuse(self, error: Exception) -> None:
        self.problem = str(error)
        self.moved.emit()

    def _forget_map(self) -> None:
        self.surveying.cancel()
        self.scene = self.scene and Scene(self.scene.samples, self.scene.projection)
        self.document.set(map=None)
        self.moved.emit()

    def _survey_at_rest(self) -> None:
        """While playing, some of the samples are enough; at rest, count them all."""
        scene = self.scene
        if self.task.busy or self.surveying.busy or not scene or not (neurons := scene.map) or not len(scene.samples):
            return
        if scene.survey and len(scene.survey.rows) == len(scene.samples):
            return self._report(scene)

        def look() -> Scene:
            self.compiler.wait("map")
            return replace(scene, survey=survey(neurons, scene.samples.values))

        self.surveying.call(look, self._surveyed)

    def _surveyed(self, scene: Scene) -> None:
        if self.scene and scene.map is self.scene.map and scene.samples is self.scene.samples:
            self.scene = scene
            self._report(scene)
            self.moved.emit()

    def _report(self, scene: Scene) -> None:
        if scene.survey and not self.playing:
            self.said.emit(scene.survey.summary())
