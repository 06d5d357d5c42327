"""Keeps a copy of unsaved work in the background, and offers it back after a crash."""

import json
import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QWidget

from ...language import tr
from ...project.work import Project
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import ACCEPT, DISCARD, ask
from ..jobs.worker import Task
from ..look import preferences
from ..state.document import Document, Stamp

DELAY_MS = 1000
HEARTBEAT_MS = 10_000
SILENCE_MS = 60_000  # A lock from another computer that is not touched for this long means that it crashed.


def recovery_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "Retina", "recovery"
    )


class Recovery(QObject):
    """Each window keeps its own copy, and locks it while it is open. A copy with no lock was left by a crash."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.path = recovery_folder() / f"{uuid.uuid4().hex}.retina"
        self._lock = _lock_of(self.path)
        self.task = Task(self)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.keep)
        document.changed.connect(self._schedule)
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
                _note_origin(self.path, self._document)
                self.task.call(lambda: _save(project, self.path), lambda _: None)

    def close(self) -> None:
        """Call once the workers have stopped."""
        self._timer.stop()
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
        self._lock.unlock()
        _forget_origin(self.path)

    def offer(self, window: QWidget) -> tuple[bool, list[Path]]:
        """Offer the copies that crashes left, newest first. Return whether one was taken, and those not yet offered."""
        copies = sorted(recovery_folder().glob("*.retina"), key=lambda path: path.stat().st_mtime)
        copies = [path for path in copies if path != self.path and _lock_of(path).tryLock(0)]
        while copies:
            path = copies.pop()
            if (lock := _lock_of(path)).tryLock(0):
                recovered = self._ask_about(window, path)
                lock.unlock()
                if recovered:
                    return True, copies
        return False, []

    def _ask_about(self, window: QWidget, path: Path) -> bool:
        from ...project.file import load_project

        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        name, file, stamp = _origin(path)
        question = tr("Retina closed before “{name}” was saved ({when}).", name=name, when=when)
        answer = ask(window, question, accept=tr("Recover"), discard=tr("Discard"), reject=tr("Later"))
        if answer == DISCARD:
            path.unlink()
            _forget_origin(path)
        elif answer == ACCEPT:
            with reporting(window):
                project = wait_for(window, tr("Recover"), lambda: load_project(path))
                self._document.open(project, name, file, stamp, saved=Project())
                _note_origin(self.path, self._document)
                self._lock.tryLock(0)
                path.replace(self.path)  # moved rather than deleted, in case of another crash
                _forget_origin(path)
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


def _note_origin(copy: Path, document: Document) -> None:
    """Kept in the preferences and not in the copy, so that no project can name a file for Save to write."""
    file = str(document.file.resolve()) if document.file else ""
    preferences.remember(f"recovery/{copy.stem}", document.name)
    preferences.remember(f"recovery-files/{copy.stem}", json.dumps([file, document.stamp]))


def _origin(copy: Path) -> tuple[str, Path | None, Stamp]:
    """The name of the work in this copy, its file, and the stamp that this file had."""
    name = preferences.text(f"recovery/{copy.stem}", tr("Untitled"))
    file, stamp = json.loads(preferences.text(f"recovery-files/{copy.stem}", '["", null]'))
    return name, Path(file) if file else None, tuple(stamp) if stamp else None


def _forget_origin(copy: Path) -> None:
    for group in "recovery", "recovery-files":
        preferences.store().remove(f"{group}/{copy.stem}")


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(SILENCE_MS)
    return lock
