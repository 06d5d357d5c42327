"""Waiting for a load, a save or an export, while the window still paints and offers Cancel."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

from PySide6.QtCore import QDeadlineTimer, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from ...errors import RetinaError
from ...language import tr
from ...progress import Cancelled
from ..jobs.worker import Worker
from .widgets import complain, label

T = TypeVar("T")
DIALOG_DELAY_MS = 300  # a job this short needs no dialog


class Wait:
    """Runs jobs in a worker, one after the other. One dialog appears if they take long, and stays until `close`."""

    def __init__(self, parent: QWidget, text: str) -> None:
        self._parent, self._text = parent, text
        self._delay = QDeadlineTimer(DIALOG_DELAY_MS)
        self._dialog: QProgressDialog | None = None

    def __call__(self, function: Callable[[], T]) -> T:
        """Return the result of `function`, or raise its error, or `Cancelled`."""
        if self._dialog and self._dialog.isHidden():
            raise Cancelled
        worker, loop = Worker(lambda: [function()]), QEventLoop(self._parent)
        worker.finished.connect(loop.quit)
        timer = QTimer(loop, singleShot=True)
        timer.timeout.connect(loop.quit)
        worker.start()
        if not self._dialog:
            timer.start(self._delay.remainingTime())
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        while worker in Worker.alive and self._show_progress(worker.progress):
            if worker in Worker.alive:  # A dialog handles events when its value is set.
                timer.start(50)
                loop.exec()
        worker.cancelled = True
        timer.stop()
        loop.deleteLater()
        return worker.result()

    def close(self) -> None:
        if self._dialog:
            self._dialog.close()
            self._dialog.deleteLater()

    def _show_progress(self, share: float | None) -> bool:
        """False once the user has cancelled."""
        if not self._dialog:
            self._dialog = QProgressDialog("", tr("Cancel"), 0, 0, self._parent, autoReset=False, minimumDuration=0)
            self._dialog.setLabel(label(self._text))
            self._dialog.setWindowTitle("Retina")
            self._dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            self._dialog.show()
        if share is None:
            self._dialog.setMaximum(0)
        elif self._dialog.isVisible():
            self._dialog.setMaximum(100)
            self._dialog.setValue(int(99 * share))
        return self._dialog.isVisible()


def wait_for(parent: QWidget, text: str, function: Callable[[], T]) -> T:
    """Run `function` in a worker and return its result, or raise its error, or `Cancelled`."""
    with closing(Wait(parent, text)) as wait:
        return wait(function)


@contextmanager
def reporting(parent: QWidget) -> Iterator[None]:
    """Show any `RetinaError` raised inside as a message. A cancelled job ends silently."""
    try:
        yield
    except RetinaError as error:
        complain(parent, error)
    except Cancelled:
        pass
