"""Looks, in the background, for what keeps the data from being learned."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ...learning.perceptron.recipes import TrainingSettings
from ...learning.perceptron.training import Training
from ...project.results import needs_diagnosis
from ..jobs.background_value import BackgroundValue
from .network_player import NetworkPlayer

if TYPE_CHECKING:
    from ...analysis.separability import Separability


class FailureDiagnoser(QObject):
    changed = Signal()

    def __init__(self, player: NetworkPlayer) -> None:
        super().__init__(player)
        self._player, self._document = player, player.document
        self._twins = BackgroundValue[list[list[int]]](self)
        self._finding: BackgroundValue[Separability] = BackgroundValue(self)
        self.task = self._finding.task
        self.task.failed.connect(lambda error: player.said.emit(str(error)))
        for signal in self._twins.changed, self._finding.changed, self.task.changed:
            signal.connect(self.changed)
        self._document.alphabet_changed.connect(self._find_twins)
        self._document.split_changed.connect(self._examine)
        self._document.networks_changed.connect(self._examine)

    @property
    def twins(self) -> list[list[int]]:
        """Groups of identical drawings that have different labels."""
        return self._twins.value or []

    @property
    def finding(self) -> "Separability | None":
        """Why the run on show failed."""
        return self._finding.value

    @property
    def flagged(self) -> set[int]:
        """The drawings that contradict each other."""
        conflicts = self.finding.conflicts if self.finding and not self._document.project.data.columns else ()
        return {row for group in self.twins for row in group} | set(conflicts)

    def _find_twins(self) -> None:
        alphabet = self._document.alphabet
        self._twins.follow(alphabet, alphabet.twins)

    def _examine(self) -> None:
        project, network = self._document.project, self._document.project.network
        if not network or not needs_diagnosis(network) or network.fingerprint != project.split[0].fingerprint:
            return self._finding.clear()

        def diagnose() -> "Separability":
            self._player.compiler.wait(*Training(project.split[0], TrainingSettings()).stages)
            return project.diagnose(network)

        self._finding.follow((network, project.data), diagnose)
