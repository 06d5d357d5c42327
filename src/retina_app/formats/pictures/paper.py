"""Tells ink from paper in a photograph, whatever the light, the rules and the table around the sheet."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from ...arrays import Array, Floats
from ...progress import report
from .boxes import box_lines
from .morphology import closed, dilated, eroded
from .overview import Overview, overview_of
from .ruled_lines import level_rules

FAINTEST = 0.09  # Ink absorbs at least this share of the paper's light.
FEWEST_LEVELS = 12  # It is also this many grey levels darker, because JPEG's blocks show in dark areas.
ABOVE_GRAIN = 5  # It is also this many times darker than the paper's grain.
STROKE_EDGE = 0.42  # A stroke ends where it has this share of the darkness of its middle.
RULE_SWELL = 1.25  # In places, a rule is this much darker than its palest part.
RULED_SHARE, PALE_RULE = 0.85, 0.35  # how much of the picture the rules of an exercise book cover, and their darkness
DARKEST_RULE = 0.6  # A darker rule leaves too little light to see ink on it.


@dataclass(frozen=True, eq=False)
class Writing:
    grey: Array  # the picture, with its ink dark
    paper: Array  # the same, without ink or rules
    ink: Array  # true or false for each pixel
    darkness: Floats  # the share of the paper's light that is absorbed, not counting the rules
    off_sheet: Array
    doubtful: Array  # true where a mark may be the remains of a rule or an edge, or be on the table


def find_writing(picture: Image.Image, ink: str | None) -> Writing:
    """`picture` is in mode L or RGB; `ink` is "dark", "light", or None to find out."""
    view = overview_of(picture, ink)
    report()
    grey = view.grey.filter(ImageFilter.BoxBlur(max(0.3, view.pen / 12)))
    paper = _bare_paper(grey, view)
    darkness = 1 - (np.asarray(grey, np.float32) + 4) / (paper + np.float32(4))
    level, grain = _ground(darkness, max(2 * view.reach, 16, max(grey.size) // 32))
    darkness = np.clip((darkness - level) / (1 - level), 0, 1)
    darkness[view.off_sheet] = 0
    floor = np.maximum(_enlarged(np.maximum(FAINTEST, FEWEST_LEVELS / view.light), grain), ABOVE_GRAIN * grain)
    report()
    rules = _rules(darkness, view)
    boxes = np.float32(0) if _is_exercise_paper(rules, darkness) else _boxes(darkness, floor, view.pen)
    rules = np.maximum(rules, boxes)
    bare = np.maximum(darkness - rules, 0) / (1 - np.minimum(rules, DARKEST_RULE))
    edge = np.maximum(floor, STROKE_EDGE * _darkest_near(bare, view.reach // 2))
    found = bare > edge
    # Removing a rule cuts the strokes that cross it, so they are joined again. A box's line separates two characters.
    if rules.any():
        gap = 2 * round(max(picture.size) / 600) + 3
        found |= closed(found, gap) & (rules > FAINTEST / 2) & (darkness > edge) & (boxes == 0)
    return Writing(np.asarray(grey), paper, found, bare, view.off_sheet, view.doubtful | (rules > bare))


def _bare_paper(grey: Image.Image, view: Overview) -> Array:
    """A morphological closing removes the strokes and leaves the paper, without moving the edges of shadows."""
    factor = 2 if view.reach > 12 else 1
    pixels, side = np.asarray(grey.reduce(factor)), view.reach // factor | 1
    padded = np.pad(pixels, side, "maximum" if view.clean else "edge")  # Shadows continue past the border.
    without_ink = closed(padded, side)[side:-side, side:-side]
    # At a shadow's edge, take the darker side. Otherwise the edge would look like a stroke.
    paper = Image.fromarray(eroded(without_ink, 2 * factor - 1))
    return np.asarray(paper.resize(grey.size, Image.Resampling.BILINEAR))


def _ground(darkness: Floats, side: int) -> tuple[Floats, Floats]:
    """The bare paper's level and grain around each pixel, from the lighter pixels of each block."""
    stride = max(1, side // 16)
    # The bright side of a shadow's edge must not count as grain.
    sample = np.maximum(darkness[::stride, ::stride], -FAINTEST / 3)
    high, wide = (min(side // stride, length) for length in sample.shape)
    rows, columns = sample.shape[0] // high, sample.shape[1] // wide
    blocks = sample[: rows * high, : columns * wide].reshape(rows, high, columns, wide)
    low, usual = ndimage.median_filter(np.quantile(blocks, [0.08, 0.4], axis=(1, 3)), (1, 3, 3))
    return _enlarged(np.minimum(usual, 0.9), darkness), _enlarged(usual - low, darkness)


def _rules(darkness: Floats, view: Overview) -> Floats:
    """The darkness that is due to the rules, level and upright."""
    rim = view.off_sheet.copy()
    rim[:4] = rim[-4:] = rim[:, :4] = rim[:, -4:] = True
    layers = (255 * darkness).astype(np.uint8), rim, view.steps
    level, is_ruled = level_rules(*layers, is_ruled=False)
    upright, _ = level_rules(*(layer.T.copy() for layer in layers), is_ruled=is_ruled)  # A margin is one line.
    return (level.astype(np.float32) + upright.T) * (RULE_SWELL / 255)


def _is_exercise_paper(rules: Floats, darkness: Floats) -> bool:
    """Whether pale rules cover the picture's middle. Its squares are not boxes, since the writing may cross them."""
    is_rule = rules[::2, ::2] > FAINTEST / 2
    cover = np.asarray(Image.fromarray(is_rule).convert("F").resize((8, 8), Image.Resampling.BOX))
    if np.mean(cover[1:-1, 1:-1] > 0) < RULED_SHARE:
        return False
    # A high quantile is taken, because a dotted line is pale between its dots.
    return bool(np.quantile(darkness[::2, ::2][is_rule], 0.93) < PALE_RULE)


def _boxes(darkness: Floats, floor: Floats, pen: float) -> Floats | np.float32:
    """The darkness that is due to printed boxes."""
    ink = darkness > np.maximum(floor, STROKE_EDGE * _darkest_near(darkness, 8))
    lines = box_lines(ink, pen)
    if lines is None or not lines.any():
        return np.float32(0)
    # The blurred edges of a line would pass for ink once the line is gone.
    lines_and_edges = lines | (dilated(lines, 5) & ~ink)
    return lines_and_edges * np.float32(RULE_SWELL * np.quantile(darkness[lines], 0.9))


def _darkest_near(darkness: Floats, reach: int) -> Floats:
    """A maximum filter, computed on a coarser grid for speed."""
    stride = max(1, reach // 4)
    peaks = darkness[::stride, ::stride].copy()
    for row, column in np.ndindex(stride, stride):
        part = darkness[row::stride, column::stride]
        corner = peaks[: part.shape[0], : part.shape[1]]
        np.maximum(corner, part, out=corner)
    return _enlarged(dilated(peaks, reach // stride | 1), darkness)


def _enlarged(coarse: Floats, like: Array) -> Floats:
    return np.asarray(Image.fromarray(coarse.astype(np.float32)).resize(like.shape[::-1], Image.Resampling.BILINEAR))
