"""Says whether a student's evidence meets a goal and, if it does not, why."""

import math
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from ..alphabet import Alphabet
from ..arrays import Cells
from ..language import number, tr
from ..progress import report
from ..project.experiment import Experiment
from ..project.notebook import Lab, LabStep, Notebook, Reply
from ..project.own_rules import code_of, rule_kind
from ..project.questions import Bounds, Goal, NumberQuestion, Prediction, Value, Wanted
from ..project.results import MapResult, NetworkResult, ResultHistory
from .facts import SEED, SETTING, Attempt, Fact, facts_for
from .feedback import advice
from .identity import own_seed

ANY = "any"  # removes a condition that goals have by default
Values = dict[str, Value | None]
# The facts already measured on each piece of evidence, by step and goal.
_measured: WeakKeyDictionary[Experiment, dict[tuple[LabStep, str], Values]] = WeakKeyDictionary()


@dataclass(frozen=True)
class GoalResult:
    values: Values  # of the facts that the step uses
    advice: str  # empty if the goal is met
    fact: str = ""  # the name of the fact that is not as wanted

    @property
    def met(self) -> bool:
        return not self.advice


GoalResults = dict[str, GoalResult]  # by the goal's key


def evidence_of(result: NetworkResult | MapResult | None, drawing: Cells | None) -> Experiment:
    """The result with the drawing on the retina. It is kept even if the student removes the result from their list."""
    if isinstance(result, MapResult):
        return Experiment(map_history=ResultHistory[MapResult]().with_result(replace(result, curves=[])))
    if not result or not result.learned:
        return Experiment()
    evidence = Experiment(network_history=ResultHistory[NetworkResult]().with_result(result))
    if not isinstance(result.learned, Alphabet):
        return evidence
    seen = drawing.copy() if drawing is not None and drawing.shape == result.learned.size.shape else None
    return replace(evidence, alphabet=result.learned, alphabet_name=result.source, drawing=seen)


def _goal_with_id(step: LabStep, name: str) -> str | None:
    return next((key for key, goal in step.goals.items() if goal.id == name), None)


def goal_asked_about(step: LabStep, key: str) -> str | None:
    """The key of the goal whose run this question is about.

    By default it is the next goal for a prediction, and the previous goal for a number.
    """
    question, keys = step.questions[key], list(step.questions)
    assert isinstance(question, Prediction | NumberQuestion)
    if question.of:
        return _goal_with_id(step, question.of)
    place = keys.index(key)
    candidates = keys[place:] if isinstance(question, Prediction) else keys[place::-1]
    return next((each for each in candidates if each in step.goals), None)


def judge_lab(lab: Lab, notebook: Notebook) -> GoalResults:
    """The result of every goal that has evidence."""
    return {key: result for step in lab.steps for key, result in judge_step(lab, step, notebook).items()}


def judge_step(lab: Lab, step: LabStep, notebook: Notebook) -> GoalResults:
    results: GoalResults = {}
    seed = own_seed(notebook) if lab.personal else None
    for key in step.goals:
        if evidence := notebook.reply(key).evidence:
            report()
            results[key] = _judge(step, key, evidence, seed, results)
    return results


def required_facts(step: LabStep, goal: Goal, seed: int | None = None) -> dict[str, Wanted]:
    """The facts that a goal requires. By default they include the step's data and the student's own seed."""
    setup = step.setup
    has_data = setup.source.is_ready_made(setup) if step.is_about_maps else len(setup.data)
    usual: dict[str, Wanted] = {"data": "same" if has_data else ANY, SEED: ANY if seed is None else seed}
    return {name: wanted for name, wanted in (usual | goal.facts).items() if name not in usual or wanted != ANY}


def _fact_title(fact: Fact, name: str, goal: Goal) -> str:
    if name.endswith("accuracy") and goal.noise:
        return tr("{accuracy} at {level} noise", accuracy=tr(fact.title), level=number(goal.noise, ".0%"))
    return tr(fact.title)


def evidence_in_words(step: LabStep, goal: Goal, result: GoalResult, measures_only: bool = False) -> list[str]:
    """Only the facts that the goal names are given, because a question may ask the student to find the others."""
    facts = facts_for(step.is_about_maps)
    measures = [name for name, wanted in goal.facts.items() if isinstance(wanted, Bounds) and SETTING not in name]
    named = [name for name, wanted in goal.facts.items() if name not in ("learned", "finished") or not wanted]
    names = [name for name in (measures if measures_only else named) if name in result.values]
    pairs = ((_fact_title(facts[name], name, goal), facts[name].show(result.values[name])) for name in names)
    return [tr("{place}: {cause}", place=title, cause=value) for title, value in pairs]


