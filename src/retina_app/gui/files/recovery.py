"""Keeps a copy of unsaved work in the background, and offers it back after a crash."""

import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from ...language import tr
from ...project.work import Project
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import message
from ..jobs.worker import Task
from ..look import preferences
from ..state.document import Document

DELAY_MS = 1000
HEARTBEAT_MS = 10_000
SILENCE_MS = 60_000  # a lock from another computer is a crash's once it has gone untouched this long


def recovery_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "Retina", "recovery"
    )


class Recovery(QObject):
    """Each window has a copy of its own, locked while the window lives: a copy with no live lock is a crash's."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.path = recovery_folder() / f"{uuid.uuid4().hex}.retina"
        self._lock = _lock_of(self.path)
        self.task = Task(self)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.keep)
        document.changed.connect(self._schedule)
        document.renamed.connect(self._schedule)
        heartbeat = QTimer(self, interval=HEARTBEAT_MS)
        heartbeat.timeout.connect(self._touch_lock)
        heartbeat.start()

    def keep(self) -> None:
        if self.task.busy:
            return self._timer.start()
        project, needed = self._document.project_to_save, self._document.unsaved
        with suppress(OSError):  # with nowhere to keep a copy, the application still works
            if not needed:
                return self.path.unlink(missing_ok=True)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self._lock.isLocked() or self._lock.tryLock(0):
                preferences.remember(_name_key(self.path), self._document.name)
                self.task.call(lambda: _save(project, self.path), lambda _: None)

    def close(self) -> None:
        """Call once the workers have stopped."""
        self._timer.stop()
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
        self._lock.unlock()
        preferences.store().remove(_name_key(self.path))

    def offer(self, window: QWidget) -> tuple[bool, list[Path]]:
        """Offer the copies that crashes left, newest first. Return whether one was taken, and those not yet offered."""
        orphans = sorted(recovery_folder().glob("*.retina"), key=lambda path: path.stat().st_mtime)
        orphans = [path for path in orphans if path != self.path and _lock_of(path).tryLock(0)]
        while orphans:
            path = orphans.pop()
            if (lock := _lock_of(path)).tryLock(0):
                recovered = self._ask_about(window, path)
                lock.unlock()
                if recovered:
                    return True, orphans
        return False, []

    def _ask_about(self, window: QWidget, path: Path) -> bool:
        from ...project.file import load_project

        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        name = preferences.text(_name_key(path), tr("Untitled"))
        question = tr("Retina closed before “{name}” was saved ({when}).", name=name, when=when)
        box = message(window, question, QMessageBox.Icon.Question)
        recover = box.addButton(tr("Recover"), QMessageBox.ButtonRole.AcceptRole)
        discard = box.addButton(QMessageBox.StandardButton.Discard)
        box.addButton(tr("Later"), QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(recover)
        box.exec()
        box.deleteLater()
        if box.clickedButton() is discard:
            path.unlink()
        elif box.clickedButton() is recover:
            with reporting(window):
                self._document.open(wait_for(window, tr("Recover"), lambda: load_project(path)), name, saved=Project())
                self._lock.tryLock(0)
                path.replace(self.path)  # never a moment without a copy
                return True
        return False

    def _touch_lock(self) -> None:
        if self._lock.isLocked():
            with suppress(OSError):
                os.utime(self._lock.fileName())

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()


def _save(project: Project, path: Path) -> None:
    from ...project.file import save_project

    save_project(project, path)


def _name_key(path: Path) -> str:
    return f"recovery/{path.stem}"


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(SILENCE_MS)
    return lock
