"""A student's way through a lab: the step and the task on show, their replies, and which of these are right."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from ...labs import step_states
from ...labs.answers import CheckedReply, check_replies, done_keys, is_done
from ...labs.folder import course
from ...labs.goals import GoalResults
from ...labs.identity import plain_name, with_identity
from ...labs.tasks import LabTask, code_answer, code_question_for, controls_of, open_keys, tab_of, tasks_of, views_of
from ...language import current_language, tr
from ...project.notebook import OWN_WORK, Lab, LabStep, Notebook, Reply
from ...project.results import MapResult, NetworkResult
from ...project.work import Project
from ..jobs.background_value import BackgroundValue
from .goal_watcher import GoalWatcher, Judgement
from .workspace import Tab, Workspace


class LabSession(QObject):
    """Everything that must last is in the project's notebook, so a session can be dropped and made again."""

    moved = Signal()  # there is another page to show
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self._document = workspace, workspace.document
        self.results: GoalResults = {}
        self.tasks: list[LabTask] = []  # of the step on show
        self.place = 0  # of the task on show
        self.unmet_goals: GoalResults = {}  # why the student's last try did not meet each goal
        self._page: object = None
        self._left_at = OWN_WORK  # the step that was on show when the panel was closed
        self._attempt_before: Hashable = None  # what was on show when the task appeared
        self._is_earlier_run_playing = False  # it was started before the task appeared
        self._own_tab = workspace.tab  # where the user was in their own work
        self.course, self.watcher = BackgroundValue[Lab](self), GoalWatcher(workspace, self)
        self.course.arrived.connect(self.follow)
        self.course.task.failed.connect(lambda error: workspace.said.emit(str(error)))
        self.watcher.judged.connect(self._take_judgement)
        self._document.opening.connect(self._forget)
        self._document.notebook_changed.connect(self.follow)
        for player in workspace.perceptron, workspace.kohonen:
            player.changed.connect(self._drop_old_advice)
        for draft in workspace.drafts.values():
            draft.written.connect(self._keep_code)

    @property
    def lab(self) -> Lab | None:
        """None while the course is being read."""
        return self._document.project.lab or self.course.value

    @property
    def notebook(self) -> Notebook:
        return self._document.project.notebook

    @property
    def step(self) -> LabStep | None:
        return self.lab.step(self.notebook.step) if self.lab else None

    @property
    def task(self) -> LabTask | None:
        return self.tasks[self.place] if self.tasks else None

    @property
    def following_step(self) -> LabStep | None:
        steps = self.lab.steps if self.lab else ()
        return next(iter(steps[steps.index(self.step) + 1 :]), None) if self.step else None

    @property
    def needs_name(self) -> bool:
        return bool(self.lab and self.lab.personal and not plain_name(self.notebook.student))

    @property
    def gives_feedback(self) -> bool:
        return bool(self.lab and self.lab.feedback)

    @property
    def open_tasks(self) -> int:
        """How many of the step's tasks can be reached."""
        return max(len(open_keys(self.step, self.notebook)), 1) if self.step else 0

    @property
    def awaits_prediction(self) -> bool:
        task = self.task
        return bool(task and task.question and self.notebook.awaits(task.key, task.question))

    def checked_replies(self) -> dict[str, CheckedReply]:
        return check_replies(self.step, self.notebook, self.results) if self.step else {}

    def is_done(self, step: LabStep) -> bool:
        return bool(self.lab and is_done(self.lab, step, self.notebook, self.results))

    def step_titles(self) -> list[str]:
        """The numbered title of each step, with a tick if it is done."""
        steps = enumerate(self.lab.steps if self.lab else (), 1)
        return [f"{n}. {step.title}  ✓" if self.is_done(step) else f"{n}. {step.title}" for n, step in steps]

    def tasks_done(self) -> list[bool]:
        done = done_keys(self.lab, self.step, self.notebook, self.results) if self.lab and self.step else set()
        return [not task.question or task.key in done for task in self.tasks]

    def follow(self) -> None:
        """Show the step that the notebook is at."""
        lab, step = self.lab, self.step
        if not lab:
            language = current_language()
            return self.course.follow(language, lambda: course(language))
        if self._page != (page := (lab, self.notebook.step)):
            was_in_step = self._page is not None and bool(self.tasks)
            if not was_in_step:
                self._own_tab = self.workspace.tab
            self._page, self.tasks = page, tasks_of(step) if step else []
            self._plot_own_runs()
            self.watcher.watch(lab, step)
            if step or was_in_step:
                self.workspace.tab_wanted.emit(Tab(step.tab) if step else self._own_tab)
            self.show_task(self._first_to_do())
            if step and not self.workspace.layout.views and (figure := step.setup.data_kind.first_figure):
                self.workspace.layout.show_figure(figure)
        self.changed.emit()

    def show_task(self, place: int) -> None:
        self.place, self.unmet_goals = place, {}
        step, task = self.step, self.task
        if step and task and not _has_noise_slider(step, task):
            self.workspace.stimulus.set_level(0)  # The student could not turn it off.
        self._attempt_before, self._is_earlier_run_playing = self.watcher.attempt, self.watcher.is_playing
        # With the whole window on show, the student stays on the tab that they chose.
        if step and task and (views_of(step, task) or self.workspace.layout.views):
            self.workspace.tab_wanted.emit(Tab(tab_of(step, task)))
        self.workspace.layout.show_only(views_of(step, task) if step and task else ())
        self.moved.emit()
        self.changed.emit()

    def forward(self) -> None:
        if self.place + 1 < len(self.tasks):
            self.show_task(self.place + 1)
        else:
            self.go(self.following_step.name if self.following_step else OWN_WORK)

    def back(self) -> None:
        if self.place:
            self.show_task(self.place - 1)
        elif self.lab and self.step:
            names = [OWN_WORK, *(step.name for step in self.lab.steps)]
            self.go(names[names.index(self.step.name) - 1])
            self.show_task(max(self.open_tasks - 1, 0))

    def go(self, name: str) -> None:
        """Changing step can be undone, so that older edits are undone on the data that they were made on."""
        workspace, lab, left = self.workspace, self.lab, self.notebook.step
        if lab and name != left:
            self._document.push(
                tr("Change step"), lambda: enter_step(workspace, lab, name), lambda: enter_step(workspace, lab, left)
            )

    def leave(self) -> None:
        self._left_at = self.notebook.step
        self.go(OWN_WORK)

    def resume(self) -> None:
        """Show the notebook's step, or the one that was left when the panel was closed."""
        name, self._left_at = self._left_at, OWN_WORK
        if name != OWN_WORK and self.notebook.step == OWN_WORK:
            self.go(name)
        self.follow()

    def set_up_again(self) -> None:
        if self.lab:
            _pause(self.workspace)
            changes = step_states.set_up(self._document.project, self.lab)
            changes.pop("own_code", None)  # What the student has typed stays.
            self._document.edit(tr("Set up again"), **changes)
            _reset_views(self.workspace)
            _show_starting_weights(self.workspace, self.step)
            self.show_task(self.place)

    def rename(self, student: str) -> None:
        if self.lab and student != self.notebook.student:
            self._document.set(notebook=step_states.renamed(self.notebook, self.lab, student))

    def reply(self, key: str, **values: object) -> None:
        reply = replace(self.notebook.reply(key), **values)  # type: ignore[arg-type]
        self._document.set(notebook=with_identity(self.notebook).replying(key, reply))

    def predict(self, key: str, value: float | str) -> None:
        """A prediction is final. It is late if a run is on show, unless that run was made for an earlier goal."""
        shown, earlier = self.watcher.shown, _moments_kept(self.notebook, self.notebook.replies)
        is_run = shown is not None and not (isinstance(shown, NetworkResult) and shown.is_set_by_hand)
        if self.notebook.reply(key).value is None:
            self.reply(key, value=value, late=bool(shown and is_run and shown.moment not in earlier))

    def _keep_code(self) -> None:
        if (step := self.step) and (key := code_question_for(step, self.place)):
            code = code_answer(step, self._document.project)
            if code != (self.notebook.reply(key).value or ""):
                self.reply(key, value=code)

    def _plot_own_runs(self) -> None:
        """A step that names its views starts with clear plots, apart from the runs that have met its goals."""
        step = self.step
        own = _moments_kept(self.notebook, step.questions) if step else set()
        for player in self.workspace.perceptron, self.workspace.kohonen:
            results = player.history.results if step and step.views else ()
            others = frozenset(each.number for each in results if each.moment not in own)
            if player.history.unplotted != others:
                player.set_history(replace(player.history, unplotted=others))  # type: ignore[arg-type]

    def _first_to_do(self) -> int:
        """A goal with evidence counts as done here, because the evidence may not have been examined yet."""
        done = self.tasks_done()
        left = (at for at, task in enumerate(self.tasks) if not done[at] and not self.notebook.reply(task.key).evidence)
        return min(next(left, 0), max(self.open_tasks - 1, 0))

    def _take_judgement(self, judgement: Judgement) -> None:
        """Advice is about what the student did for this task, not about what the previous one left on show."""
        self.results = judgement.results
        self.unmet_goals = judgement.unmet_goals if self.watcher.attempt != self._attempt_before else {}
        if judgement.evidence:
            replies = {key: Reply(evidence=run) for key, run in judgement.evidence.items()}
            self._document.set(
                notebook=replace(with_identity(self.notebook), replies={**self.notebook.replies, **replies})
            )
        self.changed.emit()

    def _drop_old_advice(self) -> None:
        if self._is_earlier_run_playing:
            self._attempt_before, self._is_earlier_run_playing = self.watcher.attempt, self.watcher.is_playing
        elif self.watcher.is_playing:
            self._attempt_before = None
            if self.unmet_goals:
                self.unmet_goals = {}
                self.changed.emit()

    def _forget(self) -> None:
        self.watcher.watch(None, None)
        self.results, self._page, self._left_at = {}, None, OWN_WORK


