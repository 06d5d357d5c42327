"""One application of the rule, with its real numbers: each output's error, then its weights before and after."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...arrays import Array, Floats
from ...language import number, tr
from ...learning.perceptron.network import Network
from ...learning.perceptron.training import Presentation
from ..look import theme
from ..views.figure import Canvas, Rows
from ..views.pixels import Scale, draw_cells, draw_values, fitted
from ..views.text import LEFT, RIGHT, write, write_title
from .scene import NetworkScene
from .wording import cell_name, decimals_to_compare, given_text, is_wrong, presented_label

TABLE_ROWS = 6
FEW_INPUTS = 8  # More inputs are shown as pictures if they are a drawing. If not, only the largest are listed.


class CorrectionView(Canvas):
    usual_size = 44, 26
    network: Network
    step: Presentation

    def __init__(self) -> None:
        super().__init__(tr("One correction"))
        self.setAccessibleDescription(tr("Click an output to see its weights."))
        self.output = 0  # whose weights are shown

    def show_scene(self, scene: NetworkScene) -> None:
        assert scene.network
        assert scene.step
        if self.blank or scene.step is not self.step:
            self.output = int(_by_interest(scene.step)[0])
        self.network, self.step = scene.network, scene.step
        self.redraw()

    def table(self) -> Rows:
        step = self.step
        columns = step.activations + step.thresholds, step.thresholds, step.wanted, step.given, step.corrections
        rows = zip(self.network.outputs, *(each.tolist() for each in columns), strict=True)
        return [["output", "sum", "threshold", "wanted", "given", "correction"], *rows]

    def weights(self) -> tuple[Floats, Floats, Floats]:
        """The chosen output's inputs, its weights before, and its weights after. Each ends with the always-on cell."""
        step = self.step
        inputs = np.append(step.inputs if step.hidden is None else step.hidden, 1)
        return inputs, step.before[-1][:, self.output], step.after[-1][:, self.output]

    def example(self) -> str:
        """One weight's correction, written out."""
        network, step, (inputs, before, after) = self.network, self.step, self.weights()
        name = cell_name(network, (len(network.layers), self.output))
        if np.array_equal(before, after):
            return tr("{cell} is right, so its weights do not change.", cell=name)
        source = int(np.abs(after - before)[:-1].argmax()) if inputs[:-1].any() else len(inputs) - 1
        old, new, x = _weight(before[source]), _weight(after[source]), number(inputs[source], ".3g")
        error = number(step.corrections[self.output] / step.rate, ".3g")
        return tr(
            "The weight from {source} to {cell} was {old}. It becomes {formula} = {new}.",
            source=self._source_name(source),
            cell=name,
            old=old,
            formula=f"{old} + {number(step.rate, '.3g')} × {_factor(error)} × {_factor(x)}",
            new=new,
        )

    def draw(self, painter: QPainter) -> None:
        network, step, line, width = self.network, self.step, self._line, self.box.width()
        heading = tr(
            "Pattern “{label}” is presented.   {rule}, with η = {rate:.3g}",
            label=presented_label(network, step),
            rule=network.settings.rule.formula,
            rate=step.rate,
        )
        write_title(painter, width, heading)
        self._draw_outputs(painter, network, step)
        top = (TABLE_ROWS + 1.7) * line
        write(painter, QRectF(0, top, width, line), self.example(), theme.colours.text, LEFT)
        below = QRectF(0, top + 1.3 * line, width, self.box.height() - top - 1.3 * line)
        are_cells = step.hidden is None and step.field is None and not network.columns
        if are_cells and step.seen.size > FEW_INPUTS:
            self._draw_pictures(painter, below)
        else:
            self._draw_list(painter, below)

    def click_at(self, x: float, y: float) -> None:
        for output, box in self.output_boxes().items():
            if box.contains(x, y):
                self.output = output
                self.update()

    def output_boxes(self) -> dict[int, QRectF]:
        """A column for each output. When not all fit, the wanted output and the wrong ones come first."""
        left, line = theme.em(5.6), self._line
        room = max(1, int((self.box.width() - left) / theme.em(2.4)))
        outputs = sorted(_by_interest(self.step)[:room].tolist())
        width = min((self.box.width() - left) / len(outputs), theme.em(6))
        return {
            output: QRectF(left + place * width, 1.3 * line, width, TABLE_ROWS * line)
            for place, output in enumerate(outputs)
        }

    @property
    def _line(self) -> float:
        return min(theme.em(1.35), self.box.height() / 16)

    def _source_name(self, source: int) -> str:
        return cell_name(self.network, (len(self.network.layers) - 1, source))

    def _draw_outputs(self, painter: QPainter, network: Network, step: Presentation) -> None:
        colours, line, rule = theme.colours, self._line, network.settings.rule
        given = tr("given {symbol}", symbol=rule.error_term[-1])
        titles = [tr("output"), tr("sum"), tr("threshold"), tr("wanted t"), given, f"η·({rule.error_term})"]
        for index, title in enumerate(titles):
            write(painter, QRectF(0, (1.3 + index) * line, theme.em(5.6) - 8, line), title, align=RIGHT)
        for output, box in self.output_boxes().items():
            name, threshold, wanted = network.outputs[output], float(step.thresholds[output]), step.wanted[output]
            total = float(step.activations[output]) + threshold
            change, wrong = step.corrections[output], is_wrong(network, step, output)
            painter.setBrush(QColor(colours.warning_wash) if wrong else Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colours.accent), 1.5) if output == self.output else Qt.PenStyle.NoPen)
            painter.drawRoundedRect(box.adjusted(1, 0, -1, 0), 4, 4)
            spec = f".{decimals_to_compare(total, threshold)}f"
            texts = [number(total, spec), number(threshold, spec), number(wanted, "g")]
            texts += [given_text(network, step, output), number(change, "+.2g")]
            cell = QRectF(box.left() + 3, box.top(), box.width() - 6, line)
            write(painter, cell, name, theme.label_colour(name), bold=True)
            for index, text in enumerate(texts, 1):
                ink = colours.text if wrong else colours.muted
                write(painter, cell.translated(0, index * line), text, ink, bold=wrong and index > 2)

    def _draw_pictures(self, painter: QPainter, box: QRectF) -> None:
        (_, before, after), shape, line = self.weights(), self.step.seen.shape, self._line
        scale = Scale.diverging([before[:-1], after[:-1]], least=0.2)
        gap, slot = theme.em(1.4), box.width() / 4
        side = min(slot - gap, (box.height() - 2 * line) * shape[1] / shape[0])
        first = QRectF(box.left(), box.top() + line, side, side * shape[0] / shape[1])
        areas = [fitted(first.translated(k * (side + gap), 0), *shape[::-1]) for k in range(4)]
        draw_cells(painter, areas[0], Scale.ink().pixels(self.step.seen))
        titles = [tr("pattern"), tr("before"), tr("change"), tr("after")]
        for area, title in zip(areas, titles, strict=True):
            write(painter, QRectF(area.left() - gap / 2, area.top() - line, area.width() + gap, line), title)
        for area, weights, sign in zip(areas[1:], (before, after - before, after), ("", "+", "="), strict=True):
            draw_values(painter, area, weights[:-1].reshape(shape), scale)
            write(painter, QRectF(area.left() - gap, area.top(), gap, area.height()), sign, theme.colours.text)
            note = f"Δθ = {_weight(-weights[-1])}" if sign == "+" else f"θ = {_weight(-weights[-1])}"
            write(painter, QRectF(area.left() - gap / 2, area.bottom(), area.width() + gap, line), note)

    def _draw_list(self, painter: QPainter, box: QRectF) -> None:
        """Lists the weights of the largest inputs."""
        inputs, before, after = self.weights()
        line, left, symbol = self._line, theme.em(5.6), "x" if self.step.hidden is None else "h"
        count = min(FEW_INPUTS, max(int((box.width() - left) / theme.em(4.5)) - 1, 1))
        sources = self.network.settings.inputs.worth_listing(inputs, count)
        width = min((box.width() - left) / len(sources), theme.em(8))
        for index, title in enumerate([symbol, tr("before"), tr("change"), tr("after")], 1):
            write(painter, QRectF(0, box.top() + index * line, left - 8, line), title, align=RIGHT)
        for place, source in enumerate(sources):
            old, new = before[source], after[source]
            texts = [number(inputs[source], ".3g"), _weight(old), _weight(new - old, "+"), _weight(new)]
            cell = QRectF(left + place * width + 2, box.top(), width - 4, line)
            write(painter, cell, tr("always on") if source == len(inputs) - 1 else self._source_name(source))
            for index, text in enumerate(texts, 1):
                write(painter, cell.translated(0, index * line), text, theme.colours.text, bold=index == 4)


def _by_interest(step: Presentation) -> Array:
    """The outputs that were corrected, then the others. The wanted output leads its group."""
    is_target = np.arange(len(step.given)) == step.target
    sizes = np.abs(step.corrections)
    return np.lexsort((-sizes, ~is_target, sizes == 0))


def _weight(value: float, sign: str = "") -> str:
    return number(value, f"{sign}.3f" if abs(value) < 1000 else f"{sign}.3g")


def _factor(text: str) -> str:
    return f"({text})" if text.startswith("-") else text
