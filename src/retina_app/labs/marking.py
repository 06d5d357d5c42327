"""Marks a folder of copies from the teacher's own lab. Of a copy, only the replies and the evidence are believed."""

import filecmp
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..alphabet import natural_order
from ..errors import RetinaError, about_file
from ..language import LANGUAGES, tr
from ..progress import report, uncounted
from ..project.file import load_project
from ..project.notebook import Lab, Notebook, Reply, Step
from ..project.questions import Choice, Prediction, TextQuestion
from ..project.work import Project, is_project
from .answers import Mark, marks_of, points_of
from .folder import COURSE, course, read_lab
from .goals import examine, plain_name
from .handout import lacks_answers

OWN_WORDS = 60  # characters of writing, beyond which two students are not alike by chance


@dataclass(eq=False)
class Copy:
    file: str  # within the folder
    name: str = ""
    score: float | None = None  # None if it could not be marked
    marks: dict[str, Mark] = field(default_factory=dict)  # by the question's key
    replies: dict[str, Reply] = field(default_factory=dict)  # without their evidence, which is bulky
    problems: list[str] = field(default_factory=list)

    @property
    def problem(self) -> str:
        return " ".join(self.problems)


@dataclass(frozen=True, eq=False)
class Marking:
    lab: Lab
    copies: list[Copy]


def load_lab(source: Path) -> Lab:
    """From its file, from its folder, or the built-in course."""
    if str(source) == COURSE and not source.exists():
        return course()
    lab = read_lab(source) if source.is_dir() else load_project(source).lab
    with about_file(source):
        if not lab:
            raise RetinaError(tr("This project holds no lab."))
        if lacks_answers(lab):
            raise RetinaError(tr("This is the students' handout, without the answers: use the full lab."))
    return lab


def mark_folder(lab: Lab, folder: Path, ignored: Collection[Path] = ()) -> Marking:
    """Subfolders too, as course platforms give one to each student."""
    skipped = {path.resolve() for path in ignored}
    with about_file(folder):
        paths = [path for path in _files_in(folder) if path.resolve() not in skipped]
        if not any(map(is_project, paths)):
            raise RetinaError(tr("The folder holds no .retina file to mark."))
    copies, originals = [], defaultdict[int, list[tuple[Path, Copy]]](list)
    # "Ada (1)" is the duplicate of "Ada", and not the reverse.
    for done, path in enumerate(sorted(paths, key=lambda path: (len(str(path)), path))):
        report(done / len(paths))
        copies.append(copy := Copy(os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")))
        try:
            with about_file(path), uncounted():
                if not is_project(path):
                    raise RetinaError(tr("This is not a .retina file."))
                alike = originals[path.stat().st_size]
                if twin := next((each for other, each in alike if filecmp.cmp(other, path, shallow=False)), None):
                    copy.name = twin.name
                    raise RetinaError(tr("Duplicate of {file}.", file=twin.file))
                alike.append((path, copy))
                _mark(lab, load_project(path), copy)
        except RetinaError as error:
            copy.problems.append(error.cause)
    copies.sort(key=lambda copy: natural_order(copy.file.casefold()))
    _note_alike(copies, lambda copy: plain_name(copy.name), lambda files: tr("Same name as {files}.", files=files))
    _note_alike(copies, lambda copy: _writing(lab, copy), lambda files: tr("Same writing as {files}.", files=files))
    return Marking(lab, copies)


def _files_in(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        report()
        if path.name.startswith((".", "__MACOSX")):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _files_in(path)
        elif path.is_file():
            yield path


def _mark(lab: Lab, project: Project, copy: Copy) -> None:
    copy.name = " ".join(project.notebook.student.split())
    if not project.lab and project.notebook.is_blank:
        raise RetinaError(tr("This project holds no lab."))
    theirs = project.lab or next((each for each in map(course, LANGUAGES) if each.title == lab.title), course())
    if theirs.title != lab.title:
        raise RetinaError(tr("This is a copy of another lab, “{title}”.", title=theirs.title))
    changed = [step for step in lab.steps if not _asks_the_same(step, theirs.step(step.name))]
    keys = [key for step in lab.steps if step not in changed for key in step.questions]
    notebook = Notebook(copy.name, replies={key: project.notebook.reply(key) for key in keys})
    findings = examine(lab, notebook)
    copy.marks = {key: mark for step in lab.steps for key, mark in marks_of(step, notebook, findings).items()}
    copy.replies = {key: replace(reply, evidence=None) for key, reply in notebook.replies.items()}
    earned = (question for step in lab.steps for key, question in step.questions.items() if copy.marks[key].right)
    copy.score = float(sum(map(points_of, earned)))
    if changed:
        steps = ", ".join(step.title for step in changed)
        copy.problems.append(tr("Not marked, as the questions differ from those handed out: {steps}.", steps=steps))
    unproved = {key for key, finding in findings.items() if not finding.met}
    if steps := ", ".join(step.title for step in lab.steps if unproved & step.questions.keys()):
        copy.problems.append(tr("A goal was met under another name, or before the lab changed: {steps}.", steps=steps))
    if not copy.name:
        copy.problems.append(tr("No name."))
    if not any(mark.given for mark in copy.marks.values()):
        copy.problems.append(tr("Nothing is answered."))


def _asks_the_same(ours: Step, theirs: Step | None) -> bool:
    """A teacher may mend a word, an answer or a goal after handing a lab out, but replies are known by their place."""

    def outline(step: Step) -> list[tuple[type, int]]:
        return [(type(each), len(getattr(each, "choices", []))) for each in step.questions.values()]

    def places(step: Step) -> dict[Hashable, list[int]]:
        found = defaultdict[Hashable, list[int]](list)
        for place, (key, question) in enumerate(step.questions.items()):
            found[question.ask].append(place)
            for rank, text in enumerate(question.choices if isinstance(question, Choice | Prediction) else []):
                found[key, text].append(rank)
        return found

    if not theirs or outline(ours) != outline(theirs):
        return not ours.questions
    now, then = places(ours), places(theirs)
    return all(now[text] == then[text] for text in now.keys() & then.keys())


def _writing(lab: Lab, copy: Copy) -> str:
    keys = (key for step in lab.steps for key, each in step.questions.items() if isinstance(each, TextQuestion))
    text = " ".join(" ".join(copy.marks[key].given for key in keys).casefold().split())
    return text if len(text) > OWN_WORDS else ""


def _note_alike(copies: list[Copy], trait: Callable[[Copy], str], problem: Callable[[str], str]) -> None:
    groups = defaultdict[str, list[Copy]](list)
    for copy in copies:
        if copy.score is not None and (value := trait(copy)):
            groups[value].append(copy)
    for group in (group for group in groups.values() if group[1:]):
        for copy in group:
            others = [other.file for other in group if other is not copy]
            copy.problems.append(problem(", ".join(others[:3]) + "…" * bool(others[3:])))
