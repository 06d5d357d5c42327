"""For a retina of two cells: the plane of its inputs, coloured by the network's answer."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from ...alphabet import Alphabet
from ...arrays import Floats
from ...language import tr
from ...learning.perceptron.network import Network
from ..look import theme
from ..views.figure import LEFT, Canvas, Rows, write
from ..views.pixels import fitted, image_of

MARGIN, RESOLUTION = 0.35, 140


class BoundaryView(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Decision boundary"))
        self.shown: tuple[Network, Alphabet] | None = None

    def show_network(self, network: Network, alphabet: Alphabet) -> None:
        self.shown = network, alphabet
        self.say("")

    def table(self) -> Rows:
        assert self.shown
        points = _plane(35)
        rows = np.column_stack([points, self.shown[0].activations(points)]).tolist()  # type: ignore[arg-type]
        return [["x1", "x2", *self.shown[0].classes], *rows]

    def draw(self, painter: QPainter) -> None:
        if not self.shown:
            return
        (network, alphabet), colours, line = self.shown, theme.colours, theme.em(1.2)
        area = fitted(QRectF(self.rect()).adjusted(line, 0, -theme.em(12), -line), 1, 1)
        fired = network.activations(_plane(RESOLUTION)) > 0  # type: ignore[arg-type]
        region = np.where(fired.sum(axis=1) == 1, fired.argmax(axis=1), -1).reshape(RESOLUTION, -1)
        washes = [theme.faded(theme.label_colour(label), 0.3) for label in network.classes] + [QColor(colours.paper)]
        pixels = np.array([each.rgba() for each in washes], np.uint32)[region]
        outputs = fired.reshape(RESOLUTION, RESOLUTION, -1)
        crossed = (outputs[1:, 1:] != outputs[:-1, 1:]) | (outputs[1:, 1:] != outputs[1:, :-1])
        pixels[1:, 1:][crossed.any(axis=2)] = QColor(colours.text).rgba()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, image_of(pixels))

        for (first, second), label in dict(
            zip(map(tuple, alphabet.flat.tolist()), alphabet.labels, strict=True)
        ).items():
            shares = (np.array([first, 1 - second]) + MARGIN) / (1 + 2 * MARGIN)
            centre = area.topLeft() + QPointF(*shares * area.width())
            painter.setPen(QPen(QColor(colours.card), 2))
            painter.setBrush(theme.label_colour(label))
            painter.drawEllipse(centre, 0.7 * line, 0.7 * line)
            write(
                painter,
                QRectF(centre.x() - line, centre.y() - line, 2 * line, 2 * line),
                label,
                colours.card,
                bold=True,
            )
        write(painter, QRectF(area.left(), area.bottom(), area.width(), line), tr("first cell: 0 → 1"))
        notes = [tr("Each corner is a drawing."), tr("Colour: who answers alone."), tr("Grey: none, or several.")]
        for index, note in enumerate(notes):
            place = QRectF(
                area.right() + 12, area.center().y() + (index - 1.5) * line, self.width() - area.right() - 12, line
            )
            write(painter, place, note, align=LEFT)
        painter.rotate(-90)
        write(painter, QRectF(-area.bottom(), area.left() - line, area.height(), line), tr("second cell: 0 → 1"))


def _plane(resolution: int) -> Floats:
    """Points row by row, from the top left."""
    axis = np.linspace(-MARGIN, 1 + MARGIN, resolution)
    return np.stack(np.meshgrid(axis, axis[::-1]), axis=-1).reshape(-1, 2)
