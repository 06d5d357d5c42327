"""Groups of neurons, and the columns that set each group apart."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..arrays import Floats, Indices
from ..language import number, tr, tr_count
from ..learning.maps.map import Map
from ..learning.maps.space import Normalisation
from ..progress import blocks
from .clustering import GroupEvidence, k_means, nearest_centres
from .map_fit import MapFit
from .samples import Samples, without_rounding_error

MOST_GROUPS = 30
MOST_CLUSTERED = 1000  # neurons
MOST_TRAITS = 3
NOTABLE_GAP = 0.4  # standard deviations between the mean of a group and that of all the samples
AVERAGE_GAP = 0.1  # as a share of the overall mean; a mean that is no further from it is called average
MOST_DIGITS = 12


@dataclass(frozen=True)
class Trait:
    """How a group compares with all the samples in one column."""

    column: str
    mean: float  # in the group, in the column's own units; for a category, the share of the group that has it
    overall: float
    stands_out: bool = True
    category: str | None = None

    def __str__(self) -> str:
        if self.category is not None:
            return tr("{column}: {category}, {mean:.0%} (all: {overall:.0%})", **vars(self))
        gap = abs(self.mean - self.overall)
        mean, overall = readable_number(self.mean, gap), readable_number(self.overall, gap)
        words = {"column": self.column, "mean": mean, "overall": overall}
        if self.stands_out and self.mean > self.overall:
            return tr("{column}: high, {mean} (all: {overall})", **words)
        if self.stands_out:
            return tr("{column}: low, {mean} (all: {overall})", **words)
        if gap <= AVERAGE_GAP * abs(self.overall):
            return tr("{column}: average, {mean} (all: {overall})", **words)
        return tr("{column}: {mean} (all: {overall})", **words)


def readable_number(value: float, gap: float = 0) -> str:
    """A number with at least three digits, all its whole ones, and enough to show two digits of a `gap`."""
    if not value or not math.isfinite(value):
        return "0" if value == 0 else ""
    magnitude = math.floor(math.log10(abs(value)))
    digits = max(3, magnitude + 1, magnitude - math.floor(math.log10(gap)) + 2 if gap else 0)
    return number(float(f"{value:.{min(digits, MOST_DIGITS)}g}"), f".{MOST_DIGITS}g")


@dataclass(frozen=True)
class Group:
    number: int  # from 1
    size: int  # in samples
    traits: list[Trait]  # the most unusual first
    classes: list[tuple[str, int]]  # with their counts, the commonest first

    def heading(self) -> str:
        return f"{tr('Group {n}', n=self.number)} · {tr_count('{n} sample', '{n} samples', self.size)}"

    def class_shares(self) -> str:
        """The commonest classes."""
        shares = [(label, count / self.size) for label, count in self.classes[:MOST_TRAITS]]
        return ", ".join(tr("{share:.0%} “{label}”", share=share, label=label) for label, share in shares)

    def __repr__(self) -> str:
        return "\n  ".join(filter(None, [self.heading(), *map(str, self.traits), self.class_shares()]))


@dataclass(frozen=True, eq=False)
class Grouping:
    of_neuron: Indices  # (neurons,) of numbers from 1, in the order in which the neurons come
    groups: list[Group]
    most: int  # the largest number of groups that can be asked for
    columns: list[str]  # the names of the samples' dimensions
    means: Floats  # (groups + 1, dimensions) in the table's own units: all the samples, then each group
    evidence: GroupEvidence | None  # None for a growing map

    def verdict(self) -> str:
        """What the evidence says, in a sentence or two. It is empty for a growing map."""
        if not self.evidence:
            return ""
        if len(self.groups) == self.evidence.proposed:
            return self.evidence.summary()
        cut = tr_count("Shown as {n} group.", "Shown as {n} groups.", len(self.groups))
        return f"{cut} {self.evidence.summary()}"

    def table_of_means(self) -> Iterator[Sequence[object]]:
        """A header, a row for each group, and one for all the samples. A category's mean is its share."""
        yield [tr("group"), tr("samples"), *self.columns]
        overall, *means = (["" if math.isnan(mean) else mean for mean in row] for row in self.means.tolist())
        for group, row in zip(self.groups, means, strict=True):
            yield [group.number, group.size, *row]
        yield [tr("all"), sum(group.size for group in self.groups), *overall]


def most_groups(fit: MapFit) -> int:
    return min(MOST_GROUPS, int(np.count_nonzero(fit.hits)))


