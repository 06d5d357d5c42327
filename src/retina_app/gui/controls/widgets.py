"""Short ways to make ordinary widgets. Whatever text they are given stays plain text."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QSize, Qt, SignalInstance
from PySide6.QtGui import QAction, QColor, QFont, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMenuBar,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ...language import tr
from ..look import theme
from ..look.icons import icon
from ..look.theme import plain_tip

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)
# A widget or a layout, alone or with its stretch factor. None is an empty space that stretches.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Key = QKeySequence.StandardKey
GAP = 8
ACCEPT, DISCARD = QMessageBox.ButtonRole.AcceptRole, QMessageBox.ButtonRole.DestructiveRole


def refresh_on(refresh: Callable[[], None], *signals: SignalInstance) -> None:
    """Call `refresh` now, and again at each of these signals."""
    for signal in signals:
        signal.connect(refresh)
    refresh()


def described(widget: W, name: str, help: str = "") -> W:
    """Give a control a name for screen readers, and a tooltip."""
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(help)
    widget.setToolTip(plain_tip(help or name))
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """`role` is heading, guide, muted or problem."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


def show_text(widget: QLabel, text: str) -> None:
    """Set a label's text, and hide the label if the text is empty."""
    widget.setText(text)
    widget.setVisible(bool(text))


class ElidedLabel(QLabel):
    """One line that ends in dots rather than widening the window."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._text = ""

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        # QLabel.setText would lay out and paint the whole tab again.
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip("" if text == self.text() else plain_tip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), text)


def finish_typing() -> None:
    """Accept the number being typed. Qt only does so when the focus moves, and a shortcut does not move it."""
    if isinstance(box := QApplication.focusWidget(), QAbstractSpinBox):
        box.interpretText()
        box.editingFinished.emit()


def after_typing(slot: Callable[[], object]) -> Callable[[], object]:
    def run() -> None:
        finish_typing()
        slot()

    return run


def action(parent: QObject, text: str, slot: Callable[[], object], keys: Key | str = "", fallback: str = "") -> QAction:
    """`fallback` is the shortcut on platforms where the standard key has none."""
    result = QAction(text, parent)
    result.setShortcut(QKeySequence(keys) if not QKeySequence(keys).isEmpty() else QKeySequence(fallback))
    result.triggered.connect(after_typing(slot))
    return result


def add_action(menu: QMenu, text: str, slot: Callable[[], object], keys: Key | str = "", fallback: str = "") -> QAction:
    menu.addAction(added := action(menu, text, slot, keys, fallback))
    return added


def add_menu(parent: QMenu | QMenuBar, title: str) -> QMenu:
    parent.addMenu(menu := QMenu(title, parent))
    return menu


class ActionButton(QPushButton):
    """A button for an action that a menu also offers. It is enabled when the action is."""

    def __init__(self, shared: QAction, text: str, help: str) -> None:
        super().__init__(text)
        described(self, text, help)
        self.setEnabled(shared.isEnabled())
        self.clicked.connect(shared.trigger)
        shared.enabledChanged.connect(self.setEnabled)


def button(text: str, help: str, slot: Callable[[], object]) -> QPushButton:
    result = described(QPushButton(text), text, help)
    result.clicked.connect(after_typing(slot))
    return result


def tool(picture: str, name: str, slot: Callable[[], object], help: str = "") -> QToolButton:
    result = described(QToolButton(autoRaise=True), name, help)
    result.setIcon(icon(picture))
    result.setIconSize(QSize(theme.em(1.15), theme.em(1.15)))
    result.clicked.connect(after_typing(slot))
    return result


def titled_tool(picture: str, name: str, slot: Callable[[], object], help: str, below: bool = False) -> QToolButton:
    """A flat button with its name beside its icon, or below it."""
    result, styles = tool(picture, name, slot, help), Qt.ToolButtonStyle
    result.setText(name)
    result.setToolButtonStyle(styles.ToolButtonTextUnderIcon if below else styles.ToolButtonTextBesideIcon)
    return result


def icon_label(picture: str, colour: QColor) -> QLabel:
    """An icon on a tinted disc."""
    result, side = QLabel(alignment=Qt.AlignmentFlag.AlignCenter), 2 * theme.em(1.4)
    result.setPixmap(icon(picture, colour.name()).pixmap(theme.em(1.5)))
    result.setFixedSize(side, side)
    tint = theme.faded(colour, 0.14).name(QColor.NameFormat.HexArgb)
    result.setStyleSheet(f"background: {tint}; border-radius: {side // 2}px")
    return result


def keep_room(widget: QWidget) -> None:
    """Keep its place while it is hidden, so that its neighbours do not move under the mouse."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def set_title_type(title: QLabel, times: float) -> None:
    """Give the label a bold font, this many times the usual size."""
    with_larger_type(title, times, QFont.Weight.DemiBold)
    title.setMinimumHeight(title.fontMetrics().height())


