"""The perceptron for scripts, in the manner of scikit-learn."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..alphabet import Alphabet, BinaryPatterns, Size, as_cells
from ..arrays import Array, Cells, Floats
from ..colours import LIGHT
from ..errors import RetinaError
from ..language import tr
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings, recipe_settings
from ..learning.perceptron.training import Training
from ..learning.recogniser import Answer
from ..sketch import tiles
from .estimator import Estimator, column_names, numbers
from .labels import encode_labels, share_right


class Perceptron(Estimator[TrainingSettings], settings=TrainingSettings):
    """One output cell per label, trained by the delta rule, or by back-propagation if `hidden` > 0.

    X is (n, height, width) or (n, cells), of 0 and 1.
    The handwriting recipe learns from the first form only, and then reads drawings of any size.

    After `fit`:
        classes_     (outputs,) the values of y, in the order of the outputs
        weights_     (outputs, inputs), the inputs being the retina's cells, the hidden cells or the stroke cells
        thresholds_  (outputs,)
        errors_      for each pass, the number of presentations with a wrong output
        outcome_     "learned", "pass-limit", "frozen" or "diverged"
        network_     all of the above and the hidden layer, as one immutable `Network`
    """

    _names: list[str] | None  # of the columns being learned
    _lessons: tuple[Array, Array] | None  # what it learned: the packed patterns, and their targets

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._adopt(self._training(X, y).finish().network)
        return self

    def passes(self, X: ArrayLike, y: ArrayLike) -> Iterator[Network]:
        """Train as `fit` does, yielding the network at the start and after each pass."""
        training = self._training(X, y)
        n = training.steps_per_pass
        for snapshot in training.snapshots(stride=lambda snapshot: n - snapshot.step % n):
            if snapshot.step % n == 0:
                self._adopt(snapshot.network)
                yield snapshot.network

    def predict(self, X: ArrayLike) -> Array:
        """The best guess for each pattern."""
        best = self.fitted().verdicts(self._readable(X)).best
        return self.classes_[best]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of right best guesses. A label may be given as text or as a number: "7" is 7."""
        return share_right(self.fitted().verdicts(self._readable(X)).best, self.classes_, y)

    def activations(self, X: ArrayLike) -> Floats:
        """(n, outputs): each weighted sum minus its threshold."""
        return self.fitted().activations(self._readable(X))

    def probabilities(self, X: ArrayLike) -> Floats:
        """(n, outputs): the chance that each output fires."""
        return self.fitted().probabilities(self._readable(X))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, outputs): how the outputs share the belief, each row adding up to 1, even for an unknown drawing."""
        network = self.fitted()
        temperature = network.starting_temperature or 1
        activations = self.activations(X).astype(float)
        odds = np.exp((activations - activations.max(axis=1, keepdims=True)) / temperature)
        return odds / odds.sum(axis=1, keepdims=True)

    def recognise(self, X: ArrayLike) -> list[Answer]:
        """For each pattern: its verdict, the candidates and the best guess, as text."""
        return self.fitted().answers(self._readable(X))

    def save(self, path: str | Path) -> None:
        """Write a project with this network and its drawings, for `load_model`, the commands or the window."""
        from .models import save_network

        self.fitted()
        save_network(self, self._learned(), path)

    def adopt(self, network: Network, classes: Array, learned: Alphabet | None) -> Self:
        """Become a network that was trained elsewhere."""
        self._names = None
        self._adopt(network)
        self.classes_ = classes
        self._lessons = (np.packbits(learned.flat, axis=1), learned.targets) if learned else None
        return self

    def fitted(self) -> Network:
        """`network_`, or a plain refusal before `fit`."""
        self._require_fitted()
        return self.network_

    def _repr_svg_(self) -> str | None:
        """The weights from the retina, one picture for each cell that they reach."""
        if not self.__sklearn_is_fitted__():
            return None
        network, title = self.network_, self.network_.describe()
        if not network.settings.inputs.are_direct:  # its inputs are strokes, not cells: show what it learned
            learned = self._learned() or Alphabet.empty()
            firsts = learned.take(np.unique(learned.targets, return_index=True)[1])
            return tiles(title, firsts.patterns, firsts.labels, [LIGHT.paper, LIGHT.ink])
        weights = network.layers[0][:-1].T.reshape(-1, *network.size.shape)
        captions = [f"h{j + 1}" for j in range(len(weights))] if network.has_hidden_layer else network.classes
        return tiles(title, 0.5 + weights / (2 * np.abs(weights).max() or 1), captions, LIGHT.diverging)

    def _training(self, X: ArrayLike, y: ArrayLike) -> Training:
        patterns, size = flat_patterns(numbers(X))
        if not self.settings.inputs.are_direct and np.ndim(X) != 3:
            raise RetinaError(tr("Handwriting needs the shape of the drawings: X must be (n, height, width)."))
        self.classes_, targets = encode_labels(y, len(patterns))
        self._names = column_names(X)
        self._lessons = np.packbits(patterns, axis=1), targets  # for `save`; the caller may go on to change X
        labels = np.array(list(map(str, self.classes_)), object)[targets].tolist()
        return Training(BinaryPatterns(patterns.reshape(-1, *size.shape), labels), self.settings)

    def _learned(self) -> Alphabet | None:
        """The drawings that it learned, if they and their labels make an alphabet."""
        if not self._lessons:
            return None
        (bits, targets), size = self._lessons, self.network_.size
        with suppress(RetinaError):
            patterns = np.unpackbits(bits, axis=1, count=size.cells).reshape(-1, *size.shape)
            return Alphabet(patterns, [self.network_.classes[target] for target in targets])
        return None

    def _adopt(self, network: Network) -> None:
        self.network_ = network
        self._note_columns(self._names, network.size.cells)
        self.weights_, self.thresholds_ = network.layers[-1][:-1].T, -network.layers[-1][-1]
        self.errors_: list[int] = network.errors.tolist()
        self.outcome_ = network.outcome

    def _readable(self, X: ArrayLike) -> Cells:
        patterns, size = flat_patterns(self._arranged(X, self.fitted().size.shape))
        if not self.network_.settings.inputs.are_direct and np.ndim(X) == 2 and size.cells != self.network_.size.cells:
            raise RetinaError(tr("Handwriting needs the shape of the drawings: X must be (n, height, width)."))
        self.network_.require_readable(size)
        return patterns.reshape(-1, *size.shape)


def recipe(name: str, **changes: Any) -> Perceptron:
    """A perceptron with the settings of constant, decaying, annealed, robust, hidden or handwriting."""
    return Perceptron(**recipe_settings(name, **changes).values())


def flat_patterns(X: ArrayLike) -> tuple[Cells, Size]:
    cells = as_cells(X)
    if cells.ndim not in (2, 3) or 0 in cells.shape[1:]:
        raise RetinaError(tr("X must be (n, height, width) or (n, cells), not {shape}.", shape=cells.shape))
    size = Size(cells.shape[-1], cells.shape[1] if cells.ndim == 3 else 1)
    return cells.reshape(len(cells), size.cells), size
