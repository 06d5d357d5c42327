"""A student's notebook, as the first part of their report."""

from collections.abc import Iterator

from ..language import tr
from ..project.notebook import Lab, Notebook, Step
from ..project.questions import CodeQuestion, FigureQuestion, Goal, Prediction
from ..project.work import Project
from .answers import Mark, is_done, marks_of
from .code import code_behind
from .earning import earn_in_file
from .goals import GoalResults, evidence_in_words, examine
from .markup import code_block, figure, tag


def write_up(lab: Lab, project: Project) -> Iterator[str]:
    visited = {project.notebook.step, *project.notebook.step_states}
    notebook = earn_in_file(lab, project, [step for step in lab.steps if step.name in visited])
    results = examine(lab, notebook)
    done = [step for step in lab.steps if is_done(lab, step, notebook, results)]
    yield tag("p", tr("Steps done: {n} of {total}", n=len(done), total=len(lab.steps)), "muted")
    untouched = []
    for place, step in enumerate(lab.steps, 1):
        if any(key in notebook.replies for key in step.questions):
            yield tag("h2", f"{place}. {step.title} ✓" if step in done else f"{place}. {step.title}")
            for key, mark in marks_of(step, notebook, results).items():
                yield from _question(lab, step, key, mark, notebook, results)
        elif step.questions:
            untouched.append(f"{place}. {step.title}")
    if untouched:
        yield tag("h2", tr("Not begun")) + tag("p", " · ".join(untouched), "muted")


def _question(lab: Lab, step: Step, key: str, mark: Mark, notebook: Notebook, results: GoalResults) -> Iterator[str]:
    question, reply = step.questions[key], notebook.reply(key)
    yield tag("p", question.ask, "ask")
    if isinstance(question, FigureQuestion) and reply.picture:
        yield figure(reply.picture, mark.given)
    elif not mark.given:
        yield tag("p", tr("No answer"), "missing")
    elif isinstance(question, Goal):
        evidence = " · ".join([mark.given, *evidence_in_words(step, question, results[key])])
        yield tag("p", ("✓ " if mark.right else "✗ ") + evidence, "reply")
        yield code_block(code_behind(reply))
    elif isinstance(question, CodeQuestion):
        yield code_block(mark.given)
    elif isinstance(question, Prediction):
        lines = [tr("Predicted: {answer}", answer=mark.given)]
        if reply.late:
            lines[0] += f" ({tr('fixed after a run')})"
        if mark.truth:
            lines.append(tr("What happened: {answer}", answer=mark.truth))
        yield tag("p", "\n".join(lines), "reply")
    elif lab.feedback and mark.right is not None:
        yield tag("p", ("✓ " if mark.right else "✗ ") + mark.given, "reply")
    else:
        yield tag("p", mark.given, "reply")
