"""A lab's first page, and the page of a step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QSizePolicy, QWidget

from ...labs.goals import plain_name
from ...language import tr
from ...project.notebook import OWN_WORK
from ...project.questions import Prediction, Prose
from ..controls.widgets import button, column, described, label
from ..state.lab_session import LabSession
from .cards import Card, card_for
from .prose import prose

LONGEST_NAME = 100


class Cover(QWidget):
    def __init__(self, session: LabSession, report: Callable[[], None]) -> None:
        super().__init__()
        self._session, lab = session, session.lab
        assert lab
        self._steps = lab.steps
        self.name = described(QLineEdit(session.notebook.student, maxLength=LONGEST_NAME), tr("Your name"))
        self.name.setPlaceholderText(tr("Your name") if lab.personal else tr("Your name, for the report"))
        self.name.textEdited.connect(session.rename)
        self.warning = label(role="muted", wrap=True)
        self._earlier_name = session.notebook.student
        self.start = button(tr("Begin"), tr("Go to the first step that is not done."), self._begin)
        self.start.setObjectName("primary")
        self.name.returnPressed.connect(self.start.click)
        self.contents = described(QListWidget(), tr("Contents"), tr("Go to a step. Your work at each one is kept."))
        self.contents.addItems([step.title for step in lab.steps])
        self.contents.setSizeAdjustPolicy(QListWidget.SizeAdjustPolicy.AdjustToContents)
        self.contents.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.contents.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in self.contents.itemClicked, self.contents.itemActivated:
            signal.connect(lambda item: session.go(lab.steps[self.contents.row(item)].name))
        self.report = button(tr("Report…"), tr("Your answers, figures and runs, as a PDF or a web page."), report)
        parts = label(lab.title, "heading", wrap=True), *prose(lab.introduction), self.name, self.warning, self.start
        _lay_out(self, *parts, self.contents, self.report)

    def refresh(self) -> None:
        session, notebook = self._session, self._session.notebook
        for place, step in enumerate(self._steps):
            self.contents.item(place).setText(f"{place + 1}. {step.title}{'  ✓' * session.is_done(step)}")
        self.start.setText(tr("Continue") if notebook.replies else tr("Begin"))
        self.start.setEnabled(not session.needs_name)
        self.contents.setEnabled(not session.needs_name)
        self.report.setVisible(bool(notebook.replies))
        has_runs = any(reply.evidence for reply in notebook.replies.values())
        if has_runs and plain_name(notebook.student) != plain_name(self._earlier_name):
            self.warning.setText(
                tr("The goals that you met count only under the name “{name}”.", name=self._earlier_name)
            )
        else:
            self.warning.setText(tr("Your name sets the seed of your runs, so your numbers are your own."))
        self.warning.setVisible(bool(session.lab and session.lab.personal))

    def _begin(self) -> None:
        self._session.go(next((step for step in self._steps if not self._session.is_done(step)), self._steps[0]).name)


class StepPage(QWidget):
    def __init__(self, session: LabSession) -> None:
        super().__init__()
        self._session, step = session, session.step
        assert step
        self.cards: list[Card] = []
        self._parts: list[QWidget] = []
        keys = iter(step.questions)
        for part in step.parts:
            if isinstance(part, Prose):
                self._parts += prose(part.text)
            else:
                self.cards.append(card_for(session, next(keys), part))
                self._parts.append(self.cards[-1])
        steps = session.lab.steps if session.lab else ()
        following = next((each.name for each in steps[steps.index(step) + 1 :]), OWN_WORK)
        text = tr("Next step") if following else tr("Contents")
        self._parts.append(button(text, "", partial(session.go, following)))
        _lay_out(self, *self._parts)

    def refresh(self) -> None:
        """What follows a prediction waits until it is fixed."""
        marks, is_open = self._session.marks(), True
        for part in self._parts:
            part.setVisible(is_open)
            if isinstance(part, Card):
                part.refresh(marks[part.key])
                is_open = is_open and not (isinstance(part.question, Prediction) and not marks[part.key].given)


def _lay_out(page: QWidget, *parts: QWidget) -> None:
    layout = column(*parts, None)
    layout.setContentsMargins(9, 2, 6, 6)
    page.setLayout(layout)
    page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
