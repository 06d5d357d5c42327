"""The retina: a grid to fill in or, when it is large, a pad to write on. Mouse, pen, finger and keys all draw."""

import numpy as np
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPointingDevice
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...language import tr
from ..look import theme
from ..state.document import Document
from ..state.pen import Pen, is_pad
from ..state.stimulus import Stimulus
from ..views.figure import write
from ..views.heat_map import ARROWS
from ..views.ink import draw_smooth_cells, draw_strokes
from ..views.pixels import Scale, cell_box, draw_cells, fitted, point_in
from ..views.strokes import draw_lines

FLIPPED = "#e8890c"
CLEAR_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


class RetinaView(QWidget):
    entered = Signal()
    cleared = Signal()
    typed = Signal(str)  # the start of a label

    def __init__(self, document: Document, stimulus: Stimulus) -> None:
        super().__init__()
        self._document, self._stimulus, self._pen = document, stimulus, Pen(document)
        self.erasing = False  # the Eraser button is down
        self._cursor = (0, 0)
        self._keys_in_use = False
        self.setAccessibleName(tr("Retina"))
        self.setAccessibleDescription(
            tr("Drag to draw; the right button erases. The arrow keys move, Space toggles a cell and Enter adds.")
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(110, 110)
        stimulus.changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(12), theme.em(13))

    def area(self) -> QRectF:
        size = self._document.alphabet.size
        return fitted(QRectF(self.rect()).adjusted(2, 2, -2, -2), *size, whole=not is_pad(size))

    def cell(self, row: int, column: int) -> QRectF:
        return cell_box(self.area(), self._document.drawing.shape, row, column)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, presented = theme.colours, self.area(), self._stimulus.presentation
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not is_pad(self._document.alphabet.size):
                draw_cells(painter, area, Scale.ink().pixels(self._stimulus.shown))
            elif presented:
                draw_smooth_cells(painter, area, presented.seen)
            else:
                self._draw_handwriting(painter)
            edge = colours.warning if presented else colours.accent if self.hasFocus() else colours.edge
            painter.setPen(QPen(QColor(edge), 2.5 if presented else 1.5))
            painter.drawRoundedRect(area.adjusted(-1, -1, 1, 1), 3, 3)
            if not presented:
                self._mark_noise(painter)
            if self.hasFocus() and self._keys_in_use:
                painter.setPen(QPen(QColor(colours.accent), 3))
                painter.drawRect(self.cell(*self._inside(self._cursor)).adjusted(1, 1, -1, -1))

    def _draw_handwriting(self, painter: QPainter) -> None:
        under, strokes = self._pen.trace
        draw_smooth_cells(painter, self.area(), under)
        draw_strokes(painter, self.area(), self.cell(0, 0).width(), strokes)
        if not self._stimulus.seen.any():
            write(painter, self.area(), tr("Write here"), theme.colours.faint)

    def _mark_noise(self, painter: QPainter) -> None:
        """A flipped cell is marked with a cross, so that it can be seen without colour too."""
        seen, side = self._stimulus.seen, self.cell(0, 0).width()
        flipped = np.argwhere(seen != self._document.drawing)
        if is_pad(self._document.alphabet.size):
            pixels = np.where(seen != self._document.drawing, Scale.ink().pixels(seen), 0)
            draw_cells(painter, self.area(), pixels, gaps=False)
        painter.setPen(QPen(QColor(FLIPPED), max(1, side / 12), c=Qt.PenCapStyle.RoundCap))
        centres = (flipped[:, ::-1] + 0.5) * side + self.area().topLeft().toTuple()
        for arm in 0.2 * side * np.array([[1, 1], [1, -1]]):
            draw_lines(painter, np.stack([centres - arm, centres + arm], axis=1))

    # Qt turns a tablet's and a finger's events into these.
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._stimulus.presentation:
            return self._stimulus.dismiss()
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            is_eraser_tip = event.pointerType() == QPointingDevice.PointerType.Eraser
            self._keys_in_use = False
            self._pen.press(
                self._point(event), self.erasing or is_eraser_tip or event.button() != Qt.MouseButton.LeftButton
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pen.move(self._point(event))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pen.release()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in CLEAR_KEYS:
            event.accept()  # or the menu's Delete would take a pattern from the alphabet
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (row, column) = Qt.Key(event.key()), self._inside(self._cursor)
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return self.entered.emit()
        if key in CLEAR_KEYS:
            return self.cleared.emit()
        if key in ARROWS:
            self._cursor = row, column = self._inside((row + ARROWS[key][0], column + ARROWS[key][1]))
            self._pen.move(complex(column + 0.5, row + 0.5))  # while Space is held
        elif key == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                self._stimulus.dismiss()
                self._pen.press(complex(column + 0.5, row + 0.5), self.erasing)
        elif event.text().strip() and event.text().isprintable():
            return self.typed.emit(event.text())
        else:
            return super().keyPressEvent(event)
        self._keys_in_use = True
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._pen.release()

    def _point(self, event: QMouseEvent) -> complex:
        return point_in(self.area(), self._document.drawing.shape, event.position())

    def _inside(self, cell: tuple[int, int]) -> tuple[int, int]:
        height, width = self._document.drawing.shape
        return min(max(cell[0], 0), height - 1), min(max(cell[1], 0), width - 1)
