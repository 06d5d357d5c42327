"""What lies between neighbouring groups: a gap, or as many samples as anywhere else."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Indices

CLEAR_GAP = 5  # standard deviations between two centres. The halves of an evenly filled line are 3.5 apart.
FEWEST_MEMBERS = 10  # a smaller group may be apart by chance
BAND = 1 / 6  # samples are counted this near to a centre or a border, as a share of the distance between the centres
CROWDED = 0.55  # a border is crowded if it has this many samples for each one at the centres


class Borders(NamedTuple):
    all_clear: bool  # a gap separates every group from its neighbours
    all_crowded: bool  # there is no gap, and the borders have many samples


def examine_borders(points: Floats, centres: Floats, groups: Indices) -> Borders:
    """For (n, dimensions) points, the (k, dimensions) centres of their groups, and each point's group from 0."""
    gaps, at_borders, at_centres = [], 0, 0.0
    for first, second in _neighbours(centres):
        # A place is 0 at the first centre and 1 at the second.
        axis = centres[second] - centres[first]
        places = (points - centres[first]) @ axis / (axis @ axis)
        ours, theirs = places[groups == first], places[groups == second]
        gaps.append(CLEAR_GAP**2 * (ours.var() + theirs.var()) / 2 < 1)
        start, border, end = (np.count_nonzero(abs(np.append(ours, theirs) - place) < BAND) for place in (0, 0.5, 1))
        at_borders += int(border)
        at_centres += np.sqrt(start * end)
    return Borders(
        all_clear=all(gaps) and bool(np.bincount(groups).min() >= FEWEST_MEMBERS),
        all_crowded=not any(gaps) and bool(at_borders > CROWDED * at_centres),
    )


def _neighbours(centres: Floats) -> list[tuple[int, int]]:
    """The pairs of centres that the shortest tree through all of them joins (Prim's algorithm)."""
    distances = np.linalg.norm(centres[:, None] - centres, axis=2)
    joined, pairs = np.arange(len(centres)) == 0, []
    while not joined.all():
        outwards = np.where(joined[:, None] & ~joined, distances, np.inf)
        first, second = divmod(int(outwards.argmin()), len(centres))
        pairs.append((first, second))
        joined[second] = True
    return pairs
