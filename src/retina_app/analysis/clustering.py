"""k-means, and the evidence that samples form groups: their silhouette, against that of data with no groups."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..arrays import Floats, Indices
from ..language import number, tr
from ..progress import report

MOST_PROPOSED = 15  # groups
MOST_POINTS, FEWEST_POINTS, MOST_VALUES = 500, 100, 200_000  # that the evidence is computed from
MOST_ITERATIONS = 15  # of k-means
POWER_ITERATIONS = 8
REFERENCES = 8  # data sets with no groups
DEVIATIONS, MARGIN = 3, 0.015  # by which a silhouette must pass the mean of the references
HIGHEST_THRESHOLD = 0.95
WEAK_SILHOUETTE, WEAK_EXCESS = 0.25, 0.02  # below either, the groups are said to overlap
FEW_VALUES = 10  # a column with no more different values than this is discrete


@dataclass(frozen=True)
class GroupEvidence:
    """For each number of groups from 2, how well the samples separate into that many."""

    counts: list[int]
    silhouettes: list[float]  # from -1 to 1; higher is better separated
    thresholds: list[float]  # what data with no groups can reach

    @property
    def proposed(self) -> int:
        """The number whose silhouette is furthest above its threshold, or 1 if none is above."""
        excess = np.subtract(self.silhouettes, self.thresholds)
        return self.counts[excess.argmax()] if (excess > 0).any() else 1

    def summary(self) -> str:
        if self.proposed == 1:
            return tr("No clear groups: data with no groups separates as well.")
        best = self.counts.index(self.proposed)
        score, threshold = self.silhouettes[best], self.thresholds[best]
        digits = ".2f" if score - threshold >= 0.01 else ".3f"
        words = {"n": self.proposed, "score": number(score, digits), "threshold": number(threshold, digits)}
        if score < WEAK_SILHOUETTE or score - threshold < WEAK_EXCESS:
            return tr("{n} groups, which overlap: silhouette {score}; without groups, up to {threshold}.", **words)
        return tr("{n} groups stand out: silhouette {score}; without groups, up to {threshold}.", **words)


def weigh_groups(values: Floats, categories: Sequence[slice] = ()) -> GroupEvidence:
    """Measure how well (n, dimensions) values separate into groups. This depends on no map and no seed.

    Each slice in `categories` covers the dimensions of one column of categories.
    """
    random = np.random.default_rng(0)
    count = min(len(values), MOST_POINTS, max(MOST_VALUES // values.shape[1], FEWEST_POINTS))
    drawn = values[np.sort(random.choice(len(values), count, replace=False))].astype(float)
    points = _without_gaps(drawn)
    points = (points - points.mean(axis=0)) / (np.ptp(points, axis=0).max() or 1)
    silhouettes = _silhouettes(points, min(MOST_PROPOSED, max(math.isqrt(2 * count), 2), count - 1))
    if not silhouettes:
        return GroupEvidence([], [], [])
    scores = np.zeros((REFERENCES, len(silhouettes)))
    for row, reference in zip(scores, _references(points, categories, random), strict=False):
        own = _silhouettes(reference, len(silhouettes) + 1)
        row[:] = own + [1.0] * (len(row) - len(own))  # it has too few different rows, so they separate perfectly
    deviation = np.sqrt(scores.var(axis=0, ddof=1).mean())
    thresholds = np.minimum(scores.mean(axis=0) + DEVIATIONS * deviation + MARGIN, HIGHEST_THRESHOLD)
    return GroupEvidence(list(range(2, len(silhouettes) + 2)), silhouettes, thresholds.tolist())


def _silhouettes(points: Floats, most: int) -> list[float]:
    """The silhouettes of 2 to `most` groups. There are fewer if the points run out."""
    distances = np.sqrt(squared_distances(points, points), dtype=np.float32)
    cuts = islice(k_means(points, np.ones(len(points))), 1, most)
    return [silhouette(distances, nearest_centres(points, centres)) for centres in cuts]


def _without_gaps(points: Floats) -> Floats:
    """Fill each gap from the nearest row that has the value. Filling with the mean would make up a group."""
    known, filled = ~np.isnan(points), np.nan_to_num(points)
    for row in np.flatnonzero(~known.all(axis=1)):
        shared = known & known[row]
        distances = (np.where(shared, points - points[row], 0) ** 2).sum(axis=1) / np.maximum(shared.sum(axis=1), 1)
        order, gaps = np.lexsort((distances, ~shared.any(axis=1))), np.flatnonzero(~known[row])
        filled[row, gaps] = np.nan_to_num(points[order[known[:, gaps][order].argmax(axis=0)], gaps])
    return filled


def _references(points: Floats, categories: Sequence[slice], random: np.random.Generator) -> Iterator[Floats]:
    """Yield data like the centred `points`, but with no groups.

    Columns of numbers keep their correlations, spread and skew, and each gets a single peak. This follows Helgeson
    and Bair's unimodal null. Each column of categories, or of yes and no, is shuffled separately.
    """
    ordered = np.sort(points, axis=0)
    distinct = 1 + np.count_nonzero(np.diff(ordered, axis=0), axis=0)
    single_peaked = _single_peaked(ordered)
    _, strengths, axes = np.linalg.svd(points, full_matrices=False)
    while True:
        order = random.normal(size=(len(points), len(strengths))) @ (strengths[:, None] * axes)
        order[:, distinct <= 2] = random.random((len(points), np.count_nonzero(distinct <= 2)))
        draws = np.sort(random.integers(len(points), size=points.shape), axis=0)
        column_values = np.where(distinct <= FEW_VALUES, ordered, np.take_along_axis(single_peaked, draws, axis=0))
        reference = np.empty_like(points)
        np.put_along_axis(reference, order.argsort(axis=0), column_values, axis=0)
        for dimensions in categories:
            reference[:, dimensions] = random.permutation(points[:, dimensions])
        yield reference


def _single_peaked(ordered: Floats) -> Floats:
    """For sorted, centred columns: the closest mix of a flat middle and two exponential tails, with their spread."""
    shares = (np.arange(len(ordered)) + 0.5) / len(ordered)
    shapes = np.column_stack([shares, np.log(shares), -np.log(1 - shares)])
    shapes -= shapes.mean(axis=0)
    fitted = shapes @ np.maximum(np.linalg.lstsq(shapes, ordered)[0], 0)
    return fitted * ordered.std(axis=0) / np.maximum(fitted.std(axis=0), 1e-300)


def k_means(points: Floats, masses: Floats) -> Iterator[Floats]:
    """Yield the (k, dimensions) centres for k = 1, 2, 3 and so on, until every point is on a centre.

    Each of the (n, dimensions) points counts as often as its mass. Nothing is left to chance: each new centre
    is tried in two places, and the better result is kept.
    """
    between = squared_distances(points, points).astype(np.float32)
    centres = np.average(points, axis=0, weights=masses)[None]
    while True:
        yield centres
        report()
        distances = squared_distances(points, centres)
        errors, groups = distances.min(axis=1), distances.argmin(axis=1)
        gains = np.maximum(errors.astype(np.float32) - between, 0) @ masses.astype(np.float32)
        if gains.max() <= 1e-9 * between.max():
            return
        worst = np.bincount(groups, errors * masses).argmax()
        starts = (
            np.vstack([centres, points[gains.argmax()]]),  # on the point where it lowers the error most
            np.vstack([np.delete(centres, worst, axis=0), _halves(points[groups == worst], masses[groups == worst])]),
        )
        settled = [_settled(points, masses, start) for start in starts if _all_win(points, start)]
        if not settled:
            return
        centres = min(settled, key=lambda each: squared_distances(points, each).min(axis=1) @ masses)


def _halves(points: Floats, masses: Floats) -> Floats:
    """(2, dimensions): a point on each side of the mean, along the direction of greatest spread."""
    mean = np.average(points, axis=0, weights=masses)
    centred = points - mean
    direction = centred[(centred**2).sum(axis=1).argmax()]
    for _ in range(POWER_ITERATIONS):
        direction = (centred @ direction * masses) @ centred
        direction /= np.linalg.norm(direction) or 1
    return mean + np.outer([-0.8, 0.8], direction) * (centred @ direction).std()


def _all_win(points: Floats, centres: Floats) -> bool:
    return bool(np.bincount(nearest_centres(points, centres), minlength=len(centres)).all())


def _settled(points: Floats, masses: Floats, centres: Floats) -> Floats:
    """Move each centre to the mean of its points, until no point changes group or a group would be empty."""
    groups = nearest_centres(points, centres)
    for _ in range(MOST_ITERATIONS):
        members = (groups == np.arange(len(centres))[:, None]) * masses
        moved = members @ points / members.sum(axis=1, keepdims=True)
        previous, groups = groups, nearest_centres(points, moved)
        if not np.bincount(groups, minlength=len(centres)).all():
            break
        centres = moved
        if (groups == previous).all():
            break
    return centres


def nearest_centres(points: Floats, centres: Floats) -> Indices:
    """(n,) for (n, dimensions) points and (k, dimensions) centres."""
    return ((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)


def squared_distances(first: Floats, second: Floats) -> Floats:
    """(n, m) for (n, dimensions) and (m, dimensions)."""
    return np.maximum((first**2).sum(axis=1)[:, None] - 2 * first @ second.T + (second**2).sum(axis=1), 0)


def silhouette(distances: Floats, groups: Indices) -> float:
    """Rousseeuw's mean silhouette, from the (n, n) distances between points and their (n,) groups from 0.

    A point scores (b − a) / max(a, b), where a is its mean distance to its own group and b to the nearest other.
    """
    members = groups[:, None] == np.arange(groups.max() + 1)
    sums, sizes = distances @ members.astype(distances.dtype), members.sum(axis=0)
    own = sums[members] / np.maximum(sizes[groups] - 1, 1)
    other = np.where(members, np.inf, sums / sizes).min(axis=1)
    return float(np.where(sizes[groups] > 1, (other - own) / np.maximum(own, other), 0).mean())
