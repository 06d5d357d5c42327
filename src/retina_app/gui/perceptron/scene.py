"""One moment of a network, with everything that its figures show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...arrays import Cells
from ...data import Data
from ...learning.perceptron.network import Network
from ...learning.perceptron.training import Presentation
from ...project.work import Project
from ..state.workspace import Workspace


@dataclass(frozen=True, eq=False)
class NetworkScene:
    """The window makes one at each frame. A report or a command makes one from a saved project."""

    project: Project
    network: Network | None  # before any training, the one with the starting weights
    drawing: Cells  # what the network is asked about
    can_answer: bool  # the network is trained, and can read `drawing`
    is_trained: bool = True
    is_warming_up: bool = False  # its kernels are still being compiled
    is_settable: bool = False  # its weights can be set by hand
    step: Presentation | None = None  # the pattern that Step has just presented
    moment: float | None = None  # the pass on show, when the timeline was moved back
    wait: Callable[[Callable[[], Any]], Any] = lambda work: work()  # runs slow work for an exported figure

    @classmethod
    def on_show(cls, workspace: Workspace) -> "NetworkScene":
        player, stimulus = workspace.perceptron, workspace.stimulus
        moment = None
        if player.playback and player.step < player.reached:
            moment = player.step / player.playback.pace.pass_length
        return cls(
            project=workspace.document.project,
            network=player.network or player.untrained,
            drawing=stimulus.shown,
            can_answer=player.can_answer,
            is_trained=player.network is not None,
            is_warming_up=player.is_warming_up,
            is_settable=player.network_to_set is not None,
            step=stimulus.presentation,
            moment=moment,
        )

    @property
    def own_project(self) -> Project:
        """The project with the data that the network learned, which may not be the open data."""
        result = self.project.network_history.current
        if not result or self.project.is_from_alphabet(result):
            return self.project
        return self.project.about(result)

    @property
    def data(self) -> Data:
        return self.own_project.alphabet

    @property
    def is_asked(self) -> bool:
        """Whether `drawing` is a point that the user chose on the plane."""
        return False
