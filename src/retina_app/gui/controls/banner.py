"""A line that says what is wrong with the result on show, with a button that corrects it."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from .widgets import button, label, row


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._remedy: Callable[[], None] | None = None
        self.setObjectName("banner")
        self.text = label(wrap=True)
        self.action = button("", "", lambda: self._remedy and self._remedy())
        self.setLayout(row((self.text, 1), self.action, margin=7))

    def offer(self, text: str, action: str = "", remedy: Callable[[], None] | None = None) -> None:
        self._remedy = remedy
        self.text.setText(text)
        self.action.setText(action)
        self.action.setAccessibleName(action)
        self.action.setToolTip(action)
        self.action.setVisible(bool(action))
        if self.parent() or not text:  # without a parent, showing it would open a window
            self.setHidden(not text)
