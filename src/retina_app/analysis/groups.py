"""Groups of neurons, and the columns that set each group apart."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..language import number, tr, tr_count
from ..learning.maps.map import Map
from ..learning.maps.space import Normalisation, nearest_in_data
from ..progress import blocks, report
from .map_fit import MapFit
from .samples import Samples, without_rounding_error

MOST_GROUPS, MOST_PROPOSED = 30, 10
MOST_CLUSTERED = 1000  # points: each neuron stands in as many times as its share of the hits
TELLING_GAP, MOST_TRAITS = 0.4, 3  # standard deviations between a group's mean and everyone's


@dataclass(frozen=True)
class Trait:
    column: str
    mean: float  # in the group, in the column's own units
    overall: float
    stands_out: bool = True

    def __str__(self) -> str:
        digits = next((n for n in range(3, 9) if f"{self.mean:.{n}g}" != f"{self.overall:.{n}g}"), 3)
        mean, overall = (number(float(f"{value:.{digits}g}"), ".9g") for value in (self.mean, self.overall))
        if not self.stands_out:
            return tr("{column}: average, {mean} (all: {overall})", column=self.column, mean=mean, overall=overall)
        if self.mean > self.overall:
            return tr("{column}: high, {mean} (all: {overall})", column=self.column, mean=mean, overall=overall)
        return tr("{column}: low, {mean} (all: {overall})", column=self.column, mean=mean, overall=overall)


@dataclass(frozen=True)
class Group:
    number: int  # from 1
    size: int  # in samples
    traits: list[Trait]  # the most telling first
    classes: list[tuple[str, int]]  # with their counts, the commonest first

    def heading(self) -> str:
        return f"{tr('Group {n}', n=self.number)} · {tr_count('{n} sample', '{n} samples', self.size)}"

    def make_up(self) -> str:
        """The commonest classes."""
        shares = [(label, count / self.size) for label, count in self.classes[:MOST_TRAITS]]
        return ", ".join(tr("{share:.0%} “{label}”", share=share, label=label) for label, share in shares)

    def __repr__(self) -> str:
        return "\n  ".join(filter(None, [self.heading(), *map(str, self.traits), self.make_up()]))


@dataclass(frozen=True, eq=False)
class Grouping:
    of_neuron: Indices  # numbers from 1, in the order in which the neurons come
    groups: list[Group]
    most: int  # that could be asked for


def most_groups(found: MapFit) -> int:
    return min(MOST_GROUPS, int(np.count_nonzero(found.hits)))


def find_groups(neurons: Map, samples: Samples, found: MapFit, count: int | None = None) -> Grouping:
    """Cut a lattice in `count` groups, or in as many as stand out. A growing map's are its connected pieces."""
    most = most_groups(found)
    raw = _clusters(neurons.weights, found, count and min(count, most)) if neurons.lattice else pieces_of(neurons)
    _, firsts, places = np.unique(raw, return_index=True, return_inverse=True)
    of_neuron = firsts.argsort().argsort()[places] + 1
    return Grouping(of_neuron, _describe(samples, of_neuron[found.winners], len(firsts)), most)


def pieces_of(neurons: Map) -> Indices:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(neurons.edges)), tuple(neurons.edges.T)), (len(neurons.weights),) * 2)
    return connected_components(links, directed=False)[1]


def _clusters(weights: Floats, found: MapFit, count: int | None) -> Indices:
    """Ward's tree gives the groups' first centres, and k-means settles them."""
    from scipy.cluster.hierarchy import cut_tree, ward
    from scipy.cluster.vq import ClusterError, kmeans2

    weights = Normalisation.around(weights).apply(weights).astype(float)
    winners = np.sort(found.winners)[:: math.ceil(len(found.winners) / MOST_CLUSTERED)]
    winners = np.append(winners, np.setdiff1d(np.argsort(-found.hits, kind="stable")[: most_groups(found)], winners))
    points, distinct = weights[winners], len(np.unique(winners))
    if distinct == 1:
        return np.zeros(len(weights), int)
    tried = min(MOST_PROPOSED, math.isqrt(len(found.winners)), distinct - 1) + 1
    counts = [count] if count else list(range(tried, 0, -1))
    centres, spreads = {}, {}
    for k, cut in zip(counts, cut_tree(ward(points), counts).T, strict=True):
        report()
        centres[k] = np.array([points[cut == group].mean(axis=0) for group in range(k)])
        with suppress(ClusterError):  # a group would be left empty: Ward's stand
            centres[k], cut = kmeans2(points, centres[k], minit="matrix", missing="raise")
        spreads[k] = ((points - centres[k][cut]) ** 2).sum()

    def elbow(k: int) -> float:
        """What the k-th group gains, against what one more would."""
        return (spreads[k - 1] - spreads[k]) / max(spreads[k] - spreads[k + 1], 1e-9 * spreads[1])

    return nearest_in_data(weights, centres[count or max(range(2, tried), key=elbow, default=tried)])[:, 0]


def _describe(samples: Samples, of_sample: Indices, count: int) -> list[Group]:
    sizes = np.bincount(of_sample, minlength=count + 1)
    # A single cell of a drawing says little: its labels describe the group.
    traits = [[] for _ in sizes] if samples.retina else _traits(samples, of_sample, sizes)
    groups = []
    for k in range(1, count + 1):
        counts = np.bincount(samples.targets[of_sample == k]) if samples.has_classes else sizes[:0]
        classes = [(samples.classes[j], int(counts[j])) for j in np.argsort(-counts, kind="stable") if counts[j]]
        groups.append(Group(k, int(sizes[k]), traits[k], classes))
    return groups


def _traits(samples: Samples, of_sample: Indices, sizes: Indices) -> list[list[Trait]]:
    """For each group, the columns whose mean lies furthest from everyone's, in standard deviations."""
    values = samples.values
    centre = values.mean(axis=0, dtype=float)
    sums, squares = np.zeros((len(sizes), len(centre))), np.zeros(len(centre))
    for rows in blocks(len(values), 250_000 // max(sums.shape)):
        centred = values[rows] - centre
        sums += (of_sample[rows] == np.arange(len(sizes))[:, None]) @ centred
        squares += np.einsum("ij,ij->j", centred, centred)
    shifts, varies = sums / np.maximum(sizes, 1)[:, None], values.max(axis=0) > values.min(axis=0)
    spreads = np.sqrt(squares / len(values))
    gaps = np.abs(shifts) / np.where(varies, spreads, np.inf)
    means, overall = (samples.in_own_units(without_rounding_error(each, spreads)) for each in (centre + shifts, centre))
    return [
        [
            Trait(samples.names[j], float(mean[j]), float(overall[j]), bool(gap[j] >= TELLING_GAP))
            for j in np.argsort(-gap, kind="stable")[:MOST_TRAITS]
            if gap[j] >= min(TELLING_GAP, gap.max()) > 1e-9
        ]
        for gap, mean in zip(gaps, means, strict=True)
    ]
