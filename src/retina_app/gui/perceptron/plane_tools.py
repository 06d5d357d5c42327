"""What a drag on the plane does. Each kind of drag is made when the button is pressed, then follows the mouse."""

from collections.abc import Callable

from ...analysis.plane import Line, layer_with_line
from ..state.document import strokes
from ..state.network_player import NetworkPlayer
from .plane_scene import PlaneScene

Drag = Callable[[complex], None]  # called with each place that the mouse reaches
REACH = 0.035  # of the plane's side: how near the mouse must be to take hold of something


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
