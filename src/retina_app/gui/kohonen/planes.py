"""Component planes: the map coloured by each dimension in turn."""

from ...language import number, tr
from ..state.scene import Scene
from ..views.pixels import Scale
from ..views.sheet import Picture, PictureSheet


class Planes(PictureSheet):
    def __init__(self) -> None:
        super().__init__(tr("Component planes"))

    def show_scene(self, scene: Scene) -> None:
        if not scene.map or not (lattice := scene.map.lattice):
            return self.say(tr("Component planes need a map with rows and columns."))
        planes = scene.samples.in_own_units(scene.map.weights).T.reshape(-1, lattice.rows, lattice.columns)
        lows, highs = planes.min(axis=(1, 2)).tolist(), planes.max(axis=(1, 2)).tolist()
        stops = Scale.spanning(planes[0]).stops
        pictures = [
            Picture(name, plane, Scale(low, high, stops), note=f"{_short(low, high)} … {_short(high, low)}")
            for name, plane, low, high in zip(scene.samples.names, planes, lows, highs, strict=True)
        ]
        self.staggered = lattice.hexagonal
        self.show_pictures(pictures, (Scale(0, 1, stops, ""), tr("lowest"), tr("highest")))


def _short(value: float, other: float) -> str:
    return number(0 if abs(value) < 1e-3 * abs(other) else value, ".3g")
