"""A run that starts from weights set by hand, instead of random ones."""

from collections.abc import Sequence
from dataclasses import replace

from ...alphabet import Alphabet
from ...arrays import Floats, frozen
from .recipes import TrainingSettings
from .training import Training, TrainingSnapshot


class TrainingFrom(Training):
    def __init__(self, alphabet: Alphabet, settings: TrainingSettings, layers: Sequence[Floats]) -> None:
        super().__init__(
            settings, alphabet.flat, alphabet.targets, alphabet.classes, alphabet.size, alphabet.fingerprint
        )
        self._given = layers

    def start(self) -> TrainingSnapshot:
        snapshot = super().start()
        weights = snapshot.weights.copy()
        for padded, given in zip(self._layers(weights), self._given, strict=True):
            padded[:, : given.shape[1]] = given
        return replace(snapshot, weights=frozen(weights), network=self._network(weights, snapshot.totals, 0))
