"""The perceptron for scripts, in the manner of scikit-learn."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..alphabet import Alphabet, Size, as_cells, natural_order, positions, unlearned_labels
from ..arrays import Array, Cells, Floats
from ..errors import RetinaError
from ..language import tr
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings, recipe_settings
from ..learning.perceptron.training import Training
from ..learning.recogniser import Answer


class Perceptron:
    """One output cell per label, trained by the delta rule, or by back-propagation if `hidden` > 0.

    The keywords are those of `TrainingSettings`. X is (n, height, width) or (n, cells), of 0 and 1.
    The handwriting recipe learns from the first form only, and then reads drawings of any size.

    After `fit`:
        classes_     (outputs,) the values of y, in the order of the outputs
        weights_     (outputs, inputs), the inputs being the retina's cells, the hidden cells or the stroke cells
        thresholds_  (outputs,)
        errors_      for each pass, the number of presentations with a wrong output
        outcome_     "learned", "pass-limit", "frozen" or "diverged"
        network_     all of the above and the hidden layer, as one immutable `Network`
    """

    _lessons: tuple[Array, Array] | None  # what it learned: the packed patterns, and their targets

    def __init__(self, **settings: Any) -> None:
        self.settings = TrainingSettings(**settings)

    def __repr__(self) -> str:
        return f"Perceptron({self.settings.as_arguments()})"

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
        best = self.fitted().verdicts(self._readable(X)).best
        spellings = {label: j for j, value in enumerate(self.classes_.tolist()) for label in (value, str(value))}
        wanted = [spellings.get(label, spellings.get(str(label), -1)) for label in _labels(y, len(best)).tolist()]
        if max(wanted, default=-1) < 0:
            raise unlearned_labels(list(map(str, dict.fromkeys(np.asarray(y).tolist()))), self.network_.classes)
        return float(np.mean(best == wanted))

    def activations(self, X: ArrayLike) -> Floats:
        """(n, outputs): each weighted sum minus its threshold."""
        return self.fitted().activations(self._readable(X))

    def probabilities(self, X: ArrayLike) -> Floats:
        """(n, outputs): the chance that each output fires."""
        return self.fitted().probabilities(self._readable(X))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, outputs): how the outputs share the belief, each row adding up to 1, even for an unknown drawing."""
        network = self.fitted()
        temperature = 1 if network.settings.hidden else network.settings.temperature or 1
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
        self._adopt(network)
        self.classes_ = classes
        self._lessons = (np.packbits(learned.flat, axis=1), learned.targets) if learned else None
        return self

    def fitted(self) -> Network:
        """`network_`, or a plain refusal before `fit`."""
        if not hasattr(self, "network_"):
            raise RetinaError(tr("Call fit() first."))
        return self.network_

    def _training(self, X: ArrayLike, y: ArrayLike) -> Training:
        patterns, size = flat_patterns(X)
        if self.settings.handwriting and np.ndim(X) != 3:
            raise RetinaError(tr("Handwriting needs the shape of the drawings: X must be (n, height, width)."))
        self.classes_, targets = encode_labels(y, len(patterns))
        self._lessons = np.packbits(patterns, axis=1), targets  # for `save`; the caller may go on to change X
        return Training.kind_for(self.settings)(self.settings, patterns, targets, list(map(str, self.classes_)), size)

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
        self.weights_, self.thresholds_ = network.layers[-1][:-1].T, -network.layers[-1][-1]
        self.errors_: list[int] = network.errors.tolist()
        self.outcome_ = network.outcome

    def _readable(self, X: ArrayLike) -> Cells:
        patterns, size = flat_patterns(X)
        if self.network_.settings.handwriting and np.ndim(X) == 2 and size.cells != self.network_.size.cells:
            raise RetinaError(tr("Handwriting needs the shape of the drawings: X must be (n, height, width)."))
        self.network_.require_readable(size)
        return patterns.reshape(-1, *size.shape)


def recipe(name: str, **changes: Any) -> Perceptron:
    """A perceptron with the settings of constant, decaying, annealed, robust, hidden or handwriting."""
    return Perceptron(**asdict(recipe_settings(name, **changes)))


def flat_patterns(X: ArrayLike) -> tuple[Cells, Size]:
    cells = as_cells(X)
    if cells.ndim not in (2, 3) or 0 in cells.shape[1:]:
        raise RetinaError(tr("X must be (n, height, width) or (n, cells), not {shape}.", shape=cells.shape))
    size = Size(cells.shape[-1], cells.shape[1] if cells.ndim == 3 else 1)
    return cells.reshape(len(cells), size.cells), size


def encode_labels(y: ArrayLike, count: int) -> tuple[Array, Array]:
    """The distinct values of y, ordered as an alphabet would, and each item's position among them."""
    labels = _labels(y, count)
    items = labels.tolist()
    classes = sorted(set(items), key=natural_order)
    return np.array(classes, labels.dtype), positions(items, classes)


def _labels(y: ArrayLike, count: int) -> Array:
    labels = np.asarray(y)
    if labels.shape != (count,) or (labels != labels).any():  # only NaN differs from itself
        raise RetinaError(tr("y must hold one label for each of the {n} patterns.", n=count))
    return labels
