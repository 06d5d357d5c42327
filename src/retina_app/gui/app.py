"""Starts the application."""

import gc
import signal
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QProcess, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from ..language import set_language, tr
from .controls.widgets import complain
from .jobs.worker import Worker
from .look import preferences
from .look.preferences import apply_appearance
from .state.workspace import Tab
from .window import MainWindow


def run(files: Sequence[str], language: str | None) -> None:
    app = QApplication(["Retina"])
    app.setDesktopFileName("retina")  # Wayland finds the icon by this name
    window = launch(files, language)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    app.exec()


def launch(files: Sequence[str] = (), language: str | None = None) -> MainWindow:
    """Show the window first. Whatever can wait is done after it is first painted."""
    gc.disable()
    set_language(language or preferences.language())
    apply_appearance()
    window = MainWindow(compile_kernels=True)
    window.workspace.layout.welcome(not files)
    sys.excepthook = lambda *details: show_bug(window, *details)
    window.show()
    # While a worker runs Python, the window's thread waits at most this long for its turn.
    sys.setswitchinterval(0.0002)
    _collect_garbage_here(window)
    QTimer.singleShot(30, window, lambda: _finish_starting(window, files))
    return window


def show_bug(window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    window.recovery.keep()
    if not any(box.isVisible() for box in window.findChildren(QMessageBox)):  # a bug may recur at every frame
        complain(
            window, tr("Something went wrong inside Retina. Your work is still here, and you can save it."), details
        )


def _finish_starting(window: MainWindow, files: Sequence[str]) -> None:
    window.workspace.compiler.load()
    window.workspace.compiler.loaded.connect(partial(_build_other_tabs, window))
    recover_or_open(window, files)


def recover_or_open(window: MainWindow, files: Sequence[str]) -> None:
    """Recovered work opens in this window. Another window then opens the `files`, or any other recovered work."""
    recovered, waiting = window.recovery.offer(window)
    if not recovered:
        window.files.open(list(map(Path, files)))
    elif files or waiting:
        QProcess.startDetached(sys.executable, ["-m", "retina_app", "open", "--", *files])


def _build_other_tabs(window: MainWindow) -> None:
    """With Numba loaded, build the other tabs one by one, so that opening them is instant."""
    waiting = list(Tab)

    def build_next() -> None:
        if not Worker.alive:  # Beside a worker, building would pause the window for twice as long.
            window.frame.tab(waiting.pop(0))
        if waiting:
            QTimer.singleShot(250, window, build_next)

    build_next()


def _collect_garbage_here(window: MainWindow) -> None:
    """Collect garbage in this thread only. Python would do it in any thread, and freeing a widget there crashes Qt."""
    module_count = 0

    def collect() -> None:
        nonlocal module_count
        if len(sys.modules) != module_count:
            # Imports make many objects that are never freed. Looking through them would pause the window.
            module_count = len(sys.modules)
            gc.freeze()
        gc.collect(2 if gc.get_count()[2] > 20 else 1)

    timer = QTimer(window, interval=500)
    timer.timeout.connect(collect)
    timer.start()
