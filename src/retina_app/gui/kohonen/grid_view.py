"""The map laid flat, one cell per neuron: U-matrix, hits, or each neuron's own picture."""

from collections import defaultdict

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF

from ...arrays import Array, Floats
from ...language import tr
from ...learning.maps.lattice import Lattice
from ..look import theme
from ..views.figure import write
from ..views.pixels import Scale, draw_cells, fitted, image_of, readable_on, rgb_pixels
from .map_view import MapView

MOST_HEXAGONS = 900  # beyond, they are too small to tell from bricks
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
_HEXAGON = np.array([[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]]) * [1 / 2, 1 / 3]


class GridView(MapView):
    def __init__(self) -> None:
        super().__init__(tr("Map"))

    @property
    def _lattice(self) -> Lattice:
        assert self.scene and self.scene.map and self.scene.map.lattice
        return self.scene.map.lattice

    def cells(self) -> tuple[Floats, float, float]:
        """Each neuron's centre on screen, and the width and height of a cell."""
        lattice, scene = self._lattice, self.scene
        assert scene
        retina = scene.samples.retina
        shape = 0.87 if lattice.hexagonal else 1.0
        if retina and not self.measure:
            shape = (retina.height + 2) / (retina.width + 2)
        elif scene.samples.labels and len(scene.samples) <= 200:
            shape = max(
                self.stage().height() / lattice.rows / (self.stage().width() / lattice.columns), 0.45
            )  # room for names
            shape = min(shape, 1)
        row, column = np.divmod(np.arange(len(lattice)), lattice.columns)
        extra = lattice.hexagonal * np.array([1 / 2, 1 / 3])
        if lattice.rows == 1 and lattice.columns > 20:  # a long chain snakes from line to line
            length = int(np.ceil(np.sqrt(1.6 * lattice.columns)))
            row, column = np.divmod(column, length)
            column = np.where(row % 2, length - 1 - column, column)
        across, down = column.max() + 1 + extra[0], row.max() + 1 + extra[1]
        area = fitted(self.stage().adjusted(2, 2, -2, -4), across, down * shape, whole=False)
        width, height = area.width() / across, area.height() / down
        places = np.column_stack([column + 0.5 + lattice.hexagonal * (row % 2) / 2, row + 0.5 + extra[1] / 2])
        return places * [width, height] + [area.left(), area.top()], width, height

    def neuron_at(self, x: float, y: float) -> int | None:
        if self.hint or not self.scene or not self.scene.map:
            return None
        centres, width, height = self.cells()
        gaps = np.abs(centres - [x, y]) / [width, height]
        nearest = int((gaps**2).sum(axis=1).argmin())
        return nearest if gaps[nearest].max() < 0.65 else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.choose(self.neuron_at(event.position().x(), event.position().y()))

    def draw(self, painter: QPainter) -> None:
        scene, shading = self.scene, self.shading()
        if not scene or not scene.map:
            return
        centres, width, height = self.cells()
        if shading:
            pixels = shading[1].pixels(shading[0])
            self._fill(painter, centres, width, height, pixels)
            self._name_cells(painter, centres, width, height, pixels)
        elif scene.samples.retina:
            self._draw_retinas(painter, centres, width, height)
            self._name_regions(painter, centres - [0.3 * width, 0.35 * height])
        elif scene.samples.kind == "colours":
            self._fill(painter, centres, width, height, rgb_pixels(scene.map.weights))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        move = scene.map.move if self.detailed else None
        for neuron, ink in (move.winner if move else None, "bad"), (self.winner, "warning"), (self.selected, "text"):
            if neuron is not None and neuron < len(centres):
                for colour, thickness in (theme.colours.card, 6), (getattr(theme.colours, ink), 3):
                    painter.setPen(QPen(QColor(colour), thickness))
                    outline = _HEXAGON if self._lattice.hexagonal and not scene.samples.retina else _SQUARE
                    painter.drawPolygon([QPointF(*corner) for corner in outline * [width, height] + centres[neuron]])
        self.draw_footer(painter, "", shading)

    def _fill(self, painter: QPainter, centres: Floats, width: float, height: float, pixels: Array) -> None:
        lattice = self._lattice
        if lattice.hexagonal and len(lattice) <= MOST_HEXAGONS:
            painter.setPen(QPen(QColor(theme.colours.card), 1))
            hexagon = QPolygonF([QPointF(*corner) for corner in _HEXAGON * [width, height]])
            for (x, y), pixel in zip(centres.tolist(), pixels.tolist(), strict=True):
                painter.setBrush(QColor.fromRgba(pixel))
                painter.drawPolygon(hexagon.translated(x, y))
            return
        for line in self._lines(centres):
            draw_cells(painter, _strip(centres[line], width, height - (height > 9)), pixels[None, line])

    def _draw_retinas(self, painter: QPainter, centres: Floats, width: float, height: float) -> None:
        scene = self.scene
        assert scene and scene.map and scene.samples.retina
        (rows, columns), weights = scene.samples.retina.shape, scene.map.weights
        skip = max(1, int(columns / max(width, 1)))  # no need for more cells than pixels
        images, labels = weights.reshape(-1, rows, columns)[:, ::skip, ::skip], scene.labels or [""] * len(weights)
        tiles: Array = np.empty(images.shape, np.uint32)
        for label in set(labels):  # each neuron is inked in the colour of its label
            ink = theme.label_colour(label).name() if label else theme.colours.faint
            region = np.array(labels) == label
            tiles[region] = Scale(0, 1, (theme.colours.card, ink)).pixels(images[region])
        rim = max(1, tiles.shape[2] // 12)
        tiles = np.pad(tiles, [(0, 0), (rim, rim), (rim, rim)])
        for line in self._lines(centres):
            painter.drawImage(_strip(centres[line], width, height), image_of(np.hstack(list(tiles[line]))))

    def _name_regions(self, painter: QPainter, centres: Floats) -> None:
        """Write each label once, on the neuron nearest the middle of its region."""
        assert self.scene
        regions = defaultdict(list)
        for neuron, label in enumerate(self.scene.labels):
            regions[label].append(neuron)
        regions.pop("", None)
        for label, neurons in list(regions.items())[:100]:
            places = centres[neurons]
            middle = places[((places - np.median(places, axis=0)) ** 2).sum(axis=1).argmin()]
            badge = _box(middle, min(painter.fontMetrics().horizontalAdvance(label) + 14, theme.em(7)), theme.em(1.25))
            badge.moveTop(max(badge.top(), 0))
            painter.setPen(QPen(QColor(theme.colours.card), 1.5))
            painter.setBrush(theme.label_colour(label))
            painter.drawRoundedRect(badge, 7, 7)
            write(painter, badge, label, theme.colours.card, bold=True)

    def _name_cells(self, painter: QPainter, centres: Floats, width: float, height: float, pixels: Array) -> None:
        scene = self.scene
        assert scene
        if not scene.survey or height < theme.em(0.8):
            return self._name_regions(painter, centres)
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * min(0.85, height / theme.em(1.5)))
        painter.setFont(font)
        line, names = painter.fontMetrics().height() - 1, scene.samples.labels
        for neuron in np.flatnonzero(scene.survey.hits).tolist():
            texts = scene.labels[neuron : neuron + 1]
            if names and len(names) <= 200:  # few enough to name them all
                texts = list(dict.fromkeys(names[row] for row in scene.members(neuron)))
            if (
                self.measure == "hits"
                and len(scene.survey.rows) == len(scene.samples)
                and scene.survey.hits[neuron] > len(texts)
            ):
                texts = [*texts, str(scene.survey.hits[neuron])]
            texts = texts[: max(1, int(height / line))]
            for index, text in enumerate(texts):
                box = _box(centres[neuron], width - 1, line).translated(0, (index - (len(texts) - 1) / 2) * line)
                write(painter, box, text, readable_on(QColor.fromRgba(int(pixels[neuron]))))

    @staticmethod
    def _lines(centres: Floats) -> list[Array]:
        """The neurons of each line on screen, from left to right."""
        return np.split(np.lexsort(centres.T), np.flatnonzero(np.diff(centres[:, 1])) + 1)


def _box(centre: Floats, width: float, height: float) -> QRectF:
    return QRectF(centre[0] - width / 2, centre[1] - height / 2, width, height)


def _strip(centres: Floats, width: float, height: float) -> QRectF:
    return _box(centres.mean(axis=0), width * len(centres), height)
