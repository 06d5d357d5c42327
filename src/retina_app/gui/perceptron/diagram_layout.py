"""Where each cell of a network stands in its diagram."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRectF

from ...analysis.activity import NetworkActivity
from ...arrays import Floats, Indices
from ...learning.likeness import TINY
from ..look import theme
from ..views.pixels import fitted

SHORT_LABEL = 3  # letters that fit in a cell; a longer label is also written beside it
MOST_LANES = 3  # Lanes are the side-by-side parts of a long column. If they are full, the weakest cells are left out.


@dataclass(frozen=True, eq=False)
class Column:
    places: Floats  # (cells, 2); NaN for a cell that is not drawn
    radius: float
    lanes: int = 1
    grid: QRectF | None = None  # set when the cells make a picture
    always_on: Floats | None = None

    @property
    def drawn(self) -> Indices:
        return np.flatnonzero(~np.isnan(self.places[:, 0]))

    @property
    def sources(self) -> Floats:
        assert self.always_on is not None
        return np.vstack([self.places, self.always_on])

    @property
    def middle(self) -> float:
        return float(np.nanmean(self.places[:, 0]))


@dataclass(frozen=True, eq=False)
class DiagramLayout:
    columns: list[Column]
    pictures: list[QRectF]  # of the stages before the inputs: the retina, then perhaps the centred field

    @property
    def retina(self) -> QRectF | None:
        return self.pictures[0] if self.pictures else self.columns[0].grid


def lay_out(activity: NetworkActivity, box: QRectF, notes_width: float) -> DiagramLayout:
    """`notes_width` is kept on the right of the outputs, for their numbers."""
    foot = theme.em(1.9)  # for the cells that are always on
    body, level = box.adjusted(2, 0, 0, -foot), box.bottom() - foot / 2
    pictures: list[QRectF] = []
    if activity.network.columns:
        x = body.left() + min(theme.em(10), 0.3 * body.width())  # the columns' names are on the left
        first = _round_cells(np.abs(activity.answers[0]), x, body, most_lanes=1)
    else:
        first, pictures = _retina_cells(activity, body)
    interest = np.abs(activity.step.corrections) if activity.step else activity.activations
    if activity.step:
        interest = np.where(np.arange(len(interest)) == activity.step.target, np.inf, interest)
    outputs = _round_cells(interest, body.right() - notes_width, body.adjusted(0, 0, 0, foot), 0)
    start = first.grid.right() if first.grid else first.middle
    hidden = [_round_cells(each, (start + outputs.middle) / 2, body) for each in activity.answers[1:-1]]
    sources = [replace(each, always_on=np.array([max(each.middle, theme.em(6.2)), level])) for each in (first, *hidden)]
    return DiagramLayout([*sources, outputs], pictures)


def _retina_cells(activity: NetworkActivity, body: QRectF) -> tuple[Column, list[QRectF]]:
    """The first column, and the places of the pictures that come before it."""
    stages = [each.shape[-2:] for each in (activity.pattern, activity.field, activity.strokes) if each is not None]
    shares = {1: [0.27], 2: [0.17, 0.27], 3: [0.13, 0.13, 0.3]}[len(stages)]
    left, pictures = body.left(), []
    for (rows, columns), share in zip(stages, shares, strict=True):
        width = min(share * body.width(), body.height() * columns / rows)
        pictures.append(fitted(QRectF(left, body.top(), width, body.height()), columns, rows, whole=False))
        left += width + theme.em(1.3)
    if activity.pattern.size <= TINY and activity.field is None:
        return _round_cells(activity.answers[0], body.left() + 0.14 * body.width(), body), []
    return _grid_cells(pictures[-1], *stages[-1]), pictures[:-1]


def _grid_cells(grid: QRectF, rows: int, columns: int) -> Column:
    side = grid.width() / columns
    centres = (np.indices((rows, columns)).reshape(2, -1).T[:, ::-1] + 0.5) * side + grid.topLeft().toTuple()
    return Column(centres, side / 2, grid=grid)


def _round_cells(activity: Floats, x: float, box: QRectF, anchor: float = 0.5, most_lanes: int = MOST_LANES) -> Column:
    """`anchor` says where `x` falls among the lanes: 0 is on the right of them, 0.5 in the middle."""
    room = max(int(box.height() / theme.em(1.3)), 1)
    count = min(len(activity), most_lanes * room)
    drawn, lanes = np.sort(np.argsort(-activity, kind="stable")[:count]), math.ceil(count / room)
    pitch = min(box.height() / (count + lanes - 1), theme.em(7))
    radius = min(0.46 * pitch * lanes, theme.em(1.3), max(theme.em(0.8), box.height() / 16))
    places = np.full((len(activity), 2), np.nan)
    places[drawn, 0] = x - radius + (np.arange(count) % lanes - (lanes - 1) * (1 - anchor)) * 2.3 * radius
    places[drawn, 1] = box.center().y() + (np.arange(count) - (count - 1) / 2) * pitch
    return Column(places, radius, lanes)
