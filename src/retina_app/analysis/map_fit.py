"""How well a map fits its samples, and which samples each neuron wins."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..language import tr
from ..learning.maps.map import Map
from ..learning.maps.space import nearest_in_data
from ..progress import blocks

Shares = dict[int, list[tuple[int, float]]]
ROUNDING = 1e-6  # as a share of a map's extent: its weights have about seven digits


@dataclass(frozen=True, eq=False)
class MapFit:
    rows: Indices  # the samples that were measured
    winners: Indices  # one for each of `rows`
    distances: Floats  # to those winners
    hits: Indices  # for each neuron
    topographic_error: float  # the share of samples whose two nearest neurons are not adjacent
    extent: float  # of the map, along its longest dimension

    @property
    def quantisation_error(self) -> float:
        """The mean distance from a sample to its winner. It is 0 if only the rounding of the weights is left."""
        error = float(self.distances.mean())
        return 0.0 if error < ROUNDING * self.extent else error

    def summary(self) -> str:
        errors = {"quantisation": self.quantisation_error, "topographic": self.topographic_error}
        return tr("Quantisation error {quantisation:.3g}, topographic error {topographic:.1%}.", **errors)


def measure_fit(neurons: Map, samples: Floats, at_most: int | None = None) -> MapFit:
    """Find the winners of (n, dimensions) samples. For a quick estimate, use only `at_most` of them."""
    rows = np.arange(len(samples))
    if at_most and at_most < len(samples):
        rows = np.random.default_rng(0).choice(len(samples), at_most, replace=False)
        samples = samples[rows]
    count = len(neurons.weights)
    first, second = nearest_in_data(samples, neurons.weights, 2).T
    distances = np.empty(len(samples))
    for block in blocks(len(samples), 250_000 // samples.shape[1]):
        distances[block] = _lengths(samples[block] - neurons.weights[first[block]])
    if neurons.lattice is not None:
        apart = neurons.lattice.hops(first, second) > 1
    else:
        pairs = np.minimum(first, second) * count + np.maximum(first, second)
        apart = ~np.isin(pairs, neurons.edges @ [count, 1])
    extent = float(np.ptp(neurons.weights, axis=0).max())
    return MapFit(rows, first, distances, np.bincount(first, minlength=count), float(apart.mean()), extent)


def distances_to_neurons(neurons: Map, samples: Floats) -> Floats:
    """(n, neurons) for (n, dimensions) samples."""
    from scipy.spatial.distance import cdist

    distances = cdist(samples, neurons.weights)
    for row in np.flatnonzero(np.isnan(distances[:, 0])):
        distances[row] = _lengths(samples[row] - neurons.weights)
    return distances


def _lengths(vectors: Floats) -> Floats:
    """(n,) for (n, dimensions). Each unknown value counts as the mean of the known ones, so that lengths compare."""
    squared = np.einsum("ij,ij->i", vectors, vectors)
    with_gaps = np.isnan(squared)
    squared[with_gaps] = np.nanmean(vectors[with_gaps] ** 2, axis=1) * vectors.shape[1]
    return np.sqrt(squared)


def u_matrix(neurons: Map) -> Floats:
    """(neurons,): the mean distance from each neuron to its neighbours. It is large between clusters."""
    pairs = neurons.edges if neurons.lattice is None else neurons.lattice.touching
    ends, lengths = pairs.ravel(), np.empty(len(pairs))
    for block in blocks(len(pairs), 250_000 // neurons.weights.shape[1]):
        lengths[block] = np.linalg.norm(np.subtract(*neurons.weights[pairs[block].T]), axis=1)
    count = len(neurons.weights)
    return np.bincount(ends, lengths.repeat(2), count) / np.maximum(np.bincount(ends, minlength=count), 1)


def label_shares(fit: MapFit, targets: Indices) -> Shares:
    """For each neuron that wins samples, their labels and the share of each, the commonest first.

    `targets` is (n,): the label of each sample, or -1 if it has none.
    """
    span, own = int(targets.max()) + 1, targets[fit.rows]
    pairs, counts = np.unique((fit.winners.astype(np.int64) * span + own)[own >= 0], return_counts=True)
    order, hits = np.lexsort((-pairs, -counts)), fit.hits.tolist()
    shares: Shares = {}
    for pair, count in zip(pairs[order].tolist(), counts[order].tolist(), strict=True):
        neuron, label = divmod(pair, span)
        shares.setdefault(neuron, []).append((label, count / hits[neuron]))
    return shares


def leading_labels(fit: MapFit, targets: Indices) -> Indices:
    """(neurons,): the commonest of the `targets` of each neuron's samples, or -1 if none has a label."""
    shares = label_shares(fit, targets)
    return np.array([shares[neuron][0][0] if neuron in shares else -1 for neuron in range(len(fit.hits))])
