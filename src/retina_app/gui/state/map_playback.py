"""The pace at which a map is shown, and the errors measured on the way."""

from typing import Any

from ...analysis.map_plan import MapPlan
from ...learning.run import Snapshot
from ...project.results import Measures
from .playback import Playback, PlaybackPace


def playback_for(plan: MapPlan, measured: bool = True) -> Playback[Any]:
    run = plan.run()
    total = run.total_steps
    if plan.grows:
        pace = PlaybackPace(total, total / 8, seconds=14)
    elif plan.in_batch:
        pace = PlaybackPace(total, total, seconds=min(1 + total / 3, 8))
    else:  # the map unfolds within the first few hundred steps
        pace = PlaybackPace(total, 150, seconds=10)

    def measure(snapshot: Snapshot) -> tuple[float, float]:
        found = plan.estimate_fit(run.map(snapshot))
        return found.quantisation_error, found.topographic_error

    return Playback(run, pace, measure if measured else None)


def curves_of(playback: Playback[Any]) -> Measures:
    return [(step, values[0], values[1]) for step, values in sorted(playback.measures.copy().items())]
