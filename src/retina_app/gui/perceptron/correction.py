"""One application of the rule, with its real numbers."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ...language import number, tr
from ...learning.perceptron.network import Network
from ...learning.perceptron.training import Presentation
from ..look import theme
from ..views.figure import LEFT, RIGHT, Canvas, Rows, write
from ..views.pixels import Scale, draw_pattern
from .scene import NetworkScene


class CorrectionView(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("One correction"))
        self.shown: tuple[Network, Presentation] | None = None

    def show_scene(self, scene: NetworkScene) -> None:
        assert scene.network
        assert scene.step
        self.shown = scene.network, scene.step
        self.update()

    def table(self) -> Rows:
        assert self.shown
        network, step = self.shown
        wanted = np.arange(len(network.classes)) == step.target
        columns = step.activations + step.thresholds, step.thresholds, wanted * 1, step.given, step.corrections
        rows = zip(network.classes, *(each.tolist() for each in columns), strict=True)
        return [["output", "sum", "threshold", "wanted", "given", "correction"], *rows]

    def draw(self, painter: QPainter) -> None:
        if not self.shown:
            return
        network, step = self.shown
        colours, line, label = (
            theme.colours,
            min(theme.em(1.35), self.height() / 9.5),
            network.classes[step.target] if step.target >= 0 else "?",
        )
        rule = "Δw = η·(t − o)·" + ("h" if network.settings.hidden else "x")
        heading = tr(
            "Pattern “{label}” is presented.   {rule}, with η = {rate:.3g}", label=label, rule=rule, rate=step.rate
        )
        write(painter, QRectF(0, 0, self.width(), line), heading, colours.text, LEFT, True)
        titles = [tr("output"), tr("sum"), tr("threshold"), tr("wanted t"), tr("given o"), "η·(t − o)"]
        left, top = min(theme.em(5.6), self.width() / 7), 1.3 * line
        for index, title in enumerate(titles):
            write(painter, QRectF(0, top + index * line, left - 8, line), title, align=RIGHT)
        pictures = QRectF(0, top + 6.2 * line, left - 8, min(self.height() - top - 6.2 * line - 2, theme.em(6)))
        draw_pattern(painter, pictures, step.seen)

        # When not all fit, the wanted output and the wrong ones come first.
        room = max(1, int((self.width() - left) / theme.em(2.2)))
        order = np.lexsort((-np.abs(step.corrections), np.arange(len(step.given)) != step.target))
        outputs, (_, *rows) = sorted(order[:room].tolist()), self.table()
        width = min((self.width() - left) / len(outputs), theme.em(6))
        scale = Scale.diverging(1.25 * step.rate)
        for place, output in enumerate(outputs):
            name, total, threshold, wanted, given, change = rows[output]
            box = QRectF(left + place * width, top, width, line)
            wrong = abs(wanted - given) >= 0.5
            if wrong:
                painter.fillRect(QRectF(box.left() + 1, top, width - 2, 6 * line), QColor(colours.warning_wash))
            write(painter, box, str(name), theme.label_colour(str(name)), bold=True)
            values = [(total, ".2f"), (threshold, ".2f"), (wanted, "d"), (given, ".2g" if given in (0, 1) else ".2f")]
            texts = [number(value, spec) for value, spec in values]
            texts.append(number(change, "+.2g" if wrong else "+.2f") if change else "0")
            for index, text in enumerate(texts, 1):
                write(
                    painter,
                    box.translated(0, index * line).adjusted(3, 0, -3, 0),
                    text,
                    colours.text if wrong else None,
                    bold=wrong and index > 2,
                )
            if wrong and not network.settings.hidden and not network.settings.handwriting:
                moved = QRectF(box.left() + 3, pictures.top(), width - 6, pictures.height())
                draw_pattern(painter, moved, step.seen * step.corrections[output], scale)
