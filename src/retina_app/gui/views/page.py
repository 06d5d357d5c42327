"""A photograph with a box round each character, and what is known of it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from ...arrays import Cells
from ...formats.pictures.lines import Character
from ...language import tr
from ...learning.recogniser import Answer
from ..look import theme
from .figure import Canvas
from .pixels import fitted, image_of_picture
from .text import write

Lines = Sequence[Sequence[Character]]
Caption = tuple[str, str]  # a text and its colour
MARGIN = 0.04  # of the picture, shown round the writing


class PageView(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Page"))
        self._image, self._shown = QImage(), QRectF(0, 0, 1, 1)
        self._lines: Lines = []
        self.captions: list[list[Caption]] = []

    def show_picture(self, picture: Cells, lines: Lines) -> None:
        """Shows the part of the (height, width, 3) picture that holds these lines."""
        height, width = picture.shape[:2]
        self._image = image_of_picture(picture)
        corners, margin = np.array([each.box for line in lines for each in line]), MARGIN * max(width, height)
        written = QRectF(
            QPointF(*corners[:, :2].min(axis=0) - 2 * margin), QPointF(*corners[:, 2:].max(axis=0) + margin)
        )
        self._shown = written.intersected(QRectF(self._image.rect()))
        self.redraw()

    def show_answers(self, lines: Lines, answers: Sequence[Sequence[Answer]]) -> None:
        # The photograph is light whatever the theme, so the light theme's colours are used.
        inks = {True: theme.LIGHT.good, False: theme.LIGHT.warning}
        self._lines = lines
        self.captions = [[(each.best, inks[each.verdict == "recognised"]) for each in line] for line in answers]
        self.redraw()

    def show_lines(self, lines: Lines, names: Sequence[str]) -> None:
        """Gives each line a colour. Its characters show its label; without a label, the first shows its number."""
        self._lines, self.captions = lines, []
        for row, (name, line) in enumerate(zip(names, lines, strict=True)):
            colour = theme.LIGHT.series[row % len(theme.LIGHT.series)]
            texts = [name or tr("Line {n}", n=row + 1)] + [name for _ in line[1:]]
            self.captions.append([(text, colour) for text in texts])
        self.redraw()

    def draw(self, painter: QPainter) -> None:
        area = fitted(QRectF(self.rect()), self._shown.width(), self._shown.height(), whole=False)
        zoom = area.width() / self._shown.width()
        origin = area.topLeft() - self._shown.topLeft() * zoom
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, self._image, self._shown)
        for line, captions in zip(self._lines, self.captions, strict=False):
            for character, (text, colour) in zip(line, captions, strict=True):
                top_left, bottom_right = (QPointF(*character.box[k : k + 2]) * zoom + origin for k in (0, 2))
                box = QRectF(top_left, bottom_right).adjusted(-3, -3, 3, 3)
                painter.setPen(QPen(QColor(colour), 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 3, 3)
                if text:
                    width = min(1.15 * painter.fontMetrics().horizontalAdvance(text) + 6, theme.em(6))
                    tag = QRectF(box.left(), box.top() - theme.em(), width, theme.em())
                    painter.setBrush(QColor(colour))
                    painter.drawRoundedRect(tag, 3, 3)
                    write(painter, tag, text, "#ffffff", bold=True)
