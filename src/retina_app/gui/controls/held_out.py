"""The share of the points or rows that is kept out of training, to test on."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox, QWidget

from ...language import tr
from ..look import theme
from ..state.document import Document
from .widgets import described, label, row


class HeldOutShare(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.share = QSpinBox(maximum=90, singleStep=5, suffix=" %")
        self.share.setKeyboardTracking(False)
        self.share.setFixedWidth(theme.em(6))
        described(self.share, tr("Held out"), tr("The share of each class that is kept out of training, to test on."))
        self.setLayout(row((label(tr("Held out"), wrap=True), 1), self.share))
        self.share.valueChanged.connect(self._hold_out)
        document.split_changed.connect(self._refresh)
        self._refresh()

    def _hold_out(self, percent: int) -> None:
        self._document.set(held_out=percent / 100)

    def _refresh(self) -> None:
        project = self._document.project
        self.setEnabled(not project.test_data)  # a test set of the user's own takes its place
        with QSignalBlocker(self.share):
            self.share.setValue(round(100 * project.held_out))
