"""Where each cell of a network stands in its diagram."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from ...analysis.activity import NetworkActivity
from ...arrays import Floats, Indices
from ...language import number, tr
from ...learning.likeness import TINY
from ..look import theme
from ..views.pixels import Scale, fitted

SHORT_LABEL = 3  # letters that fit in a cell; a longer label is also written beside it
MOST_LANES = 3  # Lanes are the side-by-side parts of a long column. If they are full, the weakest cells are left out.


@dataclass(frozen=True, eq=False)
class Column:
    """A column of cells whose answers go from 0 to 1."""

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

    def fill(self, answer: float) -> QColor:
        return Scale.ink().colour(answer)

    def text(self, answer: float) -> str:
        """What is written in a cell."""
        return number(answer, ".2f") if self.radius > theme.em(0.9) else ""

    def sending(self, signals: Floats) -> Floats:
        """How much each cell sends, from 0 to 1, for these answers."""
        return signals

    def counted(self, title: str) -> str:
        """The title, and how many cells are drawn if some are left out."""
        return title if len(self.drawn) == len(self.places) else f"{title} ({len(self.drawn)}/{len(self.places)})"


class BitColumn(Column):
    """The cells of a very small retina."""

    def text(self, answer: float) -> str:
        return number(answer, ".0f")


class NumberColumn(Column):
    """The inputs of a network that learned numbers."""

    def fill(self, answer: float) -> QColor:
        return QColor(theme.colours.paper)

    def sending(self, signals: Floats) -> Floats:
        """An input always sends its number, even a negative one."""
        return np.ones_like(signals)


class Title(NamedTuple):
    text: str
    middle: float
    width: float


@dataclass(frozen=True, eq=False)
class DiagramLayout:
    columns: list[Column]
    pictures: list[QRectF]  # of the stages before the inputs: the retina, then perhaps the centred field
    titles: list[Title]

    @property
    def retina(self) -> QRectF | None:
        return self.pictures[0] if self.pictures else self.columns[0].grid


def lay_out(activity: NetworkActivity, box: QRectF, notes_width: float) -> DiagramLayout:
    """`notes_width` is kept on the right of the outputs, for their numbers."""
    foot = theme.em(1.9)  # for the cells that are always on
    body, level = box.adjusted(2, 0, 0, -foot), box.bottom() - foot / 2
    first, pictures, titles = (_number_inputs if activity.network.columns else _retina_inputs)(activity, body)
    interest = np.abs(activity.step.corrections) if activity.step else activity.activations
    if activity.step:
        interest = np.where(np.arange(len(interest)) == activity.step.target, np.inf, interest)
    outputs = _round_cells(interest, body.right() - notes_width, body.adjusted(0, 0, 0, foot), 0)
    start = first.grid.right() if first.grid else first.middle
    hidden = [_round_cells(each, (start + outputs.middle) / 2, body) for each in activity.answers[1:-1]]
    sources = [replace(each, always_on=np.array([max(each.middle, theme.em(6.2)), level])) for each in (first, *hidden)]
    titles += [Title(each.counted(tr("hidden cells")), each.middle, theme.em(8)) for each in hidden]
    titles.append(Title(outputs.counted(tr("outputs")), outputs.middle, theme.em(8)))
    return DiagramLayout([*sources, outputs], pictures, titles)


def _number_inputs(activity: NetworkActivity, body: QRectF) -> tuple[Column, list[QRectF], list[Title]]:
    x = body.left() + min(theme.em(10), 0.3 * body.width())  # the columns' names are on the left
    column = _round_cells(np.abs(activity.answers[0]), x, body, most_lanes=1, kind=NumberColumn)
    text = tr("standardised inputs") if activity.network.scaling else tr("inputs")
    return column, [], [Title(column.counted(text), column.middle, theme.em(15))]


def _retina_inputs(activity: NetworkActivity, body: QRectF) -> tuple[Column, list[QRectF], list[Title]]:
    """The first column, the places of the pictures that come before it, and their titles."""
    stages = [each.shape[-2:] for each in (activity.pattern, activity.field, activity.strokes) if each is not None]
    shares = {1: [0.27], 2: [0.17, 0.27], 3: [0.13, 0.13, 0.3]}[len(stages)]
    left, pictures = body.left(), []
    for (rows, columns), share in zip(stages, shares, strict=True):
        width = min(share * body.width(), body.height() * columns / rows)
        pictures.append(fitted(QRectF(left, body.top(), width, body.height()), columns, rows, whole=False))
        left += width + theme.em(1.3)
    if activity.pattern.size <= TINY and activity.field is None:
        column = _round_cells(activity.answers[0], body.left() + 0.14 * body.width(), body, kind=BitColumn)
        pictures = []
    else:
        column = _grid_cells(pictures.pop(), *stages[-1])
    places = [*((box.center().x(), box.width() + theme.em()) for box in pictures), (column.middle, theme.em(10))]
    texts = activity.network.settings.inputs.stage_titles()
    return column, pictures, [Title(text, *place) for text, place in zip(texts, places, strict=False)]


def _grid_cells(grid: QRectF, rows: int, columns: int) -> Column:
    side = grid.width() / columns
    centres = (np.indices((rows, columns)).reshape(2, -1).T[:, ::-1] + 0.5) * side + grid.topLeft().toTuple()
    return Column(centres, side / 2, grid=grid)


def _round_cells(
    activity: Floats,
    x: float,
    box: QRectF,
    anchor: float = 0.5,
    most_lanes: int = MOST_LANES,
    kind: type[Column] = Column,
) -> Column:
    """`anchor` says where `x` falls among the lanes: 0 is on the right of them, 0.5 in the middle."""
    room = max(int(box.height() / theme.em(1.3)), 1)
    count = min(len(activity), most_lanes * room)
    drawn, lanes = np.sort(np.argsort(-activity, kind="stable")[:count]), math.ceil(count / room)
    pitch = min(box.height() / (count + lanes - 1), theme.em(7))
    radius = min(0.46 * pitch * lanes, theme.em(1.3), max(theme.em(0.8), box.height() / 16))
    places = np.full((len(activity), 2), np.nan)
    places[drawn, 0] = x - radius + (np.arange(count) % lanes - (lanes - 1) * (1 - anchor)) * 2.3 * radius
    places[drawn, 1] = box.center().y() + (np.arange(count) - (count - 1) / 2) * pitch
    return kind(places, radius, lanes)
