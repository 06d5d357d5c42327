"""The alphabet as thumbnails, to choose from and to reorder."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QDrag, QDropEvent, QHelpEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QListView, QToolTip

from ...language import tr
from ..look.text import plain_tip
from ..state.doctor import Doctor
from ..state.document import Document
from ..views.tiles import Tiles


class Gallery(Tiles):
    picked = Signal(int)
    dropped = Signal(int)  # the selection was dragged to just before this row

    def __init__(self, document: Document, doctor: Doctor) -> None:
        super().__init__(tr("Alphabet"))
        self._document, self._doctor = document, doctor
        self.hint = tr("No pattern yet. Draw one below, give it a label and press Add.")
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setMouseTracking(True)
        self.setMinimumHeight(self.sizeHint().height())  # the ten digits, with their labels
        self.clicked.connect(self._pick)
        self.activated.connect(self._pick)
        document.alphabet_changed.connect(self._follow)
        doctor.changed.connect(self._flag)
        self._follow()

    @property
    def rows(self) -> list[int]:
        """The selected rows, in order."""
        spans = self.selectionModel().selection().toList()
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def select(self, rows: range) -> None:
        """Select a run of rows, leaving the retina alone."""
        if rows:
            first, last = self.model().index(rows[0], 0), self.model().index(rows[-1], 0)
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.selectionModel().select(QItemSelection(first, last), QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self.scrollTo(last)

    def offer(self, actions: list[QAction]) -> None:
        """Give these actions to the right-click menu, and enable them only with a selection."""
        self.addActions(actions)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.selectionModel().selectionChanged.connect(self._enable_actions)
        self.model().modelReset.connect(self._enable_actions)
        self._enable_actions()

    def _enable_actions(self) -> None:
        for action in self.actions():
            action.setEnabled(self.selectionModel().hasSelection())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self.picked.emit(self.currentIndex().row())

    def startDrag(self, actions: Qt.DropAction) -> None:
        # Qt's own version would remove the dragged rows from the model afterwards.
        drag = QDrag(self)
        drag.setMimeData(self.model().mimeData([self.currentIndex()]))
        drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex())))
        drag.exec(Qt.DropAction.MoveAction)

    def dropEvent(self, event: QDropEvent) -> None:
        if event.source() is self:
            point = event.position().toPoint()
            index = self.indexAt(point)
            after = point.x() > self.visualRect(index).center().x()
            self.setState(QListView.State.NoState)
            self.stopAutoScroll()
            self.dropped.emit(index.row() + after if index.isValid() else len(self.labels))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            row = self.indexAt(event.pos()).row()
            tip = f"{self.labels[row]} (#{row + 1})" if row >= 0 else ""
            if row in self.flagged:
                tip = tr("{pattern} contradicts the other flagged patterns.", pattern=tip)
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        return super().viewportEvent(event)

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid() and not QApplication.keyboardModifiers():
            self.picked.emit(index.row())

    def _follow(self) -> None:
        self.show_patterns(self._document.alphabet.patterns, self._document.alphabet.labels)
        self._flag()

    def _flag(self) -> None:
        self.flagged = self._doctor.flagged
        self.viewport().update()
