"""Going from step to step. Each keeps the data and settings left there, as on a desk; results go everywhere."""

from dataclasses import fields, replace
from typing import Any

from ..project.notebook import OWN_WORK, Lab, Notebook
from ..project.work import SETTINGS_FIELDS, Project
from .goals import seed_of

CARRIED = "network_history", "map_history", "lab", "notebook"
ALPHABET = "alphabet", "alphabet_name", "drawing", "test", "held_out"
TABLE = "table", "table_name", "columns"
HANDMADE = "painted", "cities", "picture", "picture_name"  # no step brings these


def arrival(project: Project, lab: Lab, name: str) -> dict[str, Any]:
    """The changes to `project` that take the student to this step, as they left it or else newly set up."""
    notebook = project.notebook
    step_states = {**notebook.step_states, notebook.step: Project(**_state_of(project))}
    left, notebook = step_states.pop(name, None), replace(notebook, step=name, step_states=step_states)
    project = replace(project, notebook=notebook)
    return (_state_of(left) if left else set_up(project, lab)) | {"notebook": notebook}


def set_up(project: Project, lab: Lab) -> dict[str, Any]:
    """The changes that prepare the experiment of the notebook's step."""
    if not (step := lab.step(project.notebook.step)):
        return {}
    setup = step.setup
    lacking = [
        *ALPHABET * (not len(setup.alphabet)),
        *TABLE * (not setup.table),
        *HANDMADE,
    ]
    changes = {name: value for name, value in _state_of(setup).items() if name not in lacking}
    if len(setup.alphabet) and setup.drawing is None:
        changes["drawing"] = setup.alphabet.patterns[0]
    return changes | seeded(replace(project, **changes), lab)


def renamed(notebook: Notebook, lab: Lab, student: str) -> Notebook:
    """The steps already visited take the new name's seed."""
    notebook = replace(notebook, student=student)
    step_states = {
        name: replace(step_state, **seeded(replace(step_state, notebook=replace(notebook, step=name)), lab))
        for name, step_state in notebook.step_states.items()
    }
    return replace(notebook, step_states=step_states)


def seeded(project: Project, lab: Lab) -> dict[str, Any]:
    """In a personal lab, the settings with the student's own seed."""
    if not lab.personal or project.notebook.step == OWN_WORK:
        return {}
    seed = seed_of(project.notebook.student)
    learners = {name: getattr(project, name) for name in SETTINGS_FIELDS.values() if name not in ("noise", "source")}
    return {name: replace(settings, seed=seed) for name, settings in learners.items()}


def _state_of(project: Project) -> dict[str, Any]:
    return {each.name: getattr(project, each.name) for each in fields(project) if each.name not in CARRIED}
