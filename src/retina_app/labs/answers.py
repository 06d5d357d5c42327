"""Compares each reply in a notebook with the lab's answer, or with the student's own run."""

import math
import re
from dataclasses import dataclass

from ..language import number, tr
from ..project.notebook import Lab, Notebook, Reply, Step
from ..project.questions import (
    Choice,
    CodeQuestion,
    FigureQuestion,
    Goal,
    NumberQuestion,
    Prediction,
    Question,
    TextQuestion,
    Value,
)
from .facts import Fact, facts_for
from .goals import GoalResults, goal_behind

SHARE_TOLERANCE = 0.02  # a share is read off a curve
RELATIVE_TOLERANCE = 0.02  # other measures are shown to three digits
MARKED_BY_HAND = TextQuestion | FigureQuestion | CodeQuestion  # the teacher gives their points


@dataclass(frozen=True)
class Mark:
    given: str = ""  # the reply in words; empty if there is none
    right: bool | None = None  # None if only the teacher can say, or if it is not known yet
    truth: str = ""  # what happened, or the right answer


def points_of(question: Question) -> float:
    """Predictions are never marked, so that a wrong guess costs nothing."""
    return 0 if isinstance(question, Prediction) else question.points


def total_points(lab: Lab) -> float:
    return sum(points_of(question) for step in lab.steps for question in step.questions.values())


def fact_of(step: Step, question: Prediction | NumberQuestion) -> Fact | None:
    return facts_for(step.is_about_maps).get(question.fact)


def read_number(text: str, is_share: bool = False) -> float | None:
    """Read a number with a decimal point or comma, and perhaps a word after it. A share is typed as a percentage."""
    text = re.sub(r"\s+[^\W\d]+\s*$", "", text)
    try:
        value = float("".join(text.split()).removesuffix("%").replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return (value / 100 if is_share else value) if math.isfinite(value) else None


def marks_of(step: Step, notebook: Notebook, results: GoalResults) -> dict[str, Mark]:
    return {key: _mark(step, key, notebook.reply(key), results) for key in step.questions}


def prediction_in_words(mark: Mark) -> str:
    """What was predicted and, once it is known, what happened."""
    if not mark.truth:
        return tr("You predicted “{answer}”. The experiment will tell.", answer=mark.given)
    if mark.given == mark.truth:
        return tr("You predicted “{answer}”, and you were right.", answer=mark.given)
    return tr("You predicted “{answer}”. The answer is “{truth}”.", answer=mark.given, truth=mark.truth)


def done_keys(lab: Lab, step: Step, notebook: Notebook, results: GoalResults) -> set[str]:
    """The keys of the questions that are done.

    In a lab without feedback a wrong answer counts as done. Otherwise the tick would show which answer is right.
    """

    def is_settled(question: Question, mark: Mark) -> bool:
        is_told = isinstance(question, Goal) or (lab.feedback and isinstance(question, Choice | NumberQuestion))
        return bool(mark.right if is_told else mark.given)

    return {key for key, mark in marks_of(step, notebook, results).items() if is_settled(step.questions[key], mark)}


def is_done(lab: Lab, step: Step, notebook: Notebook, results: GoalResults) -> bool:
    if not step.questions:
        return step.name == notebook.step or step.name in notebook.step_states
    return done_keys(lab, step, notebook, results) == step.questions.keys()


def _mark(step: Step, key: str, reply: Reply, results: GoalResults) -> Mark:
    question = step.questions[key]
    if isinstance(question, Goal):
        result = results.get(key)
        return Mark(result.shortfall or tr("Goal met"), result.met) if result else Mark()
    if isinstance(question, Choice):
        right = None if question.answer is None else reply.value == question.answer
        given = _chosen(question, reply.value)
        return Mark(given, right if given else None, _chosen(question, question.answer))
    if isinstance(question, Prediction | NumberQuestion):
        return _compared(step, key, question, reply, results)
    text = reply.value.strip() if isinstance(reply.value, str) else ""
    return Mark("" if isinstance(question, FigureQuestion) and not reply.picture else text)


def _compared(step: Step, key: str, question: Prediction | NumberQuestion, reply: Reply, results: GoalResults) -> Mark:
    fact, result = fact_of(step, question), results.get(goal_behind(step, key) or "")
    truth: Value | None = question.answer
    if question.fact:
        truth = result.values.get(question.fact) if result else None
    elif isinstance(question, Prediction) and not (result and result.met):
        truth = None

    def show(value: Value | None) -> str:
        if value is None:
            return ""
        return fact.show(value) if fact else value if isinstance(value, str) else number(value, "g")

    if isinstance(question, Prediction) and question.choices:
        return Mark(_chosen(question, reply.value), None, show(truth) if fact else _chosen(question, truth))
    typed = reply.value.strip() if isinstance(reply.value, str) else ""
    value = read_number(typed, bool(fact and fact.is_share))
    given = "" if value is None else typed.removesuffix("%").strip()
    if given and fact and fact.is_share:
        given += "\N{NO-BREAK SPACE}%"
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
