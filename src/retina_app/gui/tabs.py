"""The tabs. Each is imported and built when first asked for, which keeps the start quick."""

from collections.abc import Callable
from typing import NamedTuple

from ..language import tr_noop
from .controls.run_actions import RunActions
from .controls.widgets import TabContent
from .state.workspace import Tab, Workspace


class TabKind(NamedTuple):
    title: str
    build: Callable[[Workspace, RunActions], TabContent]


def _perceptron(workspace: Workspace, actions: RunActions) -> TabContent:
    from .perceptron.tab import PerceptronTab

    return PerceptronTab(workspace, actions)


def _noise(workspace: Workspace, actions: RunActions) -> TabContent:
    from .noise.tab import NoiseTab

    return NoiseTab(workspace, actions)


def _kohonen(workspace: Workspace, actions: RunActions) -> TabContent:
    from .kohonen.tab import KohonenTab

    return KohonenTab(workspace, actions)


TABS = {
    Tab.PERCEPTRON: TabKind(tr_noop("Perceptron"), _perceptron),
    Tab.NOISE: TabKind(tr_noop("Noise"), _noise),
    Tab.KOHONEN: TabKind(tr_noop("Kohonen"), _kohonen),
}
