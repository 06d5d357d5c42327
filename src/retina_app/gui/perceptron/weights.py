"""The weights as pictures, each with its threshold. One can be chosen, to be set by hand."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from ...analysis.activity import Link
from ...language import number, tr
from ...learning.handwriting.centring import SIDE
from ...learning.handwriting.strokes import DIRECTIONS, EDGE_CELLS, EDGE_PLACES
from ..controls import widgets
from ..look import theme
from ..state.workspace import Workspace
from ..views.heat_map import ARROWS
from ..views.pixels import Scale, cell_at, cell_box
from ..views.sheet import Picture, PictureSheet
from .page import FigurePage
from .scene import NetworkScene
from .stroke_picture import stroke_picture
from .weight_editor import WeightEditor

MOST_STROKE_PICTURES = 100


class WeightSheet(PictureSheet):
    link_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Weights"))
        self.selected: Link | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(tr("Click a weight or a threshold, or use the arrow keys, to set it by hand."))

    def show_scene(self, scene: NetworkScene) -> None:
        """One picture per label or, with a hidden layer, per hidden cell."""
        network = scene.network
        assert network
        settings, weights, thresholds = network.settings, network.layers[0][:-1].T, -network.layers[0][-1]
        weights = weights[:MOST_STROKE_PICTURES, :EDGE_CELLS] if settings.stroke_cells else weights
        # Never so narrow that the small starting weights look like something learned.
        scale = Scale.diverging(max(float(np.nan_to_num(np.abs(weights).max(), posinf=0)), 0.2))
        meanings = tr("ink here counts against"), tr("counts for the label")
        if settings.stroke_cells:
            images = [stroke_picture(each.reshape(DIRECTIONS, EDGE_PLACES, EDGE_PLACES), 11) for each in weights]
            scale, meanings = Scale.diverging(0.6 * scale.high), (tr("this edge counts against"), meanings[1])
        else:
            images = list(weights.reshape(-1, *((SIDE, SIDE) if settings.handwriting else network.size.shape)))
        if settings.hidden:
            meanings = tr("ink quiets the hidden cell"), tr("ink excites it")
        pictures = []
        for index, image in enumerate(images):
            name = f"h{index + 1}" if settings.hidden else network.classes[index]
            colour = None if settings.hidden else theme.label_colour(name)
            pictures.append(Picture(name, image, scale, colour, f"θ = {number(thresholds[index], '.2f')}"))
        self.show_pictures(pictures, (scale, *meanings))

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        for picture, area, slot in self.places(QRectF(self.exposed)):
            if (link := self.selected) and link.layer == 0 and picture is self.pictures[link.target]:
                shape = picture.values.shape
                is_weight = link.source < picture.values.size
                painter.setPen(QPen(QColor(theme.colours.accent), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(
                    cell_box(area, shape, *divmod(link.source, shape[1])) if is_weight else self.note_box(area, slot)
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, link = event.position(), None
        for picture, area, slot in self.places(QRectF(point, QSizeF(1, 1))):
            if area.adjusted(0, 0, -0.5, -0.5).contains(point):
                cell = cell_at(area, picture.values.shape, point.x(), point.y())
                link = Link(0, int(np.ravel_multi_index(cell, picture.values.shape)), self.pictures.index(picture))
            elif self.note_box(area, slot).contains(point):
                link = Link(0, picture.values.size, self.pictures.index(picture))
        if event.button() == Qt.MouseButton.LeftButton:
            self.link_chosen.emit(link)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The pictures are one long grid, with the thresholds as its last row."""
        if not (move := ARROWS.get(Qt.Key(event.key()))) or not self.pictures:
            return super().keyPressEvent(event)
        if not self.selected or self.selected.layer:
            return self.link_chosen.emit(Link(0, 0, 0))
        rows, columns = self.pictures[0].values.shape
        row, column = divmod(self.selected.source, columns)
        across = self.selected.target * columns + column + move[1] * (columns if row == rows else 1)
        (target, column), row = (
            divmod(across % (columns * len(self.pictures)), columns),
            min(max(row + move[0], 0), rows),
        )
        self.link_chosen.emit(Link(0, min(row * columns + column, rows * columns), target))


class WeightPage(FigurePage[WeightSheet]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(WeightSheet())
        self.editor = WeightEditor(workspace, as_thresholds=True)
        self.view.link_chosen.connect(self.editor.select)
        self.setLayout(widgets.column((widgets.scrolling(self.view), 1), self.editor, gap=4))

    def show_scene(self, scene: NetworkScene) -> None:
        self.editor.refresh()
        self.view.selected = self.editor.link
        self.view.show_scene(scene)
