"""The side panel that shows the course, or the open project's lab."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from ..controls.widgets import column
from ..state.workspace import Workspace

if TYPE_CHECKING:
    from .navigation import LabPages


class LabPanel(QFrame):
    """It is filled when first shown, so that the application starts sooner."""

    def __init__(self, workspace: Workspace, close: Callable[[], None], report: Callable[[], None]) -> None:
        super().__init__()
        self._arguments = workspace, close, report
        self.pages: LabPages | None = None
        self.setObjectName("card")

    def setVisible(self, visible: bool) -> None:
        if visible and not self.pages:
            from .navigation import LabPages

            self.pages = LabPages(*self._arguments)
            self.setLayout(column(self.pages, margin=1))
        super().setVisible(visible)
        if visible and self.pages:  # This comes last, because showing a step rearranges the window.
            self.pages.session.resume()

    def leave(self) -> None:
        """Called when the user closes the panel. Their own work comes back."""
        if self.pages:
            self.pages.session.leave()
