"""A student's notebook, as the first part of their report."""

from collections.abc import Iterator

from ..language import tr
from ..project.notebook import Lab, LabStep, Notebook
from ..project.questions import CodeQuestion, FigureQuestion, Goal, Prediction
from ..project.work import Project
from .answers import CheckedReply, check_replies, is_done
from .evidence import with_goals_met_in_file
from .goals import GoalResults, code_of_evidence, evidence_in_words, judge_lab
from .web_page import code_block, figure, tag


def write_up(lab: Lab, project: Project) -> Iterator[str]:
    visited = {project.notebook.step, *project.notebook.step_states}
    notebook = with_goals_met_in_file(lab, project, [step for step in lab.steps if step.name in visited])
    results = judge_lab(lab, notebook)
    done = [step for step in lab.steps if is_done(lab, step, notebook, results)]
    yield tag("p", tr("Steps done: {n} of {total}", n=len(done), total=len(lab.steps)), "muted")
    untouched = []
    for place, step in enumerate(lab.steps, 1):
        if notebook.has_begun(step):
            yield tag("h2", f"{place}. {step.title} ✓" if step in done else f"{place}. {step.title}")
            for key, checked in check_replies(step, notebook, results).items():
                yield from _question(lab, step, key, checked, notebook, results)
        elif step.questions:
            untouched.append(f"{place}. {step.title}")
    if untouched:
        yield tag("h2", tr("Not begun")) + tag("p", " · ".join(untouched), "muted")


def _question(
    lab: Lab, step: LabStep, key: str, checked: CheckedReply, notebook: Notebook, results: GoalResults
) -> Iterator[str]:
    question, reply = step.questions[key], notebook.reply(key)
    yield tag("p", question.ask, "ask")
    match question:
        case FigureQuestion() if reply.picture:
            yield figure(reply.picture, checked.given)
        case _ if not checked.given:
            yield tag("p", tr("No answer"), "missing")
        case Goal():
            evidence = " · ".join([checked.given, *evidence_in_words(step, question, results[key])])
            yield tag("p", ("✓ " if checked.right else "✗ ") + evidence, "reply")
            yield code_block(code_of_evidence(reply))
        case CodeQuestion():
            yield code_block(checked.given)
        case Prediction():
            lines = [tr("Predicted: {answer}", answer=checked.given)]
            if reply.late:
                lines[0] += f" ({tr('fixed after a run')})"
            if checked.truth:
                lines.append(tr("What happened: {answer}", answer=checked.truth))
            yield tag("p", "\n".join(lines), "reply")
        case _ if lab.feedback and checked.right is not None:
            yield tag("p", ("✓ " if checked.right else "✗ ") + checked.given, "reply")
        case _:
            yield tag("p", checked.given, "reply")
