"""The name of what the perceptron learns. A click offers other things to learn."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from ...language import tr
from ..look import theme
from ..state.workspace import Workspace
from .widgets import described


class DataButton(QPushButton):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.name = ""
        described(self, tr("What it learns"), tr("Choose what the perceptron learns."))
        self.setObjectName("data")
        self.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(workspace.data_menu_wanted.emit, menu))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_name(self, name: str) -> None:
        self.name = name
        self.updateGeometry()
        self._fit_text()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.name) + theme.em(2.4), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(4), super().sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        text = self.fontMetrics().elidedText(self.name, Qt.TextElideMode.ElideRight, self.width() - theme.em(2.2))
        self.setText(text.replace("&", "&&"))  # a single & would mark a shortcut
