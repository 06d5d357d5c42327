"""A student's notebook, as the first part of their report."""

from collections.abc import Iterator

from ..language import tr
from ..project.notebook import Lab, Notebook, Step
from ..project.questions import FigureQuestion, Goal, Prediction, TextQuestion
from .answers import Mark, beside_the_outcome, is_done, marks_of
from .goals import GoalResults, evidence_in_words, examine
from .markup import figure, tag


def write_up(lab: Lab, notebook: Notebook) -> Iterator[str]:
    findings = examine(lab, notebook)
    done = [step for step in lab.steps if is_done(lab, step, notebook, findings)]
    yield tag("p", tr("Steps done: {n} of {total}", n=len(done), total=len(lab.steps)), "muted")
    untouched = []
    for place, step in enumerate(lab.steps, 1):
        if any(key in notebook.replies for key in step.questions):
            yield tag("h2", f"{place}. {step.title}{' ✓' * (step in done)}")
            for key, mark in marks_of(step, notebook, findings).items():
                yield from _question(lab, step, key, mark, notebook, findings)
        elif step.questions:
            untouched.append(f"{place}. {step.title}")
    if untouched:
        yield tag("h2", tr("Not begun")) + tag("p", " · ".join(untouched), "muted")


def _question(lab: Lab, step: Step, key: str, mark: Mark, notebook: Notebook, findings: GoalResults) -> Iterator[str]:
    question, reply = step.questions[key], notebook.reply(key)
    yield tag("p", question.ask, "ask")
    if isinstance(question, FigureQuestion) and reply.picture:
        yield figure(reply.picture, mark.given)
    elif not mark.given:
        yield tag("p", tr("No answer"), "missing")
    elif isinstance(question, Goal):
        evidence = " · ".join([mark.given, *evidence_in_words(step, question, findings[key])])
        yield tag("p", ("✓ " if mark.right else "✗ ") + evidence, "reply")
    elif isinstance(question, Prediction):
        yield tag("p", beside_the_outcome(mark, reply.late), "reply")
    else:
        is_told = lab.feedback and mark.right is not None and not isinstance(question, TextQuestion)
        yield tag("p", ("✓ " if mark.right else "✗ ") * is_told + mark.given, "reply")
