"""A map whose neurons have labels, used as a classifier."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Array, Cells, Floats, Indices
from ...data import Size
from ...progress import blocks
from ..recogniser import Recogniser
from .space import nearest_in_data

FAR = 1e30  # the squared distance that is used for a label that no neuron has


@dataclass(frozen=True, eq=False)
class LabelledMap(Recogniser):
    """The answer is the label of the nearest neuron that has one. It is never "unknown"."""

    weights: Floats  # (neurons, dimensions)
    targets: Indices  # each neuron's label, among `classes`; -1 if it won no sample
    classes: list[str]
    size: Size

    def classify(self, samples: Floats) -> Indices:
        """For (n, dimensions) samples, their (n,) positions in `classes`."""
        weights, targets = self._labelled
        return targets[nearest_in_data(samples, weights)[:, 0]]

    def activations(self, patterns: Cells) -> Floats:
        """(n, labels): how much nearer the best neuron of a label is than the best neuron of any other label."""
        (weights, targets), flat = self._labelled, patterns.reshape(len(patterns), -1)
        present, starts = np.unique(targets, return_index=True)
        w = weights.astype(np.float32)
        lengths, squared = np.einsum("ij,ij->i", w, w), np.full((len(flat), len(self.classes) + 1), FAR, np.float32)
        for rows in blocks(len(flat), 1_000_000 // max(w.shape)):
            x = flat[rows].astype(np.float32)
            squared[rows, present] = np.minimum.reduceat(lengths - 2 * x @ w.T, starts, axis=1) + x.sum(axis=1)[:, None]
        distances: Array = np.sqrt(np.clip(squared, 0, w.shape[1]))  # two drawings are never further apart than this
        first, second = np.partition(distances, 1, axis=1).T[:2, :, None]
        margins: Array = np.where(distances == first, second, first) - distances
        return margins[:, :-1]

    @cached_property
    def _labelled(self) -> tuple[Floats, Indices]:
        """The weights and targets of the neurons that have a label, sorted by label."""
        order = np.argsort(self.targets, kind="stable")[np.count_nonzero(self.targets < 0) :]
        return self.weights[order], self.targets[order]
