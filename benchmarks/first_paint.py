"""Prints the seconds from the launch of this process to the end of its window's first paint."""

import os
import sys
import time

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication


class FirstPaint(QObject):
    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, finish)
        return False


def finish():
    print(time.time() - float(os.environ["LAUNCHED"]), flush=True)
    os._exit(0)


if sys.argv[1] == "bare":
    import pyqtgraph

    app = QApplication([])
    window = pyqtgraph.PlotWidget()
    window.plot([3, 1, 2])
    window.show()
    window.viewport().installEventFilter(FirstPaint(app))
    app.exec()
else:
    from retina_app.cli.main import retina

    def watch_then_run(app, run=QApplication.exec):
        next(each for each in app.topLevelWidgets() if each.isVisible()).installEventFilter(FirstPaint(app))
        run()

    QApplication.exec = watch_then_run
    retina([])  # the real command
