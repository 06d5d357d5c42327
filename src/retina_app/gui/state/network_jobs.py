"""What is computed in the background for the perceptron: why it fails, and which rates suit it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...analysis.rates import RateMap, explored_settings, rate_maps
from ...learning.perceptron.recipes import TrainingSettings
from ...learning.perceptron.training import Training
from ...project.results import needs_diagnosis
from ..jobs.background_value import BackgroundValue
from ..jobs.compiler import Compiler
from .document import Document
from .network_player import NetworkPlayer

if TYPE_CHECKING:
    from ...analysis.separability import Separability


class FailureDiagnoser(BackgroundValue["Separability"]):
    """Looks for what keeps the data from being learned. Its value says why the run on show failed."""

    def __init__(self, player: NetworkPlayer) -> None:
        super().__init__(player)
        self._player, self._document = player, player.document
        self._twins = BackgroundValue[list[list[int]]](self)
        self.task.failed.connect(lambda error: player.said.emit(str(error)))
        for signal in self._twins.changed, self.task.changed:
            signal.connect(self.changed)
        self._document.alphabet_changed.connect(self._find_twins)
        self._document.split_changed.connect(self._diagnose_if_failed)
        self._document.networks_changed.connect(self._diagnose_if_failed)

    @property
    def finding(self) -> "Separability | None":
        """The value, if it is about the project on show. A view may hear of a change before this object does."""
        project = self._document.project
        return self.value if self.inputs == (project.network, project.data) else None

    @property
    def twins(self) -> list[list[int]]:
        """Groups of identical drawings that have different labels."""
        return self._twins.value or []

    @property
    def flagged(self) -> set[int]:
        """The drawings that contradict each other."""
        conflicts = self.finding.conflicts if self.finding and not self._document.project.data.columns else ()
        return {row for group in self.twins for row in group} | set(conflicts)

    def _find_twins(self) -> None:
        alphabet = self._document.alphabet
        self._twins.follow(alphabet, alphabet.twins)

    def _diagnose_if_failed(self) -> None:
        project, network = self._document.project, self._document.project.network
        if not network or not needs_diagnosis(network) or network.fingerprint != project.split[0].fingerprint:
            return self.clear()

        def diagnose() -> "Separability":
            self._player.compiler.wait(*Training(project.split[0], TrainingSettings()).stages)
            return project.diagnose(network)

        self.follow((network, project.data), diagnose)


class Exploration(BackgroundValue[RateMap]):
    """The search for the best rate and multiplier."""

    def __init__(self, document: Document, compiler: Compiler) -> None:
        super().__init__(document)
        self._document, self._compiler = document, compiler
        self.source = ""  # the name of the data that was explored
        for signal in self.task.changed, document.split_changed, document.settings_changed:
            signal.connect(self.changed)

    @property
    def out_of_date(self) -> bool:
        """Whether the data or the settings have changed since the search. Another seed does not count."""
        return self.value is not None and self.inputs != self._present_inputs()

    def toggle(self) -> None:
        if self.task.busy:
            return self.task.cancel()
        project = self._document.project

        def explore() -> Iterator[RateMap]:
            self._compiler.wait(*Training(project.split[0], explored_settings(project.training)).stages)
            yield from rate_maps(project.split[0], project.training)

        self.source = project.data_title
        self.clear()  # an exploration that was stopped starts again
        self.follow_in_steps(self._present_inputs(), explore)

    def _present_inputs(self) -> object:
        project = self._document.project
        return project.split[0].fingerprint, explored_settings(project.training).changed(seed=0)
