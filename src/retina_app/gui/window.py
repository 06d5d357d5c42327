"""The main window. It only wires the parts together."""

from importlib import import_module
from pathlib import Path
from typing import Any

import shiboken6
from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QTabWidget

from ..formats.examples import EXAMPLES
from ..language import set_language, tr
from ..project.work import Project
from .controls.widgets import ElidedLabel, column, holder, label, row, tool
from .editor.panel import EditorPanel
from .export.menu import ExportMenu
from .files.keeper import Files, example
from .files.recovery import Recovery
from .jobs.worker import Task, Worker
from .lessons.panel import LessonPanel
from .look import preferences, theme
from .look.appearance import apply_appearance
from .look.icons import application_icon
from .menus import build_menus
from .state.workspace import TABS, Workspace
from .views.figure import Figure

USUAL_SIZE = QSize(1360, 820)


class MainWindow(QMainWindow):
    def __init__(self, compile_kernels: bool = False) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        if compile_kernels:
            workspace.compiler.start()
        self.files, self.recovery = Files(self, workspace), Recovery(workspace.document)
        self.status, self.compiling = ElidedLabel(), label(role="muted")
        self.status.setContentsMargins(10, 0, 0, 0)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.compiling)
        self.statusBar().setSizeGripEnabled(False)
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)

        workspace.said.connect(self.status.setText)
        workspace.tab_wanted.connect(self.show_tab)
        workspace.table_wanted.connect(self.files.choose_table)
        workspace.compiler.slow.connect(self._show_compiling)
        workspace.document.renamed.connect(self._retitle)
        workspace.document.changed.connect(self._retitle)
        workspace.document.open(Project(example("digits")), tr(EXAMPLES["digits"]))
        self._build()
        if not self.restoreGeometry(QByteArray.fromHex(preferences.text("geometry").encode())):
            self.resize(self.screen().availableSize().boundedTo(USUAL_SIZE))
            if self.size() != USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def tab(self, name: str) -> Any:
        """A tab is built when first asked for, which keeps the start quick."""
        if name not in self._built:
            module = import_module(f".{name}.tab", __package__)
            tab = self._built[name] = getattr(module, f"{name.capitalize()}Tab")(self.workspace)
            self._pages[name].addWidget(tab)
            self._sides.addWidget(tab.side)
            for splitter in tab.findChildren(QSplitter):
                splitter.restoreState(QByteArray.fromHex(preferences.text(splitter.objectName()).encode()))
        return self._built[name]

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentIndex(TABS.index(name))
        self._sides.setCurrentWidget(self.tab(name).side)

    def press(self, control: str) -> None:
        """Work a button of the transport: the map's on its tab, the perceptron's elsewhere."""
        name = "kohonen" if TABS[self.tabs.currentIndex()] == "kohonen" else "perceptron"
        if name == "perceptron" or control != "lap":
            getattr(self.tab(name).transport, control).click()

    def toggle_lessons(self) -> None:
        self.lessons.setVisible(self.lessons.isHidden())
        self.lessons_button.setChecked(not self.lessons.isHidden())

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def export_figure(self, figure: Figure) -> None:
        self.exports.figure(figure)

    def prefer(self, key: str, value: str) -> None:
        """Change the theme, the language or the type size. Runs and documents are untouched."""
        preferences.remember(key, value)
        if key == "language":
            set_language(value)
        QTimer.singleShot(0, self, self._rebuild)  # not from inside the menu that is about to go

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.files.open(paths))  # lets the other program's drag end

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            return event.ignore()
        self._remember_layout()
        for task in self.findChildren(Task):
            task.cancel()
        self.workspace.compiler.stop()
        Worker.stop_all()
        self.recovery.close()

    def _build(self) -> None:
        self._built: dict[str, Any] = {}
        self._pages = {name: column() for name in TABS}
        self._sides = QStackedWidget()
        self.editor, self.tabs = EditorPanel(self.workspace), QTabWidget()
        self.tabs.tabBar().setObjectName("chapters")
        for page, title in zip(self._pages.values(), [tr("Perceptron"), tr("Noise"), tr("Kohonen")], strict=True):
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(holder(page), title)
        self.tabs.currentChanged.connect(lambda index: self.show_tab(TABS[index]))
        self.lessons = LessonPanel(self.workspace, self.files, self.toggle_lessons)
        self.lessons_button = tool(
            "book", tr("Lessons"), self.toggle_lessons, tr("Short lessons, each with an experiment (F1).")
        )
        self.lessons_button.setText(tr("Lessons"))
        self.lessons_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.lessons_button.setCheckable(True)
        # A lesson sits above the settings, so opening it takes no room from the plots.
        self.tabs.tabBar().ensurePolished()
        self.lessons_button.setFixedHeight(self.tabs.tabBar().sizeHint().height())
        self._right = holder(column(row(None, self.lessons_button), (self.lessons, 2), (self._sides, 1)))
        self._fit_columns()
        content = row(self.editor, (self.tabs, 1), self._right)
        content.setContentsMargins(8, 6, 8, 0)
        self._content = holder(content)
        self.setCentralWidget(self._content)
        self.exports = ExportMenu(self, self.workspace)
        self.setMenuBar(build_menus(self))
        self.lessons.hide()
        if preferences.text("lessons") == "open":
            self.toggle_lessons()
        self.tab("perceptron").transport.play.setFocus()

    def _fit_columns(self) -> None:
        self.editor.setFixedWidth(max(theme.em(20.2), self.width() * 22 // 100))
        self._right.setFixedWidth(max(theme.em(18), self.width() * 16 // 100))

    def _rebuild(self) -> None:
        tab = TABS[self.tabs.currentIndex()]
        self._remember_layout()
        for task in self._content.findChildren(Task):
            task.cancel()
        for part in self._content, self.exports:
            shiboken6.delete(part)  # now, or the old views would still answer the document's signals
        apply_appearance()
        self._build()
        self._content.show()
        self.show_tab(tab)
        self.status.clear()

    def _remember_layout(self) -> None:
        preferences.remember("geometry", self.saveGeometry().toHex().toStdString())
        preferences.remember("lessons", "closed" if self.lessons.isHidden() else "open")
        for splitter in self._content.findChildren(QSplitter):
            preferences.remember(splitter.objectName(), splitter.saveState().toHex().toStdString())

    def _retitle(self) -> None:
        document = self.workspace.document
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] – Retina")
        self.setWindowModified(document.modified)

    def _show_compiling(self, busy: bool) -> None:
        self.compiling.setText(tr("First launch: compiling the learning rules…") + "  " if busy else "")
