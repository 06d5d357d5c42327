"""A step is shown one task at a time. A task is a question, with the prose that leads up to it."""

from dataclasses import dataclass, replace

from ..project.experiment import Experiment
from ..project.notebook import WINDOW_PARTS, LabStep, Notebook
from ..project.own_rules import rule_kind
from ..project.questions import Goal, Prose, Question
from ..sources.catalogue import SOURCE_SPECS
from .facts import SETTING

# The figures that a step or a question can name in `views`. The first name gets the most room.
FIGURES = {
    "perceptron": ("errors", "network", "weights", "boundary", "scores", "why", "correction", "temperature", "rates"),
    "noise": ("accuracy", "verdicts", "confusion", "fragile"),
    "kohonen": (
        "lattice",
        "neurons",
        "groups",
        "u-matrix",
        "hits",
        "planes",
        "picture",
        "table",
        "means",
        "new-rows",
        "rate",
        "radius",
        "quantisation",
        "topographic",
    ),
}
VIEW_NAMES = [*WINDOW_PARTS, *(figure for figures in FIGURES.values() for figure in figures)]
RUN_CONTROLS = "train", "step", "stop", "reset", "speed", "timeline"


@dataclass(frozen=True)
class LabTask:
    key: str  # of its question; empty in a step that asks nothing
    question: Question | None
    before: str  # Markdown
    after: str = ""  # the prose that follows the step's last question


def tasks_of(step: LabStep) -> list[LabTask]:
    tasks: list[LabTask] = []
    prose: list[str] = []
    keys = iter(step.questions)
    for part in step.parts:
        if isinstance(part, Prose):
            prose.append(part.text)
        else:
            tasks.append(LabTask(next(keys), part, "\n\n".join(prose)))
            prose = []
    if not tasks:
        return [LabTask("", None, "\n\n".join(prose))]
    return [*tasks[:-1], replace(tasks[-1], after="\n\n".join(prose))]


def open_keys(step: LabStep, notebook: Notebook) -> list[str]:
    """The questions that the student can reach. Those after a prediction wait until it is fixed."""
    keys = []
    for key, question in step.questions.items():
        keys.append(key)
        if notebook.awaits(key, question):
            break
    return keys


def views_of(step: LabStep, task: LabTask) -> tuple[str, ...]:
    """Empty if the whole window is to be shown."""
    return tuple(task.question.views) if task.question and task.question.views else step.views


def tab_of(step: LabStep, task: LabTask) -> str:
    """The tab that holds the task's first figure."""
    tabs = {name: tab for tab, names in FIGURES.items() for name in names}
    return next((tabs[name] for name in views_of(step, task) if name in tabs), step.tab)


def control_names(step: LabStep) -> list[str]:
    """All the controls that a question of this step can hold."""
    setup = step.setup
    if step.is_about_maps:
        return [*RUN_CONTROLS, *setup.mapping.specs(), *setup.growth.specs(), *SOURCE_SPECS]
    return [*RUN_CONTROLS, "pass", "recipe", "noise", "shift", *setup.training.specs()]


def controls_of(step: LabStep, task: LabTask) -> list[str]:
    """By default a goal has the settings that it names and a Train button, unless the window shows its own."""
    question, views = task.question, views_of(step, task)
    if question and question.controls is not None:
        return [name for name in question.controls if name in control_names(step)]
    if not isinstance(question, Goal) or not views or "run" in views or question.facts.get("by_hand") is True:
        return []
    return [*filter(None, (control_for(step, name) for name in question.facts)), "train"]


def control_for(step: LabStep, fact: str) -> str | None:
    """The control with which the student decides this fact, if there is one."""
    name = "standardise" if fact == "standardised" else fact.removeprefix(SETTING)
    is_chosen = fact in ("recipe", "standardised") or fact.startswith(SETTING)
    return name if is_chosen and name in control_names(step) else None


def code_question_for(step: LabStep, place: int) -> str | None:
    """The key of the question that takes the code typed during this task: the next one, or else the step's last."""
    keys = list(step.questions)
    asked = [key for key in keys if step.questions[key].takes_code]
    return next((key for key in asked if keys.index(key) >= place), asked[-1] if asked else None)


def code_answer(step: LabStep, state: Experiment) -> str:
    """The text in the step's editor. The starter alone is no answer."""
    kind = rule_kind(step.is_about_maps)
    return "" if (text := kind.text(state)).split() == kind.text(step.setup).split() else text
