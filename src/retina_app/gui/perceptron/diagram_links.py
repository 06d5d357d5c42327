"""Which links of a network are drawn, and how: the colour gives the sign, the width the strength."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from ...analysis.activity import Link, NetworkActivity
from ...arrays import Array, Floats, Indices
from ..look import theme
from ..views.shapes import draw_lines
from .diagram_layout import DiagramLayout

Cell = tuple[int, int]  # a column, and a place in it
FEW = 24  # A network with this many links, or fewer, shows them all with their numbers.
MOST_BOLD, MOST_FAINT, MOST_CHANGED = 64, 320, 160
LEVELS = 5
SMALLEST_REACH = 0.3  # so that the small starting weights do not look like something learned


@dataclass(frozen=True, eq=False)
class LinkGroup:
    """Some links of one layer."""

    layer: int
    sources: Indices
    targets: Indices
    ends: Floats  # (n, 2, 2)
    values: Floats
    shares: Floats  # each link's size, as a share of the largest in its layer
    signals: Floats  # how much each source is sending, from 0 to 1
    bold: bool

    def link(self, index: int) -> Link:
        return Link(self.layer, int(self.sources[index]), int(self.targets[index]))

    def gaps(self, x: float, y: float) -> Floats:
        """(n,): the distance from a point to each link."""
        start, span = self.ends[:, 0], self.ends[:, 1] - self.ends[:, 0]
        along = (((x, y) - start) * span).sum(axis=1) / (span**2).sum(axis=1)
        return np.linalg.norm(start + along.clip(0, 1)[:, None] * span - (x, y), axis=1)


def is_small(activity: NetworkActivity) -> bool:
    return sum(layer.size for layer in activity.layers) <= FEW


def link_groups(activity: NetworkActivity, layout: DiagramLayout, focus: Cell | None) -> list[LinkGroup]:
    """The links of the cell in `focus`, or else of the strongest output, are bold. Other active links are faint."""
    found = []
    for layer, (sources, targets) in enumerate(pairwise(layout.columns)):
        values, signals = np.nan_to_num(activity.strengths(layer)), sources.sending(activity.signals(layer))
        drawn = ~np.isnan(sources.sources[:, :1]) & ~np.isnan(targets.places[:, 0])
        chosen = np.zeros(values.shape, bool)
        if focus and focus[0] == layer:
            chosen[focus[1]] = True
        elif focus and focus[0] == layer + 1:
            chosen[:, focus[1]] = True
        elif not focus and (activity.step or is_small(activity)):
            chosen[:] = True
        elif not focus and targets is layout.columns[-1] and activity.answers[0].any():
            chosen[:, np.nan_to_num(activity.activations).argmax()] = True
        sizes = np.abs(values)
        are_weights = not activity.step and activity.strokes is None
        reach = max(sizes.max(), SMALLEST_REACH) if are_weights else sizes[:-1].max() or 1
        chosen &= (values != 0) | are_weights
        is_active = (signals[:, None] > 0.5) & (not focus and not activity.step)
        background = drawn & ~chosen & (is_active | is_small(activity))
        if focus and focus[0] == layer:
            signals = np.ones_like(signals)  # the links of a cell in focus are shown even if it sends nothing
        most_bold = MOST_CHANGED if activity.step and not focus else MOST_BOLD
        for wanted, most, bold in (background, MOST_FAINT, False), (drawn & chosen, most_bold, True):
            rows, columns = _strongest(wanted, sizes, most)
            ends = np.stack([sources.sources[rows], targets.places[columns]], axis=1)
            shares = np.minimum(sizes[rows, columns] / reach, 1)
            found.append(LinkGroup(layer, rows, columns, ends, values[rows, columns], shares, signals[rows], bold))
    return sorted(found, key=lambda group: group.bold)


def _strongest(wanted: Array, sizes: Floats, most: int) -> tuple[Indices, Indices]:
    """The `most` strongest of the wanted links. Links from the always-on cell are always kept."""
    flat = np.flatnonzero(wanted[:-1])
    flat = flat[np.argpartition(-sizes.flat[flat], most)[:most]] if len(flat) > most else flat
    return np.divmod(np.append(flat, wanted[:-1].size + np.flatnonzero(wanted[-1])), wanted.shape[1])


def draw_links(painter: QPainter, group: LinkGroup) -> None:
    levels = np.ceil(group.shares * LEVELS).astype(int)
    kinds = np.column_stack([group.signals > 0.5, levels, group.values > 0])
    crowding = max(1, group.shares.sum() / FEW) ** 0.75  # many strong links are drawn thinner
    for is_active, level, is_positive in sorted(set(map(tuple, kinds.tolist()))):
        share = level / LEVELS
        if group.bold:
            width, opacity = 0.6 + share * theme.em(0.22), 0.55 + 0.4 * share if is_active else 0.12 + 0.2 * share
            width, opacity = max(width / crowding, 1), opacity / crowding**0.5
        else:
            width, opacity = 1, 0.03 + 0.17 * share if len(levels) > FEW else 0.25
        # Qt draws faster with flat ends, and with a width of 0, which means one pixel at any zoom.
        colour = theme.faded(sign_colour(is_positive), opacity)
        painter.setPen(QPen(colour, width if width > 1 else 0, c=Qt.PenCapStyle.FlatCap))
        draw_lines(painter, group.ends[(kinds == (is_active, level, is_positive)).all(axis=1)])


def sign_colour(is_positive: bool) -> str:
    """The colour of a positive or a negative weight."""
    return theme.colours.positive if is_positive else theme.colours.negative
