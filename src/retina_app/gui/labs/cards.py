"""One card for each kind of question. A card holds the question, its controls, the reply and the feedback."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QMenu, QPlainTextEdit, QWidget

from ...labs.answers import Mark, prediction_in_words
from ...labs.goals import evidence_in_words, goal_behind
from ...language import tr
from ...project.notebook import PICTURE_SIDE
from ...project.questions import (
    Choice,
    CodeQuestion,
    FigureQuestion,
    Goal,
    NumberQuestion,
    Prediction,
    Question,
    TextQuestion,
)
from ..controls.widgets import Item, button, column, described, label, row
from ..look import theme
from ..state.lab_session import LabSession
from ..views.figure import Figure, png
from .fields import Choices, NumberField
from .prose import FITTED


class Card(QFrame):
    answered = Signal()  # the student now waits for feedback
    question: Question

    def __init__(self, session: LabSession, key: str, question: Question) -> None:
        super().__init__()
        self.session, self.key, self.question = session, key, question
        self.reply = session.notebook.reply(key)  # as it was when the card was made
        self.feedback, self.remark = label(role="heading", wrap=True), label(wrap=True)
        self.controls = column(gap=6)  # filled by the page
        self.setObjectName("question")

    def lay_out(self, kind: str, *items: Item) -> None:
        ask = label(self.question.ask, "heading", wrap=True)
        parts = label(kind, "muted"), ask, self.controls, *items, self.feedback, self.remark
        self.setLayout(column(*parts, margin=theme.em(0.8), gap=theme.em(0.55)))
        self.tell("")

    def tell(self, feedback: str, colour: str = "", remark: str = "") -> None:
        if (style := f"color: {colour}" if colour else "") != self.feedback.styleSheet():
            self.feedback.setStyleSheet(style)
        for each, text in (self.feedback, feedback), (self.remark, remark):
            each.setText(text)
            each.setVisible(bool(text))

    def judge(self, mark: Mark, because: str, why_not: str) -> None:
        if not (self.session.gives_feedback and mark.given):
            self.tell("")
        elif mark.right is None:
            self.tell(tr("Meet the goal first: this number is compared with your own run."), theme.colours.muted)
        elif mark.right:
            self.tell("✓ " + tr("That is right."), theme.colours.good, because)
        else:
            self.tell(tr("Not quite."), theme.colours.warning, why_not or tr("Look again, and try once more."))

    def refresh(self, mark: Mark) -> None:
        """Show whether the reply is right. What the student is typing is left alone."""


class PredictionCard(Card):
    question: Prediction

    def __init__(self, session: LabSession, key: str, question: Prediction) -> None:
        super().__init__(session, key, question)
        value = self.reply.value
        self.field = Choices(question.choices, value) if question.choices else NumberField(session, question, value)
        self.fix = button(tr("Fix my prediction"), tr("It cannot be changed afterwards, and is not marked."), self._fix)
        self.fix.setObjectName("primary")
        self.field.edited.connect(self._enable_button)
        if isinstance(self.field, NumberField):
            self.field.box.returnPressed.connect(self.fix.click)
        self.lay_out(tr("Your prediction (not marked)"), self.field, self.fix)
        self._enable_button()

    def refresh(self, mark: Mark) -> None:
        self.field.setVisible(not mark.given)
        self.fix.setVisible(not mark.given)
        if mark.given:
            self.tell(prediction_in_words(mark), theme.colours.accent, self.question.because if mark.truth else "")

    def _enable_button(self) -> None:
        self.fix.setEnabled(self.field.is_filled)
        is_in_words = not self.field.is_filled and any(map(str.isalpha, str(self.field.value)))
        self.tell(tr("Type a number alone, such as 12 or 0.5.") if is_in_words else "", theme.colours.warning)

    def _fix(self) -> None:
        self.setFocus()  # The button is about to be hidden, and the focus would jump to Skip.
        self.session.predict(self.key, self.field.value)
        self.answered.emit()


class ChoiceCard(Card):
    question: Choice

    def __init__(self, session: LabSession, key: str, question: Choice) -> None:
        super().__init__(session, key, question)
        self.field = Choices(question.choices, self.reply.value)
        self.field.edited.connect(self._keep)
        self.lay_out(tr("Question"), self.field)

    def refresh(self, mark: Mark) -> None:
        self.judge(mark, self.question.because, self.question.why_not.get(self.field.value, ""))

    def _keep(self) -> None:
        self.session.reply(self.key, value=self.field.value)
        self.answered.emit()


class NumberCard(Card):
    question: NumberQuestion

    def __init__(self, session: LabSession, key: str, question: NumberQuestion) -> None:
        super().__init__(session, key, question)
        self.field, self._is_typing = NumberField(session, question, self.reply.value), False
        self.submit = button(tr("Submit"), tr("See whether this number is right."), self._finish)
        self.field.edited.connect(self._keep)
        self.field.box.editingFinished.connect(self._finish)
        self.lay_out(tr("Question"), row((self.field, 1), self.submit, gap=4))
        self.submit.setVisible(session.gives_feedback)

    def refresh(self, mark: Mark) -> None:
        if self._is_typing:
            self.tell("")
        elif self.field.value.strip() and not mark.given:
            self.tell(tr("Type a number alone, such as 12 or 0.5."), theme.colours.warning)
        else:
            self.judge(mark, self.question.because, self.question.hint)

    def _keep(self) -> None:
        self._is_typing = True
        self.session.reply(self.key, value=self.field.value)

    def _finish(self) -> None:
        if QApplication.mouseButtons():  # Feedback shown now would move the button that is being pressed.
            return QTimer.singleShot(50, self, self._finish)
        self._is_typing = False
        if mark := self.session.marks().get(self.key):
            self.refresh(mark)
            self.answered.emit()


class TextCard(Card):
    def __init__(self, session: LabSession, key: str, question: TextQuestion) -> None:
        super().__init__(session, key, question)
        self.field = described(QPlainTextEdit(str(self.reply.value or ""), tabChangesFocus=True), question.ask)
        self.field.setFixedHeight(theme.em(10))
        self.field.textChanged.connect(lambda: session.reply(key, value=self.field.toPlainText()))
        self.lay_out(tr("In your own words"), self.field)


class FigureCard(Card):
    def __init__(self, session: LabSession, key: str, question: FigureQuestion) -> None:
        super().__init__(session, key, question)
        self.pin = button(tr("Pin a figure"), tr("Keep one of the figures now on screen for your report."), self._pin)
        self.menu = QMenu(self)
        self.picture, self._shown = label(), b""
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field = described(QLineEdit(str(self.reply.value or ""), placeholderText=tr("Caption")), tr("Caption"))
        self.field.textEdited.connect(lambda text: session.reply(key, value=text))
        self.lay_out(tr("Figure"), self.pin, self.picture, self.field)

    def refresh(self, mark: Mark) -> None:
        picture = self.session.notebook.reply(self.key).picture
        if picture and picture is not self._shown:
            (pixmap := QPixmap()).loadFromData(picture)
            pixmap = pixmap.scaled(theme.em(40), theme.em(24), *FITTED)
            pixmap.setDevicePixelRatio(2)
            self.picture.setPixmap(pixmap)
            self._shown = picture
        self.picture.setVisible(bool(picture))
        self.field.setVisible(bool(picture))

    def _pin(self) -> None:
        """With several figures on screen, a menu asks which one."""
        widgets = self.window().findChildren(QWidget)
        figures = [each for each in widgets if isinstance(each, Figure) and each.isVisible() and not each.blank]
        if not figures:
            return self.tell(tr("There is no figure on screen yet."), theme.colours.warning)
        if len(figures) == 1:
            return self._take(figures[0])
        self.menu.clear()
        for figure in figures:
            self.menu.addAction(figure.accessibleName().replace("&", "&&"), partial(self._take, figure))
        self.menu.popup(self.pin.mapToGlobal(self.pin.rect().bottomLeft()))

    def _take(self, figure: Figure) -> None:
        image = figure.image()
        if max(image.width(), image.height()) > PICTURE_SIDE:
            image = image.scaled(PICTURE_SIDE, PICTURE_SIDE, *FITTED)
        self.tell("")
        self.session.reply(self.key, picture=png(image))
        self.field.setFocus()
        self.answered.emit()


class CodeCard(Card):
    """The student writes in the window's editor, and the session keeps that text as the reply."""

    def __init__(self, session: LabSession, key: str, question: CodeQuestion) -> None:
        super().__init__(session, key, question)
        self.lay_out(tr("Your code"))

    def refresh(self, mark: Mark) -> None:
        if mark.given:
            self.tell("✓ " + tr("Your code is kept as your answer, as you type it."), theme.colours.good)
        else:
            self.tell(tr("Write it in the editor."), theme.colours.muted)


