"""Has the kernels compiled by another process, so that the window never waits for Numba."""

import sys
import threading
from collections.abc import Iterator

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from ...learning import warm_up
from ...progress import report
from .worker import Task

NOTICE_AFTER_MS = 1500  # when the kernels are cached, loading them takes less than this
HELP_AFTER_MS = 700  # and loading the first stage, less than this


class Compiler(QObject):
    slow = Signal(bool)  # whether the user should be told
    advanced = Signal()  # another stage is loaded
    loaded = Signal()  # all are

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ready: dict[str, threading.Event] = {}
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._read)
        # If it fails, each kernel is simply compiled where it is first used.
        self._process.finished.connect(self._release)
        self._process.errorOccurred.connect(self._release)
        self._notice = QTimer(self, singleShot=True, interval=NOTICE_AFTER_MS)
        self._notice.timeout.connect(lambda: self.slow.emit(True))
        self._helper = QProcess(self)
        self._loading = Task(self)
        self._missing: list[str] = []

    def start(self) -> None:
        self._ready = {stage: threading.Event() for stage in warm_up.STAGES}
        self._missing = list(warm_up.STAGES)
        self._process.start(sys.executable, ["-P", "-m", warm_up.__name__])
        self._notice.start()
        QTimer.singleShot(HELP_AFTER_MS, self, self._start_helper)

    def load(self) -> None:
        """Load Numba into the window's process. Call this after the window is shown."""
        self._loading.start(self._load, self._note_loaded)

    def stop(self) -> None:
        for process in self._process, self._helper:
            process.kill()
            process.waitForFinished()

    def wait(self, *stages: str) -> None:
        """Called from a worker, before it needs the kernels of these stages."""
        for stage in stages:
            while stage in self._ready and not self._ready[stage].wait(0.02):
                report()

    def has_loaded(self, stage: str) -> bool:
        """Whether the window's own thread can call this stage's kernels without a pause."""
        return stage not in self._missing

    def _start_helper(self) -> None:
        """On a first launch, a second process compiles a later stage. The first then finds it in the cache."""
        if not self._ready["perceptron"].is_set():
            self._helper.start(sys.executable, [*self._process.arguments(), "strokes"])

    def _note_loaded(self, count: int) -> None:
        self._missing = list(warm_up.STAGES)[count:]
        self.advanced.emit()
        if not self._missing:
            self.loaded.emit()

    def _load(self) -> Iterator[int]:
        """Bring each stage in from the cache, so that the first press of Train is instant."""
        from ...learning.compiling import load_numba

        load_numba()  # while the other process works
        for count, (stage, warm) in enumerate(warm_up.STAGES.items(), 1):
            self.wait(stage)
            warm()
            yield count

    def _read(self) -> None:
        while self._process.canReadLine():
            if event := self._ready.get(self._process.readLine().toStdString().strip()):
                event.set()

    def _release(self) -> None:
        for event in self._ready.values():
            event.set()
        self._notice.stop()
        self.slow.emit(False)
