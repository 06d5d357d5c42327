"""The sum behind an answer, as the course writes it, for the winner and a rival."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ...analysis.explanation import Explanation, explain
from ...arrays import Array
from ...language import number, tr, tr_noop
from ...learning.perceptron.network import Network
from ..look import theme
from ..views.figure import Canvas, Rows
from ..views.pixels import Scale, cell_at, draw_cells, draw_values, fitted
from ..views.shapes import draw_bars
from ..views.text import LEFT, RIGHT, write, write_title
from .scene import NetworkScene
from .wording import decimals_to_compare

CLEAR_GREY = np.uint32(0x40808080)
SUM_WIDTH = 10.5  # text heights


class SumView(Canvas):
    """A subclass draws the terms of each sum, in the room that `_row_box` gives it."""

    usual_size = 50, 30
    own_part: ClassVar[str]  # names the part of the sum that the pattern accounts for
    other_part: ClassVar[str]
    explanations: Sequence[Explanation]
    _network: Network

    def __init__(self) -> None:
        super().__init__(tr("Why?"))

    def show_scene(self, scene: NetworkScene, rival: int = -1) -> None:
        """After Step, it explains the answer that was given before the correction."""
        network = scene.network
        assert network
        if network.settings.inputs.see_nothing_in(scene.pattern):
            return self.say(tr("Write something to see the evidence."))
        self._network = replace(network, layers=scene.step.before) if scene.step else network
        self.explanations = winner_and_rival(self._network, scene.pattern, rival)
        self.redraw()

    def lines(self, explanation: Explanation) -> list[tuple[str, float]]:
        """The terms, rounded so that those shown add up to the last."""
        places = _decimals(explanation)
        total, threshold = round(explanation.total, places), round(explanation.threshold, places)
        result = round(explanation.activation, places)
        ending = [("− " + tr("threshold"), threshold), ("=", result)]
        if abs(explanation.rest) < 0.005:
            return [(tr("sum"), result + threshold), *ending]
        return [(tr(self.own_part), total), (f"+ {tr(self.other_part)}", result + threshold - total), *ending]

    def table(self) -> Rows:
        rows: list[Sequence[object]] = [["output", "row", "column", "ink", "contribution"]]
        for each in self.explanations:
            values, contributions = np.atleast_2d(each.pattern), np.atleast_2d(each.contributions)
            for r, c in np.ndindex(values.shape):
                rows.append([each.label, r + 1, self._column_name(c), values[r, c].item(), float(contributions[r, c])])
            rows.append([each.label, "rest", None, None, each.rest])
            rows.append([each.label, "threshold", None, None, -each.threshold])
        return rows

    def _column_name(self, index: int) -> object:
        return index + 1

    def _row_box(self, index: int) -> QRectF:
        """The room for one explanation, without its sum."""
        top = theme.em(1.3)
        height = (self.box.height() - top) / len(self.explanations)
        return QRectF(8, top + index * height, self.box.width() - theme.em(SUM_WIDTH) - 8, height - 8)

    def _draw_sum(self, painter: QPainter, explanation: Explanation, beside: QRectF) -> None:
        lines, name, spec = self.lines(explanation), explanation.label, f".{_decimals(explanation)}f"
        line = min(theme.em(1.25), (self.box.height() / len(self.explanations) - theme.em()) / (len(lines) + 1))
        left, top = beside.right() + theme.em(0.8), beside.center().y() - line * (len(lines) + 1) / 2
        box = QRectF(left, top, min(self.box.width() - left, theme.em(9.5)), line)
        fires = explanation.activation > 0
        title = tr("“{label}” fires", label=name) if fires else tr("“{label}” stays silent", label=name)
        write(painter, box, title, theme.label_colour(name), LEFT, True)
        for text, value in lines:
            box.translate(0, line)
            is_last = text == "="
            write(painter, box.adjusted(0, 0, -theme.em(3), 0), text, align=LEFT)
            write(painter, box, number(value, f"+{spec}" if is_last else spec), theme.colours.text, RIGHT, is_last)
        painter.setPen(QColor(theme.colours.edge))
        painter.drawLine(box.topLeft(), box.topRight())


class InkSumView(SumView):
    """The terms are pictures: the drawing, times the weights, gives the contributions."""

    own_part, other_part = tr_noop("the ink"), tr_noop("with no ink")

    def draw(self, painter: QPainter) -> None:
        values = [each.contributions if each.weights is None else each.weights for each in self.explanations]
        scale, line = Scale.diverging(values), theme.em(1.25)
        for index, each in enumerate(self.explanations):
            boxes = self._pictures(index)
            draw_values(painter, boxes[-1], each.contributions, scale)
            self._draw_sum(painter, each, boxes[-1])
            if each.weights is None:  # The ink is shown in grey, even where it adds nothing to the sum.
                draw_cells(painter, boxes[0], each.pattern * CLEAR_GREY, gaps=False)
                continue
            draw_cells(painter, boxes[0], Scale.ink().pixels(each.pattern))
            draw_values(painter, boxes[1], each.weights, scale)
            for before, after, sign in zip(boxes, boxes[1:], "×=", strict=False):
                write(painter, QRectF(before.topRight(), after.bottomLeft()), sign, theme.colours.text)
        if self.explanations[0].weights is None:
            legend, top = replace(scale, spec=""), QRectF(0, 0, self.box.width(), line)
            return legend.draw_legend(painter, top, tr("ink against"), tr("ink in favour"))
        for box, title in zip(self._pictures(0), [tr("drawing"), tr("weights"), tr("contributions")], strict=True):
            write(painter, QRectF(box.left() - 12, box.top() - line, box.width() + 24, line), title)

    def tip_at(self, x: float, y: float) -> str:
        for index, each in enumerate(self.explanations):
            for box in self._pictures(index):
                if cell := cell_at(box, each.pattern.shape, x, y):
                    result = number(each.contributions[cell], "+.3f")
                    if each.weights is None:
                        return result
                    return f"{each.pattern[cell]} × {number(each.weights[cell], '+.2f')} = {result}"
        return ""

    def _pictures(self, index: int) -> list[QRectF]:
        each, box, gap = self.explanations[index], self._row_box(index), theme.em(1.2)
        count, (rows, columns) = 1 if each.weights is None else 3, each.pattern.shape
        width = min((box.width() + gap) / count - gap, box.height() * columns / rows)
        slots = (QRectF(box.left() + k * (width + gap), box.top(), width, box.height()) for k in range(count))
        return [fitted(slot, columns, rows, whole=False) for slot in slots]


class ColumnSumView(SumView):
    """There is a bar for what each column adds to the sum. If they do not all fit, the largest are shown."""

    own_part, other_part = tr_noop("the columns"), tr_noop("the rest")

    def draw(self, painter: QPainter) -> None:
        reach = Scale.diverging([each.contributions for each in self.explanations]).high
        title = tr("What each column adds to the sum")
        if self._network.scaling:
            title = tr("What each column adds to the sum, once standardised")
        write_title(painter, self.box.width(), title)
        for index, each in enumerate(self.explanations):
            box, x = self._row_box(index), self._network.x(each.pattern[None])[0]
            room = max(int(box.height() / theme.em(1.2)), 1)
            shown = np.sort(np.argsort(-np.abs(each.contributions), kind="stable")[:room]).tolist()
            names = [f"{self._network.columns[k]} = {number(each.pattern[k], '.3g')}" for k in shown]
            if each.weights is not None:
                products = (f"{number(x[k], '.2f')} × {number(each.weights[k], '.2f')}" for k in shown)
                names = [f"{name}  →  {product} =" for name, product in zip(names, products, strict=True)]
            spare = max(box.height() - theme.em(2.2) * len(shown), 0) / 2
            draw_bars(painter, box.adjusted(0, spare, 0, -spare), names, each.contributions[shown], reach)
            self._draw_sum(painter, each, box)

    def _column_name(self, index: int) -> object:
        return self._network.columns[index]


def sum_view(scene: NetworkScene) -> type[SumView]:
    return ColumnSumView if scene.network and scene.network.columns else InkSumView


def winner_and_rival(network: Network, pattern: Array, rival: int = -1) -> list[Explanation]:
    """Without a `rival`, or if that one wins, the second is the next best."""
    best, *others = np.argsort(-network.cell_activations(pattern[None])[0], kind="stable").tolist()
    return [explain(network, pattern, output) for output in [best, *([rival] if rival in others else others[:1])]]


def _decimals(explanation: Explanation) -> int:
    return decimals_to_compare(explanation.activation, 0)
