"""The colours of a picture, from which a small map makes a palette."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from ..analysis.samples import SampleKind, Samples, from_points
from ..arrays import Array
from ..formats.pictures.load import load_colours
from ..language import tr_noop
from ..learning.maps.map import Map
from ..learning.maps.space import nearest_in_data
from .source import ANY, Drawings, Source, count_setting, user_data

PICTURE = SampleKind(
    "picture",
    tr_noop("Colours of a picture"),
    dimensions=3,
    recipe="palette",
    first_view="picture",
    is_pictured=True,
    figure="picture",
    when_empty=tr_noop("Open a picture to map its colours."),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class PictureSource(Source):
    is_read_from_a_file = True

    kind: SampleKind = PICTURE
    picture: Array | None = user_data(ANY, ANY, 3, dtype=np.uint8)
    count: int = count_setting()

    def samples(self, drawings: Drawings) -> Samples:
        if self.picture is None:
            return from_points(self.kind, None)
        pixels = self.picture.reshape(-1, 3)
        chosen = np.random.default_rng(0).choice(len(pixels), min(self.count, len(pixels)), replace=False)
        return replace(from_points(self.kind, pixels[chosen] / 255), picture=self.picture)

    def with_file(self, path: Path) -> Self:
        return replace(self, picture=load_colours(path))


def repainted(neurons: Map, picture: Array) -> Array:
    """A (height, width, 3) picture in which each pixel takes its winner's colour."""
    palette = (255 * np.clip(neurons.weights, 0, 1)).round().astype(np.uint8)
    return palette[nearest_in_data(picture.reshape(-1, 3) / 255, neurons.weights)[:, 0]].reshape(picture.shape)


def sunset(width: int = 360, height: int = 240) -> Array:
    """A picture of smooth colours, on which a small palette shows: (height, width, 3)."""
    y, x = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    sky = np.array([[30, 50, 130], [150, 90, 170], [245, 125, 90], [255, 205, 110]])
    mirrored = 0.62 - np.abs(y - 0.62)
    picture = np.stack([np.interp(mirrored, [0, 0.3, 0.5, 0.62], channel) for channel in sky.T], axis=-1)
    sun = np.hypot((x - 0.66 + 0.012 * np.sin(150 * y) * (y > 0.62)) * width / height, mirrored - 0.48)
    picture += np.clip(np.exp(-(sun - 0.07) / 0.05), 0, 1)[..., None] * ([255, 248, 205] - picture)
    picture[y > 0.62] *= [0.55, 0.75, 0.95]
    hills = 0.42 + 0.4 * x + 0.03 * np.sin(17 * x), 0.74 + 0.3 * x + 0.03 * np.sin(9 * x)
    for ridge, foot, colour in zip(hills, (0.62, 1), ([75, 60, 115], [50, 135, 70]), strict=True):
        inside = (y > ridge) & (y <= foot)
        picture[inside] = (1 - 2.5 * (y - ridge)[inside, None]) * colour
    return picture.clip(0, 255).astype(np.uint8)
