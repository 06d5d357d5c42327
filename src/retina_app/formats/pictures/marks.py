"""The connected marks of a page, less the dust, the smudges and what is left of rules and edges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from ...arrays import Array, Indices
from ...progress import report
from ...raster import stroke_width
from .overview import EIGHT_WAYS, STUBBY, is_tip_of_shadow, widened
from .paper import Writing

SMALLEST, SMALLEST_SHARE = 8, 1 / 150  # a legible character, in pixels and as a share of the picture
SHOW_THROUGH = 0.3  # a mark this much fainter than the others is a smudge, or is on the back of the sheet
LEGIBLE, SAME_PEN = 0.13, 0.6  # darkness: outright, and against the other marks'
STEM_ON_RULE = 0.42  # a 1 written along a rule loses some darkness with it
ROUNDING_ERROR, NEAR, OVERSIZE = 0.04, 2.5, 4  # in character sizes
STREAK = 0.25  # a straight mark paler than this may be a crease, or the grain of a table
MOST_SPECKS = 30_000  # more than any page holds
MOSTLY = 0.5  # a mark is doubted with this share of it on doubtful ground


@dataclass(frozen=True, eq=False)
class Mark:
    pixels: Indices  # (n, 2): rows and columns
    darkness: float
    pen: float
    plain: bool  # a dash or a blob, with no bend or fork
    doubtful: bool  # it may be what is left of a rule or an edge, or be on the table

    @cached_property
    def size(self) -> int:
        return int(np.ptp(self.pixels, axis=0).max()) + 1


def marks_of(writing: Writing) -> list[Mark]:
    """The marks that may be characters, or parts of them."""
    marks = list(_connected(writing))
    smallest = max(SMALLEST, SMALLEST_SHARE * max(writing.ink.shape))
    legible = [mark for mark in marks if mark.size >= smallest and mark.darkness > LEGIBLE and not mark.doubtful]
    if not legible:
        return []
    darkness, size = usual([mark.darkness for mark in legible], legible), usual_size(legible)
    marks = [mark for mark in marks if ROUNDING_ERROR * size <= mark.size <= OVERSIZE * size]
    pen = usual([mark.pen for mark in legible], legible)
    marks = [mark for mark in marks if not _is_spot(mark, size, pen, darkness)]
    sure = [mark for mark in marks if not mark.doubtful and mark.darkness >= SHOW_THROUGH * darkness]
    doubted = [mark for mark in marks if mark.doubtful and _has_the_pen(mark, size, darkness)]
    # A doubtful mark is writing if it has the same pen, and carries on from other writing.
    added = sure
    while doubted and (bodies := [mark.pixels.mean(axis=0) for mark in added if mark.size > size / 2]):
        near = KDTree(bodies).query([mark.pixels.mean(axis=0) for mark in doubted])[0] < NEAR * size
        added, doubted = list(compress(doubted, near)), list(compress(doubted, ~near))
        sure = sure + added
    return sure


def ink_at(pixels: Indices) -> Array:
    """True at these rows and columns, in the smallest box that holds them."""
    ink = np.zeros(np.ptp(pixels, axis=0) + 1, bool)
    ink[tuple((pixels - pixels.min(axis=0)).T)] = True
    return ink


def usual_size(marks: Sequence[Mark]) -> float:
    return usual([mark.size for mark in marks], marks)


def usual(values: Sequence[float], marks: Sequence[Mark]) -> float:
    """The median of a measure of the marks. Crumbs count for little, and one large doodle does not count for all."""
    weights = [len(mark.pixels) ** 0.75 * mark.darkness for mark in marks]
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _has_the_pen(mark: Mark, size: float, darkness: float) -> bool:
    is_stem = np.ptp(mark.pixels[:, 0]) > 0.4 * size
    return mark.darkness >= (STEM_ON_RULE if is_stem else SAME_PEN) * darkness


def _is_spot(mark: Mark, size: float, pen: float, darkness: float) -> bool:
    """A spot of light or shade is a blob wider than the pen, and paler than the ink or larger than a character."""
    is_blob = mark.plain and mark.size < 4.5 * mark.pen and mark.pen > 1.1 * pen
    return is_blob and (mark.darkness < 0.8 * darkness or mark.size > 1.5 * size)


def _connected(writing: Writing) -> Iterator[Mark]:
    labels, count = ndimage.label(writing.ink, EIGHT_WAYS)
    areas = np.bincount(labels[writing.ink], minlength=count + 1)
    if count > MOST_SPECKS:
        return
    for label, tight in enumerate(ndimage.find_objects(labels), 1):
        report()
        box = widened(tight)
        if areas[label] < 3:
            continue
        own = labels[box] == label
        if writing.off_sheet[box].any() and writing.off_sheet[box][ndimage.maximum_filter(own, 5)].any():
            continue
        pixels, pen = np.argwhere(own) + np.array([side.start for side in box]), stroke_width(own)
        darkness, doubt = float(np.quantile(writing.darkness[box][own], 0.8)), writing.doubtful[box][own].mean()
        plain = bool(np.linalg.eigvalsh(np.cov(pixels.T))[0] < pen**2 / 2)
        is_stubby = plain and max(side.stop - side.start for side in tight) < STUBBY * pen
        if not (is_stubby and is_tip_of_shadow(own, writing.grey[box], writing.paper[box], darkness)):
            yield Mark(pixels, darkness, pen, plain, bool(doubt > MOSTLY or (plain and darkness < STREAK)))
