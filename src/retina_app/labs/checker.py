"""Reads a question, and refuses one that no student could get right."""

import math
import re
from typing import Any

from ..language import tr
from ..project.notebook import LabStep
from ..project.own_rules import rule_kind
from ..project.questions import (
    QUESTIONS,
    Bounds,
    Choice,
    Goal,
    NumberQuestion,
    Prediction,
    Question,
    Wanted,
)
from .blocks import Block
from .facts import DRAWING_FACTS, SEED, SETTING, Fact, facts_for
from .goals import ANY, goal_asked_about, required_facts
from .tasks import VIEW_NAMES, LabTask, control_names, tab_of


def read_question(block: Block, about_maps: bool) -> Question:
    values = block.values()
    if block.kind == "goal":
        values = _with_facts_apart(block, values, facts_for(about_maps))
    elif isinstance(choices := values.get("choices"), list):
        values["choices"] = [str(each) if type(each) in (int, float) else each for each in choices]
    return block.convert(values, QUESTIONS[block.kind])


def check_question(block: Block, step: LabStep, key: str) -> None:
    """Check what can only be checked once the whole step is read."""
    question = step.questions[key]
    check_views(block, question.views)
    for name in question.controls or ():
        block.require_known(name, control_names(step), "controls")
    match question:
        case Goal():
            _check_goal(block, step, key, question)
        case Choice():
            _check_choice(block, question)
        case Prediction():
            _check_prediction(block, step, key, question)
        case NumberQuestion():
            _check_answer_or_fact(block, step, key, question)
    if question.needs_own_rule and not rule_kind(step.is_about_maps).is_chosen(step.setup):
        raise block.fault(tr('This needs recipe = "own" in the heading of the step.'), "matches")


def check_views(block: Block, views: list[str]) -> None:
    for name in views:
        block.require_known(name, VIEW_NAMES, "views")


def check_drawing(block: Block, rows: list[str], shape: tuple[int, int]) -> None:
    height, width = shape
    if rows and (len(rows) != height or not all(re.fullmatch(f"[#.]{{{width}}}", row) for row in rows)):
        raise block.fault(
            tr("A drawing is {height} rows of {width} marks, # or a dot.", height=height, width=width), "drawing"
        )


def _with_facts_apart(block: Block, values: dict[str, Any], facts: dict[str, Fact]) -> dict[str, Any]:
    """A teacher writes a goal's facts among its other names. Check them, and move them under "facts"."""
    if isinstance(values.get("settings"), dict):
        # Settings are judged first, because a wrong setting explains a poor result.
        values = {SETTING + name: value for name, value in values.pop("settings").items()} | values
    own = set(Goal.__struct_fields__) - {"facts"}
    wanted = {}
    for name in [name for name in values if name not in own]:
        block.require_known(name, [*facts, *sorted(own)])
        value = _as_labels(values.pop(name)) if facts[name].kind is str else values.pop(name)
        if isinstance(value, dict):
            block.convert(value, Bounds)
        wanted[name] = value
    if not wanted:
        raise block.fault(tr("A goal needs at least one fact, such as learned = true."))
    for name, value in wanted.items():
        for each in _options(Bounds(**value) if isinstance(value, dict) else value):
            _check_wanted(block, name, facts[name], each)
    return values | {"facts": wanted}


def _as_labels(value: Any) -> Any:
    """A label such as 4 can be written without quotes."""
    return list(map(_as_labels, value)) if isinstance(value, list) else str(value) if type(value) is int else value


def _options(wanted: Wanted) -> list[Any]:
    return wanted if isinstance(wanted, list) and wanted else [wanted]


