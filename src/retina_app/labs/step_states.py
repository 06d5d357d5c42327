"""Moving between the steps of a lab. Each step saves its own data and settings. Trained models are shared."""

from dataclasses import fields, replace
from typing import Any

from ..arrays import Floats
from ..learning.perceptron.training import Training
from ..project.examples import with_names_translated
from ..project.experiment import Experiment
from ..project.notebook import OWN_WORK, Lab, LabStep, Notebook
from ..project.results import NetworkResult
from ..project.work import Project
from ..sources.source import Source
from .identity import own_seed, with_identity

SHARED = "network_history", "map_history"
ALPHABET = "alphabet", "alphabet_name", "drawing", "test"
POINTS = "points", "points_name"
CHOICE_OF_DATA = "data_kind", "test_rows", "row", "held_out"


def changes_to_enter(project: Project, lab: Lab, name: str) -> dict[str, Any]:
    """The changes to `project` that take the student to this step, as they left it or, the first time, newly set up."""
    notebook = project.notebook
    step_states = {**notebook.step_states, notebook.step: Experiment(**_state_of(project))}
    left, notebook = step_states.pop(name, None), replace(notebook, step=name, step_states=step_states)
    project = replace(project, notebook=notebook)
    return (_state_of(left) if left else set_up(project, lab)) | {"notebook": notebook}


def set_up(project: Project, lab: Lab) -> dict[str, Any]:
    """The changes that prepare the experiment of the notebook's step."""
    if not (step := lab.step(project.notebook.step)):
        return {}
    setup = with_names_translated(step.setup)
    changes = _state_of(setup)
    changes["sources"] = _sources_for(setup, project)
    # The student keeps any kind of data that the step does not provide.
    for names, given in (ALPHABET, setup.alphabet), (POINTS, setup.points), (CHOICE_OF_DATA, setup.data):
        if not len(given):
            changes |= {name: getattr(project, name) for name in names}
    if len(setup.alphabet) and setup.drawing is None:
        changes["drawing"] = setup.alphabet.patterns[0]
    return changes | _seeded(replace(project, **changes), lab, project.notebook)


def renamed(notebook: Notebook, lab: Lab, student: str) -> Notebook:
    """Until the first reply, a new name gives a new seed, which the steps already visited take too."""
    notebook = replace(
        with_identity(notebook) if notebook.replies and not notebook.origin else notebook, student=student
    )
    step_states = {
        name: replace(state, **_seeded(state, lab, replace(notebook, step=name)))
        for name, state in notebook.step_states.items()
    }
    return replace(notebook, step_states=step_states)


def _seeded(state: Experiment, lab: Lab, notebook: Notebook) -> dict[str, Any]:
    """In a step of a personal lab, the settings with the student's own seed."""
    if not lab.personal or notebook.step == OWN_WORK:
        return {}
    seed = own_seed(notebook)
    return {name: replace(getattr(state, name), seed=seed) for name in ("training", "mapping", "growth")}


def starting_network(project: Project, step: LabStep) -> NetworkResult | None:
    """The hand-set network from which the step starts: the student's own from an earlier step, or the teacher's."""
    given = step.setup.network_history.current
    starts = [given.start if given else None]
    for key, reply in project.notebook.replies.items():
        own = reply.evidence.network_history.current if reply.evidence else None
        if own and own.is_set_by_hand and key.rpartition("/")[0] == step.weights_from:
            starts.append(own.start)
    for layers in filter(None, reversed(starts)):
        # Two classes have two outputs on a retina, but on points they have only that of the second class.
        if result := set_by_hand(project, layers) or set_by_hand(project, [layer[:, 1:] for layer in layers]):
            return result
    return None


def set_by_hand(experiment: Experiment, layers: list[Floats]) -> NetworkResult | None:
    """A network with these layers, or None if they do not fit the experiment's patterns and settings."""
    learned = experiment.split[0]
    if not len(learned) or [each.shape for each in layers] != Training.on(learned, experiment.training).shapes:
        return None
    network = Training.on(learned, experiment.training, layers).start().network
    return NetworkResult(network, learned, start=network.layers, source=experiment.data_title)


def _sources_for(setup: Experiment, project: Project) -> dict[str, Source]:
    """The step's sources. A source that has no data takes the student's data, and keeps the step's settings."""
    sources = dict(setup.sources)
    for name, own in project.sources.items():
        if own.has_data and not (given := setup.source_named(name)).has_data:
            sources[name] = replace(given, name=own.name, **own.data())
    return sources


def _state_of(project: Experiment) -> dict[str, Any]:
    return {each.name: getattr(project, each.name) for each in fields(Experiment) if each.name not in SHARED}
