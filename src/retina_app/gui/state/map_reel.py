"""The pace at which a map is shown, and the errors measured on the way."""

from typing import Any

from ...analysis.map_plan import MapPlan
from ...learning.run import Snapshot
from ...project.results import Measures
from .reel import Reel, Tempo


def reel_for(plan: MapPlan, measured: bool = True) -> Reel[Any]:
    run = plan.run()
    total = run.total_steps
    if plan.grows:
        tempo = Tempo(total, total / 8, seconds=14)
    elif plan.in_batch:
        tempo = Tempo(total, total, seconds=min(1 + total / 3, 8))
    else:  # the knot opens within the first hundreds of steps
        tempo = Tempo(total, 150, seconds=10)

    def measure(snapshot: Snapshot) -> tuple[float, float]:
        found = plan.glance(run.map(snapshot))
        return found.quantisation_error, found.topographic_error

    return Reel(run, tempo, measure if measured else None)


def curves_of(reel: Reel[Any]) -> Measures:
    return [(step, values[0], values[1]) for step, values in sorted(reel.measures.copy().items())]
