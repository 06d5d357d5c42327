"""Plays a map's training, and keeps its maps in the document."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...analysis.map_fit import MapFit
from ...analysis.map_plan import MapPlan
from ...analysis.samples import SampleKind, Samples
from ...language import tr
from ...learning.maps.growing_training import GrowingMapSnapshot
from ...learning.maps.map import MapRun
from ...learning.maps.phases import PHASE_TITLES
from ...project.results import MapResult, Measures
from ..jobs.background_value import BackgroundValue
from ..jobs.compiler import Compiler
from ..jobs.worker import Task
from .consent import Consent
from .document import NO_STROKE, Document
from .map_jobs import MapScores, Sampler, analysed, with_starting_map
from .playback import playback_for
from .player import Player
from .scene import MapChoices, MapMoment, MapScene

QUICK_COUNT = 20_000  # Up to this many samples, the starting map is made at once, so that it does not flicker.
SLOW_MOTION = 0.2  # At this speed or less, each step is shown in detail.


class MapPlayer(Player[Any, MapResult]):
    history_field = "map_history"

    def __init__(self, document: Document, compiler: Compiler, consent: Consent) -> None:
        super().__init__(document, compiler, consent)
        self.scene: MapScene | None = None  # a map among its own samples, or else the present samples alone
        self.backdrop: MapScene | None = None  # the present samples, when they are being edited under the map
        self.plan: MapPlan | None = None  # of the run on show
        self.wants_fit = False  # whether the view on show needs winners at every frame
        self.is_on_show = False  # While its tab is on show, the map answers for the retina.
        self.chosen_figures: dict[tuple[SampleKind, tuple[str, ...]], str] = {}  # by samples and by a step's views
        self._preparation = Task(self)
        self._source, self._stroke = "", NO_STROKE
        self.is_edited = False  # the samples have changed since the user last chose what to look at
        document.opening.connect(self._forget)
        document.samples_changed.connect(self._note_edit)  # before the sampler, which may answer at once
        self.sampler, self.scores = Sampler(document), MapScores(document, compiler)
        self.sampler.arrived.connect(self._follow_samples)
        self.sampler.changed.connect(self._show_sampling)
        self.scores.changed.connect(self.changed)
        document.settings_changed.connect(self.changed)
        self._analysis, self._wants_groups = BackgroundValue[MapScene](self), False
        self._analysis.arrived.connect(self._show_analysis)
        self.changed.connect(self._analyse)
        self._starting_map = BackgroundValue[MapScene](self)
        self._starting_map.changed.connect(self.moved)
        self.changed.connect(self._place_starting_map)

    @property
    def shown(self) -> MapResult | None:
        """The chosen map as it stands on the timeline, which may have been dragged back."""
        result, neurons = self.history.current, self.scene and self.scene.map
        return replace(result, map=neurons) if result and neurons and neurons.step != result.map.step else result

    @property
    def run(self) -> MapRun[Any] | None:
        return self.playback.run if self.playback and isinstance(self.playback.run, MapRun) else None

    @property
    def curves(self) -> Measures:
        return self.playback.measures if self.playback else []

    @property
    def ready(self) -> bool:
        return self.sampler.value is not None and len(self.sampler.value.samples) > 0

    @property
    def stale(self) -> bool:
        present, plan = self.sampler.value, self.plan
        return not plan or not present or self.has_other_settings or not plan.learns(present.samples)

    @property
    def has_other_settings(self) -> bool:
        """Whether the project's settings are no longer the run's."""
        return bool(self.plan and self.plan.settings != self.document.project.map_plan(self.plan.samples).settings)

    @property
    def code_to_run(self) -> str:
        project = self.document.project
        return "" if project.grow else project.mapping.code

    def is_out_of_date(self, result: MapResult) -> bool:
        has_sampled = self.sampler.value or self.sampler.problem
        return bool(has_sampled) and self.sampler.are_edit_of(result) and not self.sampler.are_those_of(result)

    def summary(self, result: MapResult) -> str:
        return self.scores.summary(result)

    def choose(self, number: int | None) -> None:
        self.is_edited, self.backdrop = False, None
        super().choose(number)

    @property
    def new_rows(self) -> Samples | None:
        return self.history.current.new_rows if self.history.current else None

    def set_on_show(self, is_on_show: bool) -> None:
        self.is_on_show = is_on_show
        if is_on_show:
            self.sampler.watch()
            self._place_starting_map()
        self.moved.emit()

    def moment(self) -> MapMoment | None:
        """What there is to draw now. Before training, that is the samples with the starting map."""
        if not (scene := self.scene):
            return None
        title = self.document.project.samples_title
        if not scene.map:
            start = self._starting_map.value
            return MapMoment(start if start and start.samples is scene.samples else scene, title, is_trained=False)
        return MapMoment(
            scene,
            self.shown.title() if self.shown else title,
            run=self.run,
            curves=lambda: self.curves,
            history=self.history,
            backdrop=self.backdrop,
            is_detailed=not self.playing or self.speed <= SLOW_MOTION,
        )

    def want_groups(self, wanted: bool) -> None:
        """Groups are only looked for while a view shows them."""
        if wanted != self._wants_groups:
            self._wants_groups = wanted
            self._analyse()

    def amend(self, **choices: Any) -> None:
        """Change what the user chose for the map on show: its `groups`, its `colour_by` or its `new_rows`."""
        if result := self.history.current:
            self.set_history(self.history.restoring([replace(result, **choices)]))
            self.changed.emit()

    def begin(self) -> None:
        assert self.sampler.value
        self._load_plan(self.sampler.value, self.document.project.map_plan(self.sampler.value.samples))

    def show_result(self, result: MapResult | None) -> None:
        self._preparation.cancel()
        self._analysis.clear()
        self.said.emit("")
        present = self.sampler.value
        if not result:
            self.scene, self.plan, self.backdrop = present, None, None
        elif present and self.sampler.are_those_of(result):
            self.backdrop = None
            self._resume(result, MapScene(result.plan.samples, present.projection, result.map))
        elif self.scene and self.scene.samples is result.plan.samples:
            self._resume(result, MapScene(result.plan.samples, self.scene.projection, result.map))
        else:
            self.scene = self.plan = None
            self._preparation.call(partial(MapScene.of, result.plan.samples, result.map), partial(self._resume, result))

    def result_at(self, snapshot: Any) -> MapResult:
        assert self.plan
        assert self.scene
        assert self.scene.map
        growth_state = snapshot if isinstance(snapshot, GrowingMapSnapshot) else None
        result = MapResult(self.plan, self.scene.map, self.curves, growth_state, source=self._source)
        # The user's choices stay with the run. The number of groups also passes on to the next run on the same data.
        own = [each for each in self.history.results if each.source == self._source]
        if earlier := next((each for each in own if each.number == self.number), None):
            return replace(result, groups=earlier.groups, new_rows=earlier.new_rows, colour_by=earlier.colour_by)
        return replace(result, groups=own[-1].groups if own else None)

    def preparer(self) -> Callable[[Any], object]:
        scene, plan, run = self.scene, self.plan, self.run
        assert scene
        assert plan
        assert run

        def prepare(snapshot: Any) -> MapScene:
            neurons = run.map(snapshot)
            fit = plan.estimate_fit(neurons) if self.wants_fit else None
            return MapScene(scene.samples, scene.projection, neurons, fit).prepared()

        return prepare

    def show(self, prepared: MapScene) -> None:
        self._analysis.clear()
        self.scene = prepared

    def position(self) -> str:
        return tr("pass {n}", n=self.step) if self.plan and self.plan.in_batch else tr("step {n}", n=self.step)

    def timeline(self) -> tuple[int, list[tuple[int, str]]]:
        run = self.run
        assert run
        if not run.phases or not run.phases.settings.has_phases:
            return run.total_steps, [(0, "")]
        names = [f"{index} {tr(title)}" for index, title in enumerate(PHASE_TITLES, 1)]
        return run.total_steps, list(zip(run.phases.starts, names, strict=True))

    def _place_starting_map(self) -> None:
        scene = self.scene
        if self.is_on_show and scene and not scene.map and len(scene.samples):
            plan, start = self.document.project.map_plan(scene.samples), self._starting_map
            is_quick = scene.samples.kind.in_unit_square and len(scene.samples) <= QUICK_COUNT
            follow = start.follow_at_once if is_quick else start.follow
            follow((scene, plan.settings), lambda: with_starting_map(scene, plan))

    def _analyse(self) -> None:
        """The map is only analysed while its run is paused or over."""
        scene, result = self.scene, self.history.current
        if self.task.busy or not scene or not scene.map:
            return self._analysis.clear()
        choices = MapChoices.about(result) if self._wants_groups else scene.choices
        if scene.full_fit and choices == scene.choices:
            self._analysis.clear()
            self._say_errors(scene.full_fit)
        else:
            self._analysis.follow((scene, choices), lambda: analysed(scene, choices, self.compiler))

    def _show_analysis(self, scene: MapScene) -> None:
        if self.scene and scene.map is self.scene.map and scene.fit:
            self.scene = scene
            self._say_errors(scene.fit)
            self.moved.emit()

    def _say_errors(self, fit: MapFit) -> None:
        """Not under another tab, nor while other samples are on their way."""
        if self.is_on_show and self.sampler.value:
            self.said.emit(fit.summary())

    def _load_plan(self, scene: MapScene, plan: MapPlan) -> None:
        self._preparation.cancel()
        self.scene, self.backdrop, self.plan, self._source = scene, None, plan, self.document.project.samples_title
        self.load(playback_for(plan))

    def _resume(self, result: MapResult, scene: MapScene) -> None:
        self.scene, self.plan, self._source, playback = scene, result.plan, result.source, playback_for(result.plan)
        playback.add_measures(result.curves)
        self.load(playback, result.map.step, over=result.map.done)
        self.moved.emit()

    def _forget(self) -> None:
        self._preparation.cancel()
        self.scene = self.backdrop = self.plan = self.number = None
        self.is_edited = False
        self.chosen_figures.clear()

    def _note_edit(self) -> None:
        self.is_edited = not self.document.is_opening

    def _show_sampling(self) -> None:
        if not self.sampler.value:
            self.pause()
            if self.history.chosen is None or self.sampler.problem:
                self.reload()
        self.changed.emit()
        self.moved.emit()

    def _follow_samples(self) -> None:
        """Show the map that goes with these samples. One that no longer does stays in the history."""
        present, current = self.sampler.value, self.history.current
        assert present
        own = [each for each in self.history.results if self.sampler.are_those_of(each)]
        if not self.is_edited:
            return self.reload()
        if (self.playing or not own) and self._keep_growing(present):
            return
        self.pause()
        if own:
            match = current if current in own else own[-1]
            old, new = match.plan.samples, present.samples
            # The numbers are the same, but their labels may have changed.
            if (old.labels, old.columns, old.table) != (new.labels, new.columns, new.table):
                match = replace(match, plan=replace(match.plan, samples=present.samples))
            self.set_history(self.history.with_result(match))
        elif current and len(present.samples) and self.sampler.are_edit_of(current):
            self.backdrop = present if present.samples.kind.in_unit_square else None
        else:
            self.set_history(self.history.choosing(None))
        self.reload()

    def _keep_growing(self, present: MapScene) -> bool:
        """Let a growing network follow samples that have changed under it."""
        current, plan, stroke = self.history.current, self.plan, self.document.stroke
        if not current or not plan or not plan.grows or plan.settings != self.document.project.map_settings:
            return False
        if not len(present.samples) or not (plan.samples.kind.in_unit_square and present.samples.kind.in_unit_square):
            return False
        growth_state = self.snapshot if isinstance(self.snapshot, GrowingMapSnapshot) else current.growth_state
        # A network at rest stays in the history as it is. A new result follows the new samples.
        is_under_way = (self.playing and self.step == self.reached) or stroke == self._stroke != NO_STROKE
        resume, self._stroke = self.playing or self.over, stroke
        self.pause()
        self.number = self.number if is_under_way or not self.reached else None
        self._load_plan(present, replace(plan, samples=present.samples, origin=growth_state))
        assert self.run
        start = self.run.start()
        self.scene = replace(present, map=self.run.map(start))
        self.keep(start)
        self.document.set()  # This tells the views what `keep` has noted.
        self.moved.emit()
        if resume:
            self.toggle()
        return True
