"""Marks students' copies against the teacher's own lab. A copy holds replies and runs, but never a score."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..data import natural_order, numbered_repeats
from ..errors import RetinaError, about_file
from ..formats.disk import read_bytes
from ..language import LANGUAGES, tr
from ..progress import report, uncounted
from ..project.file import load_project
from ..project.notebook import Lab, LabStep, Reply
from ..project.questions import Question
from ..project.work import Project
from .answers import CheckedReply, check_replies
from .evidence import with_goals_met_in_file
from .folder import COURSE, course, read_lab
from .goals import code_of_evidence, judge_lab
from .identity import own_seed, plain_name, seed_of
from .replay import with_runs_replayed
from .similarity import Traits, describe_similarities, traits_of
from .submissions import submissions_in
from .teacher_points import TeacherPoints


@dataclass(eq=False)
class Copy:
    file: str  # within the folder or the zip
    name: str = ""  # the sender's, who gets the score; or, with no sender, the one typed in the copy
    sender: str = ""  # the student who handed it in, if the course platform says so
    checked: dict[str, CheckedReply] = field(default_factory=dict)  # by the question's key, as are the next three
    replies: dict[str, Reply] = field(default_factory=dict)  # without their evidence, which is large
    code: dict[str, str] = field(default_factory=dict)  # the student's rule in each goal's run
    points: dict[str, float | None] | None = None  # None where the teacher has yet to give them
    problems: list[str] = field(default_factory=list)

    @property
    def student(self) -> str:
        return self.name or self.file

    @property
    def score(self) -> float | None:
        """None if the copy could not be marked."""
        return None if self.points is None else float(sum(filter(None, self.points.values())))

    @property
    def problem(self) -> str:
        return " ".join(self.problems)

    def has_answered(self, key: str) -> bool:
        return key in self.replies and bool(self.checked[key].given or self.replies[key].picture)


@dataclass(frozen=True, eq=False)
class Marking:
    lab: Lab
    copies: list[Copy]
    teacher_points: TeacherPoints

    @property
    def waiting(self) -> int:
        """The number of answers to which the teacher has yet to give points."""
        return sum(list(copy.points.values()).count(None) for copy in self.copies if copy.points)

    def give(self, copy: Copy, key: str, points: float | None) -> None:
        """Record the teacher's points for one answer."""
        assert copy.points is not None
        self.teacher_points.give(copy.student, key, copy.replies[key], points)
        copy.points[key] = points


def load_lab(source: Path) -> Lab:
    """From its file, from its folder, or the built-in course."""
    if str(source) == COURSE and not source.exists():
        return course()
    lab = read_lab(source) if source.is_dir() else load_project(source).lab
    with about_file(source):
        if not lab:
            raise RetinaError(tr("This project holds no lab."))
        if any(question.lacks_answer for question in lab.questions.values()):
            raise RetinaError(tr("This is the students' handout, without the answers: use the full lab."))
    return lab


def mark_copies(
    lab: Lab, source: Path, teacher_points: TeacherPoints | None = None, ignored: Collection[Path] = ()
) -> Marking:
    """`source` is a folder or a zip. Whatever is wrong with a copy is noted in its row, and stops nothing."""
    marking = Marking(lab, [], teacher_points or TeacherPoints())
    traits: dict[str, Traits] = {}
    with submissions_in(source, [*ignored, *filter(None, [marking.teacher_points.path])]) as submissions:
        files = numbered_repeats(each.file for each in submissions)
        for done, (file, submission) in enumerate(zip(files, submissions, strict=True)):
            report(done / len(submissions))
            sender = submission.sender.name if submission.sender else ""
            marking.copies.append(copy := Copy(file, name=sender, sender=sender))
            try:
                with about_file(file), uncounted():
                    if not submission.path:
                        raise RetinaError(submission.problem)
                    digest = hashlib.sha256(read_bytes(submission.path)).hexdigest()
                    project = load_project(submission.path)
                    _mark(marking, project, copy)
                    traits[file] = traits_of(lab, project, digest)
            except RetinaError as error:
                copy.problems.append(error.cause)
            except Exception as error:  # The other students must get their marks, whatever this copy holds.
                copy.problems.append(tr("This copy is damaged ({cause}).", cause=type(error).__name__))
    senders = Counter(copy.sender for copy in marking.copies)
    titles = {copy.file: copy.sender for copy in marking.copies if copy.sender and senders[copy.sender] == 1}
    shared = describe_similarities(traits, titles)
    for copy in marking.copies:
        copy.problems += shared.get(copy.file, [])
    marking.copies.sort(key=lambda copy: natural_order(copy.file.casefold()))
    return marking