class GoalCard(Card):
    """A goal has no button to submit it: the session notices when a run meets it."""

    question: Goal

    def __init__(self, session: LabSession, key: str, question: Goal) -> None:
        super().__init__(session, key, question)
        self.hint = button(tr("Give me a hint"), "", self._show_hint)
        self.hint.setObjectName("link")
        self._shows_hint = False
        self._was_met: bool | None = None
        self.lay_out(tr("Goal"), row(self.hint, None))

    def refresh(self, mark: Mark) -> None:
        self.hint.setVisible(bool(self.question.hint) and not mark.right and not self._shows_hint)
        if mark.right:
            assert self.session.step
            measures = evidence_in_words(self.session.step, self.question, self.session.results[self.key], True)
            self.tell("\n".join([f"✓ {mark.given}", *measures]), theme.colours.good, self._conclusion())
        else:
            tried = self.session.shortfalls.get(self.key)
            shortfall = tried.shortfall if tried else mark.given
            self.tell(shortfall, theme.colours.warning, self.question.hint if self._shows_hint else "")
        if mark.right and self._was_met is False:
            self.answered.emit()
        self._was_met = bool(mark.right)

    def _show_hint(self) -> None:
        self._shows_hint = True
        self.setFocus()  # The button is about to be hidden.
        self.refresh(self.session.marks()[self.key])
        self.answered.emit()

    def _conclusion(self) -> str:
        """The predictions that this goal settles are repeated here, where the student is looking."""
        step, marks, paragraphs = self.session.step, self.session.marks(), []
        assert step
        for key, question in step.questions.items():
            if isinstance(question, Prediction) and marks[key].given and goal_behind(step, key) == self.key:
                paragraphs.append(f"{prediction_in_words(marks[key])} {question.because}".strip())
        return "\n\n".join(filter(None, [*paragraphs, self.question.success]))


_CARDS: dict[type, type[Card]] = {
    Prediction: PredictionCard,
    Choice: ChoiceCard,
    NumberQuestion: NumberCard,
    TextQuestion: TextCard,
    FigureQuestion: FigureCard,
    CodeQuestion: CodeCard,
    Goal: GoalCard,
}


def card_for(session: LabSession, key: str, question: Question) -> Card:
    return _CARDS[type(question)](session, key, question)
