"""Finds the connected marks of a page, drops those that are dust or remains of rules, and judges the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from ...arrays import Array, Indices
from ...errors import RetinaError
from ...language import tr
from ...progress import report
from ...raster import ink_at, stroke_width
from .morphology import EIGHT_WAYS, dilated
from .overview import STUBBY, is_tip_of_shadow, widened
from .paper import Writing

SMALLEST, SMALLEST_SHARE = 8, 1 / 150  # a legible character, in pixels and as a share of the picture
SHOW_THROUGH = 0.3  # A mark with less than this share of the usual darkness is a smudge, or on the back of the sheet.
LEGIBLE = 0.13  # the least darkness of a character
SAME_PEN = 0.6  # A doubtful mark needs this share of the usual darkness,
STEM_ON_RULE = 0.42  # or only this share if it is upright, since a 1 written along a rule loses darkness with it.
TINY, NEAR, OVERSIZE = 0.04, 2.5, 4  # as shares of the usual character
STREAK = 0.25  # A straight mark paler than this may be a crease, or the grain of a table.
MOST_SPECKS = 30_000  # No page of writing holds more.
MOSTLY = 0.5  # A mark is doubtful if this share of it lies on doubtful ground.
SHORTEST_CURVE = 4  # in pen widths

MOST_ODDNESS = 1.2  # of writing
# Each of these values adds 1 to a mark's oddness.
FAT = 0.65  # its thickness, divided by its size
CLUTTERED = 0.05  # the spread of the darkness around it, divided by its own darkness
UNEVEN = 0.6  # the spread of the light around it, as a log ratio
CRAMPED = 0.5  # the share of its surroundings that is off the sheet
DISPARATE = 1.3  # the log ratio of its size to the usual size
SAMPLE = 60  # This many marks are enough to judge a page.


class NoWriting(RetinaError):
    def __init__(self) -> None:
        super().__init__(tr("No writing was found in this picture."))


@dataclass(frozen=True, eq=False)
class Mark:
    pixels: Indices  # (n, 2): rows and columns
    darkness: float
    pen: float
    plain: bool  # It is a dash or a blob, with no bend or fork.
    doubtful: bool  # It may be the remains of a rule or an edge, or be on the table.

    @cached_property
    def size(self) -> int:
        return int(max(np.ptp(each) for each in self.pixels.T)) + 1

    @property
    def is_curved(self) -> bool:
        """Whether it has the shape of a character, which dust and full stops do not."""
        return not (self.plain or self.doubtful) and self.size >= max(SMALLEST, SHORTEST_CURVE * self.pen)

    def runs_out_of(self, picture: Array) -> bool:
        return bool(self.pixels.min() == 0 or (self.pixels.max(axis=0) + 1 == picture.shape).any())


def marks_of(writing: Writing) -> list[Mark]:
    """Returns the marks that may be characters, or parts of characters."""
    marks = list(_connected(writing))
    smallest = max(SMALLEST, SMALLEST_SHARE * max(writing.ink.shape))
    legible = [mark for mark in marks if mark.size >= smallest and mark.darkness > LEGIBLE and not mark.doubtful]
    if not legible:
        return []
    darkness, size = usual([mark.darkness for mark in legible], legible), usual_size(legible)
    marks = [mark for mark in marks if TINY * size <= mark.size <= OVERSIZE * size]
    pen = usual([mark.pen for mark in legible], legible)
    marks = [mark for mark in marks if not _is_spot(mark, size, pen, darkness)]
    sure = [mark for mark in marks if not mark.doubtful and mark.darkness >= SHOW_THROUGH * darkness]
    doubted = [mark for mark in marks if mark.doubtful and _is_dark_enough(mark, size, darkness)]
    # A doubtful mark is writing if it is dark enough, and is near other writing.
    added = sure
    while doubted and (bodies := [mark.pixels.mean(axis=0) for mark in added if mark.size > size / 2]):
        near = KDTree(bodies).query([mark.pixels.mean(axis=0) for mark in doubted])[0] < NEAR * size
        added, doubted = list(compress(doubted, near)), list(compress(doubted, ~near))
        sure = sure + added
    return sure


def oddness(marks: Sequence[Mark], writing: Writing) -> float:
    """How unlike writing the marks are: from 0.3 to 1 for writing, and mostly over 1.5 for leaves, faces or gravel.

    Writing is made of thin strokes of about one size, on clean paper.
    """
    if not marks:
        return np.inf
    sample, size = sorted(marks, key=lambda mark: -len(mark.pixels))[:: 1 + len(marks) // SAMPLE], usual_size(marks)
    disparity = usual([abs(np.log(mark.size / size)) for mark in marks], marks)
    return usual([_oddness(mark, writing) for mark in sample], sample) + disparity / DISPARATE


def usual_size(marks: Sequence[Mark]) -> float:
    return usual([mark.size for mark in marks], marks)


def usual(values: Sequence[float], marks: Sequence[Mark]) -> float:
    """The weighted median of one value for each mark. Neither many specks nor one large doodle can decide it."""
    weights = [len(mark.pixels) ** 0.75 * mark.darkness for mark in marks]
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _oddness(mark: Mark, writing: Writing) -> float:
    side = max(writing.ink.shape)
    margin = max(mark.size // 3, side // 30, 2 * round(mark.pen) + 4)
    corner = np.maximum(mark.pixels.min(axis=0) - margin, 0)
    box = tuple(map(slice, corner, mark.pixels.max(axis=0) + margin + 1))
    paper = ~dilated(writing.ink[box], round(mark.pen) + 3)
    if not paper.any():
        return np.inf
    fatness = 2 * ndimage.distance_transform_edt(np.pad(ink_at(mark.pixels), 1)).max() / (mark.size + 2)
    # Smoothing removes the grain of the paper and the noise of the camera, but leaves real objects.
    blur = max(3, side // 150)
    paper_share = ndimage.uniform_filter(paper * 1.0, blur)
    smooth = ndimage.uniform_filter(writing.darkness[box] * paper, blur) / (paper_share + 1e-6)
    clutter = smooth[paper].std() / mark.darkness
    unevenness = np.ptp(np.log(np.quantile(writing.paper[box], [0.3, 0.9]) + 30))
    unevenness *= min(1, side / 10 / mark.size) ** 2  # The light may well change around a large character.
    return float(fatness / FAT + clutter / CLUTTERED + unevenness / UNEVEN + writing.off_sheet[box].mean() / CRAMPED)


def _is_dark_enough(mark: Mark, size: float, darkness: float) -> bool:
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
        if writing.off_sheet[box].any() and writing.off_sheet[box][dilated(own, 5)].any():
            continue
        pixels, pen = np.argwhere(own) + np.array([side.start for side in box]), stroke_width(own)
        darkness, doubt = float(np.quantile(writing.darkness[box][own], 0.8)), writing.doubtful[box][own].mean()
        plain = bool(np.linalg.eigvalsh(np.cov(pixels.T))[0] < pen**2 / 2)
        is_stubby = plain and max(side.stop - side.start for side in tight) < STUBBY * pen
        grey = writing.grey[box]
        if is_stubby and is_tip_of_shadow(own, grey, writing.paper[box], darkness):
            continue
        # The gaps between light strokes, such as a camera's date stamp, look like ink but are no darker than paper.
        if np.quantile(grey[own], 0.2) > (1 - darkness / 2) * np.median(grey):
            continue
        mark = Mark(pixels, darkness, pen, plain, bool(doubt > MOSTLY or (plain and darkness < STREAK)))
        # An odd shape that runs out of the picture is an object on the table.
        if mark.doubtful or not mark.runs_out_of(labels) or _oddness(mark, writing) < MOST_ODDNESS:
            yield mark