def find_groups(neurons: Map, samples: Samples, fit: MapFit, count: int | None = None) -> Grouping:
    """Cut a lattice in `count` groups, or in as many as stand out. A growing map's groups are its connected pieces."""
    if neurons.lattice:
        evidence = samples.group_evidence
        pieces = _clusters(neurons.weights, fit.hits, count or evidence.proposed)
    else:
        evidence, pieces = None, pieces_of(neurons)
    _, firsts, places = np.unique(pieces, return_index=True, return_inverse=True)
    of_neuron = firsts.argsort().argsort()[places] + 1
    of_sample = of_neuron[fit.winners]
    means, gaps = _compare(samples, of_sample, len(firsts))
    groups = []
    for k in range(1, len(firsts) + 1):
        # One cell of a drawing says little, so the labels alone describe a group of drawings.
        traits = [] if samples.retina else _traits(samples, means[k], means[0], gaps[k])
        members = of_sample == k
        groups.append(Group(k, int(members.sum()), traits, _class_counts(samples, members)))
    return Grouping(of_neuron, groups, most_groups(fit), samples.names, means, evidence)


def pieces_of(neurons: Map) -> Indices:
    """(neurons,): the same number for the neurons that are connected by links."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(neurons.edges)), tuple(neurons.edges.T)), (len(neurons.weights),) * 2)
    return connected_components(links, directed=False)[1]


def _clusters(weights: Floats, hits: Indices, count: int) -> Indices:
    """k-means on the neurons, each of which counts as often as it wins."""
    weights = Normalisation.around(weights).apply(weights).astype(float)
    masses = hits
    if np.count_nonzero(hits) > MOST_CLUSTERED:  # use the winners of some of the samples
        winners = np.arange(len(hits)).repeat(hits)
        masses = np.bincount(winners[:: math.ceil(len(winners) / MOST_CLUSTERED)], minlength=len(hits))
    *_, centres = islice(k_means(weights[masses > 0], masses[masses > 0].astype(float)), count)
    return nearest_centres(weights, centres)


def _class_counts(samples: Samples, members: Indices) -> list[tuple[str, int]]:
    if not samples.has_classes:
        return []
    counts = np.bincount(samples.targets[members])
    return [(samples.classes[j], int(counts[j])) for j in np.argsort(-counts, kind="stable") if counts[j]]


def _compare(samples: Samples, of_sample: Indices, count: int) -> tuple[Floats, Floats]:
    """Two arrays of (count + 1, dimensions), with all the samples in the first row and then each group.

    The first holds the means in the table's own units. The second holds how far each mean is from the overall one,
    in standard deviations on the scale that was learned. Unknown values are skipped.
    """
    values = samples.values
    origin = np.nan_to_num(values[0].astype(float))  # sums of small differences lose fewer digits
    known, sums, own_sums, squares = np.zeros((4, count + 1, samples.dimensions))
    for rows in blocks(len(values), 250_000 // max(known.shape)):
        members = (of_sample[rows] == np.arange(count + 1)[:, None]).astype(float)
        members[0] = 1
        is_known = ~np.isnan(values[rows])
        shifted = np.where(is_known, values[rows] - origin, 0)
        known += members @ is_known
        sums += members @ shifted
        squares += members @ shifted**2
        own_sums += members @ np.where(is_known, samples.in_own_units(values[rows]), 0)
    known[known == 0] = np.nan
    shifts, means = sums / known, own_sums / known
    spreads = np.sqrt(np.maximum(squares[0] / known[0] - shifts[0] ** 2, 0))
    gaps = np.nan_to_num((shifts - shifts[0]) / np.where(spreads > 0, spreads, np.inf))
    return without_rounding_error(means, np.fmax.reduce(np.abs(means), axis=0)), gaps


def _traits(samples: Samples, means: Floats, overall: Floats, gaps: Floats) -> list[Trait]:
    """The columns in which a group is furthest from all the samples. The arrays are (dimensions,)."""
    found: list[tuple[float, Trait]] = []
    for j in np.argsort(-np.abs(gaps[: samples.measure_count]), kind="stable").tolist():
        # On a log scale, a group can lie above most rows and still have a mean below the overall one.
        stands_out = abs(gaps[j]) >= NOTABLE_GAP and (gaps[j] > 0) == (means[j] > overall[j])
        found.append((abs(gaps[j]), Trait(samples.names[j], float(means[j]), float(overall[j]), bool(stands_out))))
    for category in samples.categories:
        level = int((means - overall)[category.dimensions].argmax())
        j = category.start + level
        stands_out = bool(gaps[j] >= NOTABLE_GAP)
        trait = Trait(category.name, float(means[j]), float(overall[j]), stands_out, category.levels[level])
        found.append((gaps[j], trait))
    traits = [trait for gap, trait in sorted(found, key=lambda pair: -pair[0]) if gap > 1e-9]
    return [trait for trait in traits if trait.stands_out][:MOST_TRAITS] or traits[:1]
