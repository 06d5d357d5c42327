"""Compares each reply in a notebook with the lab's answer, or with the student's own run."""

import math
import re
from dataclasses import dataclass

from ..language import number, tr
from ..project.notebook import Lab, LabStep, Notebook, Reply
from ..project.questions import Choice, FigureQuestion, Goal, NumberQuestion, Prediction, Value
from .facts import Fact, facts_for
from .goals import GoalResult, GoalResults, goal_asked_about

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
    """The keys of the questions that are done."""
    done = set()
    for key, checked in check_replies(step, notebook, results).items():
        if checked.right if step.questions[key].must_be_right(lab.feedback) else checked.given:
            done.add(key)
    return done


def is_done(lab: Lab, step: LabStep, notebook: Notebook, results: GoalResults) -> bool:
    if not step.questions:
        return step.name == notebook.step or step.name in notebook.step_states
    return done_keys(lab, step, notebook, results) == step.questions.keys()


def _check(step: LabStep, key: str, reply: Reply, results: GoalResults) -> CheckedReply:
    match question := step.questions[key]:
        case Goal():
            result = results.get(key)
            return CheckedReply(result.advice or tr("Goal met"), result.met) if result else CheckedReply()
        case Choice():
            right = None if question.answer is None else reply.value == question.answer
            given = _chosen(question, reply.value)
            return CheckedReply(given, right if given else None, _chosen(question, question.answer))
        case Prediction():
            return _check_prediction(step, key, question, reply, results)
        case NumberQuestion():
            return _check_number(step, key, question, reply, results)
        case FigureQuestion() if not reply.picture:
            return CheckedReply()
    return CheckedReply(reply.text.strip())


def _check_prediction(
    step: LabStep, key: str, question: Prediction, reply: Reply, results: GoalResults
) -> CheckedReply:
    """It is never right or wrong. What happened stays hidden until its goal is met."""
    fact, result = fact_of(step, question), results.get(goal_asked_about(step, key) or "")
    truth = _truth(question, result) if result and result.met else None
    if not question.choices:
        return CheckedReply(_number_given(reply, fact)[1], None, _shown(truth, fact))
    return CheckedReply(_chosen(question, reply.value), None, _shown(truth, fact) if fact else _chosen(question, truth))


def _check_number(
    step: LabStep, key: str, question: NumberQuestion, reply: Reply, results: GoalResults
) -> CheckedReply:
    fact, truth = fact_of(step, question), _truth(question, results.get(goal_asked_about(step, key) or ""))
    value, given = _number_given(reply, fact)
    if value is None or not isinstance(truth, int | float):
        return CheckedReply(given, None, _shown(truth, fact))
    return CheckedReply(given, abs(value - truth) <= _tolerance(question, fact, truth) + 1e-9, _shown(truth, fact))


def _truth(question: Prediction | NumberQuestion, result: GoalResult | None) -> Value | None:
    if not question.fact:
        return question.answer
    return result.values.get(question.fact) if result else None


def _number_given(reply: Reply, fact: Fact | None) -> tuple[float | None, str]:
    """The number that the student typed, and the same in words."""
    typed, is_share = reply.text.strip(), bool(fact and fact.is_share)
    if (value := read_number(typed, is_share)) is None:
        return None, ""
    digits = typed.removesuffix("%").strip()
    return value, f"{digits}\N{NO-BREAK SPACE}%" if is_share else digits


def _shown(value: Value | None, fact: Fact | None) -> str:
    if value is None:
        return ""
    return fact.show(value) if fact else value if isinstance(value, str) else number(value, "g")


def _tolerance(question: NumberQuestion, fact: Fact | None, truth: float) -> float:
    if question.tolerance is not None:
        return question.tolerance
    if not fact or fact.kind is int:
        return 0
    return SHARE_TOLERANCE if fact.is_share else RELATIVE_TOLERANCE * abs(truth)


def _chosen(question: Prediction | Choice, value: Value | None) -> str:
    return next((text for place, text in enumerate(question.choices, 1) if place == value), "")
