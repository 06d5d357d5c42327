"""Component planes: the map coloured by each dimension in turn."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...language import number, tr
from ..look import theme
from ..state.scene import MapMoment
from ..views.pixels import Scale
from ..views.sheet import Picture, PictureSheet
from .map_view import draw_heading

MOST_PLANES = 400


class Planes(PictureSheet):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.heading, self._left_out = "", 0

    @property
    def _top(self) -> int:
        return theme.em(3)

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        more = f" ({tr('and {n} more', n=self._left_out)})" if self._left_out else ""
        draw_heading(painter, self.width(), self.heading + more)
        legend = Scale(0, 1, theme.colours.sequential, "")
        legend.draw_legend(painter, QRectF(0, theme.em(1.4), self.width(), theme.em(1.3)), tr("lowest"), tr("highest"))

    def show_moment(self, moment: MapMoment) -> None:
        scene, self.heading = moment.scene, f"{self.accessibleName()} · {moment.title}"
        if not scene.map or not (lattice := scene.map.lattice):
            return
        planes = (
            scene.samples.in_own_units(scene.map.weights).T[:MOST_PLANES].reshape(-1, lattice.rows, lattice.columns)
        )
        self._left_out = scene.samples.dimensions - len(planes)
        lows, highs = planes.min(axis=(1, 2)).tolist(), planes.max(axis=(1, 2)).tolist()
        stops = theme.colours.sequential
        pictures = [
            Picture(name, plane, Scale(low, high, stops), note=f"{_short(low, high)} … {_short(high, low)}")
            for name, plane, low, high in zip(scene.samples.names, planes, lows, highs, strict=False)
        ]
        self.staggered = lattice.hexagonal
        self.show_pictures(pictures, None)


def _short(value: float, other: float) -> str:
    return number(0 if abs(value) < 1e-3 * abs(other) else value, ".3g")
