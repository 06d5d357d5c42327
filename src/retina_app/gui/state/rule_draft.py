"""The text of a student's rule while they work on it: its edits, the file that it follows, and its last fault."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ...errors import RetinaError
from ...learning.own_rule.code import checked_code, read_code
from ...learning.own_rule.runner import RuleFault
from ...learning.own_rule.starters import starter
from ...project.own_rules import RuleKind
from .document import Stamp, stamp_of
from .player import Player

POLL_MS = 250  # Editors often save by replacing the file, which a file watcher would then lose.


class RuleDraft(QObject):
    """Each key stroke goes straight into the project, so it is saved, recovered and trained like any other work.

    An edit of a trusted text is trusted. An edit of a text that came from a file is not, until the user agrees to it.
    """

    changed = Signal()
    written = Signal(str)  # by the user
    replaced = Signal()  # The editor must forget its undo history, which may hold text that is not trusted.
    toggled = Signal(bool)  # The project has just changed to this recipe (True), or to another one.
    wanted = Signal()  # The recipe has just been chosen, or a run has failed, so the editor should come into view.

    def __init__(self, kind: RuleKind, player: Player[Any, Any]) -> None:
        super().__init__(player)
        self.kind, self.player, self._document, self._consent = kind, player, player.document, player.consent
        self.text = ""
        self.fault: RuleFault | None = None
        self.file: Path | None = None  # It is read again whenever it is saved.
        self.trusts_file = False  # The user has said that they are writing that file themselves.
        self._stamp: Stamp = None
        self._is_trusted = self._was_chosen = False
        self._step = ""
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._read_again)
        self._document.opening.connect(self._forget)
        for signal in self._document.settings_changed, self._document.notebook_changed:
            signal.connect(self._follow_project)
        self._consent.given.connect(self._take_consent)
        player.task.failed.connect(self._take_fault)
        player.changed.connect(self._follow_player)

    @property
    def is_chosen(self) -> bool:
        return self.kind.is_chosen(self._document.project)

    @property
    def starter(self) -> str:
        """The unfinished function that the student starts from. A lab's step may have its own."""
        from ...labs.folder import lab_of

        project = self._document.project
        step = lab_of(project).step(project.notebook.step) if self._document.is_in_step else None
        return self.kind.text(step.setup) if step else starter(self.kind.name)

    def choose_recipe(self) -> None:
        if not self.is_chosen:
            self._document.set(**self.kind.choosing(self._document.project))

    def type(self, text: str) -> None:
        """Typing stops following the file. Otherwise its next save would overwrite what was typed."""
        checked_code(text)
        self._stop_following_file()
        if self._is_trusted:
            self._consent.trust(text)
        self._write(text)

    def replace(self, text: str) -> None:
        """Put in a text that was not typed, such as the starter."""
        self._stop_following_file()
        self._load(text)

    def follow_file(self, path: Path, text: str) -> None:
        """`text` is what the file holds now."""
        self.replace(text)
        self.file, self._stamp = path, stamp_of(path)
        self._poll.start()
        self.changed.emit()
        self.wanted.emit()

    def _load(self, text: str) -> None:
        self._check_trust(text)
        self._write(text)
        self.replaced.emit()

    def _write(self, text: str) -> None:
        """A run of the earlier text pauses, so that the next press on Train tries the new one."""
        if self.player.is_running_code and text != self.player.code_of_run:
            self.player.pause()
        self.text, self.fault = text, None
        self._document.set(**self.kind.writing(self._document.project, text))
        self.written.emit(text)
        self.changed.emit()

    def _check_trust(self, text: str) -> None:
        if text == starter(self.kind.name):
            self._consent.trust(text)
        self._is_trusted = self._consent.covers(text)

    def _follow_project(self) -> None:
        """Another recipe, step or project may have been chosen. The settings always get the editor's text."""
        project = self._document.project
        text, step = self.kind.text(project), project.notebook.step
        if text != self.text or step != self._step or self._document.is_opening:
            self._stop_following_file()
            self._check_trust(text)
            self.text, self.fault, self._step = text, None, step
            self.replaced.emit()
        was_chosen, self._was_chosen = self._was_chosen, self.is_chosen
        if changes := self.kind.running(project, text):
            self._document.set(**changes)
        if self.is_chosen != was_chosen:
            self.toggled.emit(self.is_chosen)
        if self.is_chosen and not was_chosen:
            self.wanted.emit()
        self.changed.emit()

    def _take_consent(self, code: str) -> None:
        if code == self.text:
            self._is_trusted = True
            self.replaced.emit()

    def _take_fault(self, error: RetinaError) -> None:
        if isinstance(error, RuleFault):
            self.fault = error
            self.wanted.emit()
            self.changed.emit()

    def _follow_player(self) -> None:
        if self.player.task.busy or not self.player.playback:
            self.fault = None
        self.changed.emit()

    def _read_again(self) -> None:
        assert self.file
        if (stamp := stamp_of(self.file)) != self._stamp:
            self._stamp = stamp
            with suppress(RetinaError):  # It may be half written, or gone. The last text stays.
                text = read_code(self.file)
                if self.trusts_file:
                    self._consent.trust(text)
                self._load(text)

    def _stop_following_file(self) -> None:
        self._poll.stop()
        self.file, self.trusts_file = None, False

    def _forget(self) -> None:
        self._was_chosen = False
