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


app = QApplication([])
if sys.argv[1] == "bare":
    import pyqtgraph

    window = pyqtgraph.PlotWidget()
    window.plot([3, 1, 2])
    window.show()
    window.viewport().installEventFilter(FirstPaint(app))
else:
    import retina_app.cli.main  # noqa: F401  (the command imports this too)
    from retina_app.gui.app import launch

    window = launch()
    window.installEventFilter(FirstPaint(app))
app.exec()
