"""The row above a figure: the names of the figures to choose from, and the button that fills the window."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QTabBar, QWidget

from ...language import tr
from ..look.icons import icon
from ..look.theme import plain_tip
from ..state.layout import Layout
from .widgets import refresh_on, row, tool


class FigureBar(QWidget):
    chosen = Signal(str)  # by the user or by a lab's step

    def __init__(self, layout: Layout, *tools: QWidget) -> None:
        super().__init__()
        self._layout = layout
        self.titles: dict[str, str] = {}  # of the figures on offer
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.setAccessibleName(tr("View"))
        fill_help = tr("Give the whole window to this figure; Escape gives it back.")
        self.fill = tool("enlarge", tr("Fill the window"), layout.toggle_filled, fill_help)
        self._rows = row(row(self.tabs, None), row(None, *tools, gap=2), gap=0)
        self.setLayout(outer := row((self._rows, 1), self.fill, gap=2))
        outer.setAlignment(self.fill, Qt.AlignmentFlag.AlignTop)
        self.tabs.currentChanged.connect(self._choose)
        layout.figure_wanted.connect(self.chosen)
        refresh_on(self._show_fill_icon, layout.changed)

    def offer(self, titles: Mapping[str, str], current: str, tips: Mapping[str, str] | None = None) -> str:
        """List the figures that apply, and return the one to show. That is `current` unless it is not on offer."""
        offered = {name: titles[name] for name in self._layout.offered(titles)}
        names = list(offered)
        if names and current not in names:
            current = names[0]
        with QSignalBlocker(self.tabs):
            if list(offered.items()) != list(self.titles.items()):
                self.titles = offered
                while self.tabs.count():
                    self.tabs.removeTab(0)
                for name, title in offered.items():
                    self.tabs.setTabToolTip(self.tabs.addTab(title), plain_tip((tips or {}).get(name, "")))
            if names:
                self.tabs.setCurrentIndex(names.index(current))
        return current

    def _show_fill_icon(self) -> None:
        self.fill.setIcon(icon("shrink" if self._layout.is_filled else "enlarge"))

    def event(self, event: QEvent) -> bool:
        """In a narrow bar, the tools go under the names, which then need not be shortened."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            needed = sum(each.sizeHint().width() for each in self._rows.findChildren(QBoxLayout))
            fits = needed + self.fill.sizeHint().width() + 2 <= self.width()
            self._rows.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
        return super().event(event)

    def _choose(self, place: int) -> None:
        self.chosen.emit(list(self.titles)[place])
