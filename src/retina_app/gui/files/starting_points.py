"""The things that a perceptron can be given to learn, each one click away."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from ...alphabet import Alphabet, Size
from ...formats.examples import EXAMPLES
from ...language import tr
from ...project.examples import new_project
from ..controls.widgets import action
from ..state.workspace import Tab, Workspace
from .file_actions import Files

PAD_SIZE = Size(32, 32)


class StartingPoints:
    def __init__(self, files: Files, workspace: Workspace) -> None:
        self._files, self._workspace = files, workspace

    def menu(self, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        menu.addAction(action(menu, tr("Teach it your symbols"), self.teach_symbols))
        menu.addAction(action(menu, tr("Try handwriting"), self.try_handwriting))
        menu.addSeparator()
        for name, title in EXAMPLES.items():
            menu.addAction(action(menu, tr(title), partial(self._files.open_example, name)))
        menu.addSeparator()
        menu.addAction(action(menu, tr("&Open…"), self._files.choose_files))
        return menu

    def try_handwriting(self) -> None:
        before = self._workspace.document.project
        self._files.try_handwriting()
        if self._workspace.document.project is not before:
            self._workspace.layout.enlarge_retina(True)

    def teach_symbols(self) -> None:
        """Open an empty pad, and train after each drawing that is named."""
        if not self._files.may_discard():
            return
        workspace = self._workspace
        workspace.document.open(new_project(Alphabet.empty(PAD_SIZE), tr("My symbols")), tr("My symbols"))
        workspace.stimulus.set_level(0)
        workspace.auto_trainer.switch_on()
        workspace.tab_wanted.emit(Tab.PERCEPTRON)
        workspace.layout.enlarge_retina(True)
