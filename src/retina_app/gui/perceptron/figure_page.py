"""A figure with the controls that go with it in the window."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

V = TypeVar("V")


class FigurePage(QWidget, Generic[V]):
    def __init__(self, view: V) -> None:
        super().__init__()
        self.view = view

    @property
    def shows_errors(self) -> bool:
        """Whether the page has the error curve, which is then not repeated under it."""
        return False

    @property
    def widget(self) -> QWidget:
        return self
