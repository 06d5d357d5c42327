"""New, Open and Save. Unsaved work is never discarded without a question."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget

from ...alphabet import Alphabet
from ...analysis.columns import Columns
from ...analysis.table_rows import columns_with_class
from ...asides import describe_asides
from ...errors import about_file
from ...formats.examples import EXAMPLES
from ...formats.pictures.load import PAGE_ENDINGS
from ...formats.reading import Imported, ReadOptions, describe_data
from ...language import tr
from ...project.choosing import MAP_EXAMPLES, with_kind, with_map_example, with_source, with_table
from ...project.data_kinds import TABLE
from ...project.examples import example_project, new_project
from ...project.notebook import Notebook
from ...project.work import Project, file_title, is_project, title_of
from ...table import Table
from ..controls.dialogs import ask_size
from ..controls.import_dialog import read_asking
from ..controls.opening import ask_destination, ask_files, read_table
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import ACCEPT, DISCARD, ask, complain, finish_typing
from ..look import preferences
from ..own_rule.files import open_rule_file
from ..state.document import Stamp, stamp_of
from ..state.workspace import Tab, Workspace


class FileActions:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace, self._document = window, workspace, workspace.document

    def new(self) -> None:
        if (size := ask_size(self._window, tr("New alphabet"), self._document.alphabet.size)) and self.may_discard():
            self._document.open(new_project(Alphabet.empty(size)), tr("Untitled"))

    def open_example(self, name: str) -> None:
        if self.may_discard():
            self._open_alphabet(example_project(name))

    def open_learned(self) -> None:
        """Go back to the data of the network on show."""
        project, result = self._document.project, self._document.project.network_history.current
        if not result or not result.learned:
            return
        if changes := project.returning_to(result):
            self._document.edit(tr("Go back to it"), **changes)
        elif not result.drawings and project.table_source.name == result.source:
            # Other columns have been ticked since. The table is worth more than a copy of the rows that were learned.
            self._workspace.learn(tr("Go back to it"), with_kind(project, TABLE))
        elif not result.drawings:
            self._document.edit(tr("Go back to it"), **project.holding(result.learned, result.source))
        elif not self.open_with_results(Project(result.drawings, alphabet_name=result.source)):
            return
        self._document.set(training=result.network.settings)
        self._workspace.perceptron.choose(result.number)

    def open_with_results(self, new: Project) -> bool:
        """Replace the alphabet and keep the rest. Only unsaved drawings can be lost, so only they need a question."""
        document = self._document
        if (document.is_project or document.patterns_unsaved) and not self.may_discard():
            return False
        old = document.project
        project = replace(old, **old.holding(new.alphabet, new.alphabet_name))
        networks, maps = old.network_history.choosing(None), old.map_history.choosing(None)
        document.open(replace(project, network_history=networks, map_history=maps), new.alphabet_name, saved=new)
        return True

    def choose_page(self) -> None:
        if paths := ask_files(self._window, tr("Read a page")):
            self._open_page(paths[0], is_surely_page=True)

    def choose_files(self) -> None:
        self.open(ask_files(self._window, tr("Open")))

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._window, tr("Open a folder"), preferences.text("folder")):
            self.open([Path(folder)])

    def choose_table(self, tab: Tab | None = None) -> None:
        if paths := ask_files(self._window, tr("Open a table")):
            self.open_table(paths[0], tab)

    def open(self, paths: Sequence[Path]) -> None:
        """Read first and ask afterwards: a bad file leaves what was open as it was."""
        if len(paths) != 1:
            return self._open_data(paths) if paths else None
        path, ending = paths[0], paths[0].suffix.lower()
        if str(path) in EXAMPLES and not path.exists():
            self.open_example(str(path))
        elif is_project(path):
            self._open_project(path)
        elif ending == ".py":
            self._open_rule(path)
        elif not (ending in PAGE_ENDINGS and self._open_page(path)):
            self._open_data(paths)

    def _open_project(self, path: Path) -> None:
        from ...project.file import load_project

        with reporting(self._window):
            stamp, project = stamp_of(path), wait_for(self._window, path.name, lambda: load_project(path))
            if self.may_discard():
                if stamp != stamp_of(path):  # it may be this very file that was just saved
                    stamp, project = stamp_of(path), wait_for(self._window, path.name, lambda: load_project(path))
                # A lab that has no answer yet is the teacher's original, so Save must not write over it.
                is_original = project.lab and project.notebook == Notebook()
                self._document.open(project, file_title(path), None if is_original else path, stamp)
                preferences.note_files([path])
                if project.map_history.results and not project.networks:
                    self._workspace.tab_wanted.emit(Tab.KOHONEN)

    def open_table(self, path: Path, tab: Tab | None = None) -> None:
        with reporting(self._window), about_file(path):
            if found := read_table(self._window, path):
                self.take_table(found[0], file_title(path), tab)
                preferences.note_files([path])

    def take_table(self, table: Table, name: str, tab: Tab | None = None) -> None:
        """The table joins the project, ready to be mapped. The perceptron learns it too if `tab` asks for that.

        With no `tab` it is for the tab on show, except that a table with no class column can only be mapped.
        """
        project, text = self._document.project, tr("Open a table")
        is_for_map = (tab or self._workspace.tab) == Tab.KOHONEN
        columns = wait_for(self._window, name, lambda: (Columns.choose if is_for_map else columns_with_class)(table))
        notices = [describe_data(table), describe_asides(table.asides)]
        if not is_for_map and not tab and columns.label is None:
            is_for_map, columns = True, wait_for(self._window, name, lambda: Columns.choose(table))
            notices.insert(1, tr("No column looks like a class to predict, so it is on the Kohonen tab."))
        changes = with_source(project, replace(project.table_source, name=name, table=table, columns=columns))
        if is_for_map:
            self._document.edit(text, **changes)
            self._workspace.tab_wanted.emit(Tab.KOHONEN)
        else:
            self._workspace.learn(text, changes | with_table(project, table, name, columns))
            self._workspace.layout.open_settings(False)  # On a small screen they would hide the table's columns.
            if columns.label is not None:
                guess = table.names[columns.label]
                notices.insert(1, tr("The class to predict is “{name}”: you can change it on the left.", name=guess))
        self._workspace.said.emit(" ".join(notices).strip())

    def open_map_example(self, name: str) -> None:
        """The example is added to the open project, as a table is. Undo removes it."""
        project = self._document.project
        changes = wait_for(self._window, tr(MAP_EXAMPLES[name]), lambda: with_map_example(project, name))
        self._document.edit(tr(MAP_EXAMPLES[name]), **changes)
        self._workspace.tab_wanted.emit(Tab.KOHONEN)

    def save(self) -> bool:
        path = self._document.path
        if not path:
            return self.save_as()
        if stamp_of(path) in (self._document.stamp, None):
            return self._save_to(path)
        question = tr("“{name}” has changed on disk since it was opened here.", name=path.name)
        answer = ask(self._window, question, accept=tr("Save a copy…"), discard=tr("Replace it"))
        if answer == ACCEPT:
            return self.save_as(name=tr("{name} (copy)", name=self._document.name))
        return answer == DISCARD and self._save_to(path)

    def save_as(self, whole: bool = False, name: str = "") -> bool:
        """`whole` offers only the project, which holds everything. Text is only for the user's own drawings."""
        kinds = {".retina": tr("Project, with networks and map")}
        if not whole and not self._document.is_in_step:
            kinds |= self._document.project.data_kind.file_types()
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
        needs_new_file = document.needs_project and not document.is_project
        if needs_new_file:
            question = tr("Save “{name}” as a project, to keep your work?", name=document.title)
        else:
            question = tr("Save the changes to “{name}”?", name=document.name)
        if needs_new_file and document.project.notebook.replies and not document.project.lab:
            question += " " + tr("It holds your answers to the course.")  # They may be out of sight.
        answer = ask(self._window, question, accept=tr("&Save"), discard=tr("Don't save"))
        if answer == ACCEPT:
            return self.save_as(whole=True) if needs_new_file else self.save()
        return answer == DISCARD

    def _open_rule(self, path: Path) -> None:
        """It is a rule for the map if that tab is on show, and otherwise for the perceptron."""
        tab = Tab.KOHONEN if self._workspace.tab == Tab.KOHONEN else Tab.PERCEPTRON
        self._workspace.tab_wanted.emit(tab)
        open_rule_file(self._window, self._workspace.drafts[tab], path)

    def _open_page(self, path: Path, is_surely_page: bool = False) -> bool:
        """False if the picture is not a page of writing, so that it should be read as a drawing."""

        def load() -> list[Any]:
            from ...formats.pictures.page import load_pages, pages_if_written  # SciPy is slow to import.

            return list(filter(None, load_pages(path))) if is_surely_page else pages_if_written(path)

        with reporting(self._window):
            if not (pages := wait_for(self._window, path.name, load)):
                return False
            from .page import PageDialog

            dialog = PageDialog(self._window, self._workspace, pages, path.name)
            if dialog.ask() and dialog.new_alphabet and self.may_discard():
                self._open_alphabet(new_project(dialog.new_alphabet, file_title(path)), saved=Project())
        return True

    def _open_data(self, paths: Sequence[Path]) -> None:
        """Drawings or a table, as the files themselves say. The preview asks when there is a doubt."""

        def read(options: ReadOptions) -> Imported | Table:
            from ...formats.load import read_data
            from ...project.alphabets import import_sources

            found = import_sources(paths, options) if any(map(is_project, paths)) else read_data(paths, options)
            if isinstance(found, Imported):
                found.alphabet.precomputed()
            return found

        stamp, found = stamp_of(paths[0]), read_asking(self._window, title_of(paths), read, ReadOptions())
        if isinstance(found, Table):
            with reporting(self._window), about_file(paths[0]):
                self.take_table(found, title_of(paths))
                preferences.note_files(paths)
        elif found:
            self._take_drawings(found, paths, stamp)

    def _take_drawings(self, imported: Imported, paths: Sequence[Path], stamp: Stamp) -> None:
        if not self.may_discard():
            return
        if stamp_of(paths[0]) == self._document.stamp != stamp:
            return  # this very file was just saved, so it is already open
        # Save may only write over a file in Retina's own layout.
        path = paths[0] if imported.is_own_text else None
        self._open_alphabet(new_project(imported.alphabet, title_of(paths)), path, stamp)
        self._workspace.said.emit(f"{describe_data(imported)} {describe_asides(imported.asides)}".strip())
        preferences.note_files(paths)

    def _open_alphabet(
        self, new: Project, path: Path | None = None, stamp: Stamp = None, saved: Project | None = None
    ) -> None:
        """The settings carry over from one alphabet to the next, unless they are for another kind of drawing."""
        old = self._document.project
        if old.source.data():  # the user's samples stay with the old project
            old = replace(old, **with_source(old, new.source))
        sources = {name: source.without_data() for name, source in old.sources.items()}
        training = old.training
        if old.data.columns or not training.inputs.is_like(new.training.inputs):
            training = new.training
        elif training == training.with_recipe(training.recipe, old.alphabet):  # a recipe may depend on the retina
            training = training.with_recipe(training.recipe, new.alphabet)
        new = replace(new, training=training, noise=old.noise, mapping=old.mapping, growth=old.growth, grow=old.grow)
        new = replace(new, sources=sources, source_name=old.source_name)
        self._document.open(new, new.alphabet_title, path, stamp, saved)

    def _save_to(self, path: Path) -> bool:
        from ...project.alphabets import save_alphabet
        from ...project.file import save_project

        project = self._document.project_to_save
        with reporting(self._window):
            if is_project(path):
                wait_for(self._window, path.name, lambda: save_project(project, path))
                notice = tr("Saved {name}.", name=path.name)
            else:
                wait_for(self._window, path.name, lambda: save_alphabet(project.alphabet, path, "text"))
                notice = tr("Saved the alphabet in {name}. A project would hold the rest too.", name=path.name)
            self._workspace.said.emit(notice)
            self._document.mark_saved(project, path)
            preferences.note_files([path])
            return True
        return False
