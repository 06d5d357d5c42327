"""Waiting for a load, a save or an export, while the window still paints and offers Cancel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from ...errors import RetinaError
from ...language import tr
from ...progress import Cancelled
from ..jobs.worker import Worker
from .widgets import complain, label

T = TypeVar("T")
DIALOG_DELAY_MS = 300  # a job this short needs no dialog


def wait_for(parent: QWidget, text: str, function: Callable[[], T]) -> T:
    """Run `function` in a worker and return its result, or raise its error, or `Cancelled`."""
    worker, loop = Worker(lambda: [function()]), QEventLoop(parent)
    worker.finished.connect(loop.quit)
    timer = QTimer(loop, singleShot=True, interval=DIALOG_DELAY_MS)
    timer.timeout.connect(loop.quit)
    worker.start()
    timer.start()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    timer.stop()
    if worker in Worker.alive:
        dialog = QProgressDialog("", tr("Cancel"), 0, 0, parent, autoReset=False, minimumDuration=0)
        dialog.setLabel(label(text))
        dialog.setWindowTitle("Retina")
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        dialog.canceled.connect(loop.quit)
        dialog.rejected.connect(loop.quit)
        dialog.show()
        while worker in Worker.alive and dialog.isVisible():
            if worker.progress is not None:
                dialog.setMaximum(100)
                dialog.setValue(int(99 * worker.progress))
            if worker in Worker.alive:
                timer.start(50)
                loop.exec()
        worker.cancelled = True
        dialog.close()
        dialog.deleteLater()
    loop.deleteLater()
    return worker.result()


def process_events() -> None:
    """Let the window repaint between two figures. Figures can only be drawn in the window's thread."""
    QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


@contextmanager
def reporting(parent: QWidget) -> Iterator[None]:
    """Show any `RetinaError` raised inside as a message. A cancelled job ends silently."""
    try:
        yield
    except RetinaError as error:
        complain(parent, error)
    except Cancelled:
        pass
