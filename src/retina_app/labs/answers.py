"""Each reply in a notebook, set beside what the lab and the student's own runs say."""

import math
import re
from dataclasses import dataclass

from ..language import number, tr
from ..project.notebook import Lab, Notebook, Reply, Step
from ..project.questions import Choice, FigureQuestion, Goal, NumberQuestion, Prediction, Question, Value
from .facts import Fact, facts_for
from .goals import GoalResults, goal_behind

SHARE_TOLERANCE = 0.02  # a share is read off a curve
RELATIVE_TOLERANCE = 0.02  # other measures are shown to three digits


@dataclass(frozen=True)
class Mark:
    given: str = ""  # the reply in words; empty if there is none
    right: bool | None = None  # None where only a person can say, or nobody yet
    truth: str = ""  # what happened, or the right answer


def points_of(question: Question) -> float:
    """Predictions are never marked, so that guessing wrong costs nothing. Texts and figures are the teacher's."""
    return question.points if isinstance(question, Choice | NumberQuestion | Goal) else 0


def total_points(lab: Lab) -> float:
    return sum(points_of(question) for step in lab.steps for question in step.questions.values())


def fact_of(step: Step, question: Prediction | NumberQuestion) -> Fact | None:
    return facts_for(step.is_about_maps).get(question.fact)


def read_number(text: str, is_share: bool = False) -> float | None:
    """As typed, with a decimal point or comma, and perhaps a word such as “passes”. A share is a percentage."""
    text = re.sub(r"\s+[^\W\d]+\s*$", "", text)
    try:
        value = float("".join(text.split()).removesuffix("%").replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return (value / 100 if is_share else value) if math.isfinite(value) else None


def marks_of(step: Step, notebook: Notebook, findings: GoalResults) -> dict[str, Mark]:
    return {key: _mark(step, key, notebook.reply(key), findings) for key in step.questions}


def beside_the_outcome(mark: Mark, late: bool = False) -> str:
    """A prediction and, once that is known, what happened."""
    predicted = tr("Predicted: {answer}", answer=mark.given) + f" ({tr('fixed after a run')})" * late
    return "\n".join([predicted, *[tr("What happened: {answer}", answer=mark.truth)] * bool(mark.truth)])


def is_done(lab: Lab, step: Step, notebook: Notebook, findings: GoalResults) -> bool:
    """Without feedback, a wrong answer is done too: the tick must not give the right one away."""

    def settled(question: Question, mark: Mark) -> bool:
        is_told = isinstance(question, Goal) or (lab.feedback and isinstance(question, Choice | NumberQuestion))
        return bool(mark.right if is_told else mark.given)

    if not step.questions:
        return step.name == notebook.step or step.name in notebook.step_states
    return all(settled(step.questions[key], mark) for key, mark in marks_of(step, notebook, findings).items())


def _mark(step: Step, key: str, reply: Reply, findings: GoalResults) -> Mark:
    question = step.questions[key]
    if isinstance(question, Goal):
        finding = findings.get(key)
        return Mark(finding.shortfall or tr("Goal met"), finding.met) if finding else Mark()
    if isinstance(question, Choice):
        right = None if question.answer is None else reply.value == question.answer
        given = _chosen(question, reply.value)
        return Mark(given, right if given else None, _chosen(question, question.answer))
    if isinstance(question, Prediction | NumberQuestion):
        return _compared(step, key, question, reply, findings)
    text = reply.value.strip() if isinstance(reply.value, str) else ""
    return Mark("" if isinstance(question, FigureQuestion) and not reply.picture else text)


def _compared(step: Step, key: str, question: Prediction | NumberQuestion, reply: Reply, findings: GoalResults) -> Mark:
    fact, finding = fact_of(step, question), findings.get(goal_behind(step, key) or "")
    truth: Value | None = question.answer
    if question.fact:
        truth = finding.values.get(question.fact) if finding else None
    elif isinstance(question, Prediction) and not (finding and finding.met):
        truth = None

    def show(value: Value | None) -> str:
        if value is None:
            return ""
        return fact.show(value) if fact else value if isinstance(value, str) else number(value, "g")

    if isinstance(question, Prediction) and question.choices:
        return Mark(_chosen(question, reply.value), None, show(truth) if fact else _chosen(question, truth))
    typed = reply.value.strip() if isinstance(reply.value, str) else ""
    value = read_number(typed, bool(fact and fact.is_share))
    given = (
        "" if value is None else typed.removesuffix("%").strip() + "\N{NO-BREAK SPACE}%" * bool(fact and fact.is_share)
    )
    if isinstance(question, Prediction) or value is None or not isinstance(truth, int | float):
        return Mark(given, None, show(truth))
    return Mark(given, abs(value - truth) <= _tolerance(question, fact, truth) + 1e-9, show(truth))


def _tolerance(question: NumberQuestion, fact: Fact | None, truth: float) -> float:
    if question.tolerance is not None:
        return question.tolerance
    if not fact or fact.kind is int:
        return 0
    return SHARE_TOLERANCE if fact.is_share else RELATIVE_TOLERANCE * abs(truth)


def _chosen(question: Prediction | Choice, value: Value | None) -> str:
    return next((text for place, text in enumerate(question.choices, 1) if place == value), "")
