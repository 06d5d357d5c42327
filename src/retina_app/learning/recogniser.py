"""A recogniser is any model that gives each label a score. Its verdicts and its accuracy are computed here."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..arrays import Array, Floats, Indices
from ..data import Data, Size, positions
from ..errors import RetinaError
from ..language import tr, tr_noop

Verdict = Literal["recognised", "unknown", "ambiguous"]
VERDICT_TITLES = {"recognised": tr_noop("Recognised"), "unknown": tr_noop("Unknown"), "ambiguous": tr_noop("Ambiguous")}


@dataclass(frozen=True)
class Answer:
    candidates: list[str]  # the labels whose output fired
    best: str  # the strongest activation, fired or not

    @property
    def verdict(self) -> Verdict:
        return "unknown" if not self.candidates else "ambiguous" if self.candidates[1:] else "recognised"

    @property
    def marked(self) -> str:
        """The best guess, followed by a question mark unless it was recognised."""
        return self.best if self.verdict == "recognised" else f"{self.best}?"

    def __str__(self) -> str:
        if self.verdict == "recognised":
            return tr("recognised: {label}", label=self.best)
        if self.verdict == "unknown":
            return tr("unknown (best guess: {label})", label=self.best)
        return tr("ambiguous: {labels} (best guess: {label})", labels=", ".join(self.candidates), label=self.best)


@dataclass(frozen=True, eq=False)
class Verdicts:
    """The course's verdicts on n patterns at once. They are never random, whatever the temperature."""

    activations: Floats  # (n, outputs)

    @cached_property
    def fired(self) -> Array:
        """(n, outputs): a sum equal to its threshold does not fire."""
        return self.activations > 0

    @cached_property
    def firing(self) -> Indices:
        """(n,): how many outputs fired for each pattern."""
        return self.fired.view(np.uint8).sum(axis=1, dtype=self._counter)

    @cached_property
    def best(self) -> Indices:
        """(n,): the strongest output for each pattern. In a tie, it is the first."""
        # This is argmax, which NumPy takes several times longer over when there are few outputs.
        count = self.activations.shape[1]
        strongest = self.activations == self.activations.max(axis=1, keepdims=True)
        from_the_end = strongest.view(np.uint8) * np.arange(count, 0, -1, dtype=self._counter)
        return count - from_the_end.max(axis=1, initial=1).astype(np.int32)

    @property
    def _counter(self) -> np.dtype[np.unsignedinteger]:
        """The smallest type that can count the outputs, and so the quickest."""
        return np.min_scalar_type(self.activations.shape[1])

    def answers(self, classes: list[str]) -> list[Answer]:
        """The verdicts, by label."""
        return [
            Answer([classes[j] for j in np.flatnonzero(fired)], classes[best])
            for fired, best in zip(self.fired, self.best, strict=True)
        ]

    def tally(self, wanted: Indices) -> list[int]:
        """Five counts, given the (n,) right outputs.

        They are: right best guesses, rightly recognised, wrongly recognised, unknown, and ambiguous.
        """
        guessed, alone = self.best == wanted, self.firing == 1
        kinds = guessed, alone & guessed, alone & ~guessed, self.firing == 0, self.firing > 1
        return [int(np.count_nonzero(kind)) for kind in kinds]


class Recogniser(ABC):
    """A subclass defines `activations`. The verdicts, the noise sweep and the confusion matrix all use it."""

    classes: list[str]  # one label for each output
    size: Size  # of the patterns that it learned
    columns: tuple[str, ...] = ()  # their names, if it learned numbers rather than drawings

    @abstractmethod
    def activations(self, patterns: Array) -> Floats:
        """(n, outputs) for (n, height, width) drawings or (n, columns) numbers. An output fires above 0."""

    @property
    def is_slow(self) -> bool:
        """Whether an answer takes many times more than a weighted sum of the cells."""
        return False

    def reads(self, size: Size) -> bool:
        """Whether it can be shown drawings of this size. A single row stands for any drawing laid flat."""
        return size == self.size or (size.cells == self.size.cells and 1 in (size.height, self.size.height))

    def can_read(self, data: Data) -> bool:
        return self.columns == data.columns and self.reads(data.size)

    def can_be_tested_on(self, data: Data) -> bool:
        return self.can_read(data) and data.shares_labels_with(self.classes)

    def require_readable(self, size: Size) -> None:
        if not self.reads(size):
            raise RetinaError(tr("These patterns are {theirs}, but the retina is {ours}.", theirs=size, ours=self.size))

    def require_can_read(self, data: Data) -> None:
        if self.columns == data.columns:
            return self.require_readable(data.size)
        if self.columns and data.columns:
            raise RetinaError(tr("This network learned other columns: {names}.", names=", ".join(self.columns)))
        if self.columns:
            raise RetinaError(tr("This network learned columns of numbers, not drawings."))
        raise RetinaError(tr("This network learned drawings, not columns of numbers."))

    def verdicts(self, patterns: Array) -> Verdicts:
        return Verdicts(self.activations(patterns))

    def answers(self, patterns: Array) -> list[Answer]:
        return self.verdicts(patterns).answers(self.classes)

    def wrong_outputs(self, patterns: Array, targets: Indices) -> Indices:
        """The indices of the patterns for which some output is wrong. `targets` is (n,), for n patterns."""
        wanted = targets[:, None] == np.arange(len(self.classes))
        return np.flatnonzero((self.verdicts(patterns).fired != wanted).any(axis=1))

    def accuracy(self, data: Data) -> float:
        """The share of the patterns whose label is the best guess."""
        self.require_can_read(data)
        return float(np.mean(self.verdicts(data.patterns).best == positions(data.labels, self.classes)))
