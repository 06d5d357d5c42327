"""The one way to train: a run turns each immutable snapshot into a later one.

A snapshot holds the whole state, and random numbers depend only on the seed and the step. So a run can be paused,
replayed from an earlier snapshot, or advanced by any number of steps at a time (a *stride*), with the same result.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from ..progress import report
from .own_rule.runner import RuleRunner

# Multiply-adds between two snapshots: a few hundredths of a second, so that Stop is prompt.
WORK_PER_STRIDE = 60_000_000


@dataclass(frozen=True, eq=False)
class Snapshot:
    step: int
    done: bool


S = TypeVar("S", bound=Snapshot)


class Run(ABC, Generic[S]):
    total_steps: int  # at most: a run may be done sooner
    work_per_step: int  # roughly, in multiply-adds
    snapshot_bytes: int
    stages: tuple[str, ...]  # of `warm_up`: those that compile its kernels
    runner: RuleRunner | None = None  # if the rule is a student's code

    def allow_code(self) -> Self:
        """Let this run execute its rule's code. Only the user's own agreement may lead here, never a file."""
        if self.runner:
            self.runner.allow()
        return self

    @abstractmethod
    def start(self) -> S:
        """The state before any learning."""

    @abstractmethod
    def advance(self, snapshot: S, steps: int) -> S:
        """The state `steps` later, or sooner if the run ends there."""

    def snapshots(self, start: S | None = None, stride: Callable[[S], int] | None = None) -> Iterator[S]:
        """Yield the starting state, then one after each stride, until the run is done.

        `stride(snapshot)` says how many steps to take next; by default, as many as is quick.
        """
        snapshot = start or self.start()
        yield snapshot
        quick = max(1, WORK_PER_STRIDE // self.work_per_step)
        while not snapshot.done:
            report(snapshot.step / self.total_steps)
            steps = min(stride(snapshot) if stride else quick, quick, self.total_steps - snapshot.step)
            snapshot = self.advance(snapshot, steps)
            yield snapshot

    def finish(self, start: S | None = None) -> S:
        for snapshot in self.snapshots(start):  # noqa: B007
            pass
        return snapshot
