"""Why this answer? The sum as the course writes it, for the winner and a rival, and the nearest learned drawings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPainter

from ...alphabet import Alphabet
from ...analysis.explanation import Explanation, explain, nearest
from ...arrays import Cells, Floats
from ...language import number, tr
from ...learning.perceptron.network import Network
from ..controls.widgets import choice, column, holder, label, row
from ..jobs.background_value import BackgroundValue
from ..look import theme
from ..state.workspace import Workspace
from ..views.figure import LEFT, RIGHT, Canvas, Rows, write
from ..views.pixels import Scale, cell_at, cell_box, draw_cells, fitted, readable_on
from ..views.tiles import Tiles
from .page import FigurePage
from .scene import NetworkScene

NEAREST = 4
VEIL = np.uint32(0x40808080)  # a translucent grey
NUMBERS_WIDTH = 10.5  # text heights


class SumView(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Why?"))
        self.explanations: Sequence[Explanation] = ()

    def show_scene(self, scene: NetworkScene, rival: int = -1) -> None:
        network = scene.network
        assert network
        if network.settings.handwriting and not scene.drawing.any():
            return self.say(tr("Write something to see the evidence."))
        self.explanations = winner_and_rival(network, scene.drawing, rival)
        self.say("")

    def lines(self, explanation: Explanation) -> list[tuple[str, float]]:
        """The terms, rounded so that those shown add up to the last."""
        total, threshold = round(explanation.total, 2), round(explanation.threshold, 2)
        result = round(explanation.activation, 2)
        if abs(explanation.rest) < 0.005:
            return [(tr("sum"), result + threshold), ("− " + tr("threshold"), threshold), ("=", result)]
        rest = result + threshold - total
        return [
            (tr("the ink"), total),
            ("+ " + tr("with no ink"), rest),
            ("− " + tr("threshold"), threshold),
            ("=", result),
        ]

    def table(self) -> Rows:
        rows: list[Sequence[object]] = [["output", "row", "column", "ink", "contribution"]]
        for each in self.explanations:
            cells = np.ndindex(each.drawing.shape)
            rows += [
                [each.label, r + 1, c + 1, int(each.drawing[r, c]), float(each.contributions[r, c])] for r, c in cells
            ]
            rows += [
                [each.label, "rest", None, None, each.rest],
                [each.label, "threshold", None, None, -each.threshold],
            ]
        return rows

    def draw(self, painter: QPainter) -> None:
        values = [each.contributions if each.weights is None else each.weights for each in self.explanations]
        scale = Scale.diverging(max(float(np.nan_to_num(np.abs(each).max())) for each in values) or 1)
        line = theme.em(1.25)
        for index, each in enumerate(self.explanations):
            boxes = self._pictures(index)
            self._draw_values(painter, boxes[-1], each.contributions, scale)
            self._draw_sum(painter, each, boxes[-1])
            if each.weights is None:  # a veil keeps in sight the ink that counts for nothing
                draw_cells(painter, boxes[0], each.drawing * VEIL, gaps=False)
                continue
            draw_cells(painter, boxes[0], Scale.ink().pixels(each.drawing))
            self._draw_values(painter, boxes[1], each.weights, scale)
            for before, after, sign in zip(boxes, boxes[1:], "×=", strict=False):
                write(painter, QRectF(before.topRight(), after.bottomLeft()), sign, theme.colours.text)
        if self.explanations[0].weights is None:
            legend = replace(scale, spec="")
            return legend.draw_legend(painter, QRectF(0, 0, self.width(), line), tr("ink against"), tr("ink in favour"))
        for box, title in zip(self._pictures(0), [tr("drawing"), tr("weights"), tr("contributions")], strict=True):
            write(painter, QRectF(box.left() - 12, box.top() - line, box.width() + 24, line), title)

    def tip_at(self, x: float, y: float) -> str:
        for index, each in enumerate(self.explanations):
            for box in self._pictures(index):
                if box.adjusted(0, 0, -0.5, -0.5).contains(x, y):
                    cell = cell_at(box, each.drawing.shape, x, y)
                    product = (
                        ""
                        if each.weights is None
                        else f"{each.drawing[cell]} × {number(each.weights[cell], '+.2f')} = "
                    )
                    return product + number(each.contributions[cell], "+.3f")
        return ""

    def _pictures(self, index: int) -> list[QRectF]:
        each, top, gap = self.explanations[index], theme.em(1.3), theme.em(1.4)
        count, (rows, columns) = 1 if each.weights is None else 3, each.drawing.shape
        height = (self.height() - top) / len(self.explanations)
        width = min((self.width() - theme.em(NUMBERS_WIDTH)) / count - gap, (height - 8) * columns / rows)
        boxes = (QRectF(8 + k * (width + gap), top + index * height, width, height - 8) for k in range(count))
        return [fitted(box, columns, rows, whole=False) for box in boxes]

    def _draw_values(self, painter: QPainter, box: QRectF, values: Floats, scale: Scale) -> None:
        draw_cells(painter, box, pixels := scale.pixels(values))
        if box.width() / values.shape[1] > theme.em(2.2):
            for cell in np.argwhere(values).tolist():
                ink = readable_on(QColor.fromRgba(int(pixels[*cell])))
                write(painter, cell_box(box, values.shape, *cell), number(values[*cell], "+.2f"), ink)

    def _draw_sum(self, painter: QPainter, explanation: Explanation, beside: QRectF) -> None:
        lines, fires = self.lines(explanation), explanation.activation > 0
        line = min(theme.em(1.25), (self.height() / len(self.explanations) - theme.em()) / (len(lines) + 1))
        left = beside.right() + theme.em()
        box = QRectF(
            left, beside.center().y() - line * (len(lines) + 1) / 2, min(self.width() - left, theme.em(9.5)), line
        )
        title = (
            tr("“{label}” fires", label=explanation.label)
            if fires
            else tr("“{label}” stays silent", label=explanation.label)
        )
        write(painter, box, title, theme.label_colour(explanation.label), LEFT, True)
        for text, value in lines:
            box.translate(0, line)
            last = text == "="
            write(painter, box.adjusted(0, 0, -theme.em(3), 0), text, align=LEFT)
            write(painter, box, number(value, "+.2f" if last else ".2f"), theme.colours.text, RIGHT, last)
        painter.setPen(QColor(theme.colours.edge))
        painter.drawLine(box.topLeft(), box.topRight())


class WhyPage(FigurePage[SumView]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(SumView())
        self.nearest = Tiles(tr("Nearest learned"))
        self.rival = choice(tr("Compare with"), tr("The other output whose sum is shown."), {})
        self.nearest.compact = True
        self.nearest.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side = column(
            label(tr("Compare with"), "muted"),
            self.rival,
            label(tr("Nearest learned"), "muted", wrap=True),
            (self.nearest, 1),
            gap=3,
        )
        (side_holder := holder(side)).setFixedWidth(theme.em(7.4))
        self.setLayout(row((self.view, 1), side_holder))
        self.rival.activated.connect(self._draw)
        self._search = BackgroundValue[Alphabet](self)
        self._search.arrived.connect(self._show_nearest)
        self._classes: list[str] = []
        self._scene: NetworkScene | None = None

    def show_scene(self, scene: NetworkScene) -> None:
        network, drawing, result = scene.network, scene.drawing, scene.project.network_history.current
        assert network
        if network.classes != self._classes:
            self._classes = network.classes
            with QSignalBlocker(self.rival):
                self.rival.clear()
                self.rival.addItems([tr("Next best"), *network.classes])
        self._scene, settings = scene, network.settings
        self._draw()
        learned = result.learned if result else None
        if learned and drawing.any() and network.reads(learned.size):
            self._search.follow(
                (learned, settings, drawing.tobytes()),
                lambda: learned.take(nearest(learned, settings, drawing, NEAREST).tolist()),
            )
        else:
            self._search.clear()
            self._show_nearest(Alphabet.empty())

    def _show_nearest(self, found: Alphabet) -> None:
        self.nearest.show_patterns(found.patterns, found.labels)

    def _draw(self) -> None:
        if self._scene:
            self.view.show_scene(self._scene, self.rival.currentIndex() - 1)


def winner_and_rival(network: Network, drawing: Cells, rival: int = -1) -> list[Explanation]:
    """Without a `rival`, or if that one wins, the second is the next best."""
    best, *others = np.argsort(-network.activations(drawing[None])[0], kind="stable").tolist()
    return [explain(network, drawing, output) for output in [best, *([rival] if rival in others else others[:1])]]
