"""A grid of numbers in colour, whose cells can be chosen with the mouse or the keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen

from ...arrays import Array, Floats, Indices
from ...language import tr
from ..look import theme
from .figure import ARROWS, Canvas, Rows
from .pixels import Scale, cell_at, cell_box, draw_cells, readable_on
from .text import RIGHT, scale_font, write, write_title, write_upwards


@dataclass(frozen=True, eq=False)
class Grid:
    values: Floats  # NaN is left blank
    scale: Scale
    row_names: Sequence[str]
    column_names: Sequence[str]
    row_title: str
    column_title: str
    text: Callable[[float], str]  # what a cell shows
    tip: Callable[[int, int], str]
    crossed: Array | None = None  # true for the cells that show a cross instead of a number
    crossed_meaning: str = ""


class HeatMap(Canvas):
    usual_size = 46, 32
    chosen = Signal(int, int)
    grid: Grid

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.current: tuple[int, int] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_grid(self, grid: Grid) -> None:
        self.grid = grid
        self.redraw()

    def area(self) -> QRectF:
        longest = max(map(self.fontMetrics().horizontalAdvance, self.grid.row_names[:50]))
        left = theme.em(1.6) + min(longest + 6, max(theme.em(5), 0.2 * self.box.width()))
        return self.box.adjusted(left, theme.em(1.5), -2, -theme.em(2.4))

    def cell(self, row: int, column: int) -> QRectF:
        return cell_box(self.area(), self.grid.values.shape, row, column)

    def table(self) -> Rows:
        grid = self.grid
        rows = zip(grid.row_names, np.where(np.isnan(grid.values), None, grid.values).tolist(), strict=True)  # type: ignore[call-overload]
        return [[f"{grid.row_title} / {grid.column_title}", *grid.column_names], *([name, *row] for name, row in rows)]

    def draw(self, painter: QPainter) -> None:
        grid, area, line = self.grid, self.area(), theme.em(1.15)
        pixels, first, (rows, columns) = grid.scale.pixels(grid.values), self.cell(0, 0), grid.values.shape
        draw_cells(painter, area, pixels)
        write_title(painter, self.box.width(), self.accessibleName())
        crossed = np.zeros(pixels.shape, bool) if grid.crossed is None else grid.crossed
        for row, column in np.argwhere(crossed).tolist():
            painter.fillRect(self.cell(row, column).adjusted(1, 1, -1, -1), QColor(theme.colours.warning_wash))
            write(painter, self.cell(row, column), "×", theme.colours.bad, bold=True)
        foot = QRectF(area.left(), self.box.height() - line, area.width(), line)
        if crossed.any():
            write(painter, foot, f"× {grid.crossed_meaning}", theme.colours.bad, RIGHT)
        write(painter, foot, grid.column_title)
        write_upwards(painter, QRectF(0, area.top(), line, area.height()), grid.row_title)

        scale_font(painter, np.clip(min(first.height() / line, first.width() / theme.em(1.8)), 0.6, 1.1))
        metrics = painter.fontMetrics()
        for row in range(0, rows, int(np.ceil(0.7 * metrics.height() / max(first.height(), 0.01)))):
            box = QRectF(line, self.cell(row, 0).top(), area.left() - line - 4, first.height())
            write(painter, box, grid.row_names[row], align=RIGHT)
        widest = min(max(map(metrics.horizontalAdvance, grid.column_names[:50])) + 3, theme.em(3))
        every = int(np.ceil(widest / max(first.width(), 0.01)))
        for column in range(0, columns, every):
            middle, width = self.cell(0, column).center().x(), every * first.width()
            write(painter, QRectF(middle - width / 2, area.bottom() + 1, width, line), grid.column_names[column])
        if first.height() >= 0.8 * metrics.height():
            for row, column in np.argwhere(np.isfinite(grid.values) & ~crossed).tolist():
                if metrics.horizontalAdvance(text := grid.text(grid.values[row, column])) < first.width():
                    ink = readable_on(QColor.fromRgba(int(pixels[row, column])))
                    write(painter, cell_box(area, pixels.shape, row, column), text, ink)
        if self.current:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(theme.colours.bad), 2.5))
            painter.drawRect(self.cell(*self.current))

    def tip_at(self, x: float, y: float) -> str:
        cell = cell_at(self.area(), self.grid.values.shape, x, y)
        return self.grid.tip(*cell) if cell else ""

    def click_at(self, x: float, y: float) -> None:
        if cell := cell_at(self.area(), self.grid.values.shape, x, y):
            self._choose(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := ARROWS.get(Qt.Key(event.key()))) and not self.blank:
            last = np.subtract(self.grid.values.shape, 1)
            self._choose(*np.add(self.current or (0, 0), move).clip(0, last).tolist())
        else:
            super().keyPressEvent(event)

    def _choose(self, row: int, column: int) -> None:
        self.current = row, column
        self.update()
        self.chosen.emit(row, column)


class ConfusionMap(HeatMap):
    """Which labels are taken for which."""

    def __init__(self) -> None:
        super().__init__(tr("Confusions (%)"))

    def show_counts(self, counts: Indices, labels: list[str], guesses: list[str], as_shares: bool = True) -> None:
        """`counts` is (labels, guesses). With `as_shares`, each row adds up to 100."""
        shares = 100 * counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

        def tip(row: int, column: int) -> str:
            names = {"label": labels[row], "guess": guesses[column]}
            return tr("“{label}” taken for “{guess}”: {n} times.", n=counts[row, column], **names)

        def text(value: float) -> str:
            return f"{value:.0f}" if value > 0.5 else ""

        # The colours rise steeply at first, because the rare confusions are the interesting ones.
        stops = theme.colours.diverging
        values = shares if as_shares else counts.astype(float)
        scale = Scale(0, 100 if as_shares else values.max(), (stops[2], stops[1], *[stops[0]] * 3))
        self.show_grid(Grid(values, scale, labels, guesses, tr("true label"), tr("best guess"), text, tip))
