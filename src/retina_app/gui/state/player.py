"""Play, pause, step, stop, reset and rewind, for any run; and the history in which its results are kept."""

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from ...errors import RetinaError
from ...language import tr
from ...learning.run import Snapshot
from ...project.results import Result, ResultHistory
from ..jobs.compiler import Compiler
from ..jobs.worker import Task
from .consent import Consent
from .document import Document
from .playback import Playback

S = TypeVar("S", bound=Snapshot)
R = TypeVar("R", bound=Result)


class Player(QObject, Generic[S, R]):
    """Drives one run at a time. The run on show is the history's chosen result, which is updated as the run goes on."""

    moved = Signal()  # there is another moment to show
    changed = Signal()  # what the buttons can do has changed
    said = Signal(str)  # for the status bar
    history_field: ClassVar[str]  # the field of the project that holds its results

    def __init__(self, document: Document, compiler: Compiler, consent: Consent) -> None:
        super().__init__(document)
        self.document, self.compiler, self.consent = document, compiler, consent
        self.playback: Playback[S] | None = None
        self.snapshot: S | None = None  # on show; None also for a kept run that has not been replayed
        self.number: int | None = None  # of the result on show; None until a new run has taken a step
        self.step = self.reached = 0  # the step on show, and the furthest one computed
        self.playing = self.over = False  # once a run is over, Train begins a new one
        self.speed = 1.0
        self.is_stepping = False  # the last move was a single step
        self.task = Task(self)
        self.task.changed.connect(self._task_changed)
        self.task.failed.connect(lambda error: self.said.emit(str(error)))
        self._has_advanced = False
        document.opening.connect(self._unload)

    @property
    def history(self) -> ResultHistory[R]:
        return getattr(self.document.project, self.history_field)

    def set_history(self, history: ResultHistory[R]) -> None:
        self.document.set(**{self.history_field: history})

    @property
    def ready(self) -> bool:
        """Whether there is something to learn."""
        raise NotImplementedError

    @property
    def stale(self) -> bool:
        """Whether the settings or the data are no longer those of the run."""
        raise NotImplementedError

    @property
    def code_to_run(self) -> str:
        """The student's text that a new run would use. Empty for a built-in rule."""
        raise NotImplementedError

    @property
    def code_of_run(self) -> str:
        """The student's text that the loaded run uses."""
        runner = self.playback.run.runner if self.playback else None
        return runner.code if runner else ""

    def is_out_of_date(self, result: R) -> bool:
        """Whether its data has been edited since."""
        raise NotImplementedError

    def summary(self, result: R) -> str:
        """How well it did, in a few words."""
        raise NotImplementedError

    def begin(self) -> None:
        """Load a new run, on the present data and settings."""
        raise NotImplementedError

    def show_result(self, result: R | None) -> None:
        """Load the run of a kept result, or show that there is none."""
        raise NotImplementedError

    def result_at(self, snapshot: S) -> R:
        raise NotImplementedError

    def preparer(self) -> Callable[[S], object]:
        """A function that the worker calls on each snapshot, to compute the slow things that `show` needs."""
        return lambda _: None

    def show(self, prepared: Any) -> None:
        """Take what was prepared for the snapshot that is now on show. `moved` is emitted afterwards."""

    def report_outcome(self) -> None:
        """Called when a run pauses or ends, if it has gone further than before."""

    def position(self) -> str:
        """Where the run stands, in words."""
        raise NotImplementedError

    def timeline(self) -> tuple[int, list[tuple[int, str]]]:
        """The last step that the timeline offers, and the first step and name of each phase."""
        return self.reached, []

    @property
    def has_learned(self) -> bool:
        """Whether Reset has anything to do."""
        return self.playing or self.is_running_code or self.number is not None

    @property
    def is_running_code(self) -> bool:
        """Even a single step of a student's code may never end, so Stop must be at hand."""
        return self.task.busy and bool(self.code_of_run)

    @property
    def resumable(self) -> bool:
        return self.playback is not None and not self.over and not self.stale

    @property
    def under_way(self) -> bool:
        return self.playing or (self.resumable and self.step > 0)

    def toggle(self, full_speed: bool = False) -> None:
        """Play or pause. With `full_speed`, the speed that the user set is ignored."""
        if self.playing:
            self.pause()
        elif playback := self._playback_to_continue(partial(self.toggle, full_speed)):
            self.said.emit("")
            self._play_steps(self.step, playback.run.total_steps, playing=True, paced=not full_speed)

    def pause(self) -> None:
        self.task.cancel()

    def advance(self, whole_pass: bool = False) -> None:
        """Take one step, or finish the pass."""
        self.pause()
        if playback := self._playback_to_continue(partial(self.advance, whole_pass)):
            pass_length = playback.pace.pass_length if whole_pass else 1
            self._play_steps(self.step, self.step + pass_length - self.step % pass_length, stepping=not whole_pass)

    def seek(self, step: int) -> None:
        if self.playback and self.consent.check(self.code_of_run, partial(self.seek, step)):
            self._play_steps(step, step)
        else:
            self.changed.emit()  # The timeline goes back to where it was.

    def stop(self) -> None:
        self.pause()
        self.over = self.playback is not None
        self.changed.emit()

    def reset(self) -> None:
        """Go back to the starting weights. The result stays in the history."""
        self.choose(None)

    def choose(self, number: int | None) -> None:
        self.pause()
        self.number = number
        self.set_history(self.history.choosing(number))
        self.reload()

    def remove(self, numbers: Collection[int]) -> None:
        """Take results out of the history, as one undo step."""
        removed: list[R] = []

        def remove() -> None:
            if self.number in numbers:
                self.pause()
            removed[:] = [each for each in self.history.results if each.number in numbers]
            self._store(self.history.without(numbers))

        def bring_back() -> None:
            history = self.history.restoring(removed)
            self._store(history.choosing(removed[-1].number) if removed and not self.task.busy else history)

        self.document.push(tr("Remove"), remove, bring_back)

    def reload(self) -> None:
        """Show the history's chosen result."""
        self._unload()
        self.number = self.history.chosen
        self.show_result(self.history.current)
        self.changed.emit()
        self.moved.emit()

    def load(self, playback: Playback[S], step: int = 0, over: bool = False) -> None:
        self._unload()
        self.playback, self.step, self.reached, self.over = playback, step, step, over
        self.changed.emit()

    def keep(self, snapshot: S) -> None:
        """Store this snapshot as the run's result."""
        is_new = self.number is None
        history = self.history.with_result(replace(self.result_at(snapshot), number=self.number or 0))
        self.number, self._has_advanced = history.chosen, True
        if is_new:
            self.set_history(history)
        else:
            self.document.note(**{self.history_field: history})

    def _store(self, history: ResultHistory[R]) -> None:
        self.set_history(history)
        if history.chosen != self.number:
            self.reload()

    def _unload(self) -> None:
        self.task.cancel()
        self.playback = self.snapshot = None
        self.step = self.reached = 0
        self.over = False

    def _playback_to_continue(self, retry: Callable[[], None]) -> Playback[S] | None:
        """`retry` is called later if the user must first agree to run some code."""
        if not self.consent.check(self.code_of_run if self.resumable else self.code_to_run, retry):
            return None
        if not self.resumable:
            if not self.ready:
                return None
            self.pause()
            self.number = None
            self.set_history(self.history.choosing(None))
            try:
                self.begin()
            except RetinaError as error:  # settings that contradict each other
                self.reload()
                self.said.emit(str(error))
        return self.playback

    def _play_steps(
        self, start: int, stop: int, playing: bool = False, paced: bool = False, stepping: bool = False
    ) -> None:
        playback, near, prepare = self.playback, self.snapshot, self.preparer()
        assert playback
        if self.consent.covers(self.code_of_run):
            playback.run.allow_code()

        def frames() -> Iterator[tuple[S, object]]:
            self.compiler.wait(*playback.run.stages)
            for snapshot in playback.play(start, stop, lambda: self.speed if paced else math.inf, near):
                if playing or snapshot.step >= stop or snapshot.done:
                    yield snapshot, prepare(snapshot)

        self.playing, self.is_stepping = playing, stepping
        self.task.start(frames, self._take_frame)

    def _take_frame(self, frame: tuple[S, object]) -> None:
        snapshot, prepared = frame
        self.snapshot, self.step, self.over = snapshot, snapshot.step, snapshot.done
        self.show(prepared)
        if snapshot.step > self.reached:
            self.reached = snapshot.step
            self.keep(snapshot)
        self.moved.emit()

    def _task_changed(self) -> None:
        if not self.task.busy:
            self.playing = False
            if self._has_advanced:
                self._has_advanced = False
                self.set_history(self.history.merged())
                self.report_outcome()
        self.changed.emit()
