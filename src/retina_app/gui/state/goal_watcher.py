"""Watches what a student does in a lab's step, and finds the goals that it meets."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from ...labs.evidence import with_goals_met
from ...labs.facts import DRAWING_FACTS
from ...labs.goals import GoalResults, evidence_of, judge_lab, judge_step
from ...labs.tasks import open_keys
from ...learning.warm_up import FIRST_STAGE
from ...project.experiment import Experiment
from ...project.notebook import Lab, LabStep, Notebook, Reply
from ...project.results import MapResult, NetworkResult
from ..jobs.worker import Task
from .workspace import Workspace

PAUSE_MS = 150  # A drag or a stroke is judged when it has paused for this long.


class Judgement(NamedTuple):
    evidence: dict[str, Experiment]  # newly found, by the goal's key
    results: GoalResults  # of the whole lab
    unmet_goals: GoalResults  # why the run on show does not meet each of the step's goals


class GoalWatcher(QObject):
    judged = Signal(object)  # with a Judgement

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._document = workspace, workspace.document
        self._lab: Lab | None = None
        self._step: LabStep | None = None
        self._others: set[int] = set()  # the numbers of the results that were made in other steps
        self._seen: set[Hashable] = set()  # the runs that have already been judged
        self._evidence: dict[Hashable, Experiment] = {}  # kept, so that no fact is measured twice
        self._judged: object = None  # all that the last judgement depended on
        self.task = Task(self)
        self.task.failed.connect(lambda error: workspace.said.emit(str(error)))
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._judge_unless_playing)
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

    def watch(self, lab: Lab | None, step: LabStep | None) -> None:
        """In a step that is new to the student, the runs of other steps do not count unless they are put on show."""
        self.task.cancel()
        self._lab, self._step, self._judged, self._evidence = lab, step, None, {}
        is_begun = step and self._document.project.notebook.has_begun(step)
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
        goals = self._step.goals.values() if self._step else ()
        return any(DRAWING_FACTS & goal.facts.keys() and not goal.drawing for goal in goals)

    def _results(self) -> Sequence[NetworkResult | MapResult]:
        return self._step.results_in(self._document.project) if self._step else ()

    def _judge_unless_playing(self) -> None:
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
                return Judgement({}, judge_lab(lab, notebook), {})
            updated = with_goals_met(lab, step, notebook, offered, open_keys(step, notebook), latest)
            changed = (key for key in step.goals if updated.reply(key).evidence is not notebook.reply(key).evidence)
            evidence = {key: run for key in changed if (run := updated.reply(key).evidence)}
            return Judgement(evidence, judge_lab(lab, updated), _unmet_goals(lab, step, updated, on_show))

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
        stages = {"map" if each.map else FIRST_STAGE for each in evidence}
        for each in evidence:
            if each.network:
                stages.update(each.network.settings.inputs.answering_stages)
        self._workspace.compiler.wait(*stages)


def _unmet_goals(lab: Lab, step: LabStep, notebook: Notebook, run: Experiment | None) -> GoalResults:
    if not run:
        return {}
    results = judge_step(lab, step, notebook)
    unmet = [key for key in step.goals if key not in results or not results[key].met]
    return {key: judge_step(lab, step, notebook.replying(key, Reply(evidence=run)))[key] for key in unmet}
