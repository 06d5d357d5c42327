"""The retina: a grid to fill in or, when it is large, a pad to write on. Mouse, pen, finger and keys all draw."""

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPointingDevice
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...language import tr
from ...learning.recogniser import Answer
from ..controls.widgets import refresh_on
from ..look import theme
from ..state.document import Document
from ..state.pad import Pad, PadCharacter, is_pad
from ..state.pen import Pen
from ..state.stimulus import Stimulus
from ..views.figure import ARROWS
from ..views.ink import draw_smooth_cells, draw_strokes
from ..views.pixels import Scale, cell_box, draw_cells, fitted, point_in
from ..views.shapes import draw_lines
from ..views.text import write

FLIPPED = "#e8890c"  # the colour of the cross on a cell that the noise has flipped
BOX_MARGIN = 5  # pixels
INSET = 0.3  # the size of the noise preview, as a share of the pad's side
CLEAR_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


class RetinaView(QWidget):
    entered = Signal()
    cleared = Signal()
    typed = Signal(str)  # the start of a label

    def __init__(self, document: Document, stimulus: Stimulus, pad: Pad) -> None:
        super().__init__()
        self._document, self._stimulus, self._pen = document, stimulus, Pen(document)
        self._pad = pad
        self._tool: Pen | Pad = self._pen  # the one that the mouse pressed last
        self._answers: list[Answer] = []  # for the characters on the pad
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
        refresh_on(self.refresh, stimulus.changed, pad.changed)

    def refresh(self) -> None:
        self._answers = self._pad.answers() if self._pad.has_several else []
        # While the window is busy, Qt keeps only the last of the mouse's moves, which would cut a stroke's corners.
        is_grid = not is_pad(self._document.alphabet.size)
        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, is_grid)
        self.update()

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
                self._mark_noise(painter, self._inset() if self._pad.selected else area)
            if self.hasFocus() and self._keys_in_use:
                painter.setPen(QPen(QColor(colours.accent), 3))
                painter.drawRect(self.cell(*self._inside(self._cursor)).adjusted(1, 1, -1, -1))

    def _draw_handwriting(self, painter: QPainter) -> None:
        pad, area = self._pad, self.area()
        if not pad.takes_strokes:
            return draw_smooth_cells(painter, area, self._document.drawing)
        painter.fillRect(area, QColor(theme.colours.paper))
        if pad.has_several:
            self._draw_answers(painter)
        draw_strokes(painter, area, self.cell(0, 0).width(), strokes := pad.strokes)
        if not strokes and not self._stimulus.seen.any():
            write(painter, area, tr("Write here"), theme.colours.faint)
        elif pad.selected and self._stimulus.level:
            draw_cells(painter, self._inset(), Scale.ink().pixels(self._stimulus.seen), gaps=False)
            painter.setPen(QPen(QColor(theme.colours.edge), 1))
            painter.drawRect(self._inset())

    def _draw_answers(self, painter: QPainter) -> None:
        """Draw a box around the selected character, and write each character's answer under it."""
        colours, area = theme.colours, self.area()
        painter.save()
        if selected := self._pad.selected:
            painter.setPen(QPen(QColor(colours.accent), 1.5))
            painter.setBrush(theme.faded(QColor(colours.accent), 0.08))
            painter.drawRoundedRect(self.box_of(selected), 5, 5)
        font = painter.font()
        font.setPixelSize(max(theme.em(0.9), round(area.height() / 16)))
        painter.setFont(font)
        height = 1.3 * font.pixelSize()
        for character, answer in zip(self._pad.writing.characters, self._answers, strict=False):
            box = self.box_of(character)
            width = max(box.width(), 2 * height)
            caption = QRectF(box.center().x() - width / 2, min(box.bottom(), area.bottom() - height), width, height)
            colour = colours.good if answer.verdict == "recognised" else colours.warning
            write(painter, caption, answer.marked, colour, bold=True)
        painter.restore()

    def box_of(self, character: PadCharacter) -> QRectF:
        corners = (QPointF(point.real, point.imag) for point in (character.top_left, character.bottom_right))
        box = QRectF(*(self.area().topLeft() + corner * self.cell(0, 0).width() for corner in corners))
        return box.adjusted(-BOX_MARGIN, -BOX_MARGIN, BOX_MARGIN, BOX_MARGIN)

    def _inset(self) -> QRectF:
        """The corner of the pad that shows the selected character as the network sees it, with its noise."""
        return QRectF(self.area().topLeft(), self.area().size() * INSET)

    def _mark_noise(self, painter: QPainter, area: QRectF) -> None:
        """A flipped cell is marked with a cross, so that it can be seen without colour too."""
        seen = self._stimulus.seen
        flipped, side = np.argwhere(seen != self._document.drawing), area.width() / seen.shape[1]
        if is_pad(self._document.alphabet.size):
            pixels = np.where(seen != self._document.drawing, Scale.ink().pixels(seen), 0)
            draw_cells(painter, area, pixels, gaps=False)
        painter.setPen(QPen(QColor(FLIPPED), max(1, side / 12), c=Qt.PenCapStyle.RoundCap))
        centres = (flipped[:, ::-1] + 0.5) * side + area.topLeft().toTuple()
        for arm in 0.2 * side * np.array([[1, 1], [1, -1]]):
            draw_lines(painter, np.stack([centres - arm, centres + arm], axis=1))

    # Qt also calls the mouse methods for a tablet or a finger.
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._stimulus.presentation:
            return self._stimulus.dismiss()
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            is_eraser_tip = event.pointerType() == QPointingDevice.PointerType.Eraser
            self._keys_in_use = False
            self._tool = self._pad if self._pad.takes_strokes else self._pen
            self._tool.press(
                self._point(event), self.erasing or is_eraser_tip or event.button() != Qt.MouseButton.LeftButton
            )
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._tool.move(self._point(event))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._tool.release()
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in CLEAR_KEYS:
            event.accept()  # Otherwise the menu's Delete would take a pattern from the alphabet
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
