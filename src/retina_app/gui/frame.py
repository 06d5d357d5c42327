"""Arranges the parts of the window, so that what the user is studying is the largest thing on screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QTabBar, QToolButton, QWidget

from ..language import tr, tr_noop
from ..project.data_kinds import TABLE
from .controls.run_controls import RunActions, RunControls, Timeline
from .controls.widgets import ElidedLabel, TabContent, column, holder, label, row, titled_tool
from .editor.panel import EditorPanel
from .editor.table_column import TableColumn
from .files.starting_points import StartingPoints
from .labs.panel import LabPanel
from .look import theme
from .own_rule.column import RuleColumn
from .perceptron.tab import PerceptronTab
from .state.pad import is_pad
from .state.workspace import Tab, Workspace
from .welcome import WelcomeChoices

TAB_TITLES = {Tab.PERCEPTRON: tr_noop("Perceptron"), Tab.NOISE: tr_noop("Noise"), Tab.KOHONEN: tr_noop("Kohonen")}


def _tab_class(tab: Tab) -> Callable[[Workspace, RunActions], TabContent]:
    """The later tabs are imported when they are first asked for, which keeps the start quick."""
    if tab == Tab.NOISE:
        from .noise.tab import NoiseTab

        return NoiseTab
    if tab == Tab.KOHONEN:
        from .kohonen.tab import KohonenTab

        return KohonenTab
    return PerceptronTab


class Frame(QWidget):
    """From left to right: the lab, the retina, the tab with its figure, and the tab's settings."""

    retina_applies = Signal(bool)  # whether the menus that edit drawings have anything to work on

    def __init__(self, workspace: Workspace, starts: StartingPoints, report: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._layout = workspace, workspace.layout
        self._built: dict[Tab, TabContent] = {}
        networks = RunActions(self, workspace.perceptron, has_passes=True)
        maps = RunActions(self, workspace.kohonen)
        self._run_actions = {Tab.PERCEPTRON: networks, Tab.NOISE: networks, Tab.KOHONEN: maps}
        self.run_menu = QMenu(tr("&Run"), self)
        self.lab_panel = LabPanel(workspace, self.toggle_course, report)
        self.editor = EditorPanel(workspace)
        self.table_column = TableColumn(workspace)
        self._data_columns = {TABLE: self.table_column}  # for the kinds of data that have one instead of the retina
        self.rule_column = RuleColumn(workspace)
        self.welcome_choices = WelcomeChoices(starts, self.toggle_course)
        self._pages, self._sides = QStackedWidget(), QStackedWidget()

        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setObjectName("chapters")
        self.tabs.setAccessibleName(tr("View"))
        for title in TAB_TITLES.values():
            self.tabs.addTab(tr(title))
        self.settings_button, self.step_settings_button = self._settings_button(), self._settings_button()
        self.course_button = titled_tool(
            "book", tr("Course"), self.toggle_course, tr("Short experiments, one idea at a time (F1).")
        )
        self.rule_button = titled_tool(
            "code", tr("My rule"), self._toggle_rule, tr("Show your code, or hide it to get the data back.")
        )
        self.rule_button.setCheckable(True)
        self.status, self.compiling = ElidedLabel("muted"), label(role="muted")
        self.step_settings_button.setObjectName("small")

        self._header = holder(row(self.tabs, None, self.rule_button, self.course_button, self.settings_button, gap=4))
        self._footer = holder(row((self.status, 1), self.compiling, self.step_settings_button))
        self._footer.setContentsMargins(4, 0, 0, 0)
        self._middle = holder(column((self._pages, 1), self.welcome_choices))
        self._columns = row(self.editor, *self._data_columns.values(), self.rule_column, (self._middle, 1), self._sides)
        self._lab = holder(column(self.lab_panel))
        self.lab_panel.hide()
        self._lab.setContentsMargins(0, 0, 0, 6)
        outer = row(self._lab, (column(self._header, (self._columns, 1), self._footer, gap=4), 1))
        outer.setContentsMargins(10, 6, 10, 3)
        self.setLayout(outer)
        self._escape = QShortcut(Qt.Key.Key_Escape, self, self._layout.toggle_filled)  # enabled only while filled

        document = workspace.document
        for signal in self._layout.changed, document.split_changed, document.samples_changed, document.maps_changed:
            signal.connect(self._arrange)
        document.drawing_changed.connect(self._reveal_editor)
        for draft in workspace.drafts.values():
            draft.toggled.connect(self._follow_rule)
            draft.wanted.connect(self._reveal_rule)
        workspace.said.connect(self._say)
        workspace.compiler.slow.connect(self._show_compiling)
        workspace.tab_wanted.connect(self.show_tab)
        self.tabs.currentChanged.connect(lambda: self.show_tab(self.current_tab))
        self.tabs.tabBarClicked.connect(lambda: self.status.setText(""))  # The message was about the last tab.

    @property
    def current_tab(self) -> Tab:
        return list(Tab)[self.tabs.currentIndex()]

    def tab(self, name: Tab) -> TabContent:
        if name not in self._built:
            tab = self._built[name] = _tab_class(name)(self._workspace, self._run_actions[name])
            tab.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._pages.addWidget(tab)
            self._sides.addWidget(tab.side)
        return self._built[name]

    def show_tab(self, name: Tab) -> None:
        self.tabs.setCurrentIndex(list(Tab).index(name))
        self._workspace.tab = name
        self._pages.setCurrentWidget(tab := self.tab(name))
        self._sides.setCurrentWidget(tab.side)
        self.run_menu.clear()
        self.run_menu.addActions(self._run_actions[name].all)
        self._arrange()

    def choose_tab(self, name: Tab) -> None:
        """Does what a click on the tab does."""
        self.status.setText("")
        self._workspace.tab_wanted.emit(name)

    def toggle_course(self) -> None:
        if self._layout.is_lab_open:
            self.lab_panel.leave()
        self._layout.open_lab(not self._layout.is_lab_open)

    def toggle_settings(self) -> None:
        self._layout.open_settings(not self._layout.are_settings_open)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _settings_button(self) -> QToolButton:
        help = tr("The settings of this tab, and the results that you have kept (F4).")
        (button := titled_tool("settings", tr("Settings"), self.toggle_settings, help)).setCheckable(True)
        return button

    def _toggle_rule(self) -> None:
        if self.rule_column.isHidden():
            self._reveal_rule()
        else:
            self._layout.open_rule(False)

    def _follow_rule(self, is_chosen: bool) -> None:
        """On a small screen the settings close, or the figure would be squeezed between them and the editor."""
        if is_chosen and self._layout.are_settings_open and not self._layout.views and self._is_small():
            self._layout.open_settings(False)
        self._arrange()

    def _reveal_rule(self) -> None:
        """The editor takes the focus. Otherwise typing would choose another recipe in the list."""
        layout = self._layout
        if self.rule_column.applies(self.current_tab):
            layout.open_settings(layout.are_settings_open and not self._is_crowded())
            layout.open_rule(True)
            if self.rule_column.isVisible():
                self.rule_column.panel(self.current_tab).box.setFocus()

    def _arrange(self) -> None:
        layout, on_perceptron = self._layout, self.current_tab == Tab.PERCEPTRON
        kind = self._workspace.document.project.data_kind
        retina_only = layout.is_retina_only and kind.uses_retina and (on_perceptron or bool(layout.views))
        is_filled = layout.is_filled and not retina_only
        has_lab, has_settings = layout.is_lab_open and not is_filled, layout.are_settings_open and not is_filled
        is_welcoming = layout.is_welcoming and on_perceptron and not (is_filled or retina_only)
        self._lab.setVisible(has_lab)
        if self.lab_panel.isHidden() == layout.is_lab_open:
            self.lab_panel.setVisible(layout.is_lab_open)
        self._header.setVisible(not is_filled and not layout.views)
        self._sides.setVisible(has_settings)
        self._middle.setVisible(not retina_only)
        self.welcome_choices.setVisible(is_welcoming)
        self.editor.arrange(retina_only, self.current_tab)
        has_rule = not (is_filled or retina_only or self._is_crowded()) and self.rule_column.is_wanted(self.current_tab)
        self.rule_column.show_for(self.current_tab if has_rule else None)
        self.rule_button.setVisible(self.rule_column.applies(self.current_tab) and not retina_only)
        self.rule_button.setChecked(has_rule)
        has_column = not (is_filled or has_rule or self._is_crowded()) and layout.shows_data
        self.editor.setVisible(retina_only or (has_column and self._needs_retina()))
        # A table's plane has controls on both sides, so on a small screen the settings replace the table's column.
        has_room = has_column and on_perceptron and not (has_settings and self._is_small())
        for owner, data_column in self._data_columns.items():
            data_column.setVisible(has_room and owner is kind)
        self.retina_applies.emit(kind.uses_retina or self._needs_retina())
        self.course_button.setVisible(not is_welcoming and not has_lab)
        self.step_settings_button.setVisible(bool(layout.views) and not is_filled)
        for button in self.settings_button, self.step_settings_button:
            button.setChecked(layout.are_settings_open)
        self._escape.setEnabled(is_filled)
        # A user who unfolds the settings during a step also needs the Train button.
        has_run_controls = layout.shows("run") or (has_settings and not layout.shows("settings"))
        for tab in self._built.values():
            for controls in tab.findChildren(RunControls):
                controls.setVisible(has_run_controls)
            for timeline in tab.findChildren(Timeline):
                timeline.setVisible(layout.shows("timeline"))
        self._share_width()

    def _is_small(self) -> bool:
        return self.width() < theme.em(100)

    def _is_crowded(self) -> bool:
        """Whether a fourth column would leave the figure no room."""
        return self._layout.is_lab_open and self._layout.are_settings_open and self._is_small()

    def _needs_retina(self) -> bool:
        project = self._workspace.document.project
        if self.current_tab != Tab.KOHONEN:
            return project.data_kind.uses_retina
        if self._layout.views or project.source.kind.uses_retina:
            return True
        return bool(project.map and project.map.plan.samples.kind.uses_retina)

    def _share_width(self) -> None:
        layout, width = self._layout, self.width()
        self._lab.setFixedWidth(min(max(theme.em(25), width * 26 // 100), width * 32 // 100))
        self.rule_column.setFixedWidth(width * (37 if layout.is_lab_open or layout.are_settings_open else 42) // 100)
        self._sides.setFixedWidth(theme.em(18.5))
        self.table_column.setFixedWidth(theme.em(18.5 if layout.is_lab_open else 20))
        if self._middle.isHidden():
            self.editor.setMinimumWidth(0)
            self.editor.setMaximumWidth(self.maximumWidth())
        elif layout.is_lab_open:
            self.editor.setFixedWidth(max(theme.em(18.5), width * 19 // 100))
        elif self.current_tab != Tab.PERCEPTRON:
            self.editor.setFixedWidth(max(theme.em(20), width * 22 // 100))
        else:
            has_pad = is_pad(self._workspace.document.alphabet.size) and not layout.are_settings_open
            self.editor.setFixedWidth(width * (35 if has_pad else 30) // 100)

    def _reveal_editor(self) -> None:
        """The menus can change the drawing while it is out of sight. Show what they did."""
        is_edit = not self._workspace.document.is_opening and not self._layout.is_lab_open
        if self.current_tab == Tab.KOHONEN and is_edit and not self._layout.is_filled and self.rule_column.isHidden():
            self.editor.show()

    def _say(self, text: str) -> None:
        self.status.setText(text.partition("\n")[0])

    def _show_compiling(self, busy: bool) -> None:
        self.compiling.setText(tr("First launch: compiling the learning rules…") if busy else "")
