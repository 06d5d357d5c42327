"""A diagram of the network. Its cells light up for the drawing, and pointing at a cell shows its links."""

from dataclasses import replace
from itertools import chain

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from ...analysis.activity import Link, NetworkActivity
from ...language import tr
from ..controls import widgets
from ..look import theme
from ..state.pen import Pen
from ..state.workspace import Workspace
from ..views.figure import ARROWS, Canvas, Rows
from ..views.pixels import point_in
from .diagram_layout import SHORT_LABEL, DiagramLayout, lay_out
from .diagram_links import Cell, LinkGroup, link_groups
from .diagram_painter import DiagramPainter
from .scene import NetworkScene
from .weight_editor import WeightEditor

REACH = 6  # a click selects a link from this many pixels away


class Diagram(Canvas):
    usual_size = 52, 22
    link_chosen = Signal(object)  # a `Link`, or None
    activity: NetworkActivity

    def __init__(self, pen: Pen | None = None) -> None:
        """With a `pen`, the diagram's retina can be drawn on."""
        super().__init__(tr("Network"))
        self.setAccessibleDescription(
            tr("Point at a cell, or use the arrow keys, to see its links. Click a link to set it.")
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pinned: Cell | None = None
        self.selected: Link | None = None
        self.is_drawable = False
        self._hovered: Cell | None = None
        self._pen = pen

    def sizeHint(self) -> QSize:
        return QSize(theme.em(20), theme.em(12))

    def show_scene(self, scene: NetworkScene) -> None:
        network, learned = scene.network, scene.data
        assert network
        can_read = network.can_read(scene.project.data)
        self.is_drawable = can_read and not scene.step and not network.columns
        if scene.is_warming_up:
            self.say(tr("Getting ready…"))
        elif scene.step:
            self.show_activity(NetworkActivity.during(network, scene.step))
        elif can_read:
            self.show_activity(replace(NetworkActivity.of(network, scene.pattern), is_untrained=not scene.is_trained))
        elif len(learned) and network.reads(learned.size):
            self.show_activity(NetworkActivity.of(network, learned.patterns[0]))
        else:
            self.say(tr("This network reads drawings of {size} cells.", size=network.size))

    def show_activity(self, activity: NetworkActivity) -> None:
        if self.blank or list(map(len, activity.answers)) != list(map(len, self.activity.answers)):
            self.pinned = self._hovered = None
        self.activity = activity
        self.redraw()

    @property
    def focus(self) -> Cell | None:
        return self._hovered or self.pinned

    def arrangement(self) -> DiagramLayout:
        box = self.box.adjusted(0, theme.em(1.6), 0, -theme.em(1.3))
        notes_width = 9.5 if self.activity.step else 4
        if max(map(len, self.activity.network.outputs)) > SHORT_LABEL:
            notes_width += 5.5
        return lay_out(self.activity, box, theme.em(notes_width))

    def links(self, focus: Cell | None) -> list[LinkGroup]:
        return link_groups(self.activity, self.arrangement(), focus)

    def table(self) -> Rows:
        layers = self.activity.network.layers
        rows = ([k, i + 1, j + 1, float(w)] for k, layer in enumerate(layers, 1) for (i, j), w in np.ndenumerate(layer))
        return chain([["layer", "from", "to", "weight"]], rows)

    def draw(self, painter: QPainter) -> None:
        drawing = DiagramPainter(painter, self.box, self.activity, self.arrangement())
        drawing.draw(self.links(self.focus), self.focus, self.selected)

    def click_at(self, x: float, y: float) -> None:
        point = QPointF(x, y)
        retina, cell = self.arrangement().retina, self._cell_at(point)
        if self._pen and self.is_drawable and retina and retina.contains(point):
            self._pen.press(point_in(retina, self.activity.pattern.shape, point))
        elif self._pen and self.is_drawable and not retina and cell and cell < (0, self.activity.pattern.size):
            row, column = divmod(cell[1], self.activity.pattern.shape[1])
            self._pen.press(complex(column + 0.5, row + 0.5))
        elif cell:
            self.pinned = None if cell == self.pinned else cell
        else:
            link = self._link_at(point)
            self.pinned = (link.layer + 1, link.target) if link else None
            self.link_chosen.emit(link)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.blank:
            return
        point = event.position() / self.zoom
        if not event.buttons():
            self._hover(self._cell_at(point))
        elif self._pen and (retina := self.arrangement().retina):
            self._hover(None)
            self._pen.move(point_in(retina, self.activity.pattern.shape, point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pen:
            self._pen.release()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right change column; Up and Down go through its cells."""
        if (move := ARROWS.get(Qt.Key(event.key()))) and not self.blank:
            column, place = self.pinned or (len(self.activity.answers) - 1, int(self.activity.activations.argmax()))
            column = int(np.clip(column + move[1], 0, len(self.activity.answers) - 1))
            drawn = self.arrangement().columns[column].drawn
            row = 0 if move[1] else (np.searchsorted(drawn, place) + move[0]) % len(drawn)
            self.pinned = column, int(drawn[row])
        elif event.key() == Qt.Key.Key_Escape and self.pinned:
            self.pinned = None
        else:
            return super().keyPressEvent(event)
        self._hovered = None
        self.update()

    def _hover(self, cell: Cell | None) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.update()

    def _cell_at(self, point: QPointF) -> Cell | None:
        for index, column in enumerate(self.arrangement().columns):
            places = column.places if column.always_on is None else column.sources
            gaps = np.nan_to_num(np.abs(places - point.toTuple()).max(axis=1), nan=np.inf)
            nearest = int(gaps.argmin())
            if gaps[nearest] <= (column.radius + 1 if nearest < len(column.places) else theme.em(0.7)):
                return index, nearest
        return None

    def _link_at(self, point: QPointF) -> Link | None:
        bold = [each for each in self.links(self.pinned) if each.bold and len(each.values)]
        gaps = [each.gaps(point.x(), point.y()) for each in bold]
        nearest = [(gap.min(), each.link(int(gap.argmin()))) for each, gap in zip(bold, gaps, strict=True)]
        return min(nearest)[1] if nearest and min(nearest)[0] <= REACH else None


class DiagramPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.view = Diagram(Pen(workspace.document))
        self.editor = WeightEditor(workspace, as_thresholds=False)
        self.view.link_chosen.connect(self.editor.select)
        self.setLayout(widgets.column((self.view, 1), self.editor, gap=4))

    def show_scene(self, scene: NetworkScene) -> None:
        self.editor.refresh()
        self.view.selected = self.editor.link
        self.view.show_scene(scene)