def _mark(marking: Marking, project: Project, copy: Copy) -> None:
    lab, own_name = marking.lab, " ".join(project.notebook.student.split())
    copy.name = copy.sender or own_name
    theirs = _lab_answered(lab, project)
    changed = [step for step in lab.steps if not _asks_the_same(step, theirs.step(step.name))]
    steps = [step for step in lab.steps if step not in changed]
    replies = {key: project.notebook.reply(key) for step in steps for key in step.questions}
    notebook = replace(project.notebook, replies=replies, seed=own_seed(project.notebook))
    project, is_edited = with_runs_replayed(replace(project, notebook=notebook))
    notebook = with_goals_met_in_file(lab, project, steps)
    results = judge_lab(lab, notebook)
    for step in lab.steps:
        copy.checked |= check_replies(step, notebook, results)
    copy.replies = {key: replace(reply, evidence=None) for key, reply in notebook.replies.items()}
    copy.code = {key: code for key, reply in notebook.replies.items() if (code := code_of_evidence(reply))}
    copy.points = {key: _points(marking, copy, key, question) for key, question in lab.questions.items()}

    if changed:
        titles = ", ".join(step.title for step in changed)
        copy.problems.append(tr("Not marked, as the questions differ from those handed out: {steps}.", steps=titles))
    if is_edited:
        copy.problems.append(tr("A run differs from what its settings give. It was marked as replayed."))
    unmet = {key for key, result in results.items() if not result.met}
    if titles := ", ".join(step.title for step in lab.steps if unmet & step.questions.keys()):
        copy.problems.append(tr("The run kept for a goal does not meet it: {steps}.", steps=titles))
    copy.problems += _about_the_name(lab, project, copy.sender)
    if not any(checked.given for checked in copy.checked.values()):
        copy.problems.append(tr("Nothing is answered."))


def _lab_answered(lab: Lab, project: Project) -> Lab:
    """The version of the teacher's lab that the student was given."""
    if not project.lab and project.notebook.is_blank:
        raise RetinaError(tr("This project holds no lab."))
    theirs = project.lab or next((each for each in map(course, LANGUAGES) if each.title == lab.title), course())
    if theirs.title != lab.title:
        raise RetinaError(tr("This is a copy of another lab, “{title}”.", title=theirs.title))
    return theirs


def _points(marking: Marking, copy: Copy, key: str, question: Question) -> float | None:
    """None if the teacher has yet to give them."""
    if question.is_scored:
        return question.points if copy.checked[key].right else 0
    if not question.points or not copy.has_answered(key):
        return 0
    given = marking.teacher_points.get(copy.student, key, copy.replies[key])
    return None if given is None else min(given, question.points)


def _about_the_name(lab: Lab, project: Project, sender: str) -> list[str]:
    notebook, notes = project.notebook, []
    name = plain_name(notebook.student)
    if not name:
        notes.append(tr("No name."))
    elif sender and not _may_be_the_same(name, plain_name(sender)):
        notes.append(tr("It is signed “{name}”.", name=" ".join(notebook.student.split())))
    if earlier := [each for each in notebook.names if plain_name(each) != name]:
        notes.append(tr("Earlier names: {names}.", names=", ".join(earlier)))
    elif lab.personal and own_seed(notebook) != seed_of(notebook.student):
        notes.append(tr("It was begun under another name."))
    return notes


def _may_be_the_same(first: str, second: str) -> bool:
    """A student may leave out a middle name, or give a first name alone."""
    ours, theirs = set(first.split()), set(second.split())
    return ours <= theirs or theirs <= ours


def _asks_the_same(ours: LabStep, theirs: LabStep | None) -> bool:
    """Whether two versions of a step ask the same questions in the same order.

    Replies are stored by position, so a lab that was handed out can be corrected but not reordered.
    """

    def outline(step: LabStep) -> list[tuple[type, int]]:
        return [(type(each), len(each.listed_choices)) for each in step.questions.values()]

    def places(step: LabStep) -> dict[Hashable, list[int]]:
        found = defaultdict[Hashable, list[int]](list)
        for place, (key, question) in enumerate(step.questions.items()):
            found[question.ask].append(place)
            for rank, text in enumerate(question.listed_choices):
                found[key, text].append(rank)
        return found

    if not theirs or outline(ours) != outline(theirs):
        return not ours.questions
    now, then = places(ours), places(theirs)
    return all(now[text] == then[text] for text in now.keys() & then.keys())
