"""Looks, in the background, for what keeps an alphabet from being learned."""

from collections.abc import Set
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ..jobs.worker import Task
from .network_player import PerceptronPlayer

if TYPE_CHECKING:
    from ...analysis.separability import Separability


class Doctor(QObject):
    changed = Signal()

    def __init__(self, player: PerceptronPlayer) -> None:
        super().__init__(player)
        self._player, self._document = player, player.document
        self.twins: list[list[int]] = []
        self.finding: Separability | None = None  # about the failed run on show
        self.task, self._twin_task = Task(self), Task(self)
        self.task.changed.connect(self.changed)
        self.task.failed.connect(lambda error: player.said.emit(str(error)))
        self._document.changed.connect(self._follow)

    @property
    def flagged(self) -> set[int]:
        """The patterns that contradict each other."""
        return {row for group in self.twins for row in group} | set(self.finding.conflicts if self.finding else ())

    def _follow(self, changed: Set[str]) -> None:
        alphabet, network = self._document.alphabet, self._document.project.network
        if "alphabet" in changed:
            self.twins = []
            self._twin_task.call(alphabet.twins, self._note_twins)
        if changed & {"alphabet", "network"}:
            self.finding = None
            self.task.cancel()
            if network and network.outcome in ("pass-limit", "frozen") and not self._player.out_of_date:

                def examine() -> "Separability":
                    from ...analysis.separability import diagnose

                    self._player.compiler.wait("perceptron")
                    return diagnose(network, alphabet)

                self.task.call(examine, self._note_finding)
            self.changed.emit()

    def _note_twins(self, twins: list[list[int]]) -> None:
        self.twins = twins
        self.changed.emit()

    def _note_finding(self, finding: "Separability") -> None:
        self.finding = finding
        self.changed.emit()
