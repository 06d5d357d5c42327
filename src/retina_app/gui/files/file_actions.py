"""New, Open and Save, with the promise that nothing unsaved goes without asking."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ...alphabet import Alphabet
from ...asides import describe_asides
from ...errors import NotPatterns
from ...formats.examples import EXAMPLES
from ...formats.pictures.load import PAGE_ENDINGS
from ...formats.reading import Imported, ReadOptions
from ...language import tr
from ...learning.perceptron.recipes import RECIPES, recipe_for
from ...project.examples import example_project, new_project
from ...project.names import file_title, title_of
from ...project.notebook import Notebook
from ...project.sampling import MAP_EXAMPLES, sampling, sampling_example
from ...project.work import Project, is_project
from ..controls.dialogs import ask_size
from ..controls.import_dialog import read_asking
from ..controls.opening import ask_destination, ask_files, read_table
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import complain, finish_typing, message
from ..jobs.worker import wait_briefly
from ..look import preferences
from ..state.document import Stamp, stamp_of
from ..state.edits import AlphabetEdits
from ..state.workspace import Tab, Workspace

if TYPE_CHECKING:
    from ...formats.pictures.page import Page


# These import SciPy, which takes too long for the window's own thread.
def _load_pages(path: Path) -> "list[Page]":
    from ...formats.pictures.page import load_pages

    return list(filter(None, load_pages(path)))


def _pages_if_written(path: Path) -> "list[Page]":
    from ...formats.pictures.page import pages_if_written

    return pages_if_written(path)


def _handwriting() -> Project:
    (project := example_project("handwriting")).alphabet.precomputed()
    return project


class Files:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace, self._document = window, workspace, workspace.document

    def new(self) -> None:
        if (size := ask_size(self._window, tr("New alphabet"), self._document.alphabet.size)) and self.may_discard():
            self._document.open(new_project(Alphabet.empty(size)), tr("Untitled"))

    def open_example(self, name: str) -> bool:
        if allowed := self.may_discard():
            self._open_alphabet(example_project(name))
        return allowed

    def open_learned(self) -> None:
        """Back to the alphabet of the network on show."""
        result = self._document.project.network_history.current
        if (
            result
            and result.drawings
            and self._open_with_results(Project(result.drawings, alphabet_name=result.source))
        ):
            self._document.set(training=result.network.settings)
            self._workspace.perceptron.choose(result.number)

    def _open_with_results(self, new: Project) -> bool:
        """Only the patterns are at stake, since the results and the samples come along."""
        document = self._document
        if (document.is_project or document.patterns_unsaved) and not self.may_discard():
            return False
        old = document.project
        project = replace(old, alphabet=new.alphabet, alphabet_name=new.alphabet_name, drawing=None, test=None)
        networks, maps = old.network_history.choosing(None), old.map_history.choosing(None)
        document.open(
            replace(project, held_out=0.0, network_history=networks, map_history=maps), new.alphabet_name, saved=new
        )
        return True

    def try_handwriting(self) -> None:
        """Straight to a blank pad and a network that reads digits."""
        if self._open_with_results(wait_briefly(_handwriting)):
            self._document.set(drawing=np.zeros_like(self._document.drawing))
            self._workspace.tab_wanted.emit(Tab.PERCEPTRON)
            self._workspace.stimulus.set_level(0)
            self._workspace.perceptron.train(RECIPES["handwriting"], full_speed=True)

    def choose_page(self) -> None:
        if paths := ask_files(self._window, tr("Read a page")):
            with reporting(self._window):
                self._show_page(wait_for(self._window, paths[0].name, lambda: _load_pages(paths[0])), paths[0])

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
        elif len(paths) == 1 and is_project(paths[0]):
            self.open_project(paths[0])
        elif paths and not self._opens_as_page(paths):
            try:
                self._open_patterns(paths)
            except NotPatterns:
                self.open_table(paths[0])

    def open_project(self, path: Path) -> None:
        from ...project.file import load_project

        with reporting(self._window):
            stamp, project = stamp_of(path), wait_for(self._window, path.name, lambda: load_project(path))
            if self.may_discard():
                if stamp != stamp_of(path):  # it may be this very file that was just saved
                    stamp, project = stamp_of(path), wait_for(self._window, path.name, lambda: load_project(path))
                # A lab as it was handed out is a blank form: Save must not write over it.
                is_form = project.lab and project.notebook == Notebook()
                self._document.open(project, file_title(path), None if is_form else path, stamp)
                preferences.note_files([path])
                if project.map_history.results and not project.networks:
                    self._workspace.tab_wanted.emit(Tab.KOHONEN)

    def open_table(self, path: Path) -> None:
        with reporting(self._window):
            if found := read_table(self._window, path):
                project, (table, columns) = self._document.project, found
                source = replace(project.table_source, name=file_title(path), table=table, columns=columns)
                changes = sampling(project, source)
                self._document.edit(tr("Open a table"), **changes)
                self._workspace.tab_wanted.emit(Tab.KOHONEN)
                preferences.note_files([path])

    def open_map_example(self, name: str) -> None:
        """It joins the open project, as a table does, and Undo takes it out."""
        project = self._document.project
        changes = wait_for(self._window, tr(MAP_EXAMPLES[name]), lambda: sampling_example(project, name))
        self._document.edit(tr(MAP_EXAMPLES[name]), **changes)
        self._workspace.tab_wanted.emit(Tab.KOHONEN)

    def save(self) -> bool:
        path = self._document.path
        if not path:
            return self.save_as()
        if stamp_of(path) in (self._document.stamp, None):
            return self._save_to(path)
        box = message(self._window, tr("“{name}” has changed on disk since it was opened here.", name=path.name))
        copy = box.addButton(tr("Save a copy…"), QMessageBox.ButtonRole.AcceptRole)
        overwrite = box.addButton(tr("Replace it"), QMessageBox.ButtonRole.DestructiveRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(copy)
        box.exec()
        box.deleteLater()
        if box.clickedButton() is copy:
            return self.save_as(name=tr("{name} (copy)", name=self._document.name))
        return box.clickedButton() is overwrite and self._save_to(path)

    def save_as(self, whole: bool = False, name: str = "") -> bool:
        """`whole` offers only the project, which holds everything."""
        kinds = {".retina": tr("Project, with networks and map")} | ({} if whole else {".txt": tr("Alphabet as text")})
        path = ask_destination(self._window, tr("Save as"), name or self._document.title, kinds)
        if path and path.suffix.lower() not in kinds:
            complain(self._window, tr("The name must end in one of: {endings}.", endings=", ".join(kinds)))
            return False
        return path is not None and self._save_to(path)

    def may_discard(self) -> bool:
        """Offer to save what would be lost. False if the user would rather stay."""
        document = self._document
        finish_typing()
        if not document.unsaved:
            return True
        if document.is_project or not document.needs_project:
            question = tr("Save the changes to “{name}”?", name=document.name)
        else:
            question = tr("Save “{name}” as a project, to keep your experiments?", name=document.title)
        box, buttons = message(self._window, question, QMessageBox.Icon.Question), QMessageBox.StandardButton
        box.setStandardButtons(buttons.Save | buttons.Cancel)
        discard = box.addButton(tr("Don't save"), QMessageBox.ButtonRole.DestructiveRole)
        answer = box.exec()
        box.deleteLater()
        if answer == buttons.Save:
            return self.save() if document.is_project or not document.needs_project else self.save_as(whole=True)
        return box.clickedButton() is discard

    def _opens_as_page(self, paths: Sequence[Path]) -> bool:
        if len(paths) > 1 or paths[0].suffix.lower() not in PAGE_ENDINGS:
            return False
        with reporting(self._window):
            if not (pages := wait_for(self._window, paths[0].name, lambda: _pages_if_written(paths[0]))):
                return False
            self._show_page(pages, paths[0])
        return True

    def _show_page(self, pages: "list[Page]", path: Path) -> None:
        from .page import PageDialog

        dialog = PageDialog(self._window, self._workspace, pages, path.name)
        if not dialog.ask() or not (collected := dialog.collected):
            return
        if collected.joins:
            AlphabetEdits(self._document).append(tr("Add"), collected.alphabet)
        elif self.may_discard():
            self._open_alphabet(new_project(collected.alphabet, file_title(path)), saved=Project())

    def _open_patterns(self, paths: Sequence[Path]) -> None:
        from ...project.alphabets import import_sources

        def read(options: ReadOptions) -> Imported:
            (imported := import_sources(paths, options)).alphabet.precomputed()
            return imported

        stamp, imported = stamp_of(paths[0]), read_asking(self._window, title_of(paths), read, ReadOptions())
        if imported is None or not self.may_discard():
            return
        if stamp_of(paths[0]) == self._document.stamp != stamp:
            return  # this very file was just saved, so it is already open
        # Save may only write over a file in Retina's own layout.
        path = paths[0] if imported.layout == "alphabet" else None
        self._open_alphabet(new_project(imported.alphabet, title_of(paths)), path, stamp)
        self._workspace.said.emit(describe_asides(imported.asides))
        preferences.note_files(paths)

    def _open_alphabet(
        self, new: Project, path: Path | None = None, stamp: Stamp = None, saved: Project | None = None
    ) -> None:
        """The settings carry over from one alphabet to the next, unless they are for another kind of drawing."""
        old = self._document.project
        if old.source.data():  # the user's samples stay with the old project
            old = replace(old, **sampling(old, new.source))
        sources = {name: source.without_data() for name, source in old.sources.items()}
        training = old.training if old.training.handwriting == new.training.handwriting else new.training
        if training == recipe_for("hidden", old.alphabet.size.cells):
            training = recipe_for("hidden", new.alphabet.size.cells)
        kept = replace(
            new, training=training, noise=old.noise, sources=sources, source_name=old.source_name, grow=old.grow
        )
        self._document.open(
            replace(kept, mapping=old.mapping, growth=old.growth), new.alphabet_title, path, stamp, saved
        )

    def _save_to(self, path: Path) -> bool:
        from ...project.alphabets import save_alphabet
        from ...project.file import save_project

        project = self._document.project_to_save
        with reporting(self._window):
            if is_project(path):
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