def with_larger_type(widget: W, times: float, weight: QFont.Weight = QFont.Weight.Normal) -> W:
    font = QApplication.font()
    font.setWeight(weight)
    font.setPointSizeF(times * font.pointSizeF())
    widget.setFont(font)
    return widget


def slider(name: str, help: str, highest: int, value: int = 0) -> QSlider:
    result = described(QSlider(Qt.Orientation.Horizontal), name, help)
    result.setRange(0, highest)
    result.setValue(value)
    return result


def choice(name: str, help: str, titles: dict[str, str]) -> QComboBox:
    """A drop-down list of `titles`, whose keys are the items' data."""
    box = described(QComboBox(maxVisibleItems=16), name, help)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(6)
    for key, title in titles.items():
        box.addItem(title, key)
    box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + theme.em(1.5))
    return box


def row(*items: Item, margin: int = 0, gap: int = GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, gap)


def column(*items: Item, margin: int = 0, gap: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, gap)


def holder(layout: QLayout) -> QWidget:
    """A widget that holds this layout, so that its contents can be hidden together."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(*items: Item, margin: int = 10, gap: int = GAP) -> QFrame:
    """A rounded panel with these items in a column."""
    frame = QFrame()
    frame.setObjectName("card")
    frame.setLayout(column(*items, margin=margin, gap=gap))
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class TabContent(QWidget):
    """A tab of the window."""

    side: QFrame  # its `settings_card`


def settings_card(*items: Item) -> QFrame:
    """A tab's settings, which the window shows in its right column."""
    content = holder(column(*items, None, margin=9))
    content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return card(scrolling(content), margin=1)


def message(parent: QWidget | None, text: str, kind: QMessageBox.Icon = QMessageBox.Icon.Warning) -> QMessageBox:
    box = QMessageBox(kind, "Retina", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def complain(parent: QWidget | None, problem: object, details: str = "") -> None:
    """Show an error message, without waiting for the user to close it."""
    box = message(parent, str(problem))
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def ask(parent: QWidget, question: str, accept: str = "", discard: str = "", reject: str = "") -> object:
    """The arguments are the texts of the buttons. Returns ACCEPT or DISCARD, or something else if the user cancels."""
    box = message(parent, question, QMessageBox.Icon.Question)
    box.setDefaultButton(box.addButton(reject or tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    if accept:
        box.setDefaultButton(box.addButton(accept, ACCEPT))
    if discard:
        box.addButton(discard, DISCARD)
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton())


def confirm(parent: QWidget, question: str, answer: str) -> bool:
    return ask(parent, question, answer) == ACCEPT


def _filled(layout: L, items: tuple[Item, ...], margin: int, gap: int) -> L:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout


class Dialog(QDialog):
    """Some content above OK and Cancel."""

    def __init__(self, parent: QWidget, title: str, *items: Item) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.setLayout(column(*items, self.buttons, margin=14, gap=10))

    def ask(self) -> bool:
        accepted = bool(self.exec())
        self.deleteLater()
        return accepted
