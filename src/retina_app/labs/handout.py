"""Turns a lab into the project that is handed out."""

from dataclasses import replace

from msgspec.structs import replace as replace_part

from ..errors import RetinaError
from ..language import tr
from ..project.experiment import Experiment
from ..project.notebook import Lab
from ..project.questions import Choice, NumberQuestion, Prose, Question
from ..project.work import Project


def project_of(lab: Lab) -> Project:
    """The project opens on the lab's contents page, and shows its first alphabet."""
    first = next((step.setup for step in lab.steps if len(step.setup.alphabet)), Experiment())
    return Project(first.alphabet, first.alphabet_name, lab=lab)


def without_answers(lab: Lab) -> Lab:
    if lab.feedback:
        raise RetinaError(tr("A lab with feedback = true needs its answers, to tell students when they are right."))

    def stripped(part: Prose | Question) -> Prose | Question:
        if isinstance(part, Choice):
            return replace_part(part, answer=None, because="", why_not={})
        return replace_part(part, answer=None, because="", hint="") if isinstance(part, NumberQuestion) else part

    return replace(lab, steps=tuple(replace(step, parts=tuple(map(stripped, step.parts))) for step in lab.steps))


def lacks_answers(lab: Lab) -> bool:
    marked = (part for step in lab.steps for part in step.parts if isinstance(part, Choice | NumberQuestion))
    return any(part.answer is None and not getattr(part, "fact", "") for part in marked)
