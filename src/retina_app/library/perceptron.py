"""The perceptron for scripts, in the manner of scikit-learn."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..alphabet import Alphabet
from ..analysis.encoding import LEVEL_SIGN
from ..analysis.table_rows import needs_standardising, rows_to_recognise
from ..arrays import Array, Floats
from ..colours import LIGHT
from ..data import Data, Dataset, Size, positions
from ..errors import RetinaError
from ..learning.own_rule.check import verdict_of
from ..learning.own_rule.code import OWN_RECIPE, Function
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings, recipe_settings
from ..learning.perceptron.training import Training
from ..learning.recogniser import Answer
from ..project.file import save_project
from ..project.results import NetworkResult
from ..project.work import Project, file_title
from ..sketch import tiles
from ..table import Table
from .estimator import Estimator, column_names
from .frames import is_frame, table_of
from .labels import label_type, share_right, typed_labels
from .perceptron_data import Patterns, is_table, labelled_data, require_rows


class Perceptron(Estimator[TrainingSettings], settings=TrainingSettings):
    """One output cell per label, trained by the delta rule, or by back-propagation if `hidden` > 0.

    X is (n, columns) of any finite numbers, (n, height, width) drawings, a data frame, an `Alphabet`, or a
    table from `load_table`. Two classes of real numbers share one output cell, which fires for the second.
    The handwriting recipe learns from drawings only, and then reads drawings of any size.

    After `fit`:
        classes_     (classes,) the values of y, sorted
        coef_        (classes, columns), or (1, columns) for two classes, in X's own units; not with a hidden layer
        intercept_   (classes,) or (1,): `decision_function(X)` is X @ coef_.T + intercept_
        weights_     (outputs, inputs), the inputs being the cells, the columns, the hidden cells or the stroke cells
        thresholds_  (outputs,)
        errors_      for each pass, the number of presentations with a wrong output
        losses_      for each pass, Adaline's mean squared error; None for the other rules
        outcome_     "learned", "pass-limit", "frozen" or "diverged"
        matches_     with a function as the rule: whether it is the delta rule; difference_ says where it is not
        network_     all of the above and the hidden layer, as one immutable `Network`
    """

    _keywords: ClassVar = {
        "standardise": (None, "Scale each column to mean 0 and deviation 1. By default, only for a table."),
        "rule": (None, 'A function learn(w, x, t, rate) that returns the new w, or a name such as "adaline".'),
    }

    def fit(self, X: Patterns, y: ArrayLike | str | None = None, *, use: Sequence[str] = ()) -> Self:
        """Learn X, which is (n, columns) or (n, height, width), and its (n,) labels y.

        With a table or a data frame, y may name the class column, and `use` may list the columns to learn.
        """
        training, classes = self._training(X, y, use)
        return self._store_fit(training.finish().network, classes, training.data, column_names(X))

    def passes(self, X: Patterns, y: ArrayLike | str | None = None, *, use: Sequence[str] = ()) -> Iterator[Network]:
        """Train as `fit` does, yielding the network at the start and after each pass."""
        training, classes = self._training(X, y, use)
        n = training.steps_per_pass
        for snapshot in training.snapshots(stride=lambda snapshot: n - snapshot.step % n):
            if snapshot.step % n == 0:
                yield self._store_fit(snapshot.network, classes, training.data, column_names(X)).network_

    def predict(self, X: Patterns) -> Array:
        """(n,): the best guess for each pattern."""
        best = self.activations(X).argmax(axis=1)
        return self.classes_[best]

    def score(self, X: Patterns, y: ArrayLike | str | None = None) -> float:
        """The share of right best guesses. A label may be given as text or as a number: "7" is 7.

        An alphabet or a table brings its own labels, and y may name a table's class column, as in `fit`. A table's rows
        with a missing value are left out.
        """
        if is_frame(X) and isinstance(y, str):
            X = table_of(X)
        if isinstance(X, Table) and isinstance(y, str | None):
            X, y = rows_to_recognise(self.fitted(), X, y).labelled(), None
        labels = X.labels if isinstance(X, Data) and y is None else y
        return share_right(self.activations(X).argmax(axis=1), self.classes_, np.asarray(labels))

    def activations(self, X: Patterns) -> Floats:
        """(n, classes): each weighted sum minus its threshold."""
        return self.fitted().activations(self._readable(X))[:, self._order]

    def decision_function(self, X: Patterns) -> Floats:
        """(n, classes) as `activations`, or (n,) for two classes: above 0 for the second."""
        scores = self._decisions(self.fitted().cell_activations(self._readable(X)).astype(float))
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def probabilities(self, X: Patterns) -> Floats:
        """(n, classes): the chance that each output fires."""
        return self.fitted().probabilities(self._readable(X))[:, self._order]

    def predict_proba(self, X: Patterns) -> Floats:
        """(n, classes): shares that add up to 1 in each row, even for an unknown pattern."""
        scores = self.decision_function(X)
        scores = np.column_stack([np.zeros(len(scores)), scores]) if scores.ndim == 1 else scores
        odds = np.exp((scores - scores.max(axis=1, keepdims=True)) / (self.network_.starting_temperature or 1))
        return odds / odds.sum(axis=1, keepdims=True)

    def recognise(self, X: Patterns) -> list[Answer]:
        """One answer for each of the n patterns: its verdict, the candidates and the best guess, as text."""
        return self.fitted().answers(self._readable(X))

    @property
    def coef_(self) -> Floats:
        """(classes, columns), or (1, columns) for two classes: the weights, in the units of X."""
        return self._linear_layer()[:-1].T

    @property
    def intercept_(self) -> Floats:
        """(classes,), or (1,) for two classes: minus the thresholds, in the units of X."""
        return self._linear_layer()[-1]

    def save(self, path: str | Path) -> None:
        """Write a project with this network and its patterns, for `load_model`, the commands or the window."""
        network, learned, name = self.fitted(), self._saveable_data(), file_title(path)
        network = replace(network, fingerprint=learned.fingerprint if learned else "")
        project = Project(training=network.settings)
        result = NetworkResult(network, learned, label_type(self.classes_), source=name)
        history = project.network_history.with_result(result)
        changes = project.holding(learned or Alphabet.empty(), name)
        save_project(replace(project, network_history=history, **changes), path)

    def adopt(self, result: NetworkResult) -> Self:
        """Take the state of a network that was trained elsewhere, such as in a project."""
        network = result.network
        self.settings = network.settings
        classes = np.sort(typed_labels(network.classes, result.label_type))
        return self._store_fit(network, classes, result.learned)

    def fitted(self) -> Network:
        """`network_`. This raises an error before `fit`."""
        self._require_fitted()
        return self.network_

    def _repr_svg_(self) -> str | None:
        """The weights from the retina, one picture for each cell that they reach."""
        if not self.__sklearn_is_fitted__() or self.network_.columns:
            return None
        network, title = self.network_, self.network_.describe()
        if not network.has_readable_weights:  # its inputs are strokes, not cells, so show what it learned
            learned = self._learned or Alphabet.empty()
            firsts = learned.take(np.unique(learned.targets, return_index=True)[1])
            return tiles(title, firsts.patterns, firsts.labels, [LIGHT.paper, LIGHT.ink])
        weights = network.layers[0][:-1].T.reshape(-1, *network.size.shape)
        captions = [f"h{j + 1}" for j in range(len(weights))] if network.has_hidden_layer else network.classes
        return tiles(title, 0.5 + weights / (2 * np.abs(weights).max() or 1), captions, LIGHT.diverging)

    def _as_keywords(self, settings: TrainingSettings) -> dict[str, Any]:
        values, rule = settings.values(), settings.rule
        is_implied = rule.switches or rule.name == type(self)._base.rule.name
        own = {"standardise": settings.is_standardised or None, "rule": None if is_implied else rule.name}
        return {name: values[name] for name in self._keywords} | own

    def _changed(self, keywords: dict[str, Any]) -> TrainingSettings:
        if keywords.get("standardise", False) is None:
            keywords["standardise"] = False
        if callable(keywords.get("rule")):
            keywords |= {"rule": OWN_RECIPE, "code": Function.of(keywords["rule"])}
        return super()._changed(keywords)

    def _training(self, X: Patterns, y: Any, use: Sequence[str]) -> tuple[Training, Array]:
        """The run, and the sorted values of y."""
        settings = self.settings
        data, classes = labelled_data(X, y, use, settings)
        if is_table(X, y) and isinstance(data, Dataset) and vars(self)["standardise"] is None:
            settings = settings.changed(standardise=needs_standardising(data))
        return Training(data, settings), classes

    def _store_fit(
        self, network: Network, classes: Array, learned: Data | None, names: list[str] | None = None
    ) -> Self:
        self.network_, self.classes_, self._learned = network, classes, learned
        # The network keeps its classes in an order of its own, with 2 before 10.
        self._order = positions(list(map(str, classes)), network.classes)
        names = list(network.columns) if Dataset.are_named(network.columns) else names
        self._note_columns(names, network.size.cells)
        last = network.layers[-1]
        layer = last[:, self._order] if len(network.outputs) == len(classes) else self._decisions(last)
        self.weights_, self.thresholds_ = layer[:-1].T, -layer[-1]
        self.errors_: list[int] = network.errors.tolist()
        self.losses_ = None if network.losses is None else network.losses.tolist()
        self.outcome_ = network.outcome
        self.matches_, self.difference_ = verdict_of(network.check, network.check_in_words())
        return self

    def _decisions(self, by_cell: Floats) -> Floats:
        """From a column for each output cell to scikit-learn's columns: one for each class, or one in all for two."""
        if len(self._order) != 2:
            return by_cell[:, self._order]
        for_second = by_cell if by_cell.shape[1] == 1 else by_cell[:, 1:] - by_cell[:, :1]
        return for_second if self._order[1] == 1 else -for_second

    def _linear_layer(self) -> Floats:
        network = self.fitted()
        if not network.is_linear:
            raise AttributeError("this network is not linear in X")
        return self._decisions(network.in_data_units())

    def _saveable_data(self) -> Data | None:
        """What it learned, unless that is beyond a project's limits."""
        with suppress(RetinaError):
            if learned := self._learned:
                learned.check_labels()
                return learned if learned.columns else Alphabet(learned.patterns, learned.labels)
        return None

    def _readable(self, X: Patterns) -> Array:
        network = self.fitted()
        if is_frame(X) and any(LEVEL_SIGN in name for name in network.columns):
            X = table_of(X)
        if isinstance(X, Table):
            return rows_to_recognise(network, X).require_complete().patterns
        values = require_rows(self._in_learned_order(X.patterns if isinstance(X, Data) else X, network.size.shape))
        size = Size(values.shape[-1], values.shape[1] if values.ndim == 3 else 1)
        if values.ndim == 2 and size.cells != network.size.cells:
            network.settings.inputs.require_shape(values)
            # These are scikit-learn's words, which its tools look for.
            name, count = type(self).__name__, network.size.cells
            raise RetinaError(f"X has {size.cells} features, but {name} is expecting {count} features as input.")
        network.require_readable(size)
        return network.settings.inputs.checked(values, size)


def recipe(name: str, **changes: Any) -> Perceptron:
    """A perceptron with the settings of constant, decaying, annealed, robust, hidden, adaline or handwriting."""
    model = Perceptron()
    model.settings = recipe_settings(name)
    return model.set_params(**changes)