def _check_wanted(block: Block, name: str, fact: Fact, wanted: Wanted) -> None:
    if wanted == ANY and name in ("data", SEED):
        return
    is_number = fact.kind in (int, float)
    amounts: list[Any] = (
        [each for each in (wanted.min, wanted.max) if each is not None] if isinstance(wanted, Bounds) else [wanted]
    )
    if is_number:
        is_valid = wanted != Bounds() and all(type(each) in (int, float) and math.isfinite(each) for each in amounts)
    else:
        is_valid = type(wanted) is fact.kind
    if not is_valid:
        example = "3, { min = 1, max = 5 }" if is_number else "true, false" if fact.kind is bool else '"A"'
        raise block.fault(tr("“{name}” takes values such as {example}.", name=name, example=example), name)
    if fact.choices:
        block.require_known(str(wanted), fact.choices, name)
    if fact.is_share and not all(0 <= each <= 1 for each in amounts):
        raise block.fault(tr("“{name}” is a fraction from 0 to 1, such as 0.85.", name=name), name)
    if is_number and amounts != sorted(amounts):
        raise block.fault(tr("No value lies between this min and this max."), name)


def _check_goal(block: Block, step: LabStep, key: str, goal: Goal) -> None:
    goals, alphabet = step.goals, step.setup.alphabet
    earlier = [goals[each].id for each in list(goals)[: list(goals).index(key)] if goals[each].id]
    if goal.id in earlier:
        raise block.fault(tr("An earlier goal has this id."), "id")
    # Train acts on the tab on show, so it would train the wrong kind of network.
    if tab_of(step, LabTask(key, goal, "")) == ("perceptron" if step.is_about_maps else "kohonen"):
        raise block.fault(
            tr("The first figure in “views” is not on this step's tab. Change “views” or “tab”."), "views"
        )
    check_drawing(block, goal.drawing, alphabet.size.shape)
    for name, wanted in goal.facts.items():
        if isinstance(wanted, Bounds) and not {wanted.below, wanted.above} <= {None, *earlier}:
            raise block.fault(tr("“below” and “above” take the id of an earlier goal of this step."), name)
        if name in DRAWING_FACTS - {"verdict", "distance"} and required_facts(step, goal).get("data") == "same":
            for label in _options(wanted):
                block.require_known(label, alphabet.classes, name)
        _check_measurable(block, step, name, name)


def _check_choice(block: Block, question: Choice) -> None:
    if question.answer is None:
        raise block.fault(tr("“{name}” is missing.", name="answer"))
    _require_answer_among_choices(block, question)
    if question.why_not.keys() - range(1, len(question.choices) + 1):
        raise block.fault(tr("“why_not” takes the number of a choice, counting from 1."), "why_not")


def _check_prediction(block: Block, step: LabStep, key: str, question: Prediction) -> None:
    _check_answer_or_fact(block, step, key, question)
    _require_goal(block, step, key)
    if question.choices:
        _require_answer_among_choices(block, question)


def _require_answer_among_choices(block: Block, question: Choice | Prediction) -> None:
    if question.answer not in (None, *range(1, len(question.choices) + 1)):
        raise block.fault(tr("The answer is the number of a choice, counting from 1."), "answer")


def _check_answer_or_fact(block: Block, step: LabStep, key: str, question: Prediction | NumberQuestion) -> None:
    if (question.answer is None) == (not question.fact):
        raise block.fault(tr("Give either an answer or a fact."))
    if question.fact:
        facts = facts_for(step.is_about_maps)
        known = [name for name, fact in facts.items() if question.listed_choices or fact.kind in (int, float)]
        block.require_known(question.fact, known, "fact")
        _check_measurable(block, step, question.fact, "fact")
        _require_goal(block, step, key)


def _require_goal(block: Block, step: LabStep, key: str) -> None:
    if not goal_asked_about(step, key):
        raise block.fault(tr("This needs a goal, whose run it is about: after a prediction, before a number."), "of")


def _check_measurable(block: Block, step: LabStep, name: str, key: str) -> None:
    if name == "test_accuracy" and not step.setup.split[1]:
        raise block.fault(tr("The step's heading gives no test patterns: add test or held_out."), key)
