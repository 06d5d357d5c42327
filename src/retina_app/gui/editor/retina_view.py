"""The retina: a grid to draw on with the mouse or the keys."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...language import tr
from ..look import theme
from ..state.document import Document, strokes
from ..state.stimulus import Stimulus
from ..views.heat_map import ARROWS
from ..views.pixels import Scale, cell_at, cell_box, draw_cells, fitted


class RetinaView(QWidget):
    def __init__(self, document: Document, stimulus: Stimulus) -> None:
        super().__init__()
        self._document, self._stimulus = document, stimulus
        self._cursor = (0, 0)
        self._keys_in_use = False
        self._stroke: tuple[int, int] | None = None  # its number, and the value it paints
        self.setAccessibleName(tr("Retina"))
        self.setAccessibleDescription(tr("Click or drag to draw. The arrow keys move and Space toggles a cell."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(110, 110)
        stimulus.changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(12), theme.em(13))

    def area(self) -> QRectF:
        return fitted(QRectF(self.rect()).adjusted(2, 2, -2, -2), *self._document.alphabet.size)

    def cell(self, row: int, column: int) -> QRectF:
        return cell_box(self.area(), self._document.drawing.shape, row, column)

    def paintEvent(self, event: QPaintEvent) -> None:
        seen, colours = self._stimulus.seen, theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_cells(painter, self.area(), Scale.ink().pixels(seen))
            painter.setPen(QPen(QColor(colours.accent if self.hasFocus() else colours.edge), 1.5))
            painter.drawRoundedRect(self.area().adjusted(-1, -1, 1, 1), 3, 3)
            # A flipped cell wears a cross, which reads without colour too.
            reach = self.cell(0, 0).width() * 0.2
            painter.setPen(QPen(QColor("#e8890c"), max(1, reach / 2.5), c=Qt.PenCapStyle.RoundCap))
            for row, column in np.argwhere(seen != self._document.drawing).tolist():
                centre = self.cell(row, column).center()
                for arm in QPointF(reach, reach), QPointF(reach, -reach):
                    painter.drawLine(centre - arm, centre + arm)
            if self.hasFocus() and self._keys_in_use:
                painter.setPen(QPen(QColor(colours.accent), 3))
                painter.drawRect(self.cell(*self._inside(self._cursor)).adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_under(event)
        if event.button() == Qt.MouseButton.LeftButton and cell == self._inside(cell):
            self._keys_in_use = False
            self._begin_stroke(cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._paint_to(self._cell_under(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._stroke = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (row, column) = Qt.Key(event.key()), self._inside(self._cursor)
        if key in ARROWS:
            target = self._inside((row + ARROWS[key][0], column + ARROWS[key][1]))
            self._paint_to(target)  # while Space is held
            self._cursor = target
        elif key == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                self._begin_stroke((row, column))
        else:
            return super().keyPressEvent(event)
        self._keys_in_use = True
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._stroke = None

    def _begin_stroke(self, cell: tuple[int, int]) -> None:
        self._stroke, self._cursor = (next(strokes), 1 - int(self._document.drawing[cell])), cell
        self._paint_to(cell)

    def _paint_to(self, cell: tuple[int, int]) -> None:
        """Paint every cell on the way, so that a fast drag leaves no gap."""
        if self._stroke:
            drawing, steps = self._document.drawing.copy(), np.abs(np.subtract(cell, self._cursor)).max() + 1
            path = np.linspace(self._cursor, cell, steps).round().astype(int)
            rows, columns = path[((path >= 0) & (path < drawing.shape)).all(axis=1)].T
            drawing[rows, columns], self._cursor = self._stroke[1], cell
            self._document.draw(tr("Draw"), drawing, self._stroke[0])

    def _cell_under(self, event: QMouseEvent) -> tuple[int, int]:
        return cell_at(self.area(), self._document.drawing.shape, event.position().x(), event.position().y())

    def _inside(self, cell: tuple[int, int]) -> tuple[int, int]:
        height, width = self._document.drawing.shape
        return min(max(cell[0], 0), height - 1), min(max(cell[1], 0), width - 1)
