"""Has the kernels compiled by other processes, so that the window never waits for Numba.

One process goes through all the stages of `warm_up`. If the user needs a later stage, it gets a process of its own.
The window then loads each stage from the cache.
"""

import sys
import threading
from collections.abc import Iterator

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from ...learning import warm_up
from ...progress import report
from .worker import Task

NOTICE_AFTER_MS = 1500  # when the kernels are cached, loading them takes less than this
CHECK_SECONDS = 0.01  # how often a waiting worker checks whether it was cancelled


class Compiler(QObject):
    slow = Signal(bool)  # whether the user should be told
    advanced = Signal()  # another stage is loaded
    loaded = Signal()  # all are
    _needed = Signal(str)  # a worker is waiting for this stage

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._compiled: dict[str, threading.Event] = {}
        self._started: set[str] = set()  # the stages that some process has begun
        self._not_loaded: set[str] = set()
        self._notice = QTimer(self, singleShot=True, interval=NOTICE_AFTER_MS)
        self._notice.timeout.connect(lambda: self.slow.emit(True))
        self._loading = Task(self)
        self._needed.connect(self._hurry)

    def start(self) -> None:
        self._compiled = {stage: threading.Event() for stage in warm_up.STAGES}
        self._started, self._not_loaded = {warm_up.FIRST_STAGE}, set(warm_up.STAGES)
        process = QProcess(self)
        # If it fails, each kernel is simply compiled where it is first used.
        process.finished.connect(self._release)
        process.errorOccurred.connect(self._release)
        self._notice.start()
        self._run(process)

    def load(self) -> None:
        """Bring the stages into the window's process. Call this after the window is shown."""
        self._loading.start(self._load, self._note_loaded)

    def stop(self) -> None:
        for process in self.findChildren(QProcess):
            process.kill()
            process.waitForFinished()

    def wait(self, *stages: str) -> None:
        """Called from a worker, before it needs the kernels of these stages."""
        missing = [stage for stage in stages if stage in self._compiled and not self._compiled[stage].is_set()]
        for stage in missing:
            self._needed.emit(stage)
        for stage in missing:
            while not self._compiled[stage].wait(CHECK_SECONDS):
                report()

    def has_loaded(self, stage: str) -> bool:
        """Whether the window's own thread can call this stage's kernels without a pause."""
        return stage not in self._not_loaded

    def _run(self, process: QProcess, *stages: str) -> None:
        process.readyReadStandardOutput.connect(lambda: self._read(process))
        process.start(sys.executable, ["-P", "-m", warm_up.__name__, *stages])

    def _hurry(self, stage: str) -> None:
        if stage not in self._started:
            self._started.add(stage)
            self._run(QProcess(self), stage)

    def _read(self, process: QProcess) -> None:
        while process.canReadLine():
            news, _, stage = process.readLine().toStdString().strip().partition(" ")
            if news == warm_up.STARTED:
                self._started.add(stage)
            elif news == warm_up.COMPILED:
                self._compiled[stage].set()

    def _release(self) -> None:
        for event in self._compiled.values():
            event.set()
        self._notice.stop()
        self.slow.emit(False)

    def _load(self) -> Iterator[set[str]]:
        """Load each stage as soon as it is compiled, and yield those that remain."""
        import numba  # noqa: F401  (it is imported while the other process works)

        remaining = list(self._compiled)
        while remaining:
            if stage := next((each for each in remaining if self._compiled[each].is_set()), None):
                warm_up.STAGES[stage]()
                remaining.remove(stage)
                yield set(remaining)
            else:
                self._compiled[remaining[0]].wait(CHECK_SECONDS)
                report()

    def _note_loaded(self, remaining: set[str]) -> None:
        self._not_loaded = remaining
        self.advanced.emit()
        if not remaining:
            self.loaded.emit()
