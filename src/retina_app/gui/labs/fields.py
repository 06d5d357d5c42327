"""The fields in which a student picks a choice or types a number."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QLineEdit, QRadioButton, QWidget

from ...labs.answers import fact_of, read_number
from ...language import tr
from ...project.questions import NumberQuestion, Prediction
from ..controls.widgets import column, described, label, row
from ..look import theme
from ..state.lab_session import LabSession


class Choices(QWidget):
    edited = Signal()

    def __init__(self, choices: list[str], chosen: object) -> None:
        super().__init__()
        self.group, layout = QButtonGroup(self), column(gap=4)
        for place, text in enumerate(choices, 1):
            self.group.addButton(option := described(QRadioButton(), text), place)
            option.setChecked(place == chosen)
            layout.addWidget(_ChoiceRow(option, text))
        self.setLayout(layout)
        self.group.idClicked.connect(self.edited)

    @property
    def value(self) -> int:
        return self.group.checkedId()

    @property
    def is_filled(self) -> bool:
        return self.value > 0


class _ChoiceRow(QFrame):
    """A radio button's own text cannot wrap, so a label stands beside it. A click anywhere in the row chooses it."""

    def __init__(self, option: QRadioButton, text: str) -> None:
        super().__init__()
        self._option = option
        self.setObjectName("choice")
        self.setLayout(row(option, (label(text, wrap=True), 1), margin=theme.em(0.45), gap=2))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._option.click()


class NumberField(QWidget):
    edited = Signal()

    def __init__(self, session: LabSession, question: Prediction | NumberQuestion, typed: object) -> None:
        super().__init__()
        fact = fact_of(session.step, question) if session.step else None
        self.box = described(QLineEdit(str(typed or ""), maxLength=30, placeholderText=tr("a number")), question.ask)
        self.box.textEdited.connect(self.edited)
        self.setLayout(row((self.box, 1), *[label("%")] if fact and fact.is_share else [], gap=4))

    @property
    def value(self) -> str:
        return self.box.text()

    @property
    def is_filled(self) -> bool:
        return read_number(self.value) is not None
