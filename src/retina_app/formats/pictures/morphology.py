"""Thickens and thins the shapes in a picture. The results are SciPy's, but its filters are several times slower."""

import numpy as np

from ...arrays import Array

EIGHT_WAYS = np.ones((3, 3), bool)  # Pixels that touch at a corner are connected.


def dilated(picture: Array, side: int) -> Array:
    """The largest value in a square of this side around each pixel of a (height, width, ...) picture."""
    return _over_square(np.maximum, picture, side // 2, (side - 1) // 2)


def eroded(picture: Array, side: int) -> Array:
    """The smallest value in the same square."""
    return _over_square(np.minimum, picture, side // 2, (side - 1) // 2)


def closed(picture: Array, side: int) -> Array:
    """The picture without the dark marks, or the holes in a mask, that are narrower than `side`."""
    return eroded(_over_square(np.maximum, picture, (side - 1) // 2, side // 2), side)


def _over_square(choose: np.ufunc, picture: Array, before: int, after: int) -> Array:
    steps = doubling_steps(after) + [-step for step in doubling_steps(before)]
    return combined(choose, picture, [(step, 0) for step in steps] + [(0, step) for step in steps])


def doubling_steps(length: int) -> list[int]:
    """1, 2, 4… and a remainder, which add up to `length`. Any shorter distance is the sum of some of them."""
    steps = [2**power for power in range(length.bit_length() - 1)]
    return [*steps, length - sum(steps)] if length else []


def combined(choose: np.ufunc, picture: Array, offsets: list[tuple[int, int]]) -> Array:
    """For each (down, right) offset in turn, each pixel chooses between itself and its neighbour at that offset."""
    picture = picture.copy()
    for down, right in offsets:
        here, there = (_having(down), _having(right)), (_having(-down), _having(-right))
        picture[here] = choose(picture[here], picture[there])
    return picture


def _having(step: int) -> slice:
    """Along one axis, the pixels that have a neighbour at this step."""
    return slice(None, -step) if step > 0 else slice(-step, None)


def border(picture: Array) -> Array:
    """(n,): the pixels on the four edges of a (height, width) picture."""
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
