"""What a drag on the plane does. Each kind of drag is made when the button is pressed, then follows the mouse."""

from collections.abc import Callable

import numpy as np

from ...analysis.plane import Line, Plane, layer_with_line
from ...arrays import Array, Floats
from ...data import Data, Dataset
from ...language import tr
from ..state.document import Document, strokes
from ..state.network_player import NetworkPlayer
from .plane_scene import MOST_POINTS, PlaneScene

Drag = Callable[[complex], None]  # called with each place that the mouse reaches
SPRAY_SPACING, SPRAY_SPREAD = 0.015, 0.008  # All these lengths are shares of the plane's side.
ERASER = 0.045
REACH = 0.03  # how near the mouse must be to drag something


def line_drag(player: NetworkPlayer, shown: PlaneScene, line: Line, start: complex) -> Drag:
    """A grip turns the line about the other grip. Anywhere else, the line slides to the mouse."""
    network, stroke, (first, second) = shown.network, next(strokes), line.grips
    assert network

    def drag(place: complex) -> None:
        if abs(start - first) < REACH:
            moved = line.through(place, second)
        elif abs(start - second) < REACH:
            moved = line.through(first, place)
        else:
            moved = line.moved_to(place)
        player.set_by_hand([layer_with_line(network, shown.plane, moved, shown.learned)], stroke)

    return drag


def spray(document: Document, plane: Plane, label: str, start: complex) -> Drag:
    """A click places one point. A drag scatters more along its path."""
    stroke, random = next(strokes), np.random.default_rng(len(document.project.points))
    last = start

    def add(places: Array) -> None:
        points = document.project.points
        rows = _rows(plane, places)[: max(MOST_POINTS - len(points), 0)]
        added = Dataset(np.vstack([points.values, rows]), points.labels + [label] * len(rows), points.columns)
        document.edit(tr("Add points"), stroke, points=added)

    def drag(place: complex) -> None:
        nonlocal last
        if count := int(abs(place - last) / SPRAY_SPACING):
            path, last = np.linspace(last, place, count + 1)[1:], place
            path = path[(np.abs(path.real - 0.5) < 0.5) & (np.abs(path.imag - 0.5) < 0.5)]
            add(path + random.normal(0, SPRAY_SPREAD, 2 * len(path)).view(complex))

    add(np.array([start]))
    return drag


def point_drag(document: Document, plane: Plane, row: int, start: complex) -> Drag:
    stroke, is_moving = next(strokes), False

    def drag(place: complex) -> None:
        nonlocal is_moving
        is_moving = is_moving or abs(place - start) > REACH / 3  # a click must not nudge the point
        points = document.project.points
        if is_moving and row < len(points):
            values = points.values.copy()
            values[row] = _rows(plane, np.array([place]))[0]
            document.set(row=None)
            document.edit(tr("Move a point"), stroke, points=Dataset(values, points.labels, points.columns))

    return drag


def eraser(document: Document, plane: Plane, start: complex) -> Drag:
    stroke, last = next(strokes), start

    def drag(place: complex) -> None:
        nonlocal last
        points = document.project.points
        path, last = np.linspace(last, place, 2 + int(2 * abs(place - last) / ERASER)), place
        kept = np.abs(_places(plane, points)[:, None] - path).min(axis=1) > ERASER
        if not kept.all():
            document.edit(tr("Erase points"), stroke, points=points.take(np.flatnonzero(kept).tolist()))

    return drag


def asking(document: Document, plane: Plane) -> Drag:
    """Asks the network about the place under the mouse."""
    return lambda place: document.set(row=_rows(plane, np.array([place]))[0])


def point_near(plane: Plane, data: Data, place: complex) -> int | None:
    """The position in `data` of the nearest point, if it is within reach."""
    distances = np.abs(_places(plane, data) - place)
    return int(distances.argmin()) if distances.min(initial=1) < REACH else None


def _places(plane: Plane, data: Data) -> Array:
    return plane.places(data.values) @ np.array([1, 1j])


def _rows(plane: Plane, places: Array) -> Floats:
    """A place beyond the edge is brought back inside."""
    inside = np.column_stack([places.real, places.imag]).clip(0.025, 0.975)
    return plane.rows(inside).round(3)
