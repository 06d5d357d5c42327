"""Each cell's weights with its threshold: a picture for drawings, named bars for columns of numbers."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QWidget

from ...analysis.activity import Link
from ...language import number, tr
from ...learning.perceptron.inputs import WeightPictures
from ...learning.perceptron.network import Network
from ..controls import widgets
from ..controls.view_stack import ViewStack
from ..look import theme
from ..state.workspace import Workspace
from ..views.figure import ARROWS, Rows
from ..views.heat_map import Grid, HeatMap
from ..views.pixels import Scale, cell_at, cell_box, draw_values
from ..views.shapes import draw_bars
from ..views.sheet import Picture, PictureSheet
from .scene import NetworkScene
from .weight_editor import WeightEditor

MOST_BARS = 200
FEW_HIDDEN_CELLS = 6
LEAST_REACH = 0.2  # of the colour scale, so that the small starting weights look pale
BARS_WIDTH, BAR_HEIGHT = 17, 1.3  # text heights


class WeightSheet(PictureSheet):
    """A picture of the weights for each cell of the first layer."""

    link_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Weights"))
        self.selected: Link | None = None
        self._thresholds: list[float] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(tr("Click a weight or a threshold, or use the arrow keys, to set it by hand."))

    def show_scene(self, scene: NetworkScene) -> None:
        network = scene.network
        assert network
        images, negative, share = self._weight_pictures(network)
        scale = Scale.diverging(share * images, share * LEAST_REACH)
        pictures, self._thresholds = [], (-network.layers[0][-1]).tolist()
        for index, image in enumerate(images):
            name = f"h{index + 1}" if network.has_hidden_layer else network.outputs[index]
            colour = None if network.has_hidden_layer else theme.label_colour(name)
            pictures.append(Picture(name, image, scale, colour, f"θ = {number(self._thresholds[index], '.2f')}"))
        self.show_pictures(pictures, (scale, *self._meanings(network, negative)))

    def _weight_pictures(self, network: Network) -> WeightPictures:
        return network.settings.inputs.weight_pictures(network.layers[0][:-1].T, network.size)

    def _meanings(self, network: Network, negative: str) -> tuple[str, str]:
        """What a negative and a positive weight mean."""
        if network.has_hidden_layer:
            return tr("ink quiets the hidden cell"), tr("ink excites it")
        return negative, tr("counts for the label")

    def draw_picture(self, painter: QPainter, picture: Picture, area: QRectF) -> None:
        draw_values(painter, area, picture.values, picture.scale)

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

    def click_at(self, x: float, y: float) -> None:
        link = None
        for picture, area, slot in self.places(QRectF(x, y, 1, 1)):
            if cell := cell_at(area, picture.values.shape, x, y):
                link = Link(0, int(np.ravel_multi_index(cell, picture.values.shape)), self.pictures.index(picture))
            elif self.note_box(area, slot).contains(x, y):
                link = Link(0, picture.values.size, self.pictures.index(picture))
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
        target, column = divmod(across % (columns * len(self.pictures)), columns)
        row = min(max(row + move[0], 0), rows)
        self.link_chosen.emit(Link(0, min(row * columns + column, rows * columns), target))


class WeightStrips(WeightSheet):
    """The weights from columns of numbers, one under the other."""

    def _weight_pictures(self, network: Network) -> WeightPictures:
        return WeightPictures(network.layers[0][:-1].T[:, :, None], tr("a high value counts against"))

    def _meanings(self, network: Network, negative: str) -> tuple[str, str]:
        return negative, tr("counts for the cell")


class WeightBars(WeightStrips):
    """Each weight is a bar, beside the name of its column."""

    names: tuple[str, ...] = ()

    def show_scene(self, scene: NetworkScene) -> None:
        assert scene.network
        self.names = scene.network.columns
        super().show_scene(scene)

    def table(self) -> Rows:
        """A row for each cell, with its weights under their names."""
        cells = zip(self.pictures, self._thresholds, strict=True)
        rows = ([each.caption, *each.values[:, 0].tolist(), threshold] for each, threshold in cells)
        return [["cell", *self.names, "θ"], *rows]

    def proportions(self) -> tuple[float, float]:
        return len(self.names) * BAR_HEIGHT, BARS_WIDTH

    def smallest_width(self) -> int:
        return theme.em(0.85 * BARS_WIDTH)

    def draw_picture(self, painter: QPainter, picture: Picture, area: QRectF) -> None:
        draw_bars(painter, area, self.names, picture.values[:, 0], picture.scale.high)


class WeightGrid(HeatMap):
    """The weights from columns of numbers to many hidden cells. A set of bars for each would be too small."""

    link_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Weights"))
        self.selected: Link | None = None
        self.chosen.connect(lambda row, column: self.link_chosen.emit(Link(0, row, column)))

    def show_scene(self, scene: NetworkScene) -> None:
        """There is a row for each input, then one for the thresholds, and a column for each hidden cell."""
        network = scene.network
        assert network
        layer = network.layers[0].astype(float)
        values = np.vstack([layer[:-1], -layer[-1]])
        inputs, cells = [*network.columns, "θ"], [str(index + 1) for index in range(layer.shape[1])]
        scale = Scale.diverging(values, LEAST_REACH)

        def text(value: float) -> str:
            return number(value, ".1f" if scale.high < 10 else ".0f")

        def tip(row: int, column: int) -> str:
            return f"{inputs[row]} → h{cells[column]}: {number(values[row, column], '.3g')}"

        self.current = (self.selected.source, self.selected.target) if self.selected else None
        self.show_grid(Grid(values, scale, inputs, cells, tr("input"), tr("hidden cell"), text, tip))


def weight_view(scene: NetworkScene) -> type[WeightSheet | WeightGrid]:
    network = scene.network
    if not network or not network.columns:
        return WeightSheet
    if network.has_hidden_layer and network.layers[0].shape[1] > FEW_HIDDEN_CELLS:
        return WeightGrid
    return WeightBars if len(network.columns) <= MOST_BARS else WeightStrips


class WeightPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._views = ViewStack[WeightSheet | WeightGrid]()
        self.editor = WeightEditor(workspace, as_thresholds=True)
        self._views.built.connect(lambda view: view.link_chosen.connect(self.editor.select))
        self.setLayout(widgets.column((self._views, 1), self.editor, gap=4))

    @property
    def view(self) -> WeightSheet | WeightGrid:
        return self._views.view

    def show_scene(self, scene: NetworkScene) -> None:
        self.editor.refresh()
        view = self._views.show_view(weight_view(scene))
        view.selected = self.editor.link
        view.show_scene(scene)
