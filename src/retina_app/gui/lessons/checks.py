"""The checks that lessons may name. Each looks at the application's real state."""

from collections.abc import Callable

import numpy as np

from ...learning.perceptron.network import Network
from ...learning.perceptron.recipes import closest_recipe
from ...project.examples import example
from ..state.workspace import Workspace

CHECKS: dict[str, Callable[[Workspace], object]] = {}


def check(function: Callable[[Workspace], object]) -> Callable[[Workspace], object]:
    CHECKS[function.__name__] = function
    return function


def _learned(workspace: Workspace) -> Network | None:
    network = workspace.document.project.network
    return (
        network
        if network and network.outcome == "learned" and not workspace.perceptron.learned_other_patterns
        else None
    )


def _recipes_learned(workspace: Workspace) -> set[str]:
    networks = [each.network for each in workspace.document.project.testable]
    return {closest_recipe(network.settings) for network in networks if network.outcome == "learned"}


def _is_new(workspace: Workspace) -> bool:
    """Whether the retina shows something that is not in the alphabet."""
    seen = workspace.stimulus.seen
    return bool(seen.any()) and not (workspace.document.alphabet.patterns == seen).all(axis=(1, 2)).any()


def _recognised(workspace: Workspace) -> str | None:
    network = _learned(workspace)
    answer = network.answers(workspace.stimulus.seen[None])[0] if network else None
    return answer.best if answer and answer.verdict == "recognised" else None


@check
def new_drawing_recognised(workspace: Workspace) -> object:
    return _is_new(workspace) and _recognised(workspace)


@check
def weight_raised_in_one_step(workspace: Workspace) -> object:
    step = workspace.perceptron.presentation
    return step and not workspace.perceptron.playing and (step.corrections > 0).any()


@check
def decaying_rate_is_faster(workspace: Workspace) -> object:
    learned = [each.network for each in workspace.document.project.testable if each.network.outcome == "learned"]
    constant = [len(network.errors) for network in learned if closest_recipe(network.settings) == "constant"]
    network = _learned(workspace)
    return constant and network and network.settings.decay < 1 and len(network.errors) < max(constant)


@check
def own_letter_survives_noise(workspace: Workspace) -> object:
    document, label = workspace.document, _recognised(workspace)
    rows = np.flatnonzero((document.alphabet.patterns == document.drawing).all(axis=(1, 2)))
    own = not any(np.array_equal(document.drawing, each) for each in example("letters").patterns)
    return (
        own
        and _is_new(workspace)
        and workspace.stimulus.level >= 0.1
        and label in {document.alphabet.labels[row] for row in rows}
    )


@check
def contradiction_found(workspace: Workspace) -> object:
    return workspace.doctor.finding and not workspace.doctor.finding.separable


@check
def hidden_layer_learned(workspace: Workspace) -> object:
    return (network := _learned(workspace)) and network.settings.hidden


@check
def annealed_beside_plain(workspace: Workspace) -> object:
    return _learned(workspace) and {"constant", "annealed"} <= _recipes_learned(workspace)


@check
def rewound_to_ordering(workspace: Workspace) -> object:
    player, result = workspace.kohonen, workspace.document.project.map
    stretches = player.timeline()[1] if player.reel else []
    return result and result.map.done and len(stretches) == 3 and not player.playing and player.step < stretches[1][0]


@check
def new_drawing_on_map(workspace: Workspace) -> object:
    scene = workspace.kohonen.scene
    return scene and scene.map and scene.map.done and scene.samples.kind == "alphabet" and _is_new(workspace)


@check
def network_followed_samples(workspace: Workspace) -> object:
    player = workspace.kohonen
    origin, neurons = player.plan.origin if player.plan else None, player.scene.map if player.scene else None
    return origin and neurons and player.step > 0 and neurons.deaths > origin.deaths
