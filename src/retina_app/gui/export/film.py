"""The unfolding map as an animated GIF."""

import math
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from ...errors import RetinaError
from ...formats.disk import replacing
from ...language import tr
from ...learning.maps.map import MapRun
from ...progress import report
from ...project.own_rules import code_of
from ...project.results import MapResult
from ..kohonen.figures import MAP_FIGURES
from ..state.playback import playback_for
from ..state.scene import MapMoment, MapScene
from ..views.figure import Figure
from .figures import sized
from .subject import Waiter

FRAMES, FRAME_MS, LAST_FRAME_MS = 60, 90, 2000
FILM_BYTES = 500_000_000  # of weights held at once: a huge map gets fewer frames


def save_film(result: MapResult, scene: MapScene, path: Path, wait: Waiter[Any], side: int = 480) -> None:
    """Replay the run at the window's pace, drawing a frame at even intervals."""
    if code_of(result):
        raise RetinaError(tr("A film trains the map again, and exporting never runs the code of “My rule”."))
    playback = playback_for(result.plan, measured=False)
    run = playback.run
    assert isinstance(run, MapRun)
    end = playback.pace.share(result.map.step)
    count = min(max(FILM_BYTES // result.map.weights.nbytes, 8), FRAMES)
    steps = sorted({playback.pace.step(end * k / count) for k in range(count + 1)})
    pictured = MAP_FIGURES["neurons"].applies(MapMoment(scene, ""))
    figure = MAP_FIGURES["neurons" if pictured else "lattice"]
    view = figure.view(tr(figure.title))
    assert isinstance(view, Figure)
    sized(view, side, side)

    def replay() -> list[MapScene]:
        scenes, latest = [], None
        for step in steps:
            *_, latest = playback.play(step, step, lambda: math.inf, latest)
            neurons = run.map(latest)
            fit = result.plan.estimate_fit(neurons) if pictured else None
            scenes.append(MapScene(scene.samples, scene.projection, neurons, fit))
        return scenes

    frames = []
    for moment in wait(replay):
        view.show_moment(MapMoment(moment, result.title()))
        image = view.image(zoom=1)
        # Only the window's thread can draw. Waiting here lets it repaint, and notice Cancel, between two frames.
        frames.append(wait(partial(Image.frombytes, "RGB", (side, side), bytes(image.constBits()), "raw", "BGRX")))
    view.widget.deleteLater()
    wait(lambda: write_gif(frames, path))


def write_gif(frames: list[Image.Image], path: Path) -> None:
    reduced: list[Image.Image] = []
    for frame in frames:
        report(len(reduced) / len(frames))
        reduced.append(frame.quantize(64, Image.Quantize.FASTOCTREE))
    durations = [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS]
    with replacing(path) as file:
        reduced[0].save(file, "GIF", save_all=True, append_images=reduced[1:], duration=durations, loop=0)
