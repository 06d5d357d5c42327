"""The running application, and the means to work it and time it. Importing this opens the window."""

import os
import sys
import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from retina_app.gui.app import launch
from retina_app.gui.jobs.worker import Worker
from retina_app.gui.look.display import import_qt

import_qt()
app = QApplication([])
window = launch()
window.files.may_discard = lambda: True
workspace, document = window.workspace, window.workspace.document


def wait(condition=lambda: False, seconds=120):
    loop, end = QEventLoop(), time.perf_counter() + seconds
    poll = QTimer(loop, interval=2)
    poll.timeout.connect(lambda: (condition() or time.perf_counter() > end) and loop.quit())
    poll.start()
    loop.exec()


def settle():
    wait(seconds=0.2)
    wait(lambda: not Worker.alive)
    wait(seconds=0.4)
    wait(lambda: not Worker.alive)


@contextmanager
def pauses(title):
    """Print the longest time for which the event loop did not turn, and the time of the whole block."""
    beats, timer = [time.perf_counter()], QTimer(interval=4, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    yield
    seconds = time.perf_counter() - beats[0]
    wait(seconds=0.1)
    timer.stop()
    print(f"  {title:44} longest pause {1000 * np.diff(beats).max():4.0f} ms in {seconds:5.2f} s", flush=True)


class Paints(QObject):
    def __init__(self, widget, player):
        super().__init__(widget)
        self._player, self.times, self.steps = player, [], []
        widget.installEventFilter(self)

    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
            self.steps.append(self._player.step)
        return False

    def report(self, title, seconds=120):
        """Train, and print the rate of the frames that show a new step."""
        settle()
        self.times, self.steps, started = [], [], time.thread_time()
        train(self._player, seconds)
        gaps = np.diff(np.array(self.times)[np.unique(self.steps, return_index=True)[1]])
        busy, slow = 1000 * (time.thread_time() - started) / len(gaps), 1000 * np.percentile(gaps, 95)
        print(f"  {title:44} {1 / gaps.mean():3.0f} frames a second, 95 % within {slow:.1f} ms; CPU {busy:.1f} ms")
        self._player.stop()


def train(player, seconds=120):
    player.toggle()
    wait(lambda: not player.task.busy, seconds)


def drag(points, after_each=lambda: None):
    """Move the mouse over the retina, through points x + iy of the unit square."""
    retina, left = window.frame.editor.retina, Qt.MouseButton.LeftButton
    area = retina.area()
    places = [(area.topLeft() + area.width() * QPointF(point.real, point.imag)).toPoint() for point in points]
    QTest.mousePress(retina, left, pos=places[0])
    for place in places[1:]:
        QTest.mouseMove(retina, place)
        after_each()
    QTest.mouseRelease(retina, left, pos=places[-1])


def painted(times):
    app.processEvents()
    app.processEvents()
    times.append(time.perf_counter())


def run_scenario(scenarios):
    """Runs the one that the command line names, and exits."""
    scenarios[sys.argv[1]](*sys.argv[2:])
    window.close()
    sys.stdout.flush()
    os._exit(0)
