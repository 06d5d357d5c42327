"""One card for each kind of question."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QMenu, QPlainTextEdit, QWidget

from ...labs.answers import Mark, beside_the_outcome
from ...labs.goals import evidence_in_words, goal_behind
from ...language import tr
from ...project.notebook import PICTURE_SIDE, Step
from ...project.questions import Choice, FigureQuestion, Goal, NumberQuestion, Prediction, Question, TextQuestion
from ..controls.widgets import Item, button, column, described, label, row
from ..look import theme
from ..state.lab_session import LabSession
from ..views.figure import Figure, png
from .fields import Choices, NumberField


class Card(QFrame):
    acted = Signal()  # the student now waits for its answer
    question: Question

    def __init__(self, session: LabSession, key: str, question: Question) -> None:
        super().__init__()
        self.session, self.key, self.question = session, key, question
        self.reply = session.notebook.reply(key)  # as it was when the card was made
        self.feedback, self.remark = label(wrap=True), label(wrap=True)
        self.setObjectName("question")

    def lay_out(self, kind: str, *items: Item) -> None:
        ask = label(self.question.ask, "heading", wrap=True)
        self.setLayout(column(label(kind, "muted"), ask, *items, self.feedback, self.remark, margin=8, gap=5))
        self.tell("")

    def tell(self, feedback: str, colour: str = "", remark: str = "") -> None:
        if (style := f"color: {colour}" if colour else "") != self.feedback.styleSheet():
            self.feedback.setStyleSheet(style)
        for each, text in (self.feedback, feedback), (self.remark, remark):
            each.setText(text)
            each.setVisible(bool(text))

    def judge(self, mark: Mark, because: str) -> None:
        if not (self.session.lab and self.session.lab.feedback and mark.given):
            self.tell("")
        elif mark.right is None:
            self.tell(tr("Meet the goal first: this number is compared with your own run."), theme.colours.muted)
        elif mark.right:
            self.tell("✓ " + tr("That is right."), theme.colours.good, because)
        else:
            self.tell(tr("Not quite. Look again."), theme.colours.warning)

    def refresh(self, mark: Mark) -> None:
        """Show how the reply stands. What the student is typing is left alone."""


class PredictionCard(Card):
    question: Prediction

    def __init__(self, session: LabSession, key: str, question: Prediction) -> None:
        super().__init__(session, key, question)
        value = self.reply.value
        self.field = Choices(question.choices, value) if question.choices else NumberField(session, question, value)
        self.fix = button(tr("Fix my prediction"), tr("It cannot be changed afterwards, and is not marked."), self._fix)
        self.field.edited.connect(self._offer)
        if isinstance(self.field, NumberField):
            self.field.box.returnPressed.connect(self.fix.click)
        self.lay_out(tr("Prediction"), self.field, self.fix)
        self._offer()

    def refresh(self, mark: Mark) -> None:
        self.field.setVisible(not mark.given)
        self.fix.setVisible(not mark.given)
        self.tell(beside_the_outcome(mark) if mark.given else "", theme.colours.accent)

    def _offer(self) -> None:
        self.fix.setEnabled(self.field.is_filled)

    def _fix(self) -> None:
        self.setFocus()  # or it would leap to whatever follows the button that is about to go
        self.acted.emit()
        self.session.predict(self.key, self.field.value)


class ChoiceCard(Card):
    question: Choice

    def __init__(self, session: LabSession, key: str, question: Choice) -> None:
        super().__init__(session, key, question)
        self.field = Choices(question.choices, self.reply.value)
        self.field.edited.connect(self.acted)
        self.field.edited.connect(lambda: session.reply(key, value=self.field.value))
        self.lay_out(tr("Question"), self.field)

    def refresh(self, mark: Mark) -> None:
        self.judge(mark, self.question.because)


class QuantityCard(Card):
    question: NumberQuestion

    def __init__(self, session: LabSession, key: str, question: NumberQuestion) -> None:
        super().__init__(session, key, question)
        self.field, self._is_typing = NumberField(session, question, self.reply.value), False
        self.check = button(tr("Check"), tr("See whether this number is right."), self._finish)
        self.field.edited.connect(self._keep)
        self.field.box.editingFinished.connect(self._finish)
        self.lay_out(tr("Question"), row((self.field, 1), self.check, gap=4))
        self.check.setVisible(bool(session.lab and session.lab.feedback))

    def refresh(self, mark: Mark) -> None:
        if self._is_typing:
            self.tell("")
        elif self.field.value.strip() and not mark.given:
            self.tell(tr("Type a number alone, such as 12 or 0.5."), theme.colours.warning)
        else:
            self.judge(mark, self.question.because)

    def _keep(self) -> None:
        self._is_typing = True
        self.session.reply(self.key, value=self.field.value)

    def _finish(self) -> None:
        if QApplication.mouseButtons():  # a verdict now would push away the button that is being pressed
            return QTimer.singleShot(50, self, self._finish)
        self._is_typing = False
        if mark := self.session.marks().get(self.key):
            self.refresh(mark)


class ExplanationCard(Card):
    def __init__(self, session: LabSession, key: str, question: TextQuestion) -> None:
        super().__init__(session, key, question)
        self.field = described(QPlainTextEdit(str(self.reply.value or ""), tabChangesFocus=True), question.ask)
        self.field.setFixedHeight(theme.em(7))
        self.field.textChanged.connect(lambda: session.reply(key, value=self.field.toPlainText()))
        self.lay_out(tr("In your own words"), self.field)


class PinCard(Card):
    def __init__(self, session: LabSession, key: str, question: FigureQuestion) -> None:
        super().__init__(session, key, question)
        self.pin = button(
            tr("Pin a figure"), tr("Keep one of the figures now on screen for your report."), lambda: None
        )
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_figures)
        self.pin.setMenu(self.menu)
        self.picture, self._shown = label(), b""
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field = described(QLineEdit(str(self.reply.value or ""), placeholderText=tr("Caption")), tr("Caption"))
        self.field.textEdited.connect(lambda text: session.reply(key, value=text))
        self.lay_out(tr("Figure"), self.pin, self.picture, self.field)

    def refresh(self, mark: Mark) -> None:
        picture = self.session.notebook.reply(self.key).picture
        if picture and picture is not self._shown:
            (pixmap := QPixmap()).loadFromData(picture)
            pixmap = pixmap.scaled(theme.em(28), theme.em(18), *_FITTED)
            pixmap.setDevicePixelRatio(2)
            self.picture.setPixmap(pixmap)
            self._shown = picture
        self.picture.setVisible(bool(picture))
        self.field.setVisible(bool(picture))

    def _list_figures(self) -> None:
        self.menu.clear()
        for widget in self.window().findChildren(QWidget):
            if isinstance(widget, Figure) and widget.isVisible() and not widget.blank:
                self.menu.addAction(widget.accessibleName().replace("&", "&&"), partial(self._take, widget))

    def _take(self, figure: Figure) -> None:
        image = figure.image()
        if max(image.width(), image.height()) > PICTURE_SIDE:
            image = image.scaled(PICTURE_SIDE, PICTURE_SIDE, *_FITTED)
        self.acted.emit()
        self.session.reply(self.key, picture=png(image))
        self.field.setFocus()


class GoalCard(Card):
    question: Goal

    def __init__(self, session: LabSession, key: str, question: Goal) -> None:
        super().__init__(session, key, question)
        help = tr("See whether the run on show meets this goal, and keep it as evidence if so.")
        self.check = button(tr("Check"), help, self._check)
        self.lay_out(tr("Goal"), self.check)

    def _check(self) -> None:
        self.session.check(self.key)
        self.acted.emit()

    def refresh(self, mark: Mark) -> None:
        shortfall = self.session.shortfalls.get(self.key)
        if mark.right:
            kept = tr("This run does not meet it, so your earlier one is kept.") if shortfall else ""
            assert self.session.step
            measures = evidence_in_words(self.session.step, self.question, self.session.findings[self.key], True)
            self.tell(
                "\n".join([f"✓ {mark.given}", *measures]), theme.colours.good, kept or self._lesson(self.session.step)
            )
        elif shortfall or mark.given:
            self.tell(tr("Not yet. {hint}", hint=shortfall or mark.given), theme.colours.warning, self.question.hint)
        else:
            self.tell("")

    def _lesson(self, step: Step) -> str:
        """The predictions that this goal settles are repeated here, where the student is looking."""
        marks, words = self.session.marks(), []
        for key, question in step.questions.items():
            if isinstance(question, Prediction) and goal_behind(step, key) == self.key:
                words += [beside_the_outcome(marks[key]), question.because]
        return "\n\n".join(filter(None, [*words, self.question.success]))


_FITTED = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
_CARDS: dict[type, type[Card]] = {
    Prediction: PredictionCard,
    Choice: ChoiceCard,
    NumberQuestion: QuantityCard,
    TextQuestion: ExplanationCard,
    FigureQuestion: PinCard,
    Goal: GoalCard,
}


def card_for(session: LabSession, key: str, question: Question) -> Card:
    return _CARDS[type(question)](session, key, question)
