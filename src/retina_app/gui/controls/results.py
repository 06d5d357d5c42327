"""The kept networks or maps: click one to look at it. Nothing leaves this list unless the user removes it."""

from typing import Any

from PySide6.QtCore import QEvent, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QWidget

from ...language import tr
from ...project.results import Result, distinct_names
from ..look import theme
from ..look.theme import plain_tip
from ..state.player import Player
from ..views.text import LEFT, write
from ..views.tiles import Index
from .widgets import action, column, described, label, refresh_on

MOST_ROWS = 8  # a longer list scrolls
REMOVE_KEYS = Qt.Key.Key_Delete, Qt.Key.Key_Backspace


class ResultList(QListWidget):
    """The results of one player, newest first."""

    def __init__(self, player: Player[Any, Any], title: str) -> None:
        super().__init__()
        self.player = player
        self._titles: dict[Result, str] = {}  # kept, because naming a thousand results is slow
        described(self, title, tr("Click one to look at it. Delete removes it, and Undo brings it back."))
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.remove = action(self, tr("Remove"), self._remove_chosen)
        self.remove_others = action(self, tr("Remove the others"), self._remove_others)
        self.addActions([self.remove, self.remove_others])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.itemSelectionChanged.connect(self._choose)

    def result_at(self, row: int) -> Result | None:
        results = self.player.history.results
        return results[-1 - row] if 0 <= row < len(results) else None

    def title(self, result: Result) -> str:
        """A running result is named without its progress, which changes at every frame."""
        if self.player.playing and result.number == self.player.number:
            return result.recipe()
        # Runs of a student's rule may differ only by their code. They are numbered as in the figures.
        alike = [each for each in self.player.history.results if each.source == result.source]
        return distinct_names(alike)[[each.number for each in alike].index(result.number)]

    def detail(self, result: Result) -> str:
        player = self.player
        if player.playing and result.number == player.number:
            return tr("training…")
        return "⚠ " + tr("out of date") if player.is_out_of_date(result) else player.summary(result)

    def cross(self, row: int) -> QRectF:
        box = QRectF(self.visualRect(self.model().index(row, 0)))
        return QRectF(box.right() - theme.em(1.5), box.top(), theme.em(1.5), theme.em(1.4))

    def refresh(self) -> None:
        history = self.player.history
        earlier = self._titles
        self._titles = {each: earlier.get(each) or each.title() for each in reversed(history.results)}
        titles = list(self._titles.values())
        with QSignalBlocker(self):
            if titles != list(earlier.values()):
                self.clear()
                self.addItems(titles)
            rows = [row for row, each in enumerate(reversed(history.results)) if each.number == history.chosen]
            self.setCurrentRow(rows[0] if rows else -1)
        self.setFixedHeight(min(len(titles), MOST_ROWS) * _Painter.height() + 2)
        self.remove.setEnabled(bool(rows))
        self.remove_others.setEnabled(len(titles) > len(rows))
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.indexAt(event.position().toPoint()).row()
        on_cross = event.button() == Qt.MouseButton.LeftButton and self.cross(row).contains(event.position())
        if on_cross and (result := self.result_at(row)):
            self.player.remove([result.number])
        else:
            super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() not in REMOVE_KEYS:
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.remove.trigger()
        event.accept()  # Otherwise the menu's Delete would take a pattern from the alphabet
        return True

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or not (result := self.result_at(row := self.indexAt(event.pos()).row())):
            return super().viewportEvent(event)
        tip = tr("Remove") if self.cross(row).contains(event.pos()) else f"{result.title()} · {self.detail(result)}"
        QToolTip.showText(event.globalPos(), plain_tip(tip), self)
        return True

    def _choose(self) -> None:
        if self.selectedItems() and (result := self.result_at(self.row(self.selectedItems()[0]))):
            self.player.choose(result.number)

    def _remove_chosen(self) -> None:
        if number := self.player.history.chosen:
            self.player.remove([number])

    def _remove_others(self) -> None:
        history = self.player.history
        self.player.remove([each.number for each in history.results if each.number != history.chosen])


class _Painter(QStyledItemDelegate):
    def __init__(self, results: ResultList) -> None:
        super().__init__(results)
        self._list = results

    @staticmethod
    def height() -> int:
        return theme.em(2.7)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(theme.em(8), self.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (result := self._list.result_at(index.row())):
            return
        box, colours, line = QRectF(option.rect).adjusted(0, 1, 0, -1), theme.colours, theme.em(1.15)
        chosen = result.number == self._list.player.history.chosen
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if chosen or hovered:
            painter.setBrush(QColor(colours.wash if chosen else colours.window))
            painter.drawRoundedRect(box, 6, 6)
        painter.setBrush(theme.result_colour(result.number))
        painter.drawRoundedRect(QRectF(box.left() + 4, box.top() + 5, 4, box.height() - 10), 2, 2)
        text = QRectF(box.left() + 14, box.top() + 2, box.width() - 16, line)
        title = painter.fontMetrics().elidedText(
            self._list.title(result), Qt.TextElideMode.ElideRight, int(text.width()) - line
        )
        write(painter, text, title, colours.accent if chosen else colours.text, LEFT)
        is_out_of_date = self._list.player.is_out_of_date(result)
        detail = " · ".join(filter(None, [result.source, self._list.detail(result)]))
        write(painter, text.translated(0, line), detail, colours.warning if is_out_of_date else None, LEFT)
        if chosen or hovered:
            write(painter, self._list.cross(index.row()), "✕")
        painter.restore()


class Results(QWidget):
    """The list under its heading. It is hidden while it is empty."""

    def __init__(self, player: Player[Any, Any], title: str) -> None:
        super().__init__()
        self.list = ResultList(player, title)
        self.setLayout(column(label(title, "heading"), self.list, gap=4))
        self.setContentsMargins(0, 8, 0, 0)
        document = player.document
        refresh_on(self._refresh, player.changed, document.networks_changed, document.maps_changed)

    def _refresh(self) -> None:
        self.list.refresh()
        if self.parent() or not self.list.count():  # Without a parent, showing it would open a window.
            self.setVisible(self.list.count() > 0)
