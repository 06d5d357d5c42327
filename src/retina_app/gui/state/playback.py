"""Plays a run at a watchable pace, and keeps enough of it to go back to any step."""

import bisect
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ...analysis.map_plan import MapPlan
from ...learning.run import Run, Snapshot
from ...progress import report

S = TypeVar("S", bound=Snapshot)
MILESTONES = 100
KEPT_BYTES = 48_000_000
TICK_SECONDS = 0.007  # twice per frame, so that every frame finds something new


@dataclass(frozen=True)
class PlaybackPace:
    """How fast a run is shown. It starts slowly and then speeds up, because most learning happens early."""

    total: int  # steps
    steady_steps: float  # the pace is steady up to about this step, and then grows in proportion to the step
    seconds: float  # for the whole run
    pass_length: int = 1  # the timeline moves by this many steps

    def share(self, step: float) -> float:
        """How much of the time has passed at this step."""
        return math.log1p(step / self.steady_steps) / math.log1p(self.total / self.steady_steps)

    def step(self, share: float) -> int:
        return round(self.steady_steps * math.expm1(min(share, 1) * math.log1p(self.total / self.steady_steps)))


class Playback(Generic[S]):
    """Computes a run at a given pace.

    At a hundred steps, the *milestones*, it measures the run and keeps a snapshot.
    """

    def __init__(
        self, run: Run[S], pace: PlaybackPace, measure: Callable[[S], tuple[float, ...]] | None = None
    ) -> None:
        self.run, self.pace, self._measure = run, pace, measure
        self._measures: dict[int, tuple[Any, ...]] = {}  # by step
        steps = (pace.step(k / MILESTONES) for k in range(MILESTONES + 1))
        self._milestones = sorted({step - step % pace.pass_length for step in steps})
        # Any step can be replayed from an earlier snapshot, so keeping fewer only costs time.
        self._worth_keeping = set(self._milestones[:: math.ceil(MILESTONES * run.snapshot_bytes / KEPT_BYTES)])
        self._kept: dict[int, S] = {}

    @property
    def measures(self) -> list[Any]:
        """A tuple for each milestone reached so far: its step, then the values that were measured."""
        return sorted(self._measures.copy().values())  # The worker may be adding one.

    def add_measures(self, measures: Iterable[tuple[Any, ...]]) -> None:
        """Take back the measures that were saved with a result."""
        self._measures.update({measure[0]: measure for measure in measures})

    def play(self, start: int, stop: int, speed: Callable[[], float], near: S | None = None) -> Iterator[S]:
        """Yield snapshots from step `start` to `stop`, at most one per tick. Starting from `near` may be quicker."""
        known = [each for each in (*self._kept.copy().values(), near) if each and each.step <= start]
        share, ticked, shown = self.pace.share(start), time.monotonic(), 0.0

        def stride(snapshot: S) -> int:
            nonlocal share, ticked
            goal = start
            while goal <= snapshot.step:
                if math.isinf(factor := speed()):
                    goal = stop
                elif (goal := self.pace.step(share)) <= snapshot.step:
                    report()
                    time.sleep(max(0, ticked + TICK_SECONDS - time.monotonic()))
                    elapsed, ticked = time.monotonic() - ticked, time.monotonic()
                    share = max(share, self.pace.share(snapshot.step)) + min(elapsed, 0.1) * factor / self.pace.seconds
            milestone = self._milestones[bisect.bisect(self._milestones, snapshot.step)]
            return min(goal, stop, milestone) - snapshot.step

        for snapshot in self.run.snapshots(max(known, key=lambda each: each.step, default=None), stride):
            self._note(snapshot)
            last = snapshot.done or snapshot.step >= stop
            if last or (snapshot.step >= start and time.monotonic() - shown > 0.8 * TICK_SECONDS):
                shown = time.monotonic()
                yield snapshot
            if last:
                return

    def _note(self, snapshot: S) -> None:
        step = snapshot.step
        if step in self._worth_keeping or snapshot.done:
            self._kept[step] = snapshot
        if self._measure and step not in self._measures and (step in self._milestones or snapshot.done):
            self._measures[step] = step, *self._measure(snapshot)


def playback_for(plan: MapPlan, measured: bool = True) -> Playback[Any]:
    """The playback of a map's run. It measures the quantisation error and the topographic error."""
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
