"""Clouds of points for a map to unfold over, inside the unit square or cube."""

import numpy as np

from ..arrays import Array, Cells, Floats

CLUSTER_CENTRES = np.array([[0.2, 0.22], [0.78, 0.2], [0.2, 0.78], [0.76, 0.76]])


def shape(name: str, count: int) -> Floats:
    random = np.random.default_rng(0)
    u, v, w = random.random((3, count))
    match name:
        case "square":
            return np.column_stack([u, v])
        case "triangle":
            return np.column_stack([0.5 + (u - 0.5) * np.sqrt(v), 1 - np.sqrt(v)])
        case "ring":
            return 0.5 + _polar(np.sqrt(0.3**2 + u * (0.5**2 - 0.3**2)), v)
        case "cross":  # five equal squares
            corners = np.array([[1, 0], [0, 1], [1, 1], [2, 1], [1, 2]])
            return (corners[(w * 5).astype(int)] + np.column_stack([u, v])) / 3
        case "spiral":
            along = np.sqrt(0.03 + 0.97 * u)
            return 0.5 + _polar(0.47 * along + 0.05 * (v - 0.5), 2.25 * along)
        case "clusters":
            return CLUSTER_CENTRES[(w * len(CLUSTER_CENTRES)).astype(int)] + _polar(0.14 * np.sqrt(u), v)
        case "surface":
            return np.column_stack([u, v, 0.5 + 0.22 * np.sin(5.5 * u) * np.cos(3.5 * v)])
        case "colours":
            return np.column_stack([u, v, w])
    raise KeyError(name)


def points_in_ink(drawing: Cells, count: int) -> Floats:
    """Points spread evenly over the inked cells of a drawing."""
    inked = np.argwhere(drawing[::-1].T)
    if not len(inked):
        return np.empty((0, 2))
    random = np.random.default_rng(0)
    cells = inked[random.integers(len(inked), size=count)] + random.random((count, 2))
    return 0.5 + (cells - np.array(drawing.shape[::-1]) / 2) / max(drawing.shape)


def scattered_cities(count: int = 30) -> Floats:
    return 0.04 + 0.92 * np.random.default_rng(3).random((count, 2))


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


def _polar(radius: Floats, turns: Floats) -> Floats:
    return np.column_stack([radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)])
