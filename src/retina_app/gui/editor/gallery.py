"""The alphabet as thumbnails, to choose from and to reorder. Many drawings of a label make one pile."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QAction, QDrag, QDropEvent, QHelpEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QListView, QToolTip

from ...arrays import Indices
from ...language import tr, tr_count
from ..controls.widgets import refresh_on
from ..look import theme
from ..look.theme import plain_tip
from ..state.document import Document
from ..state.network_jobs import FailureDiagnoser
from ..state.pad import is_pad
from ..views.tiles import Tiles

MOST_WITHOUT_PILES = 30  # Up to this many drawings of a small retina are shown one by one.


class Gallery(Tiles):
    picked = Signal(int)  # a row of the alphabet
    dropped = Signal(int)  # the selection was dragged to just before this row
    rearranged = Signal()

    def __init__(self, document: Document, diagnoser: FailureDiagnoser) -> None:
        super().__init__(tr("Alphabet"))
        self._document, self._diagnoser = document, diagnoser
        self.is_large = False  # It then has larger tiles, and takes all the height that it is given.
        self.pile: str | None = None  # the label whose pile is open, so that its drawings are shown one by one
        self._rows: Indices = np.zeros(0, int)  # the drawing on each tile
        self.hint = tr("The drawings that you name will appear here.")
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setMouseTracking(True)
        self.clicked.connect(self._activate)
        self.activated.connect(self._activate)
        document.opened.connect(self.close_pile)
        diagnoser.changed.connect(self._flag)
        refresh_on(self._arrange, document.alphabet_changed)

    @property
    def rows(self) -> list[int]:
        """The selected rows of the alphabet, in order."""
        spans = self.selectionModel().selection().toList()
        tiles = sorted({tile for span in spans for tile in range(span.top(), span.bottom() + 1)})
        if self.counts:
            return np.flatnonzero(np.isin(self._document.alphabet.targets, tiles)).tolist()
        return self._rows[tiles].tolist()

    @property
    def single_row(self) -> int | None:
        """The selected row, if there is just one."""
        spans = self.selectionModel().selection().toList()
        is_single = len(spans) == 1 and spans[0].top() == spans[0].bottom() and not self.counts
        return int(self._rows[spans[0].top()]) if is_single else None

    def select(self, rows: Sequence[int]) -> None:
        """Select consecutive rows. The retina does not change, and a whole pile is never selected for one row."""
        if self.pile is not None and rows[0] not in self._rows:
            self.close_pile()
        if self.counts:
            return self.scrollTo(self.model().index(int(self._document.alphabet.targets[rows[0]]), 0))
        first, last = (self.model().index(int(tile), 0) for tile in np.searchsorted(self._rows, [rows[0], rows[-1]]))
        self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.selectionModel().select(QItemSelection(first, last), QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(last)

    def beside(self, row: int, by: int) -> int:
        """The row before which `row` must be inserted, to move it by `by` tiles."""
        tile = int(np.searchsorted(self._rows, row)) + by
        return int(self._rows[np.clip(tile, 0, len(self._rows) - 1)]) + (by > 0) if not self.counts else row

    def close_pile(self) -> None:
        self.pile = None
        self._arrange()

    def offer(self, actions: list[QAction]) -> None:
        """Give these actions to the right-click menu, and enable them only with a selection."""
        self.addActions(actions)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        refresh_on(self._enable_actions, self.selectionModel().selectionChanged, self.model().modelReset)

    def _enable_actions(self) -> None:
        for action in self.actions():
            action.setEnabled(self.selectionModel().hasSelection())

    def tile_size(self) -> QSize:
        """Tiles are smaller if there are many short labels, or if ten tiles then fit in one or two rows."""
        usual, count = super().tile_size(), len(self.labels)
        if self.is_large:
            return usual * 1.3
        if count > 10 and not self.counts and max(map(len, self.labels[:100])) <= 2:
            return QSize(theme.em(2.7), theme.em(3.7))
        for rows in 1, 2:
            width = (self.width() - 2) // max(math.ceil(count / rows), 1)
            if count <= 10 and theme.em(2) <= width:
                return usual if width >= usual.width() else QSize(width, width + theme.em(1.1))
        return usual

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        """One or two rows leave the most room for the retina. Further rows scroll."""
        tile = self.tile_size()
        needed = math.ceil(len(self.labels) / max((self.width() - 2) // tile.width(), 1))
        rows = 1 if needed <= 1 or self.window().height() < theme.em(44) else 2
        # Qt keeps room for a scroll bar that may be needed, which would push the last tile to another row.
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if needed <= rows else policy.ScrollBarAsNeeded)
        self.setMinimumHeight(tile.height() + 2)
        self.setMaximumHeight(self.window().maximumHeight() if self.is_large else rows * tile.height() + 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.pile is not None:
            return self.close_pile()
        before = self.currentIndex()
        super().keyPressEvent(event)
        now = self.currentIndex()
        if now.isValid() and now != before and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self.picked.emit(int(self._rows[now.row()]))

    def startDrag(self, actions: Qt.DropAction) -> None:
        # QListView.startDrag would remove the dragged rows from the model afterwards.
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
            self.dropped.emit(int(self._rows[index.row()] + after if index.isValid() else self._rows[-1] + 1))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            tile = self.indexAt(event.pos()).row()
            tip = self.labels[tile] if tile >= 0 else ""
            if tile in self.flagged:
                tip = tr("{pattern} contradicts the other flagged patterns.", pattern=tip)
            elif self.counts and tile >= 0:
                tip += " · " + tr_count(
                    "{n} drawing: click to see it.", "{n} drawings: click to see them.", self.counts[tile]
                )
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        return super().viewportEvent(event)

    def _activate(self, index: QModelIndex) -> None:
        if not index.isValid() or QApplication.keyboardModifiers():
            return
        row = int(self._rows[index.row()])
        if self.counts:
            self.pile = self.labels[index.row()]
            self._arrange()
            self.select([row])
        self.picked.emit(row)

    def _arrange(self) -> None:
        alphabet = self._document.alphabet
        is_piled = len(alphabet) > len(alphabet.classes) and (
            is_pad(alphabet.size) or len(alphabet) > MOST_WITHOUT_PILES
        )
        self.pile = self.pile if is_piled and self.pile in alphabet.classes else None
        if not is_piled:
            self._rows = np.arange(len(alphabet))
            self.show_patterns(alphabet.patterns, alphabet.labels)
        elif self.pile is not None:
            self._rows = np.flatnonzero(alphabet.targets == alphabet.classes.index(self.pile))
            self.show_patterns(alphabet.patterns[self._rows], [self.pile] * len(self._rows))
        else:  # the newest drawing lies on top
            self._rows = len(alphabet) - 1 - np.unique(alphabet.targets[::-1], return_index=True)[1]
            self.show_patterns(alphabet.patterns[self._rows], alphabet.classes, np.bincount(alphabet.targets).tolist())
        self.setDragDropMode(QListView.DragDropMode.NoDragDrop if self.counts else QListView.DragDropMode.InternalMove)
        self._fit_height()
        self._flag()
        self.rearranged.emit()

    def _flag(self) -> None:
        targets = self._document.alphabet.targets
        rows = [row for row in self._diagnoser.flagged if row < len(targets)]
        self.flagged = set((targets[rows] if self.counts else np.flatnonzero(np.isin(self._rows, rows))).tolist())
        self.viewport().update()
