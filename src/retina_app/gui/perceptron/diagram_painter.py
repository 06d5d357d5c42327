"""Paints a network's diagram: pictures, links, cells, and the words that go with them."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...analysis.activity import Link, NetworkActivity
from ...arrays import Floats
from ...language import number, tr
from ...learning.handwriting.stroke_picture import stroke_picture
from ..look import theme
from ..views.pixels import Scale, draw_cells, image_of, readable_on
from ..views.shapes import draw_rings
from ..views.text import LEFT, RIGHT, centred_box, write, write_over
from .diagram_layout import SHORT_LABEL, Column, DiagramLayout
from .diagram_links import Cell, LinkGroup, draw_links, is_small, sign_colour
from .wording import cell_name, decimals_to_compare, given_text, headline, is_wrong

MOST_NUMBERED_LINKS = 12  # in one layer; more numbers would overlap
MOST_LINKED_CELLS = 100  # A larger picture shows an output's weights as colours, and covers its links.


class DiagramPainter:
    def __init__(self, painter: QPainter, box: QRectF, activity: NetworkActivity, layout: DiagramLayout) -> None:
        self._painter, self._box, self._activity, self._layout = painter, box, activity, layout

    def draw(self, link_groups: list[LinkGroup], focus: Cell | None, selected: Link | None) -> None:
        painter, columns = self._painter, self._layout.columns
        is_over_links = self._has_tiny_cells and not (focus and focus[0] == 0)  # Links would hide tiny cells.
        if not is_over_links:
            self._pictures(focus)
        for group in link_groups:
            draw_links(painter, group)
        if is_over_links:
            self._pictures(focus)
        if selected:
            self._selection(selected)
        for group in link_groups:
            if group.bold and is_small(self._activity) and len(group.values) <= MOST_NUMBERED_LINKS:
                self._link_numbers(group)
        for index, column in enumerate(columns[:-1]):
            self._sources(index, column)
        self._outputs(focus)
        if focus:
            self._ring(focus, theme.colours.accent)
        top = QRectF(0, 0, self._box.width(), theme.em(1.3))
        write(painter, top, headline(self._activity, focus), theme.colours.text, LEFT)
        self._titles()

    @property
    def _has_tiny_cells(self) -> bool:
        return self._activity.strokes is not None or len(self._activity.answers[0]) > MOST_LINKED_CELLS

    def _pictures(self, focus: Cell | None) -> None:
        activity, painter, ink = self._activity, self._painter, Scale.ink()
        boxes = [*self._layout.pictures, *filter(None, [self._layout.columns[0].grid])]
        stages = [each for each in (activity.pattern, activity.field) if each is not None]
        for box, stage in zip(boxes, stages, strict=False):
            pixels = ink.pixels(stage)
            if box is boxes[-1] and focus and focus[0] == 1 and self._has_tiny_cells and not activity.step:
                weights = activity.layers[0][:-1, focus[1]].reshape(stage.shape)
                pixels = Scale.diverging(weights).pixels(weights * (0.35 + 0.65 * stage))
            draw_cells(painter, box, pixels)
        if activity.strokes is not None:
            side = int(np.clip(boxes[-1].width() / activity.strokes.shape[-1], 9, 28))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            strengths = (activity.strokes / max(float(activity.strokes.max()), 1e-9)) ** 2
            painter.drawImage(boxes[-1], image_of(ink.pixels(stroke_picture(strengths, side))))
            if focus and focus[0] == 1 and not activity.step:
                added = activity.layers[0][:-1, focus[1]].reshape(activity.strokes.shape[1:])
                painter.setOpacity(0.6)
                draw_cells(painter, boxes[-1], Scale.diverging(added).pixels(added), gaps=False)
                painter.setOpacity(1)
        for before, after in pairwise(boxes):
            write(painter, QRectF(before.right(), before.top(), after.left() - before.right(), before.height()), "→")

    def _selection(self, link: Link) -> None:
        sources, targets = self._layout.columns[link.layer : link.layer + 2]
        ends = sources.sources[link.source], targets.places[link.target]
        if not np.isnan(ends).any():
            self._painter.setPen(QPen(QColor(theme.colours.text), 1.5, Qt.PenStyle.DashLine))
            self._painter.drawLine(QPointF(*ends[0]), QPointF(*ends[1]))

    def _link_numbers(self, group: LinkGroup) -> None:
        """Writes each number near its link's source, where the links do not cross yet."""
        for (start, end), value in zip(group.ends, group.values.tolist(), strict=True):
            text = number(value, "+.2f")
            width = self._painter.fontMetrics().horizontalAdvance(text) + 4
            box = centred_box(start + 0.27 * (end - start), width, theme.em(0.95))
            write_over(self._painter, box, text, sign_colour(value > 0))

    def _sources(self, index: int, column: Column) -> None:
        activity = self._activity
        for cell in () if column.grid else column.drawn.tolist():
            answer = activity.answers[index][cell]
            self._disc(column.places[cell], column.radius, column.fill(answer), column.text(answer))
            if not index:
                x, y = column.places[cell]
                box = QRectF(0, y - theme.em(0.6), x - column.radius - 6, theme.em(1.2))
                write(self._painter, box, cell_name(activity.network, (0, cell)), align=RIGHT)
            elif activity.step and activity.corrections:
                self._hidden_error(column, cell, activity.corrections[index - 1] / activity.step.rate)
        assert column.always_on is not None
        self._disc(column.always_on, theme.em(0.62), QColor(theme.colours.ink), "1")
        if not index:
            x, y = column.always_on
            caption = QRectF(0, y - theme.em(0.6), x - theme.em(1.1), theme.em(1.2))
            write(self._painter, caption, tr("always on"), align=RIGHT)

    def _hidden_error(self, column: Column, cell: int, deltas: Floats) -> None:
        """Shows the error δ that comes back to a hidden cell from the outputs."""
        (x, y), delta = column.places[cell], float(deltas[cell])
        colour = theme.faded(sign_colour(delta > 0), min(0.15 + abs(delta) / max(np.abs(deltas).max(), 1e-12), 1))
        draw_rings(self._painter, column.places[[cell]], 2 * column.radius + 2, colour, 3)
        if column.lanes == 1 and len(deltas) <= 4:
            box = centred_box(np.array([x, y - column.radius - theme.em(0.7)]), theme.em(7), theme.em())
            write(self._painter, box, f"← δ = {number(delta, '+.3f')}", sign_colour(delta > 0), bold=True)

    def _outputs(self, focus: Cell | None) -> None:
        activity, column, colours = self._activity, self._layout.columns[-1], theme.colours
        step, left = activity.step, float(np.nanmax(column.places[:, 0])) + column.radius + 5
        noted: list[float] = []
        importance = np.abs(step.corrections) if step else activity.activations
        last = len(activity.layers)
        for output in sorted(column.drawn.tolist(), key=lambda each: (focus != (last, each), -importance[each])):
            label, activation = activity.network.outputs[output], activity.activations[output]
            colour, fires, y = theme.label_colour(label), activation > 0, column.places[output, 1]
            fill = colour if fires else QColor(colours.card)
            self._disc(column.places[output], column.radius, fill, label[:SHORT_LABEL], colour)
            text = number(activation, f"+.{decimals_to_compare(float(activation), 0)}f")
            ink = colours.text if fires else colours.muted
            if step:
                symbol, wrong = activity.network.settings.rule.error_term[-1], is_wrong(activity.network, step, output)
                answer = given_text(activity.network, step, output)
                text = f"t = {number(step.wanted[output])}, {symbol} = {answer}  {'✗' if wrong else '✓'}"
                ink = colours.bad if wrong else colours.muted
                if wrong and column.lanes > 1:  # There may be no room for its text.
                    self._ring((last, output), colours.bad)
            if activity.field is not None and not activity.pattern.any():
                continue
            # In a long column, there is only room for the most important numbers.
            if all(abs(y - other) >= theme.em(1.1) for other in noted) and (column.lanes == 1 or len(noted) < 4):
                noted.append(y)
                if column.lanes > 1 or len(label) > SHORT_LABEL:
                    text = tr("{place}: {cause}", place=label[:12], cause=text)
                box = QRectF(left, y - theme.em(0.6), self._box.right() - left, theme.em(1.2))
                write(self._painter, box, text, ink, LEFT, bold=ink != colours.muted)

    def _ring(self, cell: Cell, colour: str) -> None:
        column = self._layout.columns[cell[0]]
        is_always_on = cell[1] == len(column.places)
        centre = column.sources[cell[1]] if is_always_on else column.places[cell[1]]
        if not np.isnan(centre).any():
            radius = (theme.em(0.62) if is_always_on else column.radius) + 3
            draw_rings(self._painter, centre[None], 2 * radius, colour, 2)

    def _titles(self) -> None:
        for title, x, width in self._layout.titles:
            box = QRectF(x - width / 2, self._box.bottom() - theme.em(1.2), width, theme.em(1.2))
            write(self._painter, box, title)

    def _disc(self, centre: Floats, radius: float, fill: QColor, text: str, edge: QColor | None = None) -> None:
        self._painter.setPen(QPen(edge or QColor(theme.colours.faint), 1.5 if edge else 1))
        self._painter.setBrush(fill)
        self._painter.drawEllipse(QPointF(*centre), radius, radius)
        ink = edge if edge and edge != fill else readable_on(fill)
        write(self._painter, centred_box(centre, 2 * radius - 2, 2 * radius), text, ink, bold=bool(edge))
