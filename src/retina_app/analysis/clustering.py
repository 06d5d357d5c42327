"""k-means, and the evidence that samples form groups: their silhouette, against that of data with no groups."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..arrays import Floats, Indices
from ..language import number, tr
from ..progress import report
from .borders import Borders, examine_borders

MOST_PROPOSED = 15  # groups
MOST_POINTS, FEWEST_POINTS, MOST_VALUES = 500, 100, 200_000  # in the sample that gives the evidence
MOST_ITERATIONS = 15  # of k-means
POWER_ITERATIONS = 8
REFERENCES = 8  # data sets with no groups
DEVIATIONS, MARGIN = 3, 0.015  # by which a silhouette must pass the mean of the references
HIGHEST_THRESHOLD = 0.95
WEAK_SILHOUETTE, WEAK_EXCESS = 0.25, 0.02  # below either, the groups are said to overlap
FEW_VALUES = 10  # a column with no more different values than this is discrete
FEWEST_SLICES, SLICED_SILHOUETTE = 4, 0.33  # crowded groups that reach both are slices of one thin curve or sheet


@dataclass(frozen=True)
class GroupEvidence:
    """For each number of groups from 2, how well the samples separate into that many."""

    counts: list[int]
    silhouettes: list[float]  # from -1 to 1; higher is better separated
    thresholds: list[float]  # what data with no groups can reach
    proposed: int = 1  # 1 if there are no clear groups
    is_continuous: bool = False  # the samples do not thin out between the groups that separate best

    def summary(self) -> str:
        if self.proposed == 1 and self.is_continuous:
            return tr("No clear groups: the samples change gradually, with no gap between them.")
        if self.proposed == 1:
            return tr("No clear groups: data with no groups separates as well.")
        best = self.counts.index(self.proposed)
        score, threshold = self.silhouettes[best], self.thresholds[best]
        digits = ".2f" if score - threshold >= 0.01 else ".3f"
        words = {"n": self.proposed, "score": number(score, digits), "threshold": number(threshold, digits)}
        if score < WEAK_SILHOUETTE or score - threshold < WEAK_EXCESS or self.is_continuous:
            return tr("{n} groups, which overlap: silhouette {score}; without groups, up to {threshold}.", **words)
        return tr("{n} groups stand out: silhouette {score}; without groups, up to {threshold}.", **words)


def measure_group_evidence(values: Floats, categories: Sequence[slice] = ()) -> GroupEvidence:
    """Measure how well (n, dimensions) values separate into groups. This depends on no map and no seed.

    Each slice in `categories` covers the dimensions of one column of categories.
    """
    random = np.random.default_rng(0)
    count = min(len(values), MOST_POINTS, max(MOST_VALUES // values.shape[1], FEWEST_POINTS))
    drawn = values[np.sort(random.choice(len(values), count, replace=False))].astype(float)
    points = _without_gaps(drawn)
    points = (points - points.mean(axis=0)) / (np.ptp(points, axis=0).max() or 1)
    partitions = _partitions(points, min(MOST_PROPOSED, max(math.isqrt(2 * count), 2), count - 1))
    silhouettes = _silhouettes(points, partitions)
    if not silhouettes:
        return GroupEvidence([], [], [])
    scores = np.zeros((REFERENCES, len(silhouettes)))
    for row, reference in zip(scores, _references(points, categories, random), strict=False):
        own = _silhouettes(reference, _partitions(reference, len(partitions) + 1))
        row[:] = own + [1.0] * (len(row) - len(own))  # it has too few different rows, so they separate perfectly
    deviation = np.sqrt(scores.var(axis=0, ddof=1).mean())
    thresholds = np.minimum(scores.mean(axis=0) + DEVIATIONS * deviation + MARGIN, HIGHEST_THRESHOLD)
    thresholds[scores.mean(axis=0) > HIGHEST_THRESHOLD] = 1  # a few yes-or-no answers always separate perfectly
    proposed, is_continuous = _proposal(points, partitions, np.array(silhouettes), thresholds)
    return GroupEvidence(list(map(len, partitions)), silhouettes, thresholds.tolist(), proposed, is_continuous)


def _proposal(points: Floats, partitions: list[Floats], silhouettes: Floats, thresholds: Floats) -> tuple[int, bool]:
    """How many groups to propose, and whether the samples continue between them without a gap.

    It starts from the partition whose silhouette is furthest above its threshold.
    """
    stands_out = silhouettes > thresholds
    if not stands_out.any():
        return 1, False
    best = int((silhouettes - thresholds).argmax())
    is_discrete = _distinct_values(np.sort(points, axis=0)) <= FEW_VALUES
    if is_discrete.mean() > 0.5:
        # In a survey, every different answer makes a gap, so more groups can always look better. Take the first peak.
        peaks = np.flatnonzero(stands_out[:best] & (silhouettes[:best] > silhouettes[1 : best + 1]))
        return len(partitions[min([best, *peaks])]), False

    def borders(index: int) -> Borders:
        return examine_borders(points, partitions[index], nearest_centres(points, partitions[index]))

    # The thresholds fall as the groups get more numerous, which can favour cutting one of them where it has no gap.
    while best and stands_out[best - 1] and silhouettes[best - 1] > silhouettes[best] and not borders(best).all_clear:
        best -= 1
    if borders(best).all_crowded:
        is_sliced = len(partitions[best]) >= FEWEST_SLICES and silhouettes[best] > SLICED_SILHOUETTE
        return (1 if is_sliced else len(partitions[best])), True
    # The silhouette joins two groups that are near each other, even with a clear gap between them.
    while not is_discrete.any() and stands_out[best + 1 : best + 2].any() and borders(best + 1).all_clear:
        best += 1
    return len(partitions[best]), False


def _partitions(points: Floats, most: int) -> list[Floats]:
    """The centres of 2 to `most` groups. There are fewer partitions if the points run out."""
    return list(islice(k_means(points, np.ones(len(points))), 1, most))


def _silhouettes(points: Floats, partitions: list[Floats]) -> list[float]:
    distances = np.sqrt(squared_distances(points, points), dtype=np.float32)
    return [silhouette(distances, nearest_centres(points, centres)) for centres in partitions]


def _distinct_values(ordered: Floats) -> Indices:
    """(dimensions,): how many different values each sorted column has."""
    return 1 + np.count_nonzero(np.diff(ordered, axis=0), axis=0)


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
    distinct = _distinct_values(ordered)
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

    Each of the (n, dimensions) points counts as often as its mass. Nothing is random: each new centre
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
        results = [_converged(points, masses, start) for start in starts if _no_group_is_empty(points, start)]
        if not results:
            return
        centres = min(results, key=lambda each: squared_distances(points, each).min(axis=1) @ masses)


def _halves(points: Floats, masses: Floats) -> Floats:
    """(2, dimensions): a point on each side of the mean, along the direction of greatest spread."""
    mean = np.average(points, axis=0, weights=masses)
    centred = points - mean
    direction = centred[(centred**2).sum(axis=1).argmax()]
    for _ in range(POWER_ITERATIONS):
        direction = (centred @ direction * masses) @ centred
        direction /= np.linalg.norm(direction) or 1
    return mean + np.outer([-0.8, 0.8], direction) * (centred @ direction).std()


def _no_group_is_empty(points: Floats, centres: Floats) -> bool:
    return bool(np.bincount(nearest_centres(points, centres), minlength=len(centres)).all())


def _converged(points: Floats, masses: Floats, centres: Floats) -> Floats:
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
