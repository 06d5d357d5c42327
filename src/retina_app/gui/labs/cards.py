"""One card for each kind of question. A card holds the question, its controls, the reply and the feedback."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QFrame,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QRadioButton,
    QWidget,
)

from ...labs.answers import CheckedReply, fact_of, prediction_in_words, read_number
from ...labs.goals import evidence_in_words, goal_asked_about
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
from .prose import FITTED, thumbnail


class Card(QFrame):
    answered = Signal()  # The student has replied, and now waits for the feedback.
    question: Question

    def __init__(self, session: LabSession, key: str, question: Question) -> None:
        super().__init__()
        self.session, self.key, self.question = session, key, question
        self.value = session.notebook.reply(key).value  # as it was when the card was made
        self.feedback, self.remark = label(role="heading", wrap=True), label(wrap=True)
        self.controls = column(gap=6)  # filled by the page
        self.typing_field: QWidget | None = None  # It takes the keyboard when the card appears.
        self.setObjectName("question")
        self.build()

    def build(self) -> None:
        """Make the fields for the reply, and pass them to `lay_out`."""
        raise NotImplementedError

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

    def tell_if_right(self, checked: CheckedReply, because: str, why_not: str) -> None:
        if not (self.session.gives_feedback and checked.given):
            self.tell("")
        elif checked.right is None:
            self.tell(tr("Meet the goal first: this number is compared with your own run."), theme.colours.muted)
        elif checked.right:
            self.tell("✓ " + tr("That is right."), theme.colours.good, because)
        else:
            self.tell(tr("Not quite."), theme.colours.warning, why_not or tr("Look again, and try once more."))

    def refresh(self, checked: CheckedReply) -> None:
        """Show whether the reply is right. What the student is typing is left alone."""


class PredictionCard(Card):
    question: Prediction

    def build(self) -> None:
        choices = self.question.choices
        self.field = Choices(choices, self.value) if choices else NumberField(self.session, self.question, self.value)
        self.fix = button(
            tr("Confirm my prediction"), tr("It cannot be changed afterwards, and is not marked."), self._fix
        )
        self.fix.setObjectName("primary")
        self.field.edited.connect(self._enable_button)
        if isinstance(self.field, NumberField):
            self.field.box.returnPressed.connect(self.fix.click)
            self.typing_field = self.field.box if self.value is None else None
        self.lay_out(tr("Your prediction (not marked)"), self.field, self.fix)
        self._enable_button()

    def refresh(self, checked: CheckedReply) -> None:
        self.field.setVisible(not checked.given)
        self.fix.setVisible(not checked.given)
        if checked.given:
            self.tell(
                prediction_in_words(checked), theme.colours.accent, self.question.because if checked.truth else ""
            )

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

    def build(self) -> None:
        self.field = Choices(self.question.choices, self.value)
        self.field.edited.connect(self._keep)
        self.lay_out(tr("Question"), self.field)

    def refresh(self, checked: CheckedReply) -> None:
        self.tell_if_right(checked, self.question.because, self.question.why_not.get(self.field.value, ""))

    def _keep(self) -> None:
        self.session.reply(self.key, value=self.field.value)
        self.answered.emit()


class NumberCard(Card):
    question: NumberQuestion

    def build(self) -> None:
        self.field, self._is_typing = NumberField(self.session, self.question, self.value), False
        self.submit = button(tr("Submit"), tr("See whether this number is right."), self._finish)
        self.field.edited.connect(self._keep)
        self.field.box.editingFinished.connect(self._finish)
        self.typing_field = self.field.box
        self.lay_out(tr("Question"), row((self.field, 1), self.submit, gap=4))
        self.submit.setVisible(self.session.gives_feedback)

    def refresh(self, checked: CheckedReply) -> None:
        if self._is_typing:
            self.tell("")
        elif self.field.value.strip() and not checked.given:
            self.tell(tr("Type a number alone, such as 12 or 0.5."), theme.colours.warning)
        else:
            self.tell_if_right(checked, self.question.because, self.question.hint)

    def _keep(self) -> None:
        self._is_typing = True
        self.session.reply(self.key, value=self.field.value)

    def _finish(self) -> None:
        if QApplication.mouseButtons():  # Feedback shown now would move the button that is being pressed.
            return QTimer.singleShot(50, self, self._finish)
        self._is_typing = False
        if checked := self.session.checked_replies().get(self.key):
            self.refresh(checked)
            self.answered.emit()


class TextCard(Card):
    def build(self) -> None:
        self.field = described(QPlainTextEdit(str(self.value or ""), tabChangesFocus=True), self.question.ask)
        self.field.setFixedHeight(theme.em(10))
        self.typing_field = self.field
        self.field.textChanged.connect(lambda: self.session.reply(self.key, value=self.field.toPlainText()))
        self.lay_out(tr("In your own words"), self.field)


class FigureCard(Card):
    def build(self) -> None:
        self.pin = button(tr("Pin a figure"), tr("Keep one of the figures now on screen for your report."), self._pin)
        self.menu = QMenu(self)
        self.picture, self._shown = label(), b""
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field = described(QLineEdit(str(self.value or ""), placeholderText=tr("Caption")), tr("Caption"))
        self.field.textEdited.connect(lambda text: self.session.reply(self.key, value=text))
        self.lay_out(tr("Figure"), self.pin, self.picture, self.field)

    def refresh(self, checked: CheckedReply) -> None:
        picture = self.session.notebook.reply(self.key).picture
        if picture and picture is not self._shown:
            self.picture.setPixmap(thumbnail(picture, 20, 12))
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

    def build(self) -> None:
        self.lay_out(tr("Your code"))

    def refresh(self, checked: CheckedReply) -> None:
        if checked.given:
            self.tell("✓ " + tr("Your code is kept as your answer, as you type it."), theme.colours.good)
        else:
            self.tell(tr("Write it in the editor."), theme.colours.muted)


class GoalCard(Card):
    """A goal has no button to submit it: the session notices when a run meets it."""

    question: Goal

    def build(self) -> None:
        self.hint = button(tr("Give me a hint"), "", self._show_hint)
        self.hint.setObjectName("link")
        self._shows_hint = False
        self._was_met: bool | None = None
        self.lay_out(tr("Goal"), row(self.hint, None))

    def refresh(self, checked: CheckedReply) -> None:
        self.hint.setVisible(bool(self.question.hint) and not checked.right and not self._shows_hint)
        if checked.right:
            assert self.session.step
            measures = evidence_in_words(self.session.step, self.question, self.session.results[self.key], True)
            self.tell("\n".join([f"✓ {checked.given}", *measures]), theme.colours.good, self._conclusion())
        else:
            tried = self.session.unmet_goals.get(self.key)
            advice = tried.advice if tried else checked.given
            self.tell(advice, theme.colours.warning, self.question.hint if self._shows_hint else "")
        if checked.right and self._was_met is False:
            self.answered.emit()
        self._was_met = bool(checked.right)

    def _show_hint(self) -> None:
        self._shows_hint = True
        self.setFocus()  # The button is about to be hidden.
        self.refresh(self.session.checked_replies()[self.key])
        self.answered.emit()

    def _conclusion(self) -> str:
        """The goal's message of success, after the outcome of each prediction that was about this goal."""
        step, checked, paragraphs = self.session.step, self.session.checked_replies(), []
        assert step
        for key, question in step.questions.items():
            if isinstance(question, Prediction) and checked[key].given and goal_asked_about(step, key) == self.key:
                paragraphs.append(f"{prediction_in_words(checked[key])} {question.because}".strip())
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
