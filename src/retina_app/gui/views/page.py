"""A photograph with a box round each character, and what is known of it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from ...arrays import Cells
from ...language import tr
from ...learning.recogniser import Answer
from ..look import theme
from .figure import Canvas, write
from .pixels import fitted

Box = tuple[int, int, int, int]  # left, top, right, bottom
Caption = tuple[str, str]  # a text and its colour
MARGIN = 0.04  # of the picture, shown round the writing


class PageView(Canvas):
    def __init__(self, picture: Cells, lines: Sequence[Sequence[Box]]) -> None:
        super().__init__(tr("Page"))
        height, width = picture.shape[:2]
        self._image = QImage(
            np.ascontiguousarray(picture).data, width, height, 3 * width, QImage.Format.Format_RGB888
        ).copy()
        self._lines = lines
        self.captions: list[list[Caption]] = []
        corners, margin = np.array([box for line in lines for box in line]), MARGIN * max(width, height)
        written = QRectF(
            QPointF(*corners[:, :2].min(axis=0) - 2 * margin), QPointF(*corners[:, 2:].max(axis=0) + margin)
        )
        self._shown = written.intersected(QRectF(self._image.rect()))

    def show_answers(self, answers: Sequence[Sequence[Answer]] | None) -> None:
        if not answers:
            return self.show_lines([""] * len(self._lines))
        inks = {True: theme.LIGHT.good, False: theme.LIGHT.warning}  # on paper, whatever the theme
        self.captions = [[(each.best, inks[each.verdict == "recognised"]) for each in line] for line in answers]
        self.update()

    def show_lines(self, names: Sequence[str]) -> None:
        """Each line in a colour of its own, under its label or else its number."""
        inks = theme.LIGHT.series
        self.captions = [
            [(name or tr("Line {n}", n=row + 1) * (place == 0), inks[row % len(inks)]) for place in range(len(line))]
            for row, (name, line) in enumerate(zip(names, self._lines, strict=True))
        ]
        self.update()

    def draw(self, painter: QPainter) -> None:
        area = fitted(QRectF(self.rect()), self._shown.width(), self._shown.height(), whole=False)
        zoom = area.width() / self._shown.width()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, self._image, self._shown)
        for line, captions in zip(self._lines, self.captions, strict=False):
            for (left, top, right, bottom), (text, colour) in zip(line, captions, strict=True):
                corner = area.topLeft() + (QPointF(left, top) - self._shown.topLeft()) * zoom
                box = QRectF(corner.x(), corner.y(), (right - left) * zoom, (bottom - top) * zoom).adjusted(
                    -3, -3, 3, 3
                )
                painter.setPen(QPen(QColor(colour), 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 3, 3)
                if text:
                    width = min(1.15 * painter.fontMetrics().horizontalAdvance(text) + 6, theme.em(6))
                    tag = QRectF(box.left(), box.top() - theme.em(), width, theme.em())
                    painter.setBrush(QColor(colour))
                    painter.drawRoundedRect(tag, 3, 3)
                    write(painter, tag, text, "#ffffff", bold=True)
