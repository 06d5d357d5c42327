"""The space of the samples: a frame that suits float32, principal axes, and nearest neurons."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats, Indices, frozen
from ...errors import RetinaError
from ...language import tr
from ...progress import blocks

_BLOCK = 250_000  # numbers handled at a time: they stay in the processor's cache


def as_samples(values: ArrayLike, dimensions: int | None = None) -> Floats:
    """`values` as (n, dimensions) of finite numbers, or a refusal."""
    samples = np.asarray(values)
    if samples.dtype.kind not in "biuf" or samples.ndim == 0 or samples.size == 0:
        raise RetinaError(tr("There is no sample to learn: samples are rows of numbers."))
    samples = samples.reshape(len(samples), -1)
    if dimensions and samples.shape[1] != dimensions:
        raise RetinaError(tr("These samples have {n} dimensions, not {ours}.", n=samples.shape[1], ours=dimensions))
    if not max(abs(float(samples.min())), abs(float(samples.max()))) < 1e150:
        raise RetinaError(tr("The samples hold a missing, infinite or enormous value."))
    return samples


@dataclass(frozen=True, eq=False)
class Normalisation:
    """Centres the samples and brings them near size 1, alike in all directions.

    Winners do not change, and float32 then serves data at any offset and scale.
    """

    centre: Floats
    scale: float

    @classmethod
    def around(cls, samples: Floats) -> "Normalisation":
        extent = float((samples.max(axis=0).astype(float) - samples.min(axis=0)).max())
        return cls(samples.mean(axis=0, dtype=float), extent or 1.0)

    def apply(self, points: Floats) -> Floats:
        inside = np.empty(points.shape, np.float32)
        for rows in blocks(len(points), _BLOCK // points.shape[1]):
            np.divide(points[rows] - self.centre, self.scale, out=inside[rows], casting="same_kind")
        return frozen(inside)

    def undo(self, points: Floats) -> Floats:
        return points * np.float64(self.scale) + self.centre


def principal_axes(centred: Floats, count: int) -> tuple[Floats, Floats]:
    """The `count` directions of greatest spread, as rows, and the standard deviation along each."""
    dimensions = centred.shape[1]
    points = centred[:: max(1, centred.size // 1_500_000)].astype(float)
    # Subspace iteration: unlike a full decomposition, it stays quick with thousands of dimensions.
    basis = np.random.default_rng(0).normal(size=(dimensions, min(dimensions, count + 10)))
    for _ in blocks(8, 1):
        basis = np.linalg.qr(points.T @ (points @ basis)).Q
    _, strengths, turns = np.linalg.svd(points @ basis, full_matrices=False)
    found = min(count, len(strengths))
    axes, spreads = np.zeros((count, dimensions)), np.zeros(count)
    axes[:found], spreads[:found] = (turns @ basis.T)[:found], strengths[:found] / np.sqrt(len(points))
    signs = np.sign(axes[np.arange(count), np.abs(axes).argmax(axis=1)])
    # Rounding drops the last bits, which may depend on the number of threads.
    return (axes * signs[:, None]).round(6), spreads.astype(np.float32).astype(float)


def nearest(points: Floats, neurons: Floats, count: int = 1) -> Indices:
    """(n, count): the nearest neuron to each point, then the runner-up. Both are inside a `Normalisation`."""
    from .winners import rank

    neurons = np.ascontiguousarray(neurons, np.float32)
    # |x − w|² = |x|² − 2·x·w + |w|²: the middle term for a block of points is one matrix product.
    doubled, lengths = np.ascontiguousarray(-2 * neurons.T), np.einsum("ij,ij->i", neurons, neurons)
    winners = np.empty((len(points), count), np.int32)
    size = 16 * max(1, _BLOCK // len(neurons) // 16)
    # With few dimensions the library's own threads cost more than they save. A stack of 16-row
    # products stays on one thread, and whole blocks are shared out instead.
    thin = neurons.shape[1] <= 32

    def settle(start: int, stop: int) -> None:
        products = np.empty((size, len(neurons)), np.float32)
        for first in range(start, stop, size):
            block = frozen(points[first : min(first + size, stop)])
            stack = (-1, 16 if thin and len(block) % 16 == 0 else len(block))
            out = products[: len(block)].reshape(*stack, len(neurons))
            np.matmul(block.reshape(*stack, block.shape[1]), doubled, out=out)
            owns = np.einsum("ij,ij->i", block, block)
            rank(block, frozen(neurons), products, lengths, owns, winners[first : first + len(block)])

    threads = min(os.cpu_count() or 1, 4) if thin and len(points) > 16 * size else 1
    share = size * (16 if thin else 1)
    with ThreadPoolExecutor(threads) as pool:
        for rows in blocks(len(points), threads * share):
            starts = range(rows.start, rows.stop, share)
            list((pool.map if threads > 1 else map)(settle, starts, [*starts[1:], rows.stop]))
    return winners


def nearest_in_data(samples: Floats, weights: Floats, count: int = 1) -> Indices:
    """`nearest`, for samples and weights in their own units."""
    normalisation = Normalisation.around(weights)
    return nearest(normalisation.apply(samples), normalisation.apply(weights), count)
