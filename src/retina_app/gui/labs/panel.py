"""The side panel of the lessons, or of the open project's lab."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from ..controls.widgets import column
from ..state.workspace import Workspace

if TYPE_CHECKING:
    from .navigation import Book


class LabPanel(QFrame):
    """Filled when first shown, which keeps the start quick."""

    def __init__(self, workspace: Workspace, close: Callable[[], None], report: Callable[[], None]) -> None:
        super().__init__()
        self._arguments = workspace, close, report
        self.book: Book | None = None
        self.setObjectName("card")

    def setVisible(self, visible: bool) -> None:
        if visible and not self.book:
            from .navigation import Book

            self.book = Book(*self._arguments)
            self.setLayout(column(self.book, margin=1))
        super().setVisible(visible)
