"""The space of the samples: normalisation, principal axes and nearest neurons. NaN is an unknown value."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats, Indices, frozen
from ...errors import RetinaError
from ...language import tr
from ...progress import blocks
from .winners import rank

LARGEST_VALUE = 1e150  # its square is still a float
_BLOCK = 250_000  # numbers handled at a time, few enough to stay in the processor's cache
_LONG_ROW = 1000  # numbers
_FEW_DIMENSIONS = 100


def as_samples(values: ArrayLike, dimensions: int | None = None, may_be_empty: bool = False) -> Floats:
    """Return `values` as (n, dimensions) numbers, or raise an error. Rows need a known value unless `may_be_empty`."""
    samples = np.asarray(values)
    if samples.dtype.kind not in "biuf" or samples.ndim == 0 or samples.size == 0:
        raise RetinaError(tr("There is no sample to learn: samples are rows of numbers."))
    samples = samples.reshape(len(samples), -1)
    if dimensions and samples.shape[1] != dimensions:
        raise RetinaError(tr("These samples have {n} dimensions, not {ours}.", n=samples.shape[1], ours=dimensions))
    if not max(abs(float(samples.min())), abs(float(samples.max()))) < LARGEST_VALUE:
        if len(rows := np.flatnonzero((np.abs(samples, dtype=float) >= LARGEST_VALUE).any(axis=1))):
            raise RetinaError(tr("Row {n} holds an infinite or enormous value.", n=rows[0] + 1))
        if not may_be_empty and len(rows := np.flatnonzero(np.isnan(samples).all(axis=1))):
            raise RetinaError(tr("Row {n} has no value, so it has no place on the map.", n=rows[0] + 1))
    return samples


def has_gaps(samples: Floats) -> bool:
    return bool(np.isnan(samples.min()))


def column_ranges(samples: Floats) -> tuple[Floats, Floats]:
    """The lowest and the highest known value in each column of (n, dimensions) samples."""
    count, dimensions = samples.shape
    # NumPy is slow along short rows, so many rows are first laid end to end.
    joined = min(max(_LONG_ROW // dimensions, 1), count)
    whole = count - count % joined
    long_rows = samples[:whole].reshape(-1, joined * dimensions)

    def extreme(pick: np.ufunc) -> Floats:
        return pick.reduce(np.vstack([pick.reduce(long_rows).reshape(joined, dimensions), samples[whole:]]))

    return extreme(np.fmin), extreme(np.fmax)


@dataclass(frozen=True, eq=False)
class Normalisation:
    """Centres the samples and scales them to about size 1, by the same factor in all directions.

    This changes no winner. It makes float32 precise enough for data at any offset and scale.
    """

    centre: Floats
    scale: float

    @classmethod
    def around(cls, samples: Floats) -> "Normalisation":
        """The normalisation that suits these (n, dimensions) samples."""
        centre = samples.mean(axis=0, dtype=float)
        if has_gaps(centre):
            centre = np.nanmean(samples, axis=0, dtype=float)
        lowest, highest = column_ranges(samples)
        return cls(centre, float((highest.astype(float) - lowest).max()) or 1.0)

    def apply(self, points: Floats) -> Floats:
        """(n, dimensions) points, centred and scaled, as float32."""
        inside = np.empty(points.shape, np.float32)
        for rows in blocks(len(points), _BLOCK // points.shape[1]):
            np.divide(points[rows] - self.centre, self.scale, out=inside[rows], casting="same_kind")
        return frozen(inside)

    def undo(self, points: Floats) -> Floats:
        return points * np.float64(self.scale) + self.centre


def principal_axes(centred: Floats, count: int) -> tuple[Floats, Floats]:
    """For (n, dimensions) points: the (count, dimensions) directions of greatest spread, and the (count,) spreads."""
    dimensions = centred.shape[1]
    points = np.nan_to_num(centred[:: max(1, centred.size // 1_500_000)].astype(float), copy=False)
    # Subspace iteration: unlike a full decomposition, it stays quick with thousands of dimensions.
    basis = np.random.default_rng(0).normal(size=(dimensions, min(dimensions, count + 10)))
    products = points.T @ points if dimensions <= _FEW_DIMENSIONS else None  # then the points are read only once
    for _ in blocks(8, 1):
        basis = np.linalg.qr(points.T @ (points @ basis) if products is None else products @ basis).Q
    _, strengths, turns = np.linalg.svd(points @ basis, full_matrices=False)
    found = min(count, len(strengths))
    axes, spreads = np.zeros((count, dimensions)), np.zeros(count)
    axes[:found], spreads[:found] = (turns @ basis.T)[:found], strengths[:found] / np.sqrt(len(points))
    signs = np.sign(axes[np.arange(count), np.abs(axes).argmax(axis=1)])
    # Rounding drops the last bits, which may depend on the number of threads.
    return (axes * signs[:, None]).round(6), spreads.astype(np.float32).astype(float)


def nearest(points: Floats, neurons: Floats, count: int = 1) -> Indices:
    """(n, count): the nearest neuron to each point, then the second nearest.

    `points` is (n, dimensions) and `neurons` is (neurons, dimensions). Both are already normalised.
    """
    neurons = np.ascontiguousarray(neurons, np.float32)
    # |x − w|² = |x|² − 2·x·w + |w|²: the middle term for a block of points is one matrix product.
    w = frozen(np.ascontiguousarray(neurons.T))
    doubled, w_squared = -2 * w, np.einsum("ij,ij->i", neurons, neurons)
    winners = np.empty((len(points), count), np.int32)
    size = 16 * max(1, _BLOCK // len(neurons) // 16)
    # With few dimensions, the threads of BLAS cost more than they save. A stack of 16-row products
    # stays on one thread, so we give whole blocks to threads of our own.
    thin = neurons.shape[1] <= 32

    def rank_rows(start: int, stop: int) -> None:
        products = np.empty((size, len(neurons)), np.float32)
        for first in range(start, stop, size):
            block = frozen(points[first : min(first + size, stop)])
            stack = (-1, 16 if thin and len(block) % 16 == 0 else len(block))
            out = products[: len(block)].reshape(*stack, len(neurons))
            np.matmul(block.reshape(*stack, block.shape[1]), doubled, out=out)
            x_squared = np.einsum("ij,ij->i", block, block)
            rank(block, w, products, w_squared, x_squared, winners[first : first + len(block)])

    threads = min(os.cpu_count() or 1, 4) if thin and len(points) > 16 * size else 1
    share = size * (16 if thin else 1)
    with ThreadPoolExecutor(threads) as pool:
        for rows in blocks(len(points), threads * share):
            starts = range(rows.start, rows.stop, share)
            list((pool.map if threads > 1 else map)(rank_rows, starts, [*starts[1:], rows.stop]))
    return winners


def nearest_in_data(samples: Floats, weights: Floats, count: int = 1) -> Indices:
    """Like `nearest`, for (n, dimensions) samples and (neurons, dimensions) weights that are not normalised."""
    normalisation = Normalisation.around(weights)
    return nearest(normalisation.apply(samples), normalisation.apply(weights), count)
