"""Watches what a student does in a lab's step, and finds the goals that it meets."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from ...labs.earning import earn_goals
from ...labs.facts import DRAWING_FACTS
from ...labs.goals import GoalResults, evidence_of, examine, examine_step, goals_of
from ...labs.tasks import open_keys
from ...project.experiment import Experiment
from ...project.notebook import Lab, Notebook, Reply, Step
from ...project.results import MapResult, NetworkResult
from ..jobs.worker import Task
from .workspace import Workspace

PAUSE_MS = 150  # A drag or a stroke is judged when it has paused for this long.


class Judgement(NamedTuple):
    evidence: dict[str, Experiment]  # newly found, by the goal's key
    results: GoalResults  # of the whole lab
    shortfalls: GoalResults  # why the run on show does not meet each of the step's goals


class GoalWatcher(QObject):
    judged = Signal(object)  # with a Judgement

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._document = workspace, workspace.document
        self._lab: Lab | None = None
        self._step: Step | None = None
        self._others: set[int] = set()  # the numbers of the results that were made in other steps
        self._seen: set[Hashable] = set()  # the runs that have already been judged
        self._evidence: dict[Hashable, Experiment] = {}  # kept, so that no fact is measured twice
        self._judged: object = None  # all that the last judgement depended on
        self.task = Task(self)
        self.task.failed.connect(lambda error: workspace.said.emit(str(error)))
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._judge_at_rest)
        for player in workspace.perceptron, workspace.kohonen:
            player.changed.connect(self.wake)
        workspace.stimulus.changed.connect(self.wake)
        self._document.notebook_changed.connect(self.wake)

    @property
    def busy(self) -> bool:
        return self._timer.isActive() or self.task.busy

    @property
    def shown(self) -> NetworkResult | MapResult | None:
        """The run on show. A network is taken at the moment chosen on the timeline."""
        project, network = self._document.project, self._workspace.perceptron.network
        if self._step and self._step.is_about_maps:
            return project.map
        result = project.network_history.current
        return replace(result, network=network) if result and network else None

    @property
    def attempt(self) -> Hashable:
        """Changes whenever the student shows something else for the step's goals."""
        shown = self.shown
        return shown and (shown.moment, self._workspace.stimulus.seen.tobytes() if self._reads_retina else b"")

    def watch(self, lab: Lab | None, step: Step | None) -> None:
        """In a step that is new to the student, the runs of other steps do not count unless they are put on show."""
        self.task.cancel()
        self._lab, self._step, self._judged, self._evidence = lab, step, None, {}
        is_begun = step and any(key in self._document.project.notebook.replies for key in step.questions)
        self._others = set() if is_begun else {each.number for each in self._results()}
        self._seen = {each.moment for each in self._results()}
        self._judge()

    @property
    def is_playing(self) -> bool:
        return self._workspace.perceptron.playing or self._workspace.kohonen.playing

    def wake(self) -> None:
        if self.is_playing:
            self._judged = None  # A run that repeats the last one must get its feedback too.
        self._timer.start()

    @property
    def _reads_retina(self) -> bool:
        goals = goals_of(self._step).values() if self._step else ()
        return any(DRAWING_FACTS & goal.facts.keys() and not goal.drawing for goal in goals)

    def _results(self) -> tuple[NetworkResult | MapResult, ...]:
        project = self._document.project
        is_about_maps = self._step and self._step.is_about_maps
        return project.map_history.results if is_about_maps else project.network_history.results

    def _judge_at_rest(self) -> None:
        if not self.is_playing:
            self._judge()

    def _judge(self) -> None:
        lab, step, notebook = self._lab, self._step, self._document.project.notebook
        if not lab:
            return
        shown, results = self.shown, [each for each in reversed(self._results()) if each.number not in self._others]
        inputs = self.attempt, [each.moment for each in results], notebook
        if inputs == self._judged:
            return
        self._judged = inputs
        known, self._evidence = self._evidence, {}
        runs = [self._evidence_of(each, known, with_drawing=False) for each in results]
        latest = runs[0] if results and results[0].moment not in self._seen else None
        on_show = self._evidence_of(shown, known, self._reads_retina) if shown else None
        offered = list(dict.fromkeys(filter(None, [on_show, *runs])))
        moments = {each.moment for each in results}

        def work() -> Judgement:
            self._wait_for_kernels([*offered, *filter(None, (reply.evidence for reply in notebook.replies.values()))])
            if not step:
                return Judgement({}, examine(lab, notebook), {})
            earned = earn_goals(lab, step, notebook, offered, open_keys(step, notebook), latest)
            changed = (key for key in goals_of(step) if earned.reply(key).evidence is not notebook.reply(key).evidence)
            evidence = {key: run for key in changed if (run := earned.reply(key).evidence)}
            return Judgement(evidence, examine(lab, earned), _shortfalls(lab, step, earned, on_show))

        def conclude(judgement: Judgement) -> None:
            self._seen |= moments
            self.judged.emit(judgement)

        self.task.call(work, conclude)

    def _evidence_of(
        self, result: NetworkResult | MapResult, known: dict[Hashable, Experiment], with_drawing: bool
    ) -> Experiment:
        drawing = self._workspace.stimulus.seen if with_drawing else None
        key = result.moment, b"" if drawing is None else drawing.tobytes()
        return self._evidence.setdefault(key, known.get(key) or evidence_of(result, drawing))

    def _wait_for_kernels(self, evidence: list[Experiment]) -> None:
        stages = {"map" if each.map else "perceptron" for each in evidence}
        for each in evidence:
            if each.network:
                stages.update(each.network.settings.inputs.answering_stages)
        self._workspace.compiler.wait(*stages)


def _shortfalls(lab: Lab, step: Step, notebook: Notebook, run: Experiment | None) -> GoalResults:
    if not run:
        return {}
    results = examine_step(lab, step, notebook)
    unmet = [key for key in goals_of(step) if key not in results or not results[key].met]
    return {key: examine_step(lab, step, notebook.replying(key, Reply(evidence=run)))[key] for key in unmet}
