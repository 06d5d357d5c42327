"""A student's code as an answer in a lab. Nothing here runs it."""

from collections.abc import Iterator

from ..project.experiment import Experiment
from ..project.notebook import Lab, Notebook, Reply, Step
from ..project.own_rules import code_of, rule_kind
from ..project.questions import CodeQuestion


def code_question_from(step: Step, place: int) -> str | None:
    """The key of the question that takes the code typed during this task: the next one, or else the step's last."""
    keys = list(step.questions)
    asked = [key for key in keys if isinstance(step.questions[key], CodeQuestion)]
    return next((key for key in asked if keys.index(key) >= place), asked[-1] if asked else None)


def answer_in(step: Step, state: Experiment) -> str:
    """The text in the step's editor. The starter alone is no answer."""
    kind = rule_kind(step.is_about_maps)
    return "" if (text := kind.text(state)).split() == kind.text(step.setup).split() else text


def code_behind(reply: Reply) -> str:
    """The code of the run that is kept for a goal."""
    evidence = reply.evidence
    return code_of(evidence.map or evidence.network_history.current) if evidence else ""


def own_lines(lab: Lab, notebook: Notebook) -> Iterator[str]:
    """For each text in the notebook, what the student added to the starter, without its spaces."""
    for step in lab.steps:
        given = rule_kind(step.is_about_maps).text(step.setup).splitlines()
        for key, question in step.questions.items():
            reply = notebook.reply(key)
            code = str(reply.value or "") if isinstance(question, CodeQuestion) else code_behind(reply)
            added = (line for line in _without_docstrings(code).splitlines() if line not in given)
            yield "".join("".join(added).split())


def _without_docstrings(code: str) -> str:
    """The starter's own documentation is shared by everyone, in whichever language they work."""
    return "".join(code.split('"""')[::2])
