"""All background work. One thread class drives any generator; the window takes its latest value."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, QThread, QTimer, Signal

from ...errors import RetinaError
from ...progress import Cancelled, watched

T = TypeVar("T")
FRAME_MS = 14  # a little under a 60 Hz frame, as timers are sometimes late


class Worker(QThread):
    alive: ClassVar[set["Worker"]] = set()

    def __init__(self, job: Callable[[], Iterable[Any]]) -> None:
        # The application owns it, so a cancelled worker can finish after its view is deleted.
        super().__init__(QCoreApplication.instance())
        self._job: Callable[[], Iterable[Any]] | None = job
        self.fresh: list[Any] = []  # the latest value, until it is taken
        self.progress: float | None = None
        self.error: Exception | None = None
        self.cancelled = False
        Worker.alive.add(self)
        self.finished.connect(self._retire)

    def start_when_idle(self) -> None:
        """The window first finishes handling the event. A running worker would halve its speed, by sharing the GIL."""
        QTimer.singleShot(0, self, self._start_or_retire)

    def run(self) -> None:
        job, self._job = self._job, None
        try:
            with watched(self._watch):
                for value in job() if job else ():
                    self.fresh[:] = [value]
                    self._watch(None)
        except Cancelled:
            pass
        except Exception as error:
            self.error = error

    def result(self) -> Any:
        if self.error:
            raise self.error
        if not self.fresh:
            raise Cancelled
        return self.fresh.pop()

    def _watch(self, share: float | None) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = self.progress if share is None else share

    def _start_or_retire(self) -> None:
        if self.cancelled:
            self._retire()
        else:
            self.start()

    def _retire(self) -> None:
        self.wait()
        Worker.alive.discard(self)
        self.deleteLater()

    @classmethod
    def stop_all(cls) -> None:
        """Qt aborts if the application ends with a thread running."""
        for worker in cls.alive:
            worker.cancelled = True
        for worker in cls.alive:
            worker.wait()


class Task(QObject):
    """One background job at a time. Starting another job, or cancelling, drops the results of the last one."""

    changed = Signal()  # it started or ended
    failed = Signal(object)  # with a RetinaError; any other exception is a bug, and is raised

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: Worker | None = None
        self._on_value: Callable[[Any], object] | None = None
        # A signal for each value would flood the event queue.
        self._frames = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._worker is not None

    @property
    def progress(self) -> float | None:
        return self._worker.progress if self._worker else None

    def start(self, job: Callable[[], Iterable[T]], on_value: Callable[[T], object]) -> None:
        self._drop()
        self._worker, self._on_value = Worker(job), on_value
        self._worker.finished.connect(self._finish)
        self._worker.start_when_idle()
        self._frames.start()
        self.changed.emit()

    def call(self, function: Callable[[], T], on_result: Callable[[T], object]) -> None:
        self.start(lambda: [function()], on_result)

    def cancel(self) -> None:
        if self._worker:
            self._drop()
            self.changed.emit()

    def _drop(self) -> None:
        if self._worker:
            self._worker.cancelled = True
        self._worker = self._on_value = None
        self._frames.stop()

    def _deliver(self) -> None:
        if self._worker and self._worker.fresh and self._on_value:
            self._on_value(self._worker.fresh.pop())

    def _finish(self) -> None:
        worker = self._worker
        if worker is None or worker in Worker.alive:  # the signal came from an earlier worker, which was cancelled
            return
        self._deliver()
        if worker is self._worker:
            self.cancel()
        if isinstance(worker.error, RetinaError):
            self.failed.emit(worker.error)
        elif worker.error:
            raise worker.error


def wait_briefly(function: Callable[[], T]) -> T:
    """Run a short job in a worker, with no dialog. The window still paints, and clicks are handled afterwards."""
    worker, loop = Worker(lambda: [function()]), QEventLoop()
    worker.finished.connect(loop.quit)
    worker.start()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    return worker.result()
