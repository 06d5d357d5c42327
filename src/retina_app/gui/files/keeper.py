"""New, Open and Save, with the promise that nothing unsaved goes without asking."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ...alphabet import Alphabet
from ...errors import NotPatterns
from ...formats.alphabet_text import read_alphabet_text
from ...formats.examples import EXAMPLES, example_path
from ...formats.reading import ReadOptions
from ...language import tr
from ...project.work import Project
from ..controls.dialogs import ask_size
from ..controls.import_dialog import read_asking
from ..controls.opening import ask_destination, ask_files, read_table, title_of
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import complain, message
from ..look import preferences
from ..state.document import MADE_BY_HAND
from ..state.workspace import Workspace


def example(name: str) -> Alphabet:
    found = read_alphabet_text(example_path(name).read_text("utf-8").splitlines())
    return Alphabet(found.patterns, found.labels or [])


class Files:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace, self._document = window, workspace, workspace.document

    def new(self) -> None:
        if (size := ask_size(self._window, tr("New alphabet"), self._document.alphabet.size)) and self.may_discard():
            self._document.open(Project(Alphabet.empty(size)), tr("Untitled"))

    def open_example(self, name: str) -> bool:
        if allowed := self.may_discard():
            self._open_alphabet(example(name), tr(EXAMPLES[name]))
        return allowed

    def open_example_for_lesson(self, name: str) -> bool:
        """With nothing but results at stake there is no need to ask: they come along."""
        document = self._document
        document.saving.emit()
        if document.is_project or document.unsaved & MADE_BY_HAND:
            return self.open_example(name)
        alphabet, old = example(name), document.project.keeping(None)
        project = replace(old, alphabet=alphabet, drawing=None, test=None, held_out=0.0)
        document.open(project, tr(EXAMPLES[name]), saved=Project(alphabet))
        return True

    def choose_files(self) -> None:
        self.open(ask_files(self._window, tr("Open")))

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._window, tr("Open a folder"), preferences.text("folder")):
            self.open([Path(folder)])

    def choose_table(self) -> None:
        if paths := ask_files(self._window, tr("Open a table")):
            self.open_table(paths[0])

    def open(self, paths: Sequence[Path]) -> None:
        """Read first and ask afterwards: a bad file leaves what was open as it was."""
        if len(paths) == 1 and str(paths[0]) in EXAMPLES and not paths[0].exists():
            self.open_example(str(paths[0]))
        elif len(paths) == 1 and paths[0].suffix.lower() == ".retina":
            self.open_project(paths[0])
        elif paths:
            try:
                self._open_patterns(paths)
            except NotPatterns:
                self.open_table(paths[0])

    def open_project(self, path: Path) -> None:
        from ...project.file import load_project

        with reporting(self._window):
            project = wait_for(self._window, path.name, lambda: load_project(path))
            saves = self._document.saves
            if self.may_discard():
                if self._document.saves != saves:  # it may be this very file that was just saved
                    project = wait_for(self._window, path.name, lambda: load_project(path))
                self._document.open(project, path.stem, path)
                preferences.note_files([path])
                if project.map and not project.networks:
                    self._workspace.tab_wanted.emit("kohonen")

    def open_table(self, path: Path) -> None:
        with reporting(self._window):
            if found := read_table(self._window, path):
                source = replace(self._document.project.source, kind="table")
                self._document.start_map_afresh(tr("Open a table"), table=found[0], columns=found[1], source=source)
                self._workspace.tab_wanted.emit("kohonen")
                preferences.note_files([path])

    def save(self) -> bool:
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self, whole: bool = False) -> bool:
        """`whole` offers only the project, which holds everything."""
        kinds = {".retina": tr("Project, with networks and map")} | ({} if whole else {".txt": tr("Alphabet as text")})
        path = ask_destination(self._window, tr("Save as"), self._document.name, kinds)
        if path and path.suffix.lower() not in kinds:
            complain(self._window, tr("The name must end in one of: {endings}.", endings=", ".join(kinds)))
            return False
        return path is not None and self._save_to(path)

    def may_discard(self) -> bool:
        """Offer to save what would be lost. False if the user would rather stay."""
        document = self._document
        document.saving.emit()
        if not (unsaved := document.unsaved):
            return True
        only_alphabet = unsaved == {"alphabet"}
        if document.is_project or "alphabet" in unsaved:
            question = tr("Save the changes to “{name}”?", name=document.name)
        else:
            question = tr("Save “{name}” as a project, to keep your experiments?", name=document.name)
        box, buttons = message(self._window, question, QMessageBox.Icon.Question), QMessageBox.StandardButton
        box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        box.button(buttons.Discard).setText(tr("Don't save"))
        answer = box.exec()
        box.deleteLater()
        if answer == buttons.Save:
            return self.save() if document.is_project or only_alphabet else self.save_as(whole=True)
        return answer == buttons.Discard

    def _open_patterns(self, paths: Sequence[Path]) -> None:
        from ...project.alphabets import read_sources

        layouts = []

        def read(options: ReadOptions) -> Alphabet:
            alphabet, layout = read_sources(paths, options)
            layouts.append(layout)
            return alphabet.indexed()

        alphabet, saves = read_asking(self._window, title_of(paths), read, ReadOptions()), self._document.saves
        if alphabet is None or not self.may_discard():
            return
        if self._document.saves != saves and self._document.path and self._document.path.samefile(paths[0]):
            return  # this very file was just saved, so it is already open
        # Save may only write over a file in Retina's own layout.
        self._open_alphabet(alphabet, title_of(paths), paths[0] if layouts[-1] == "alphabet" else None)
        preferences.note_files(paths)

    def _open_alphabet(self, alphabet: Alphabet, name: str, path: Path | None = None) -> None:
        """The settings carry over from one alphabet to the next."""
        old = self._document.project
        source = old.source if old.source.kind not in ("table", "painted") else Project().source
        kept = Project(alphabet, training=old.training, noise=old.noise, source=source, grow=old.grow)
        self._document.open(replace(kept, mapping=old.mapping, growth=old.growth), name, path)

    def _save_to(self, path: Path) -> bool:
        from ...project.alphabets import save_alphabet
        from ...project.file import save_project

        self._document.saving.emit()
        project = self._document.project
        with reporting(self._window):
            if path.suffix.lower() == ".retina":
                wait_for(self._window, path.name, lambda: save_project(project, path))
                self._workspace.said.emit(tr("Saved {name}.", name=path.name))
            else:
                wait_for(self._window, path.name, lambda: save_alphabet(project.alphabet, path, "text"))
                self._workspace.said.emit(
                    tr("Saved the alphabet in {name}. A project would hold the rest too.", name=path.name)
                )
            self._document.mark_saved(project, path)
            preferences.note_files([path])
            return True
        return False
