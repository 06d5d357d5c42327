"""Looks, in the background, for what keeps an alphabet from being learned."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ...project.diagnosis import diagnose_project, needs_diagnosis
from ..jobs.worker import Task
from .network_player import NetworkPlayer

if TYPE_CHECKING:
    from ...analysis.separability import Separability


class FailureDiagnoser(QObject):
    changed = Signal()

    def __init__(self, player: NetworkPlayer) -> None:
        super().__init__(player)
        self._player, self._document = player, player.document
        self.twins: list[list[int]] = []
        self.finding: Separability | None = None  # about the failed run on show
        self.task, self._twin_task = Task(self), Task(self)
        self.task.changed.connect(self.changed)
        self.task.failed.connect(lambda error: player.said.emit(str(error)))
        self._examined: object = None
        self._document.alphabet_changed.connect(self._find_twins)
        self._document.split_changed.connect(self._examine)
        self._document.networks_changed.connect(self._examine)

    @property
    def flagged(self) -> set[int]:
        """The patterns that contradict each other."""
        return {row for group in self.twins for row in group} | set(self.finding.conflicts if self.finding else ())

    def _find_twins(self) -> None:
        self.twins = []
        self._twin_task.call(self._document.alphabet.twins, self._note_twins)

    def _examine(self) -> None:
        project = self._document.project
        if self._examined == (attempt := (project.network, project.alphabet, project.split[0])):
            return
        self._examined, self.finding, network = attempt, None, project.network
        self.task.cancel()
        if network and needs_diagnosis(network) and network.fingerprint == project.split[0].fingerprint:

            def examine() -> "Separability":
                self._player.compiler.wait("perceptron")
                return diagnose_project(network, project)

            self.task.call(examine, self._note_finding)
        self.changed.emit()

    def _note_twins(self, twins: list[list[int]]) -> None:
        self.twins = twins
        self.changed.emit()

    def _note_finding(self, finding: "Separability") -> None:
        self.finding = finding
        self.changed.emit()
