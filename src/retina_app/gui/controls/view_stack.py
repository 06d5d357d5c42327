"""One view at a time, among several that can take the same place."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from ..views.sheet import PictureSheet
from .widgets import scrolling

View = TypeVar("View")


class ViewStack(QStackedWidget, Generic[View]):
    """Each view is built when it is first shown, which keeps the start quick."""

    built = Signal(object)  # a new view, whose signals may need connecting
    view: View  # the one on show

    def __init__(self) -> None:
        super().__init__()
        self._views: dict[object, View] = {}

    def show_view(self, make: Callable[..., View], *arguments: object) -> View:
        """Show the view that `make(*arguments)` builds."""
        key = make, arguments
        if key not in self._views:
            view = self._views[key] = make(*arguments)
            assert isinstance(view, QWidget)
            self.addWidget(scrolling(view) if isinstance(view, PictureSheet) else view)
            self.built.emit(view)
        self.setCurrentIndex(list(self._views).index(key))
        self.view = self._views[key]
        return self.view
