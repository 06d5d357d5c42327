"""Turns a lab into the project that is handed out."""

from dataclasses import replace

from ..errors import RetinaError
from ..language import tr
from ..project.experiment import Experiment
from ..project.notebook import Lab
from ..project.work import Project


def project_of(lab: Lab) -> Project:
    """The project opens on the lab's contents page, and shows its first alphabet."""
    first = next((step.setup for step in lab.steps if len(step.setup.alphabet)), Experiment())
    return Project(first.alphabet, first.alphabet_name, lab=lab)


def without_answers(lab: Lab) -> Lab:
    if lab.feedback:
        raise RetinaError(tr("A lab with feedback = true needs its answers, to tell students when they are right."))
    steps = (replace(step, parts=tuple(part.without_answer() for part in step.parts)) for step in lab.steps)
    return replace(lab, steps=tuple(steps))
