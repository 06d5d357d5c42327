"""One moment of a network, with everything that its figures show."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ...arrays import Array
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
    pattern: Array  # what the network is asked about: a drawing, or a row of numbers
    can_answer: bool  # the network is trained, and can read `pattern`
    is_trained: bool = True
    is_warming_up: bool = False  # its kernels are still being compiled
    is_settable: bool = False  # its weights can be set by hand
    step: Presentation | None = None  # the pattern that Step has just presented
    moment: float | None = None  # the pass on show, when the timeline was moved back
    noise: tuple[float, int] = 0, 0  # the level of the noise that the user has added, and its seed
    wait: Callable[[Callable[[], Any]], Any] = lambda work: work()  # runs slow work for an exported figure

    @classmethod
    def on_show(cls, workspace: Workspace) -> "NetworkScene":
        player, stimulus = workspace.perceptron, workspace.stimulus
        moment = None
        if player.playback and player.step < player.reached:
            moment = player.step / player.playback.pace.pass_length
        project, network, can_answer = workspace.document.project, player.network, player.can_answer
        if network and (network.columns or project.data.columns):
            can_answer = network.can_read(project.data)
            if not can_answer:  # It learned other columns, so it cannot be shown with this data.
                project, network = replace(project, network_history=project.network_history.choosing(None)), None
        return cls(
            project=project,
            network=network or player.untrained,
            pattern=stimulus.pattern,
            can_answer=can_answer and len(project.data) > 0 if project.data.columns else can_answer,
            is_trained=network is not None,
            noise=(stimulus.level, stimulus.seed),
            is_warming_up=player.is_warming_up,
            is_settable=player.network_to_set is not None,
            step=stimulus.step if network else None,
            moment=moment,
        )

    @property
    def own_project(self) -> Project:
        """The project with the data on which the network is shown. A network of drawings keeps its own."""
        result = self.project.network_history.current
        if not result or self.project.is_from_alphabet(result) or self.project.data.columns:
            return self.project
        return self.project.about(result)

    @property
    def data(self) -> Data:
        return self.own_project.data

    @property
    def is_asked(self) -> bool:
        """Whether `pattern` is a point that the user chose on the plane."""
        return bool(self.data.columns) and self.project.pattern is not None
