"""Compares each reply in a notebook with the lab's answer, or with the student's own run."""

import math
import re
from dataclasses import dataclass

from ..language import number, tr
from ..project.notebook import Lab, LabStep, Notebook, Reply
from ..project.questions import Choice, FigureQuestion, Goal, NumberQuestion, Prediction, Value
from .facts import Fact, facts_for
from .goals import GoalResults, goal_asked_about

SHARE_TOLERANCE = 0.02  # a share is read off a curve
RELATIVE_TOLERANCE = 0.02  # other measures are shown to three digits


@dataclass(frozen=True)
class CheckedReply:
    given: str = ""  # the reply in words; empty if there is none
    right: bool | None = None  # None if only the teacher can say, or if it is not known yet
    truth: str = ""  # what happened, or the right answer


def fact_of(step: LabStep, question: Prediction | NumberQuestion) -> Fact | None:
    return facts_for(step.is_about_maps).get(question.fact)


def read_number(text: str, is_share: bool = False) -> float | None:
    """Read a number with a decimal point or comma, and perhaps a word after it. A share is typed as a percentage."""
    text = re.sub(r"\s+[^\W\d]+\s*$", "", text)
    try:
        value = float("".join(text.split()).removesuffix("%").replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return (value / 100 if is_share else value) if math.isfinite(value) else None


def check_replies(step: LabStep, notebook: Notebook, results: GoalResults) -> dict[str, CheckedReply]:
    return {key: _check(step, key, notebook.reply(key), results) for key in step.questions}


def prediction_in_words(checked: CheckedReply) -> str:
    """What was predicted and, once it is known, what happened."""
    if not checked.truth:
        return tr("You predicted “{answer}”. The experiment will tell.", answer=checked.given)
    if checked.given == checked.truth:
        return tr("You predicted “{answer}”, and you were right.", answer=checked.given)
    return tr("You predicted “{answer}”. The answer is “{truth}”.", answer=checked.given, truth=checked.truth)


def done_keys(lab: Lab, step: LabStep, notebook: Notebook, results: GoalResults) -> set[str]:
    """The keys of the questions that are done.

    In a lab without feedback a wrong answer counts as done. Otherwise the tick would show which answer is right.
    """
    done = set()
    for key, checked in check_replies(step, notebook, results).items():
        question = step.questions[key]
        must_be_right = isinstance(question, Goal) or (lab.feedback and isinstance(question, Choice | NumberQuestion))
        if checked.right if must_be_right else checked.given:
            done.add(key)
    return done


def is_done(lab: Lab, step: LabStep, notebook: Notebook, results: GoalResults) -> bool:
    if not step.questions:
        return step.name == notebook.step or step.name in notebook.step_states
    return done_keys(lab, step, notebook, results) == step.questions.keys()


def _check(step: LabStep, key: str, reply: Reply, results: GoalResults) -> CheckedReply:
    question = step.questions[key]
    if isinstance(question, Goal):
        result = results.get(key)
        return CheckedReply(result.advice or tr("Goal met"), result.met) if result else CheckedReply()
    if isinstance(question, Choice):
        right = None if question.answer is None else reply.value == question.answer
        given = _chosen(question, reply.value)
        return CheckedReply(given, right if given else None, _chosen(question, question.answer))
    if isinstance(question, Prediction | NumberQuestion):
        return _check_number_or_prediction(step, key, question, reply, results)
    text = reply.value.strip() if isinstance(reply.value, str) else ""
    return CheckedReply("" if isinstance(question, FigureQuestion) and not reply.picture else text)


def _check_number_or_prediction(
    step: LabStep, key: str, question: Prediction | NumberQuestion, reply: Reply, results: GoalResults
) -> CheckedReply:
    fact, result = fact_of(step, question), results.get(goal_asked_about(step, key) or "")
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
        return CheckedReply(_chosen(question, reply.value), None, show(truth) if fact else _chosen(question, truth))
    typed = reply.value.strip() if isinstance(reply.value, str) else ""
    value = read_number(typed, bool(fact and fact.is_share))
    given = "" if value is None else typed.removesuffix("%").strip()
    if given and fact and fact.is_share:
        given += "\N{NO-BREAK SPACE}%"
    if isinstance(question, Prediction) or value is None or not isinstance(truth, int | float):
        return CheckedReply(given, None, show(truth))
    return CheckedReply(given, abs(value - truth) <= _tolerance(question, fact, truth) + 1e-9, show(truth))


def _tolerance(question: NumberQuestion, fact: Fact | None, truth: float) -> float:
    if question.tolerance is not None:
        return question.tolerance
    if not fact or fact.kind is int:
        return 0
    return SHARE_TOLERANCE if fact.is_share else RELATIVE_TOLERANCE * abs(truth)


def _chosen(question: Prediction | Choice, value: Value | None) -> str:
    return next((text for place, text in enumerate(question.choices, 1) if place == value), "")
