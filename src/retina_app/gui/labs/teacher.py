"""The Labs menu: start, preview, pack and mark. Slow imports wait until an item is chosen."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QFileDialog, QMenu, QPlainTextEdit, QWidget

from ...labs.handout import project_of, without_answers
from ...language import tr
from ...project.examples import with_names_translated
from ...project.notebook import OWN_WORK, Lab
from ..controls.opening import ask_destination
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import Dialog, action, confirm, described, label
from ..look import preferences, theme
from ..state.workspace import Workspace

T = TypeVar("T")


class Teacher:
    def __init__(self, window: QWidget, workspace: Workspace, may_discard: Callable[[], bool]) -> None:
        self._window, self._workspace, self._document = window, workspace, workspace.document
        self._may_discard = may_discard
        self._previewed: tuple[Path, Lab] | None = None

    def fill(self, menu: QMenu) -> None:
        menu.addAction(action(menu, tr("New lab from this project…"), self.start))
        menu.addAction(action(menu, tr("Preview a lab's folder…"), self.preview))
        menu.addAction(action(menu, tr("Reload the preview"), self.reload, "Ctrl+Shift+R"))
        menu.addAction(action(menu, tr("Pack a lab…"), self.pack))
        menu.addSeparator()
        menu.addAction(action(menu, tr("Mark a folder of copies…"), self.mark_folder))
        menu.addAction(action(menu, tr("Mark a zip of copies…"), self.mark_zip))

    def start(self) -> None:
        from ...labs.starter import start_lab

        project = self._document.project
        if folder := self._ask_folder(tr("Choose an empty folder for the lab")):
            with reporting(self._window):
                self._wait(lambda: start_lab(folder, project))
                self._preview(folder)

    def preview(self) -> None:
        if folder := self._ask_folder(tr("Choose the lab's folder")):
            self._preview(folder)

    def reload(self) -> None:
        """The step on show is set up again. Replies are kept, so that a corrected goal is judged again."""
        from ..state.lab_session import enter_step

        if not (folder := self._folder):
            return self.preview()
        if lab := self._read(folder):
            notebook = self._document.project.notebook
            self._previewed = folder, lab
            self._document.undo.clear()
            self._document.set(lab=lab, notebook=replace(notebook, step=OWN_WORK, step_states={}))
            enter_step(self._workspace, lab, notebook.step if lab.step(notebook.step) else OWN_WORK)

    def pack(self) -> None:
        folder = self._folder or self._ask_folder(tr("Choose the lab's folder"))
        if not folder or not (lab := self._read(folder)):
            return
        with reporting(self._window):
            if not self._save(lab, lab.title, tr("Lab, with its answers")) or lab.feedback:
                return
            question = tr("A student who unzips this file can read the answers. Also save a handout without them?")
            if confirm(self._window, question, tr("Save a handout…")):
                name = tr("{title} (handout)", title=lab.title)
                self._save(without_answers(lab), name, tr("Lab, without its answers"))

    def mark_folder(self) -> None:
        self._mark(lambda: self._ask_folder(tr("Choose the folder of copies")))

    def mark_zip(self) -> None:
        self._mark(lambda: self._ask_file(tr("Choose the zip of copies"), f"{tr('Zip of copies')} (*.zip)"))

    def _save(self, lab: Lab, name: str, file_type: str) -> bool:
        """Ask where to save the lab, and save it. Return False if the teacher cancels."""
        from ...project.file import save_project

        if path := ask_destination(self._window, tr("Pack a lab"), name, {".retina": file_type}):
            self._wait(lambda: save_project(project_of(lab), path))
            self._workspace.said.emit(tr("Saved {name}.", name=path.name))
        return bool(path)

    def _mark(self, ask_copies: Callable[[], Path | None]) -> None:
        """The lab is always asked for, because the open project might be a student's copy."""
        from ...labs.marking import load_lab, mark_copies
        from ...labs.teacher_points import TeacherPoints
        from .marks import MarksDialog

        source = self._ask_file(tr("Choose your own lab"), f"{tr('Lab, with its answers')} (*.retina)")
        if source and (copies := ask_copies()):
            with reporting(self._window):
                lab, teacher_points = self._wait(lambda: load_lab(source)), TeacherPoints.beside(source)
                marking = wait_for(
                    self._window, tr("Marking…"), lambda: mark_copies(lab, copies, teacher_points, [source])
                )
                MarksDialog(self._window, marking, self._workspace.said.emit).ask()

    @property
    def _folder(self) -> Path | None:
        """The folder of the lab on show, if that lab is a preview."""
        return self._previewed[0] if self._previewed and self._previewed[1] is self._document.project.lab else None

    def _preview(self, folder: Path) -> None:
        if (lab := self._read(folder)) and self._may_discard():
            self._previewed = folder, lab
            self._document.open(with_names_translated(project_of(lab)), lab.title)
            self._workspace.said.emit(
                tr("Edit the files in {folder}, then choose File ▸ Labs ▸ Reload the preview.", folder=folder)
            )

    def _read(self, folder: Path) -> Lab | None:
        from ...labs.folder import Faults, read_lab

        with reporting(self._window):
            while True:
                try:
                    return self._wait(lambda: read_lab(folder))
                except Faults as faults:
                    text = "\n\n".join(str(each).removeprefix(str(folder)).lstrip("/\\") for each in faults.faults)
                listing = described(QPlainTextEdit(text, readOnly=True), tr("Faults"))
                listing.setMinimumSize(theme.em(40), theme.em(14))
                dialog = Dialog(self._window, tr("Faults"), label(str(folder), "muted", wrap=True), listing)
                dialog.ok.setText(tr("Try again"))
                if not dialog.ask():
                    break
        return None

    def _ask_folder(self, title: str) -> Path | None:
        folder = QFileDialog.getExistingDirectory(self._window, title, preferences.text("folder"))
        return Path(folder) if folder else None

    def _ask_file(self, title: str, kind: str) -> Path | None:
        name = QFileDialog.getOpenFileName(self._window, title, preferences.text("folder"), kind)[0]
        return Path(name) if name else None

    def _wait(self, work: Callable[[], T]) -> T:
        return wait_for(self._window, tr("Labs"), work)