def enter_step(workspace: Workspace, lab: Lab, name: str) -> None:
    """Put this step's data and settings in place, with the run that goes with them if it is already begun."""
    _pause(workspace)
    document, step = workspace.document, lab.step(name)
    document.set(**step_states.changes_to_enter(document.project, lab, name))
    _reset_views(workspace)
    project = document.project
    if name == OWN_WORK or (step and project.notebook.has_begun(step)):
        run = project.training, project.split[0].fingerprint
        if (not step or step.is_about_maps) and (result := _own_map(project, step)):
            workspace.kohonen.choose(result.number)
        for network in [each for each in project.network_history.results if each.network.run == run][-1:]:
            workspace.perceptron.choose(network.number)
    if not document.project.network:
        _show_starting_weights(workspace, step)


def _own_map(project: Project, step: LabStep | None) -> MapResult | None:
    """The latest map of these samples. One that met another step's goal must also have the present settings."""
    other_keys = project.notebook.replies.keys() - (step.questions.keys() if step else set())
    elsewhere, settings = _moments_kept(project.notebook, other_keys), (project.mapping, project.growth)
    maps = (each for each in reversed(project.map_history.results) if each.source == project.samples_title)
    return next((each for each in maps if each.moment not in elsewhere or each.plan.settings in settings), None)


def _has_noise_slider(step: LabStep, task: LabTask) -> bool:
    views = views_of(step, task)
    return not views or "noise" in (*views, *controls_of(step, task), tab_of(step, task))


def _moments_kept(notebook: Notebook, keys: Iterable[str]) -> set[Hashable]:
    """Identifies the runs that are kept as evidence for these questions."""
    kept = filter(None, (notebook.reply(key).evidence for key in keys))
    return {each.moment for it in kept for each in (*it.network_history.results, *it.map_history.results)}


def _show_starting_weights(workspace: Workspace, step: LabStep | None) -> None:
    project = workspace.document.project
    if step and (result := step_states.starting_network(project, step)):
        workspace.document.set(network_history=project.network_history.with_result(result).merged())
        workspace.perceptron.reload()


def _pause(workspace: Workspace) -> None:
    workspace.perceptron.pause()
    workspace.kohonen.pause()


def _reset_views(workspace: Workspace) -> None:
    """The results stay in their lists."""
    workspace.perceptron.reset()
    workspace.kohonen.reset()
    workspace.stimulus.set_level(0)
