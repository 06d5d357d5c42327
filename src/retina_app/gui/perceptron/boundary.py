"""For a retina of two cells: the plane of its inputs, where an output fires, and what a hidden layer makes of it."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from ...alphabet import Alphabet
from ...analysis.plane import Line, hidden_plane, with_opposite
from ...arrays import Floats
from ...language import number, tr, tr_count
from ...learning.perceptron.network import Network
from ..controls.widgets import column
from ..look import theme
from ..state.document import strokes
from ..state.workspace import Workspace
from ..views.figure import Canvas, Rows, write
from ..views.pixels import fitted, image_of
from .page import FigurePage
from .scene import NetworkScene

MARGIN, RESOLUTION = 0.35, 140
GRIP = 14  # pixels


def is_planar(scene: NetworkScene) -> bool:
    network = scene.network
    return bool(network and network.size.cells == scene.alphabet.size.cells == 2 and not network.settings.handwriting)


class BoundaryView(Canvas):
    """With two labels there is one line to look at: the second output's. The first learns the opposite."""

    dragged = Signal(object, int)  # the new layers, and the number of the stroke

    def __init__(self) -> None:
        super().__init__(tr("Decision boundary"))
        self.shown: tuple[Network, Alphabet] | None = None
        self.is_settable = False
        self._drag: Callable[[complex], Line] | None = None
        self._stroke = 0

    def show_scene(self, scene: NetworkScene) -> None:
        assert scene.network
        self.shown, self.is_settable = (scene.network, scene.alphabet), scene.is_settable
        self.say("")

    @property
    def line(self) -> Line | None:
        """The boundary, when it is one straight line."""
        network = self.shown[0] if self.shown else None
        is_straight = network and len(network.classes) == 2 and not network.settings.hidden
        return Line.of(network.layers[0][:, 1]) if network and is_straight else None

    def table(self) -> Rows:
        assert self.shown
        points = _plane(35)
        rows = np.column_stack([points, self.shown[0].activations(points)]).tolist()
        return [["x1", "x2", *self.shown[0].classes], *rows]

    def area(self, pane: int = 0) -> QRectF:
        line, half = theme.em(1.3), self.width() / 2
        return fitted(QRectF(pane * half + line, line, half - 2 * line, self.height() - 2 * line), 1, 1)

    def place(self, point: complex, pane: int = 0) -> QPointF:
        area, scale = self.area(pane), self.area(pane).width() / (1 + 2 * MARGIN)
        return QPointF(area.left() + (point.real + MARGIN) * scale, area.bottom() - (point.imag + MARGIN) * scale)

    def draw(self, painter: QPainter) -> None:
        if not self.shown:
            return
        network, alphabet = self.shown
        corners = dict(zip(map(tuple, alphabet.flat.tolist()), alphabet.labels, strict=True))
        points = np.array(list(corners), float).reshape(-1, 2)
        self._draw_pane(painter, 0, network.activations(_plane(RESOLUTION)), tr("The retina's plane"), "x1", "x2")
        if line := self.line:
            self._draw_line(painter, line)
        self._draw_corners(painter, 0, points, list(corners.values()))
        if not network.settings.hidden or not corners:
            return self._draw_notes(painter)
        moved, activations = hidden_plane(network, points, _plane(RESOLUTION))
        axes = ("h1", "h2") if network.settings.hidden == 2 else (tr("along the output's weights"), "")
        self._draw_pane(painter, 1, activations, tr("As the hidden cells redraw it"), *axes)
        self._draw_corners(painter, 1, moved, list(corners.values()), [f"{first}{second}" for first, second in corners])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A grip turns the line about the other; anywhere else, the line slides to the pointer."""
        if not (line := self.line) or not self.is_settable or event.button() != Qt.MouseButton.LeftButton:
            return
        if self.area().contains(event.position()):
            first, second = line.grips
            near_first, near_second = (
                (self.place(grip) - event.position()).manhattanLength() < GRIP for grip in line.grips
            )
            self._stroke, self._drag = next(strokes), line.moved_to
            if near_first or near_second:
                self._drag = lambda point: line.through(point, second) if near_first else line.through(first, point)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            offset = (event.position() - self.place(0)) * (1 + 2 * MARGIN) / self.area().width()
            weights = self._drag(complex(offset.x(), -offset.y())).weights
            self.dragged.emit([with_opposite(weights, 1)], self._stroke)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def _draw_pane(self, painter: QPainter, pane: int, activations: Floats, title: str, across: str, up: str) -> None:
        assert self.shown
        classes, area, colours, line = self.shown[0].classes, self.area(pane), theme.colours, theme.em(1.2)
        fired = activations > 0
        if len(classes) == 2:
            fired = np.column_stack([~fired[:, 1], fired[:, 1]])
        region = np.where(fired.sum(axis=1) == 1, fired.argmax(axis=1), -1).reshape(RESOLUTION, -1)
        washes = [theme.faded(theme.label_colour(label), 0.25) for label in classes] + [QColor(colours.paper)]
        pixels = np.array([each.rgba() for each in washes], np.uint32)[region]
        if not self.line:
            crossed = (region[1:, 1:] != region[:-1, 1:]) | (region[1:, 1:] != region[1:, :-1])
            pixels[1:, 1:][crossed] = QColor(colours.text).rgba()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, image_of(pixels))
        write(
            painter, QRectF(area.left() - line, area.top() - line, area.width() + 2 * line, line), title, colours.text
        )
        write(painter, QRectF(area.left(), area.bottom(), area.width(), line), f"{across} →")
        painter.save()
        painter.rotate(-90)
        write(painter, QRectF(-area.bottom(), area.left() - line, area.height(), line), up and f"{up} →")
        painter.restore()

    def _draw_line(self, painter: QPainter, line: Line) -> None:
        first, second = line.grips
        painter.save()
        painter.setClipRect(self.area())
        painter.setPen(QPen(QColor(theme.colours.text), 2))
        painter.drawLine(self.place(first - 3 * (second - first)), self.place(second + 3 * (second - first)))
        painter.setBrush(QColor(theme.colours.card))
        for grip in line.grips if self.is_settable else ():
            painter.drawEllipse(self.place(grip), 6, 6)
        painter.restore()

    def _draw_corners(
        self, painter: QPainter, pane: int, points: Floats, labels: list[str], names: Sequence[str] = ()
    ) -> None:
        radius, places = theme.em(0.75), [self.place(complex(*point), pane) for point in points]
        for centre, label in zip(places, labels, strict=True):
            painter.setPen(QPen(QColor(theme.colours.card), 2))
            painter.setBrush(theme.label_colour(label))
            painter.drawEllipse(centre, radius, radius)
            write(
                painter,
                QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius),
                label,
                theme.colours.card,
                bold=True,
            )
        for index, (centre, _) in enumerate(zip(places, names, strict=False)):
            together = [k for k, other in enumerate(places) if (other - centre).manhattanLength() < 2.5 * radius]
            if together[0] == index:  # corners may land on one another
                box = QRectF(centre - QPointF(50, 3 * radius), QSizeF(100, 2 * radius))
                write(painter, box, " ".join(names[k] for k in together), theme.colours.text)

    def _draw_notes(self, painter: QPainter) -> None:
        assert self.shown
        network, notes = (
            self.shown[0],
            [tr("Each corner is a drawing."), tr("Colour: who answers alone. Grey: none, or several.")],
        )
        if len(network.classes) == 2:
            (first, second, bias), (other, own) = network.layers[0][:, 1].tolist(), network.classes
            terms = f"{number(first, '.2f')}·x1 {'−' if second < 0 else '+'} {number(abs(second), '.2f')}·x2"
            rule = f"{terms} > {number(-bias, '.2f')}"
            notes[1:] = [tr("“{label}” fires on its side of the line, where", label=own) + f"\n{rule}"]
            notes += [tr("“{label}” learns the opposite.", label=other)]
            notes += [tr("Drag the line, or turn it by its two grips.")] * self.is_settable
        alphabet = self.shown[1]
        if alphabet.classes == network.classes:
            wrong = network.wrong_outputs(alphabet.patterns, alphabet.targets)
            count = tr_count("{n} error in {total}", "{n} errors in {total}", len(wrong), total=len(alphabet))
            notes[0] += f" {count}."
            is_own_right = (network.activations(alphabet.patterns[wrong])[:, -1] > 0) == (alphabet.targets[wrong] == 1)
            if len(network.classes) == 2 and is_own_right.any():
                notes[2] = tr("“{label}” has a line of its own, not drawn, and still errs.", label=network.classes[0])
        painter.setPen(QColor(theme.colours.text))
        box = QRectF(self.width() / 2, 0, self.width() / 2, self.height())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, "\n\n".join(notes))


class BoundaryPage(FigurePage[BoundaryView]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(BoundaryView())
        self.view.dragged.connect(workspace.perceptron.set_by_hand)
        self.setLayout(column(self.view))

    def show_scene(self, scene: NetworkScene) -> None:
        self.view.show_scene(scene)


def _plane(resolution: int) -> Floats:
    """Points row by row, from the top left."""
    axis = np.linspace(-MARGIN, 1 + MARGIN, resolution)
    return np.stack(np.meshgrid(axis, axis[::-1]), axis=-1).reshape(-1, 2)
