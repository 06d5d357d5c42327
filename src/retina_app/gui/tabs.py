"""The tabs. Each is imported and built when first asked for, which keeps the start quick."""

from collections.abc import Callable
from typing import NamedTuple

from ..language import later
from .controls.run_actions import RunActions
from .controls.widgets import Page
from .state.workspace import Tab, Workspace


class TabKind(NamedTuple):
    title: str
    build: Callable[[Workspace, RunActions], Page]


def _perceptron(workspace: Workspace, actions: RunActions) -> Page:
    from .perceptron.tab import PerceptronTab

    return PerceptronTab(workspace, actions)


def _noise(workspace: Workspace, actions: RunActions) -> Page:
    from .noise.tab import NoiseTab

    return NoiseTab(workspace, actions)


def _kohonen(workspace: Workspace, actions: RunActions) -> Page:
    from .kohonen.tab import KohonenTab

    return KohonenTab(workspace, actions)


TABS = {
    Tab.PERCEPTRON: TabKind(later("Perceptron"), _perceptron),
    Tab.NOISE: TabKind(later("Noise"), _noise),
    Tab.KOHONEN: TabKind(later("Kohonen"), _kohonen),
}
