"""A lab's contents page, and the page of one task."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QSizePolicy, QWidget

from ...labs.identity import plain_name
from ...labs.tasks import control_for, controls_of
from ...language import tr
from ..controls.step_controls import step_control
from ..controls.widgets import button, column, described, holder, label, row
from ..look import theme
from ..state.lab_session import LabSession
from ..state.workspace import Tab
from .cards import Card, card_for
from .prose import prose

LONGEST_NAME = 100


class ContentsPage(QWidget):
    def __init__(self, session: LabSession, report: Callable[[], None]) -> None:
        super().__init__()
        self._session, lab = session, session.lab
        assert lab
        self._steps = lab.steps
        self.name = described(QLineEdit(session.notebook.student, maxLength=LONGEST_NAME), tr("Your name"))
        self.name.setPlaceholderText(tr("Your name") if lab.personal else tr("Your name, for the report"))
        self.name.textEdited.connect(session.rename)
        self.notice = label(role="muted", wrap=True)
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
        title = label(lab.title, "heading", wrap=True)
        parts = title, *prose(lab.introduction, lab.pictures), self.name, self.notice, self.start
        _lay_out(self, *parts, self.contents, self.report)

    def refresh(self) -> None:
        session, notebook = self._session, self._session.notebook
        for place, title in enumerate(session.step_titles()):
            self.contents.item(place).setText(title)
        self.start.setText(tr("Continue") if notebook.replies else tr("Begin"))
        self.start.setEnabled(not session.needs_name)
        self.contents.setEnabled(not session.needs_name)
        self.report.setVisible(bool(notebook.replies))
        self.notice.setText(self._about_the_name())

    def _about_the_name(self) -> str:
        lab, notebook = self._session.lab, self._session.notebook
        sentences = []
        if notebook.names and plain_name(notebook.names[0]) != plain_name(notebook.student):
            sentences.append(tr("This copy was begun as “{name}”. Your work is kept.", name=notebook.names[0]))
        elif lab and lab.personal:
            sentences.append(tr("Your name sets the seed of your runs, so your numbers are your own."))
        sentences.append(tr("Each copy records where it began and the names that it has had, for the teacher."))
        return " ".join(sentences)

    def _begin(self) -> None:
        self._session.go(next((step for step in self._steps if not self._session.is_done(step)), self._steps[0]).name)


class TaskPage(QWidget):
    def __init__(self, session: LabSession) -> None:
        super().__init__()
        self._session, lab, step, task = session, session.lab, session.step, session.task
        assert lab
        assert step
        assert task
        self.card: Card | None = card_for(session, task.key, task.question) if task.question else None
        self.controls = {name: step_control(name, session.workspace, Tab(step.tab)) for name in controls_of(step, task)}
        if self.card:
            for control in self.controls.values():
                self.card.controls.addWidget(control)
        self._after = prose(task.after, lab.pictures)
        parts: list[QWidget] = [*prose(task.before, lab.pictures), *filter(None, [self.card]), *self._after]
        self.reminder = button(tr("Read the explanation again"), "", self._remind)
        self.reminder.setObjectName("link")
        self._earlier = prose("\n\n".join(each.before for each in session.tasks[: session.place]), lab.pictures)
        _lay_out(self, *parts, holder(row(self.reminder, None)), *self._earlier)
        self.reminder.setVisible(bool(self._earlier))
        for each in self._earlier:
            each.hide()

    def refresh(self) -> None:
        if self.card:
            self.card.refresh(self._session.checked_replies()[self.card.key])
            self._offer_missing_control(self.card)
        for each in self._after:
            each.setVisible(not self._session.awaits_prediction)

    def _offer_missing_control(self, card: Card) -> None:
        """If the feedback asks for another setting, add its control to the card."""
        session, tried = self._session, self._session.unmet_goals.get(card.key)
        if session.step and tried and self.controls:
            name = control_for(session.step, tried.fact)
            if name and name not in self.controls:
                self.controls[name] = step_control(name, session.workspace, Tab(session.step.tab))
                card.controls.insertWidget(0, self.controls[name])

    def _remind(self) -> None:
        self.setFocus()  # The button is about to be hidden.
        self.reminder.hide()
        for each in self._earlier:
            each.show()


def _lay_out(page: QWidget, *parts: QWidget) -> None:
    layout = column(*parts, None, gap=theme.em(0.5))
    layout.setContentsMargins(theme.em(0.9), theme.em(0.4), theme.em(0.9), theme.em(0.4))
    page.setLayout(layout)
    page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
