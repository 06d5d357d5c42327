"""Play, pause, step, stop, reset and rewind, for any run. Each tab's player adds what is its own."""

import math
from collections.abc import Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from ...learning.run import Snapshot
from ..jobs.compiler import Compiler
from ..jobs.worker import Task
from .document import Document
from .reel import Reel

S = TypeVar("S", bound=Snapshot)


class Player(QObject, Generic[S]):
    moved = Signal()  # there is another moment to show
    changed = Signal()  # what the buttons can do has changed
    said = Signal(str)

    def __init__(self, document: Document, compiler: Compiler) -> None:
        super().__init__(document)
        self.document, self.compiler = document, compiler
        self.reel: Reel[S] | None = None
        self.snapshot: S | None = None  # on show; None also for a saved run that has not been replayed
        self.furthest: S | None = None
        self.step = self.reached = 0
        self.playing = self.over = False  # over: Train begins a new run
        self.speed = 1.0
        self.task = Task(self)
        self.task.changed.connect(self._task_changed)
        self.task.failed.connect(lambda error: self.said.emit(str(error)))
        document.opening.connect(self._unload)
        document.saving.connect(self._hand_over)

    @property
    def ready(self) -> bool:
        """Whether there is something to learn."""
        raise NotImplementedError

    @property
    def stale(self) -> bool:
        """Whether the settings or the data are no longer those of the run."""
        raise NotImplementedError

    def new_reel(self) -> Reel[S]:
        raise NotImplementedError

    def kernels(self) -> list[str]:
        """The stages of `warm_up` that the run needs."""
        raise NotImplementedError

    def prepare(self, reel: Reel[S], snapshot: S) -> object:
        """Called in the worker: whatever `show` needs and takes time to work out."""
        return None

    def show(self, snapshot: S, prepared: object) -> None:
        """Called before `moved`."""

    def keep(self, snapshot: S) -> None:
        """Put the run, as far as it has got, in the document."""
        raise NotImplementedError

    def position(self) -> str:
        """Where the run stands, in words."""
        raise NotImplementedError

    def timeline(self) -> tuple[int, list[tuple[int, str]]]:
        """The last step that the timeline offers, and the named stretches with their first steps."""
        return self.reached, []

    @property
    def has_learned(self) -> bool:
        """Whether Reset has anything to undo."""
        return self.playing or self.reached > 0

    @property
    def resumable(self) -> bool:
        return self.reel is not None and not self.over and not self.stale

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        elif reel := self._reel_to_continue():
            self.said.emit("")
            self._go(self.step, reel.run.total_steps, playing=True)

    def pause(self) -> None:
        self.task.cancel()

    def advance(self, by_lap: bool = False) -> None:
        """Take one step, or finish the lap."""
        self.pause()
        if reel := self._reel_to_continue():
            lap = reel.tempo.lap if by_lap else 1
            self._go(self.step, self.step + lap - self.step % lap)

    def seek(self, step: int) -> None:
        if self.reel:
            self._go(step, step)

    def stop(self) -> None:
        self.pause()
        self.over = self.reel is not None
        self.changed.emit()

    def reset(self) -> None:
        self.pause()
        self._unload()
        self.moved.emit()

    def load(self, reel: Reel[S], step: int = 0, over: bool = False) -> None:
        self._unload()
        self.reel, self.step, self.reached, self.over = reel, step, step, over
        self.changed.emit()

    def _unload(self) -> None:
        self.reel = self.snapshot = self.furthest = None
        self.step = self.reached = 0
        self.over = False
        self.task.cancel()
        self.changed.emit()

    def _reel_to_continue(self) -> Reel[S] | None:
        if not self.resumable:
            if not self.ready:
                return None
            self.load(self.new_reel())
        return self.reel

    def _go(self, start: int, stop: int, playing: bool = False) -> None:
        reel, near, kernels = self.reel, self.snapshot, self.kernels()
        assert reel

        def frames() -> Iterator[tuple[S, object]]:
            self.compiler.wait(*kernels)
            for snapshot in reel.play(start, stop, lambda: self.speed if playing else math.inf, near):
                if playing or snapshot.step >= stop or snapshot.done:
                    yield snapshot, self.prepare(reel, snapshot)

        self.playing = playing
        self.task.start(frames, self._arrive)

    def _arrive(self, frame: tuple[S, object]) -> None:
        snapshot = self.snapshot = frame[0]
        self.step, self.over = snapshot.step, snapshot.done
        if snapshot.step > self.reached:
            self.reached, self.furthest = snapshot.step, snapshot
        self.show(*frame)
        self.moved.emit()

    def _task_changed(self) -> None:
        if not self.task.busy:
            self.playing = False
            self._hand_over()
        self.changed.emit()

    def _hand_over(self) -> None:
        if furthest := self.furthest:
            self.furthest = None
            self.keep(furthest)
