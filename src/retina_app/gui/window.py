"""The main window. It only wires the parts together."""

from pathlib import Path

import shiboken6
from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QPushButton

from ..language import set_language
from ..project.examples import example_project
from .export.menu import ExportMenu
from .files.file_actions import FileActions
from .files.recovery import Recovery
from .files.starting_points import StartingPoints
from .frame import Frame
from .jobs.worker import Task, Worker
from .labs.teacher import Teacher
from .look import preferences
from .look.icons import application_icon
from .look.preferences import apply_appearance
from .menus import MenuTargets, build_menus
from .own_rule.consent import ConsentAsker
from .state.workspace import Tab, Workspace
from .views.figure import Figure

USUAL_SIZE = QSize(1360, 820)


class MainWindow(QMainWindow):
    def __init__(self, compile_kernels: bool = False) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        if compile_kernels:
            workspace.compiler.start()
        self.files, self.recovery = FileActions(self, workspace), Recovery(workspace.document)
        self.teacher = Teacher(self, workspace, lambda: self.files.may_discard())
        self.starts = StartingPoints(self, self.files, workspace)
        ConsentAsker(self, workspace)
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)

        workspace.data_menu_wanted.connect(self.starts.fill_menu)
        workspace.file_wanted.connect(lambda path: self.files.open([path]))
        workspace.exports_wanted.connect(lambda where: self.exports.popup(where))
        workspace.perceptron.learned_wanted.connect(self.files.open_learned)
        workspace.table_wanted.connect(lambda: self.files.choose_table(Tab.KOHONEN))
        workspace.document.changed.connect(self._retitle)
        workspace.document.open(digits := example_project("digits"), digits.alphabet_name)
        self._follow_projector()
        self._build(Tab.PERCEPTRON)
        workspace.document.notebook_changed.connect(self._follow_lab)
        if not self.restoreGeometry(QByteArray.fromHex(preferences.text("geometry").encode())):
            self.resize(self.screen().availableSize().boundedTo(USUAL_SIZE))
            if self.size() != USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def prefer(self, key: str, value: str) -> None:
        """Change the theme, the language or the type size. Runs and documents are untouched."""
        preferences.remember(key, value)
        if key == "language":
            set_language(value)
        if key == "projector":
            self._follow_projector()
        QTimer.singleShot(0, self, self._rebuild)  # later, because this deletes the menu that was clicked

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        widget = self.childAt(event.pos())
        while widget and not isinstance(widget, Figure):
            widget = widget.parentWidget()
        if isinstance(widget, Figure) and not widget.blank:
            self.exports.offer(widget, event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.files.open(paths))  # The other program's drag must end first.

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            return event.ignore()
        preferences.remember("geometry", self.saveGeometry().toHex().toStdString())
        for task in self.findChildren(Task):
            task.cancel()
        self.workspace.compiler.stop()
        Worker.stop_all()
        self.recovery.close()

    def _build(self, tab: Tab) -> None:
        self.exports = ExportMenu(self, self.workspace)
        self.frame = Frame(self.workspace, self.starts, self.exports.report)
        self.setCentralWidget(self.frame)
        parts = self.workspace, self.files, self.starts, self.teacher, self.frame, self.exports
        self.setMenuBar(build_menus(MenuTargets(self, *parts, self.prefer)))
        self.frame.show_tab(tab)
        if train := self.frame.tab(tab).findChild(QPushButton, "primary"):
            train.setFocus()

    def _rebuild(self) -> None:
        tab = self.frame.current_tab
        for task in self.frame.findChildren(Task):
            task.cancel()
        for part in self.frame, self.exports:
            shiboken6.delete(part)  # At once, so that the old views no longer get the document's signals.
        apply_appearance()
        self._build(tab)
        self.frame.show()

    def _follow_projector(self) -> None:
        """On a projector, the figure starts with the whole window, unless that would hide a lab's task."""
        layout = self.workspace.layout
        layout.is_projected = preferences.text("projector") == "on"
        layout.fill_window(layout.is_projected and not layout.is_lab_open)

    def _follow_lab(self) -> None:
        """The lab panel opens with a project that holds a lab, and with any step, which Undo may bring back."""
        document, layout = self.workspace.document, self.workspace.layout
        opens_lab = document.is_opening and document.project.lab
        if (opens_lab or document.project.notebook.step) and (document.is_opening or not layout.is_lab_open):
            layout.open_lab(True)

    def _retitle(self) -> None:
        document = self.workspace.document
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] – Retina")
        self.setWindowModified(document.modified)
