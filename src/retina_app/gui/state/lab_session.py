"""A student's way through a lab: the step on show, their replies, and how these stand."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from ...labs import step_states
from ...labs.answers import Mark, is_done, marks_of
from ...labs.folder import course
from ...labs.goals import GoalResults, evidence_of, examine, plain_name
from ...language import current_language, tr
from ...project.notebook import OWN_WORK, Lab, Notebook, Reply, Step
from ...project.results import MapResult, NetworkResult
from ..jobs.worker import Task
from .workspace import Tab, Workspace


class LabSession(QObject):
    """All that lasts is in the project's notebook, so a study can be dropped and made again."""

    moved = Signal()  # there is another page to show
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._document = workspace, workspace.document
        self._course: Lab | None = None
        self.findings: GoalResults = {}
        self.shortfalls: dict[str, str] = {}  # of the last try at each goal
        self._page: object = None
        self._examined: object = None
        self._resumes = not workspace.is_in_lab  # the first page shown brings its tab
        workspace.is_in_lab = True
        self.loading, self.examining, self.checking = Task(self), Task(self), Task(self)
        for task in self.loading, self.examining, self.checking:
            task.failed.connect(lambda error: workspace.said.emit(str(error)))
        self.checking.changed.connect(self.changed)
        self._document.opening.connect(self._forget)
        self._document.notebook_changed.connect(self.follow)

    @property
    def lab(self) -> Lab | None:
        """None while the course is being read."""
        return self._document.project.lab or self._course

    @property
    def notebook(self) -> Notebook:
        return self._document.project.notebook

    @property
    def step(self) -> Step | None:
        return self.lab.step(self.notebook.step) if self.lab else None

    @property
    def needs_name(self) -> bool:
        return bool(self.lab and self.lab.personal and not plain_name(self.notebook.student))

    def marks(self) -> dict[str, Mark]:
        return marks_of(self.step, self.notebook, self.findings) if self.step else {}

    def is_done(self, step: Step) -> bool:
        return bool(self.lab and is_done(self.lab, step, self.notebook, self.findings))

    def follow(self) -> None:
        lab, notebook = self.lab, self.notebook
        if not lab:
            language = current_language()
            return None if self.loading.busy else self.loading.call(lambda: course(language), self._take_course)
        evidence = [reply.evidence for reply in notebook.replies.values() if reply.evidence]
        if self._examined != (attempt := (lab, lab.personal and notebook.student, evidence)):
            self._examined = attempt
            self.examining.call(lambda: self._examine(lab, notebook), self._take_findings)
        if self._page != (page := (lab, notebook.step)):
            self._page, self.shortfalls = page, {}
            self.checking.cancel()
            self.moved.emit()
            if self._resumes and self.step:
                self._workspace.tab_wanted.emit(Tab(self.step.tab))
            self._resumes = False
        self.changed.emit()

    def go(self, name: str) -> None:
        """Undo goes back, so that older edits are undone on the data that they were made on."""
        workspace, lab, left = self._workspace, self.lab, self.notebook.step
        if lab and name != left:
            self._document.push(
                tr("Change step"), lambda: arrive(workspace, lab, name), lambda: arrive(workspace, lab, left)
            )
            self._name_the_file()

    def set_up_again(self) -> None:
        if self.lab:
            pause(self._workspace)
            self._document.edit(tr("Set up again"), **step_states.set_up(self._document.project, self.lab))
            reset_views(self._workspace, self.step)

    def rename(self, student: str) -> None:
        if self.lab and student != self.notebook.student:
            self._document.set(notebook=step_states.renamed(self.notebook, self.lab, student))
            self._name_the_file()

    def reply(self, key: str, **values: object) -> None:
        reply = replace(self.notebook.reply(key), **values)  # type: ignore[arg-type]
        self._document.set(notebook=self.notebook.replying(key, reply))

    def predict(self, key: str, value: float | str) -> None:
        """Once and for all. A run on show makes it late, unless that run was made for an earlier goal."""
        result, kept = self._result(), [reply.evidence for reply in self.notebook.replies.values() if reply.evidence]
        earlier = [each.moment for it in kept for each in (*it.network_history.results, *it.map_history.results)]
        if self.notebook.reply(key).value is None:
            self.reply(key, value=value, late=result is not None and result.moment not in earlier)

    def check(self, key: str) -> None:
        """Keep the run on show as evidence if it meets the goal. A miss leaves earlier evidence alone."""
        lab, evidence = self.lab, evidence_of(self._result(), self._workspace.stimulus.seen)
        tried = self.notebook.replying(key, Reply(evidence=evidence))
        assert lab

        def conclude(findings: GoalResults) -> None:
            self.shortfalls[key] = findings[key].shortfall
            if findings[key].met:
                self.findings = findings
                self.reply(key, evidence=evidence)

        self.checking.call(lambda: self._examine(lab, tried), conclude)

    def _result(self) -> NetworkResult | MapResult | None:
        project, network = self._document.project, self._workspace.perceptron.network
        if self.step and self.step.is_about_maps:
            return project.map
        result = project.network_history.current
        return replace(result, network=network) if result and network else None  # the timeline may be rewound

    def _examine(self, lab: Lab, notebook: Notebook) -> GoalResults:
        evidence = [reply.evidence for reply in notebook.replies.values() if reply.evidence]
        stages = {"map" if each.map else "perceptron" for each in evidence}
        stages |= {each.network.settings.inputs.name for each in evidence if each.network and each.network.is_slow}
        self._workspace.compiler.wait(*stages)
        return examine(lab, notebook)

    def _take_course(self, lab: Lab) -> None:
        self._course = lab
        self.follow()

    def _take_findings(self, findings: GoalResults) -> None:
        self.findings = findings
        self.changed.emit()

    def _forget(self) -> None:
        self.checking.cancel()
        self.examining.cancel()
        self.findings, self._page, self._examined, self._resumes = {}, None, None, True

    def _name_the_file(self) -> None:
        """Save must not write a step's alphabet over the student's own file of patterns."""
        if self.lab and not self._document.is_project:
            self._document.detach(" – ".join(filter(None, [self.lab.title, self.notebook.student.strip()])))


def arrive(workspace: Workspace, lab: Lab, name: str) -> None:
    pause(workspace)
    document, step = workspace.document, lab.step(name)
    document.set(**step_states.arrival(document.project, lab, name))
    reset_views(workspace, step)
    project = document.project
    if name == OWN_WORK or (step and any(key in project.notebook.replies for key in step.questions)):
        # Work under way carries on with the run that goes with it.
        run = project.training, project.split[0].fingerprint
        for network in [each for each in project.network_history.results if each.network.run == run][-1:]:
            workspace.perceptron.choose(network.number)
        for result in [each for each in project.map_history.results if each.source == project.samples_title][-1:]:
            workspace.kohonen.choose(result.number)


def pause(workspace: Workspace) -> None:
    workspace.perceptron.pause()
    workspace.kohonen.pause()


def reset_views(workspace: Workspace, step: Step | None) -> None:
    """The results stay on their shelves."""
    workspace.perceptron.reset()
    workspace.kohonen.reset()
    workspace.stimulus.set_level(0)
    if step:
        workspace.tab_wanted.emit(Tab(step.tab))
