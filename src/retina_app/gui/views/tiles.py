"""A scrolling list of labelled thumbnails that stays quick at any length."""

from collections.abc import Collection, Sequence

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ...arrays import Array
from ..look import theme
from .pixels import draw_pattern
from .text import scale_font, write, write_hint

Index = QModelIndex | QPersistentModelIndex


class Tiles(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.patterns: Array = np.zeros((0, 1, 1))
        self.labels: Sequence[str] = []
        self.flagged: Collection[int] = ()
        self.counts: Sequence[int] = ()  # given when each tile stands for several drawings
        self.hint = ""
        self.compact = False
        # With a model written in Python, Qt would call Python once for each tile at each layout.
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_patterns(self, patterns: Array, labels: Sequence[str], counts: Sequence[int] = ()) -> None:
        self.patterns, self.labels, self.counts = patterns, labels, counts
        self._model.setStringList(labels)

    def tile_size(self) -> QSize:
        return QSize(theme.em(3.05 if self.compact else 3.55), theme.em(4.15))

    def sizeHint(self) -> QSize:
        return QSize(self.tile_size().width() * 3, self.tile_size().height() * (1 if self.compact else 2) + 2)

    def minimumSizeHint(self) -> QSize:
        return self.tile_size()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.labels:
            with QPainter(self.viewport()) as painter:
                write_hint(painter, self.viewport().rect(), self.hint)


class _Painter(QStyledItemDelegate):
    def __init__(self, tiles: Tiles) -> None:
        super().__init__(tiles)
        self._tiles = tiles

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._tiles.tile_size()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours, line = index.row(), theme.colours, theme.em(1.1)
        box, state = QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5), option.state
        flagged, selected = row in self._tiles.flagged, bool(state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or flagged or state & QStyle.StateFlag.State_MouseOver:
            painter.setBrush(QColor(colours.warning_wash if flagged else colours.wash))
            edge = colours.accent if selected else colours.warning if flagged else colours.wash
            painter.setPen(QPen(QColor(edge), 1.5))
            painter.drawRoundedRect(box, 6, 6)
        picture = box.adjusted(3, 3, -3, -line)
        if self._tiles.counts:
            picture.adjust(0, 0, 0, -0.65 * line)
            font = painter.font()
            scale_font(painter, 0.8)
            write(painter, box.adjusted(0, box.height() - 0.85 * line, 0, 0), f"×{self._tiles.counts[row]}")
            painter.setFont(font)
            box.adjust(0, 0, 0, -0.7 * line)
        draw_pattern(painter, picture, self._tiles.patterns[row])
        label = self._tiles.labels[row]
        caption = QRectF(box.left() + 1, box.bottom() - line, box.width() - 2, line)
        write(painter, caption, f"⚠ {label}" if flagged else label, theme.label_colour(label), bold=len(label) < 5)
        painter.restore()
