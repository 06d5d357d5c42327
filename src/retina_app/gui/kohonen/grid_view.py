"""The map laid flat, one cell per neuron: U-matrix, hits, or each neuron's own picture."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from ...analysis.samples import MOST_NAMED
from ...arrays import Array, Floats
from ...formats.charts.cells import SQUARE, CellLayout
from ...formats.charts.legend import fitting_lines
from ...sketch import Box
from ..look import theme
from ..views.pixels import Scale, image_of, readable_on, rgb_pixels
from ..views.text import centred_box, scale_font, write
from .map_view import CellView, class_colours, fill_cells, shade_hits

MOST_REGIONS = 100  # that are named


class GridView(CellView):
    def cells(self) -> CellLayout:
        lattice, samples, stage = self.neurons.lattice, self.scene.samples, self.stage().adjusted(2, 2, -2, -4)
        assert lattice
        box = Box(stage.left(), stage.top(), stage.width(), stage.height())
        if (retina := samples.retina) and not self.shader:
            return replace(CellLayout.of(lattice, box, (retina.height + 2) / (retina.width + 2)), outline=SQUARE)
        return CellLayout.roomy(lattice, box) if samples.labels and not retina else CellLayout.of(lattice, box)

    def draw(self, painter: QPainter) -> None:
        samples, shading, cells = self.scene.samples, self.shading(), self.cells()
        if shading:
            fill_cells(painter, cells, pixels := shading.pixels)
            self._name_cells(painter, cells, pixels)
        elif self.shader:
            pass  # The hits are still being counted.
        elif samples.retina:
            self._draw_retinas(painter, cells, *samples.retina.shape)
            self._name_regions(painter, cells.centres - [0.3 * cells.width, 0.35 * cells.height])
        else:
            fill_cells(painter, cells, rgb_pixels(self.neurons.weights))
        self.draw_marks(painter, cells)
        self.draw_heading_and_footer(painter, shading=shading)

    def _draw_retinas(self, painter: QPainter, cells: CellLayout, rows: int, columns: int) -> None:
        scene, weights = self.scene, self.neurons.weights
        skip = max(1, int(columns / max(cells.width, 1)))  # no need for more cells than pixels
        images, labels = weights.reshape(-1, rows, columns)[:, ::skip, ::skip], scene.labels or [""] * len(weights)
        tiles: Array = np.empty(images.shape, np.uint32)
        for label in set(labels):  # Each neuron is drawn in the colour of its label.
            ink = theme.label_colour(label).name() if label else theme.colours.muted
            region = np.array(labels) == label
            tiles[region] = Scale(0, 1, (theme.colours.card, ink)).pixels(images[region])
        rim = max(1, tiles.shape[2] // 12)
        tiles = np.pad(tiles, [(0, 0), (rim, rim), (rim, rim)])
        for line, strip in cells.lines():
            painter.drawImage(QRectF(*strip), image_of(np.hstack(list(tiles[line]))))

    def _name_regions(self, painter: QPainter, centres: Floats) -> None:
        """Write each label once, on the neuron nearest the middle of its region."""
        labels, samples = np.array(self.scene.labels, object), self.scene.samples
        inks = dict(zip(samples.classes, class_colours(samples), strict=True))
        for label in list(filter(None, dict.fromkeys(labels)))[:MOST_REGIONS]:
            places = centres[labels == label]
            middle = places[((places - np.median(places, axis=0)) ** 2).sum(axis=1).argmin()]
            width = min(painter.fontMetrics().horizontalAdvance(label) + 14, theme.em(7))
            badge = centred_box(middle, width, theme.em(1.25))
            badge.moveTop(max(badge.top(), 0))
            painter.setPen(QPen(QColor(theme.colours.card), 1.5))
            painter.setBrush(inks[label])
            painter.drawRoundedRect(badge, 7, 7)
            write(painter, badge, label, theme.colours.card, bold=True)

    def _name_cells(self, painter: QPainter, cells: CellLayout, pixels: Array) -> None:
        scene, centres, width, height = self.scene, cells.centres, cells.width, cells.height
        if not scene.fit or height < theme.em(0.8):
            return self._name_regions(painter, centres)
        painter.save()
        scale_font(painter, min(0.85, height / theme.em(1.5)))
        line = painter.fontMetrics().height() - 1
        for neuron in np.flatnonzero(scene.fit.hits).tolist():
            texts = scene.names_of(neuron)
            if len(texts) > 1 and (len(scene.samples) > MOST_NAMED or not scene.samples.row_names):  # a mixed cell
                texts = ["/".join(texts)]
            hits = scene.fit.hits[neuron]
            if self.shader is shade_hits and scene.full_fit and hits > len(texts):
                texts = [*texts, f"×{hits}" if texts else str(hits)]
            texts = fitting_lines(texts, int(height / line))
            for index, text in enumerate(texts):
                box = centred_box(centres[neuron], width - 1, line).translated(0, (index - (len(texts) - 1) / 2) * line)
                write(painter, box, text, readable_on(QColor.fromRgba(int(pixels[neuron]))))
        painter.restore()
