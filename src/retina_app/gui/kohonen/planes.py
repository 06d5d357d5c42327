"""Component planes: the map coloured by each dimension in turn, with the borders of its groups."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...analysis.groups import readable_number
from ...analysis.samples import Samples
from ...arrays import Array, Floats, Indices
from ...formats.charts.cells import CellLayout
from ...language import number, tr
from ...sketch import Box
from ..look import theme
from ..state.scene import MapMoment
from ..views.pixels import Scale, draw_cells
from ..views.shapes import draw_lines
from ..views.sheet import Picture, PictureSheet
from ..views.text import CENTRE, write_title
from .map_view import fill_cells

MOST_PLANES = 400
MOST_MOVING_CELLS = 1500  # With more cells, the planes are drawn as small images during training, for speed.


class Planes(PictureSheet):
    """A plane's colours follow the scale that was learned. Its numbers are in the samples' own units."""

    _moment: MapMoment
    _cells: CellLayout  # in the unit square
    _corner: Floats  # of the rectangle that they cover
    _extent: Floats
    _borders: Floats  # (n, 2, 2)
    _pixels: dict[Picture, Array]  # each is (neurons,)
    _mosaic: Indices
    top = 3

    def show_moment(self, moment: MapMoment) -> None:
        scene = moment.scene
        if not scene.map or not (lattice := scene.map.lattice) or (not self.blank and scene is self._moment.scene):
            return
        self._moment, self._cells = moment, CellLayout.of(lattice, Box(0, 0, 1, 1))
        corners = self._cells.centres[:, None] + self._cells.outline * [self._cells.width, self._cells.height]
        self._corner, self._extent = corners.min(axis=(0, 1)), np.ptp(corners, axis=(0, 1))
        self._borders = self._cells.borders(scene.grouping.of_neuron) if scene.grouping else np.zeros((0, 2, 2))
        weights = scene.map.weights.T[:MOST_PLANES]
        planes = scene.samples.in_own_units(scene.map.weights).T[:MOST_PLANES]
        pixels = Scale(0, 1, theme.colours.sequential).pixels(_shares(weights))
        self._mosaic = _mosaic(self._cells)
        self._pixels = {
            _picture(scene.samples, dimension, plane.reshape(lattice.rows, lattice.columns)): pixels[dimension]
            for dimension, plane in enumerate(planes)
        }
        self.show_pictures(list(self._pixels), None)

    def proportions(self) -> tuple[float, float]:
        width, height = self._extent.tolist()
        return 100 * height, 100 * width

    def smallest_width(self) -> int:
        return theme.em(9 if self._moment.scene.samples.kind.has_columns else 6)

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        heading = f"{self.accessibleName()} · {self._moment.title}"
        if left_out := self._moment.scene.samples.dimensions - len(self.pictures):
            heading += f" ({tr('and {n} more', n=left_out)})"
        write_title(painter, self.width(), heading, CENTRE)
        legend = Scale(0, 1, theme.colours.sequential, "")
        legend.draw_legend(painter, QRectF(0, theme.em(1.4), self.width(), theme.em(1.3)), tr("lowest"), tr("highest"))

    def draw_picture(self, painter: QPainter, picture: Picture, area: QRectF) -> None:
        pixels = self._pixels[picture]
        if self._moment.is_detailed or len(pixels) * len(self.pictures) <= MOST_MOVING_CELLS:
            fill_cells(painter, self._cells_in(area), pixels, gaps=False)
        else:
            draw_cells(painter, area, np.where(self._mosaic < 0, 0, pixels[self._mosaic]), gaps=False)
        borders = self._placed(self._borders, area)
        # The outline keeps a border visible on both dark and light cells.
        for colour, thickness in (theme.LIGHT.card, 4), (theme.LIGHT.text, 1.4):
            painter.setPen(QPen(QColor(colour), thickness, c=Qt.PenCapStyle.RoundCap))
            draw_lines(painter, borders)

    def tip_at(self, x: float, y: float) -> str:
        for picture, area, _ in self.places(QRectF(x, y, 1, 1)):
            if (neuron := self._cells_in(area).at(x, y)) is not None:
                return f"{picture.caption}: {number(float(picture.values.flat[neuron]), '.4g')}"
        return ""

    def _placed(self, points: Floats, area: QRectF) -> Floats:
        return (points - self._corner) / self._extent * [area.width(), area.height()] + [area.left(), area.top()]

    def _cells_in(self, area: QRectF) -> CellLayout:
        cells = self._cells
        width, height = np.array([cells.width * area.width(), cells.height * area.height()]) / self._extent
        return CellLayout(self._placed(cells.centres, area), width, height, cells.outline)


def _shares(planes: Floats) -> Floats:
    """(planes, neurons) values, each plane scaled to run from 0 to 1."""
    spans = np.ptp(planes, axis=1, keepdims=True)
    return (planes - planes.min(axis=1, keepdims=True)) / np.where(spans > 0, spans, 1)


def _mosaic(cells: CellLayout) -> Indices:
    """The neuron at each pixel of a small picture of the map, or −1.

    A cell is two pixels wide, because the rows of a hexagonal map are shifted by half a cell.
    """
    places = (cells.centres - cells.centres.min(axis=0)) / [cells.width / 2, cells.height]
    columns, rows = places.round().astype(int).T
    mosaic = np.full((rows.max() + 1, columns.max() + 2), -1)
    mosaic[rows, columns] = mosaic[rows, columns + 1] = np.arange(len(rows))
    return mosaic


def _picture(samples: Samples, dimension: int, plane: Floats) -> Picture:
    low, high = float(plane.min()), float(plane.max())
    note = f"{_short(low, high)} … {_short(high, low)}"
    if dimension >= samples.measure_count:
        note = f"{number(max(low, 0), '.0%')} … {number(min(high, 1), '.0%')}"
    elif samples.is_on_log_scale(dimension):
        note += f" ({tr('log')})"
    return Picture(samples.names[dimension], plane, Scale(low, high, theme.colours.sequential), note=note)


def _short(value: float, other: float) -> str:
    """A value that is tiny beside the other end of its scale is written as 0."""
    return "0" if abs(value) < 1e-4 * abs(other) else readable_number(value, abs(other - value))
