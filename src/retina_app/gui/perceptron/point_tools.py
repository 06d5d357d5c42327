"""The buttons beside a plane of points: a pen for each class, then Move, Erase and Clear."""

from string import ascii_uppercase

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QToolButton, QWidget

from ...analysis.clouds import NO_POINTS
from ...language import tr
from ...project.choosing import with_points
from ..controls.widgets import button, column, described, label, row
from ..look import theme
from ..look.icons import icon
from ..state.workspace import Workspace

MOST_PENS, PENS_A_ROW = 6, 3


class PointTools(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._group, self._grid = QButtonGroup(self), QGridLayout()
        self._grid.setSpacing(4)
        self.pens: dict[str, QToolButton] = {}
        self.more = button("+", tr("Add a class of points."), self._add_pen)
        self.mover = self._tool(icon("move"), tr("Move"), tr("Drag a point or the line. Click to ask the network."))
        self.eraser = self._tool(icon("erase"), tr("Eraser"), tr("Drag over the points to remove."))
        self.mover.setChecked(True)
        self.clear = button(tr("Clear all"), tr("Remove all the points."), self._clear)
        self.clear.setIcon(icon("clear"))
        title = label(tr("Draw points"), "muted")
        self.setLayout(column(title, self._grid, row(self.mover, self.eraser, gap=4), self.clear, gap=4))
        self._group.buttonClicked.connect(self.changed)

    @property
    def pen(self) -> str | None:
        """The label of the pen that is in use."""
        return next((name for name, tool in self.pens.items() if tool.isChecked()), None)

    def begin(self, classes: list[str]) -> None:
        """Reset the tools for a new set of points. An empty plane starts with a pen, and any other with Move."""
        for tool in self.pens.values():
            self._group.removeButton(tool)
            tool.hide()
            tool.deleteLater()
        self.pens = {}
        self.offer(classes or ["A", "B"])
        if len(self.pens) < 2:
            self.offer([self._unused_label()])
        (self.mover if classes else self.pens["A"]).setChecked(True)

    def offer(self, classes: list[str]) -> None:
        """Adds a pen for each of these labels that has none."""
        if not (names := [name for name in classes if name not in self.pens][: MOST_PENS - len(self.pens)]):
            return
        theme.name_labels(names)
        for name in names:
            help = tr("Click to place a point of “{label}”, or drag to spray many.", label=name)
            pen = self._tool(icon("dot", theme.label_colour(name).name()), name[:3].replace("&", "&&"), help)
            self._grid.addWidget(pen, *divmod(len(self.pens), PENS_A_ROW))
            self.pens[name] = pen
        self._grid.addWidget(self.more, *divmod(len(self.pens), PENS_A_ROW))
        self.more.setVisible(len(self.pens) < MOST_PENS)

    def _unused_label(self) -> str:
        return next(letter for letter in ascii_uppercase if letter not in self.pens)

    def _add_pen(self) -> None:
        name = self._unused_label()
        self.offer([name])
        self.pens[name].click()

    def _tool(self, picture: QIcon, text: str, help: str) -> QToolButton:
        tool = described(QToolButton(self), text, help)
        tool.setText(text)
        tool.setIcon(picture)
        tool.setCheckable(True)
        tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        tool.setSizePolicy(self.more.sizePolicy())
        tool.setStyleSheet(f"QToolButton:checked {{ border-color: {theme.colours.accent}; }}")
        self._group.addButton(tool)
        return tool

    def _clear(self) -> None:
        document = self._workspace.document
        self._workspace.perceptron.reset()
        document.edit(tr("Clear"), **with_points(document.project, NO_POINTS))
        self.begin([])
        self.changed.emit()
