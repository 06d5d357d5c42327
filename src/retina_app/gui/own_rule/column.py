"""The window's column for the editors. It takes the place of the data while a student writes their rule."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from ..state.layout import EDITOR_PARTS
from ..state.workspace import Tab, Workspace

if TYPE_CHECKING:
    from .panel import RulePanel


class RuleColumn(QStackedWidget):
    changed = Signal()  # The set of tabs that show the editor has changed.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._drafts, self._layout = workspace.drafts, workspace.layout
        self._panels: dict[Tab, RulePanel] = {}
        self._tabs = list(filter(self.applies, Tab))
        for draft in self._drafts.values():
            draft.changed.connect(self._follow_recipes)

    def applies(self, tab: Tab) -> bool:
        return tab in self._drafts and self._drafts[tab].is_chosen

    def is_wanted(self, tab: Tab) -> bool:
        """Whether to show the editor.

        In a lab's task that names its views, it is shown unless they include the data.
        """
        layout = self._layout
        return self.applies(tab) and (EDITOR_PARTS.isdisjoint(layout.views) if layout.views else layout.is_rule_open)

    def show_for(self, tab: Tab | None) -> None:
        """Show the editor of this kind of rule. None hides the column."""
        if tab:
            self.setCurrentWidget(panel := self.panel(tab))
            panel.close_button.setVisible(not self._layout.views)
        self.setVisible(tab is not None)

    def panel(self, tab: Tab) -> "RulePanel":
        """An editor is imported and built when first needed, which keeps the start quick."""
        from .panel import RulePanel

        if tab not in self._panels:
            self._panels[tab] = RulePanel(self._drafts[tab], self._close)
            self.addWidget(self._panels[tab])
        return self._panels[tab]

    def _follow_recipes(self) -> None:
        if (tabs := list(filter(self.applies, Tab))) != self._tabs:
            self._tabs = tabs
            self.changed.emit()

    def _close(self) -> None:
        self._layout.open_rule(False)
