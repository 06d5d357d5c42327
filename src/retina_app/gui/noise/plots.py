"""The curves of the Noise tab, and the fragile cells."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ...analysis.noise import SHARE_TITLES, Sweep
from ...arrays import Array, Cells
from ...language import tr, tr_count, tr_noop
from ...project.comparison import Comparison
from ...project.results import MapResult
from ...project.work import Project
from ..look import theme
from ..views.figure import Canvas, Rows
from ..views.pixels import draw_pattern
from ..views.plot import DASHES, Curve, Plot
from ..views.shapes import draw_rings
from ..views.text import write_hint, write_title

FIGURE_TITLES = {
    "accuracy": tr_noop("Accuracy"),
    "verdicts": tr_noop("Verdicts"),
    "confusion": tr_noop("Confusions"),
    "fragile": tr_noop("Fragile cells"),
}


def noise_figures(project: Project) -> list[str]:
    """The figures that apply, for the window, the command and the report. Only a drawing has fragile cells."""
    return [name for name in FIGURE_TITLES if name != "fragile" or project.data_kind.uses_retina]


class AccuracyPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Accuracy (%)"), tr("noise (%)"))

    def show_comparison(self, comparison: Comparison, project: Project, level: float | None = None) -> None:
        sweep, results = comparison.learned, comparison.results
        x, curves = 100 * np.array(sweep.levels), []
        self.x_title = _noise_title(sweep)
        for each in filter(None, (sweep, comparison.tested)):
            low, high = each.band
            for place, (result, name) in enumerate(zip(results, comparison.names(project), strict=True)):
                if result.recogniser in each.networks:
                    index, style = each.networks.index(result.recogniser), DASHES[place % 3]
                    name, style = (name, style) if each is sweep else (tr("test: {name}", name=name), "dotted")
                    band, colour = (100 * low[index], 100 * high[index]), theme.result_colour(result.number)
                    if isinstance(result, MapResult):  # Maps take their colours from the other end of the palette.
                        colour = theme.series_colour(-result.number - 1)
                    curves.append(Curve(name, x, 100 * each.accuracy[index], colour, 2, style, band))
        if sweep.limit is not None:
            curves.append(Curve(tr("Limit"), x, 100 * sweep.limit, QColor(theme.colours.text), 1.2))
        self.show_curves(curves, (0, x[-1]), (0, 100), 100 * level if level else None)


class VerdictPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Verdicts (%)"), tr("noise (%)"))

    def show_sweep(self, sweep: Sweep, index: int, level: float | None = None) -> None:
        x, colours = 100 * np.array(sweep.levels), theme.colours
        self.x_title = _noise_title(sweep)
        inks = colours.good, colours.bad, colours.muted, colours.warning
        curves = [
            Curve(tr(title), x, 100 * sweep.shares[name][index], QColor(ink), 2, dash)
            for (name, title), ink, dash in zip(SHARE_TITLES.items(), inks, DASHES, strict=True)
        ]
        self.show_curves(curves, (0, x[-1]), (0, 100), 100 * level if level else None)


def _noise_title(sweep: Sweep) -> str:
    return tr(sweep.trials.noise.level_title)


class FragileCells(Canvas):
    """The drawing, with a ring on each cell whose flip changes the answer."""

    pattern: Cells = np.zeros((0, 0), np.uint8)
    fragile: Array

    def __init__(self) -> None:
        super().__init__(tr("Fragile cells"))

    def show_pattern(self, pattern: Cells, fragile: Array) -> None:
        self.pattern, self.fragile = pattern, fragile
        self.redraw()

    def table(self) -> Rows:
        cells = np.ndindex(self.pattern.shape)
        rows = ([r + 1, c + 1, int(self.pattern[r, c]), int(self.fragile[r, c])] for r, c in cells)
        return [["row", "column", "ink", "fragile"], *rows]

    def draw(self, painter: QPainter) -> None:
        line, box = theme.em(1.15), QRectF(self.rect())
        write_title(painter, self.width(), self.accessibleName())
        area = draw_pattern(painter, box.adjusted(0, 1.4 * line, 0, -2.4 * line), self.pattern)
        side = area.width() / self.pattern.shape[1]
        centres = (np.argwhere(self.fragile)[:, ::-1] + 0.5) * side + area.topLeft().toTuple()
        draw_rings(painter, centres, side / 2, "#e8890c", max(1, side / 8))
        count = int(self.fragile.sum())
        text = tr_count(
            "One flip of the ringed cell changes the answer.",
            "One flip of any of the {n} ringed cells changes the answer.",
            count,
        )
        below = QRectF(0, area.bottom() + 4, self.width(), 2.3 * line)
        write_hint(painter, below, text if count else tr("No single flip changes the answer."))