def _judge(step: LabStep, key: str, evidence: Experiment, seed: int | None, earlier: GoalResults) -> GoalResult:
    facts, kind = facts_for(step.is_about_maps), rule_kind(step.is_about_maps)
    run = kind.result(evidence)
    if not run or (isinstance(run, NetworkResult) and not run.learned):
        return GoalResult({}, tr("Train a map first.") if step.is_about_maps else tr("Train a network first."))
    # Code can return any weights, and its runs cannot be replayed. So they only count where the lab asks for code.
    if code_of(run) and not kind.is_chosen(step.setup):
        return GoalResult({}, tr("This run used your own code. This step is about the built-in rules."))
    attempt = Attempt(step, step.goals[key], run, evidence.drawing)
    wanted = required_facts(step, attempt.goal, seed)
    if unknown := wanted.keys() - facts.keys():
        return GoalResult({}, tr("There is no fact “{name}”.", name=min(unknown)))
    values = _measured.setdefault(evidence, {}).setdefault((step, key), {})
    for name in [*wanted, *facts_needed_from(step, key)]:
        if name in facts and name not in values:
            values[name] = facts[name].measure(attempt)
        if name not in wanted:
            continue
        if _needs_unmet_goal(wanted[name], step, earlier):
            return GoalResult({}, tr("This run will be compared with that of an earlier goal. Meet that one too."))
        if unmet := _unmet(facts[name], name, values[name], wanted[name], step, earlier):
            return GoalResult({}, advice(attempt, name, facts[name], values[name], unmet), name)
    return GoalResult(dict(values), "")


def facts_needed_from(step: LabStep, key: str) -> list[str]:
    """The facts of this goal's run that the step's other questions need."""
    names = []
    for other, question in step.questions.items():
        if question.fact_asked and goal_asked_about(step, other) == key:
            names.append(question.fact_asked)
    if own := step.goals[key].id:
        for goal in step.goals.values():
            bounded = {name: each for name, each in goal.facts.items() if isinstance(each, Bounds)}
            names += [name for name, bounds in bounded.items() if own in (bounds.below, bounds.above)]
    return names


def _needs_unmet_goal(wanted: Wanted, step: LabStep, earlier: GoalResults) -> bool:
    """Whether the value must be compared with the run of an earlier goal that is not met yet."""
    ids = filter(None, [wanted.below, wanted.above]) if isinstance(wanted, Bounds) else ()
    results = [earlier.get(_goal_with_id(step, each) or "") for each in ids]
    return not all(result and result.met for result in results)


def _unmet(fact: Fact, name: str, value: Value | None, wanted: Wanted, step: LabStep, earlier: GoalResults) -> str:
    """What is wanted, in words, or an empty text if `value` is as wanted."""
    if isinstance(wanted, list):
        unmet = [_unmet(fact, name, value, each, step, earlier) for each in wanted]
        return tr(" or ").join(unmet) if all(unmet) else ""
    amount = value if isinstance(value, int | float) else math.nan
    if not isinstance(wanted, Bounds):
        is_right = math.isclose(amount, wanted, rel_tol=1e-6) if isinstance(wanted, float) else value == wanted
        return "" if is_right else fact.show(wanted)
    if wanted.min is not None and not amount >= wanted.min:
        return tr("at least {value}", value=fact.show(wanted.min))
    if wanted.max is not None and not amount <= wanted.max:
        return tr("at most {value}", value=fact.show(wanted.max))
    for goal_id, sign in (wanted.below, -1), (wanted.above, 1):
        theirs = earlier[_goal_with_id(step, goal_id) or ""].values.get(name) if goal_id else None
        if isinstance(theirs, int | float) and not sign * amount > sign * theirs:
            shown = fact.show(theirs)
            return tr("more than {value}", value=shown) if sign > 0 else tr("less than {value}", value=shown)
    return ""


def code_of_evidence(reply: Reply) -> str:
    """The code of the run that is kept for a goal."""
    evidence = reply.evidence
    return code_of(evidence.map or evidence.network_history.current) if evidence else ""
