"""The window's column for the editors. It takes the place of the data while a student writes their rule."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget

from ..state.workspace import Tab, Workspace

if TYPE_CHECKING:
    from .panel import RulePanel


class RuleColumn(QStackedWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._drafts, self._layout = workspace.drafts, workspace.layout
        self._panels: dict[Tab, RulePanel] = {}

    def applies(self, tab: Tab) -> bool:
        return tab in self._drafts and self._drafts[tab].is_chosen

    def is_wanted(self, tab: Tab) -> bool:
        """In a lab's task that names its views, the editor is shown unless they include the data."""
        layout = self._layout
        return self.applies(tab) and (not layout.shows_data if layout.views else layout.is_rule_open)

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
            self._panels[tab] = RulePanel(self._drafts[tab], partial(self._layout.open_rule, False))
            self.addWidget(self._panels[tab])
        return self._panels[tab]
