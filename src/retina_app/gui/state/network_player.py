"""Plays the perceptron's training, and keeps its networks in the document."""

from collections.abc import Set

import numpy as np

from ...alphabet import positions
from ...arrays import Array
from ...language import tr
from ...learning.perceptron.network import Network
from ...learning.perceptron.recipes import TrainingSettings
from ...learning.perceptron.training import Presentation, Training, TrainingSnapshot
from ..jobs.compiler import Compiler
from .document import EVERYTHING, Document
from .player import Player
from .reel import Reel, Tempo


class PerceptronPlayer(Player[TrainingSnapshot]):
    def __init__(self, document: Document, compiler: Compiler) -> None:
        super().__init__(document, compiler)
        self.training: Training | None = None  # the reel's run
        document.changed.connect(self._follow)

    @property
    def network(self) -> Network | None:
        """The network at the moment on show."""
        return self.snapshot.network if self.snapshot else self.document.project.network

    @property
    def latest(self) -> Network | None:
        """The same network as far as it has been trained, wherever the timeline stands."""
        if self.furthest:
            return self.furthest.network
        return self.network if self.reel and not self.reached else self.document.project.network

    @property
    def presentation(self) -> Presentation | None:
        return self.snapshot.presentation if self.snapshot else None

    @property
    def out_of_date(self) -> bool:
        """Whether the alphabet has changed since the network learned it."""
        return self.network is not None and self.network.fingerprint != self.document.project.split[0].fingerprint

    @property
    def ready(self) -> bool:
        return len(self.document.alphabet) > 0

    @property
    def has_learned(self) -> bool:
        return self.playing or self.network is not None

    @property
    def stale(self) -> bool:
        return not self.training or self.training.settings != self.document.project.training or self.out_of_date

    def new_reel(self, settings: TrainingSettings | None = None) -> Reel[TrainingSnapshot]:
        learned, tested = self.document.project.split
        self.training = run = Training.on(learned, settings or self.document.project.training)
        # The course's runs end within some tens of passes; those that go the whole way need less of a slow start.
        knee = 3 if run.settings.stop_early and not run.settings.hidden else max(run.max_passes / 100, 3) ** 0.8
        tempo = Tempo(run.total_steps, knee * len(learned), seconds=7 if run.max_passes > 30 else 3, lap=len(learned))
        if not tested:
            return Reel(run, tempo)
        some = slice(None, None, max(1, tested.patterns.size // 2_000_000))
        patterns, targets = tested.patterns[some], positions(tested.labels[some], learned.classes)
        return Reel(run, tempo, lambda now: (len(now.network.wrong_outputs(patterns, targets)) / len(targets),))

    def kernels(self) -> list[str]:
        return ["hidden" if self.training and self.training.settings.hidden else "perceptron"]

    def keep(self, snapshot: TrainingSnapshot) -> None:
        self._make_current(snapshot.network)
        self.said.emit(snapshot.network.conclusion() if snapshot.done else "")

    def stop(self) -> None:
        super().stop()
        if self.latest:
            self.said.emit(self.latest.conclusion())

    def reset(self) -> None:
        super().reset()
        self._make_current(None)
        self.said.emit("")

    def position(self) -> str:
        assert self.reel
        passes, shown = divmod(self.step, self.reel.tempo.lap)
        if shown and not self.playing:
            return tr("pass {n}, pattern {k}", n=passes + 1, k=shown)
        return tr("pass {n}", n=passes)

    def test_errors(self) -> tuple[Array, Array]:
        """Passes, and the share of test patterns with a wrong output after each."""
        measures = sorted(self.reel.measures.copy().items()) if self.reel else []
        lap = self.reel.tempo.lap if self.reel else 1
        return np.array([step // lap for step, _ in measures]), np.array([shares[0] for _, shares in measures])

    def _make_current(self, network: Network | None) -> None:
        project = self.document.project.keeping(network)
        self.document.set(network=project.network, earlier=project.earlier)

    def _follow(self, changed: Set[str]) -> None:
        if changed & {"alphabet", "held_out", "test"}:
            # The run must not carry on with patterns that have changed; an undo makes it whole again.
            self.pause()
            self._unload()
            if (network := self.network) and not self.out_of_date:
                self.load(self.new_reel(network.settings), network.step, over=network.outcome is not None)
            if changed == EVERYTHING or self.out_of_date:
                self.said.emit(network.conclusion() if network and not self.out_of_date else "")
        if changed & {"alphabet", "held_out", "test", "network", "earlier", "training"}:
            self.changed.emit()
            self.moved.emit()
