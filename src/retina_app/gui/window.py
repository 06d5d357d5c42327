"""The main window. It only wires the parts together."""

from pathlib import Path

import shiboken6
from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QPushButton, QSizePolicy, QSplitter, QStackedWidget, QTabWidget

from ..language import set_language, tr
from ..project.examples import example_project
from .controls.run_actions import RunActions
from .controls.widgets import GAP, ElidedLabel, TabContent, button, column, holder, label, row, tool
from .editor.panel import EditorPanel
from .export.menu import ExportMenu
from .files.file_actions import Files
from .files.recovery import Recovery
from .jobs.worker import Task, Worker
from .labs.panel import LabPanel
from .labs.teacher import Teacher
from .look import preferences, theme
from .look.appearance import apply_appearance
from .look.icons import application_icon, icon
from .menus import MenuTargets, build_menus
from .state.pen import is_pad
from .state.workspace import Tab, Workspace
from .tabs import TABS
from .views.figure import Figure

USUAL_SIZE = QSize(1360, 820)


class MainWindow(QMainWindow):
    def __init__(self, compile_kernels: bool = False) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        if compile_kernels:
            workspace.compiler.start()
        self.files, self.recovery = Files(self, workspace), Recovery(workspace.document)
        self.teacher = Teacher(self, workspace, lambda: self.files.may_discard())
        self.status, self.compiling = ElidedLabel(), label(role="muted")
        self.status.setContentsMargins(10, 0, 0, 0)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.compiling)
        self.statusBar().setSizeGripEnabled(False)
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)

        workspace.said.connect(self.status.setText)
        workspace.tab_wanted.connect(self.show_tab)
        workspace.exports_wanted.connect(lambda where: self.exports.popup(where))
        workspace.perceptron.learned_wanted.connect(self.files.open_learned)
        workspace.table_wanted.connect(self.files.choose_table)
        workspace.compiler.slow.connect(self._show_compiling)
        workspace.document.renamed.connect(self._retitle)
        workspace.document.changed.connect(self._retitle)
        workspace.document.open(digits := example_project("digits"), digits.alphabet_name)
        self._build()
        document = workspace.document
        for signal in document.alphabet_changed, document.samples_changed, document.maps_changed:
            signal.connect(self._fit_columns)
        document.drawing_changed.connect(self._reveal_editor)
        workspace.filling_changed.connect(self._fit_columns)
        workspace.document.notebook_changed.connect(self._follow_lab)
        if not self.restoreGeometry(QByteArray.fromHex(preferences.text("geometry").encode())):
            self.resize(self.screen().availableSize().boundedTo(USUAL_SIZE))
            if self.size() != USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def current_tab(self) -> Tab:
        return list(TABS)[self.tabs.currentIndex()]

    def tab(self, name: Tab) -> TabContent:
        if name not in self._built:
            tab = self._built[name] = TABS[name].build(self.workspace, self._run_actions[name])
            self._pages[name].addWidget(tab)
            self._sides.addWidget(tab.side)
            for splitter in tab.findChildren(QSplitter):
                splitter.restoreState(QByteArray.fromHex(preferences.text(splitter.objectName()).encode()))
        return self._built[name]

    def show_tab(self, name: Tab) -> None:
        self.tabs.setCurrentIndex(list(TABS).index(name))
        self._sides.setCurrentWidget(self.tab(name).side)
        for each, page in self._pages.items():  # a tab out of sight must not claim any width
            policy = QSizePolicy.Policy.Preferred if each == name else QSizePolicy.Policy.Ignored
            page.parentWidget().setSizePolicy(policy, policy)  # type: ignore[union-attr]
        self._fit_columns()
        self._run_menu.clear()
        self._run_menu.addActions(self._run_actions[name].all)

    def toggle_lessons(self) -> None:
        self.lessons.setVisible(self.lessons.isHidden())
        self.lessons_button.setChecked(not self.lessons.isHidden())
        self.unfold.setChecked(self.unfold.isChecked() or self.lessons_button.isChecked())
        self._fit_columns()

    def prefer(self, key: str, value: str) -> None:
        """Change the theme, the language or the type size. Runs and documents are untouched."""
        preferences.remember(key, value)
        if key == "language":
            set_language(value)
        QTimer.singleShot(0, self, self._rebuild)  # not from inside the menu that is about to go

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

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
        self._built: dict[Tab, TabContent] = {}
        self._pages = {name: column() for name in TABS}
        self._sides = QStackedWidget()
        self.editor = EditorPanel(self.workspace)
        self.tabs = QTabWidget(usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.tabBar().setObjectName("chapters")
        for name, page in self._pages.items():
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(holder(page), tr(TABS[name].title))
        self.tabs.currentChanged.connect(lambda: self.show_tab(self.current_tab))
        self.lessons = LabPanel(self.workspace, self.toggle_lessons, lambda: self.exports.report())
        self.lessons_button = tool(
            "book", tr("Lessons"), self.toggle_lessons, tr("Short lessons, each with an experiment (F1).")
        )
        self.lessons_button.setText(tr("Lessons"))
        self.lessons_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.lessons_button.setCheckable(True)
        # A lesson sits above the settings, so opening it takes no room from the plots.
        self.tabs.tabBar().ensurePolished()
        self.lessons_button.setFixedHeight(self.tabs.tabBar().sizeHint().height())
        panels = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        panels.setObjectName("lessons-and-settings")
        panels.addWidget(self.lessons)
        panels.addWidget(self._sides)
        panels.setSizes([2200, 1000])
        self._right = holder(column(row(None, self.lessons_button), (panels, 1)))
        self.try_handwriting = button(
            tr("Try handwriting"), tr("Write digits on a large pad, to a network that reads any hand."), self._write
        )
        self.try_handwriting.setIcon(icon("paint", theme.colours.accent))
        self.try_handwriting.setObjectName("invitation")
        self.unfold = tool("settings", tr("Settings and lessons"), self._fit_columns)
        self.unfold.setCheckable(True)
        self.unfold.setChecked(preferences.text("projector") != "on")  # on a projector, the figure gets that room
        if self.unfold.isChecked():
            self.unfold.hide()
        self.tabs.setCornerWidget(holder(row(self.try_handwriting, self.unfold, gap=4)))
        content = row(self.editor, (self.tabs, 1), self._right)
        content.setContentsMargins(8, 6, 8, 0)
        self._content = holder(content)
        self.setCentralWidget(self._content)
        self.exports = ExportMenu(self, self.workspace)
        networks = RunActions(self._content, self.workspace.perceptron, has_passes=True)
        maps = RunActions(self._content, self.workspace.kohonen)
        self._run_actions = {Tab.PERCEPTRON: networks, Tab.NOISE: networks, Tab.KOHONEN: maps}
        self._run_menu = QMenu(tr("&Run"), self._content)
        parts = self.workspace, self.files, self.teacher, self.editor, self.exports, self._run_menu
        self.setMenuBar(build_menus(MenuTargets(self, *parts, self.prefer, self.toggle_lessons)))
        self.lessons.hide()
        if preferences.text("lessons") == "open":
            self.toggle_lessons()
        self.show_tab(Tab.PERCEPTRON)
        if train := self.tab(Tab.PERCEPTRON).findChild(QPushButton, "primary"):
            train.setFocus()

    def _follow_lab(self) -> None:
        """A lab, or a notebook under way, opens where it was left."""
        document, project = self.workspace.document, self.workspace.document.project
        if document.is_opening and self.lessons.isHidden() and (project.lab or project.notebook.step):
            self.toggle_lessons()
        self._fit_columns()

    def _write(self) -> None:
        self.files.try_handwriting()
        self.editor.retina.setFocus()

    def _reveal_editor(self) -> None:
        """The menus work on the drawings even while these are out of sight: show what they did."""
        if self.current_tab == Tab.KOHONEN and not self.workspace.document.is_opening:
            self.editor.show()

    def _fit_columns(self) -> None:
        """Space goes to what the user is doing."""
        project = self.workspace.document.project
        mapped = {project.source.kind, project.map.plan.samples.kind if project.map else ""}
        needs_retina = self.current_tab != Tab.KOHONEN or bool(mapped & {"alphabet", "drawing"})
        on_perceptron, pad = self.current_tab == Tab.PERCEPTRON, is_pad(self.workspace.document.alphabet.size)
        is_filled = self.workspace.is_filled and on_perceptron
        is_crowded = not self.lessons.isHidden() or (self.unfold.isChecked() and not self.unfold.isHidden())
        for part, is_shown in [
            (self.editor, needs_retina and not is_filled),
            (self._right, not is_filled and self.unfold.isChecked()),
            (self.tabs.tabBar(), not is_filled),
            (self.try_handwriting, not is_filled and on_perceptron and not pad and not is_crowded),
        ]:
            part.setVisible(is_shown)
        right = max(theme.em(18), self.width() * (16 if self.lessons.isHidden() else 25) // 100)
        room = self.width() - right * self.unfold.isChecked() - self.tabs.minimumSizeHint().width() - 4 * GAP
        for_pad = min(self.height() - theme.em(14), self.width() * 40 // 100, room) if pad and on_perceptron else 0
        self.editor.setFixedWidth(max(theme.em(20.2), self.width() * 22 // 100, for_pad))
        self._right.setFixedWidth(right)

    def _rebuild(self) -> None:
        tab = self.current_tab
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
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] – Retina")
        self.setWindowModified(document.modified)

    def _show_compiling(self, busy: bool) -> None:
        self.compiling.setText(tr("First launch: compiling the learning rules…") + "  " if busy else "")
