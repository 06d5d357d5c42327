"""A lab's pages, one at a time, and the means to turn them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from ...language import tr
from ...project.notebook import OWN_WORK
from ..controls.widgets import ElidedLabel, choice, column, label, row, scrolling, tool
from ..look import theme
from ..state.lab_session import LabSession
from ..state.workspace import Workspace
from .cards import Card, PredictionCard
from .pages import Cover, StepPage

LAYOUT_MS = 30  # for wrapped texts to take their new heights


class Book(QWidget):
    def __init__(self, workspace: Workspace, close: Callable[[], None], report: Callable[[], None]) -> None:
        super().__init__()
        self.session, self._report = LabSession(workspace, self), report
        self.page: Cover | StepPage | None = None
        self._awaited: Card | None = None
        self.chooser = choice(tr("Steps of the lab"), tr("Go to a step. Your work at each one is kept."), {})
        self.close_button = tool("close", tr("Close"), close)
        self.previous = tool("left", tr("Previous step"), lambda: self._turn(-1))
        self.next = tool("right", tr("Next step"), lambda: self._turn(1))
        self.again = tool(
            "reset",
            tr("Set up again"),
            self.session.set_up_again,
            tr("Bring back this step's data and settings. Your answers stay."),
        )
        self.progress = ElidedLabel("muted")
        self.progress.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.area = scrolling(label(tr("Opening the lessons…"), "muted"))
        self.area.widget().setAlignment(Qt.AlignmentFlag.AlignCenter)  # type: ignore[union-attr]
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.area.setAccessibleName(tr("Lessons"))
        top = row((self.chooser, 1), self.close_button, gap=2, margin=7)
        bottom = row(self.previous, self.again, (self.progress, 1), self.next, gap=2, margin=4)
        self.setLayout(column(top, (self.area, 1), bottom, gap=0))
        self.chooser.activated.connect(lambda: self.session.go(self.chooser.currentData()))
        self.session.moved.connect(self._show_page)
        self.session.changed.connect(self._refresh)
        self.session.follow()

    def _turn(self, by: int) -> None:
        self.session.go(self.chooser.itemData(self.chooser.currentIndex() + by))

    def _show_page(self) -> None:
        session = self.session
        assert session.lab
        self.chooser.clear()
        self.chooser.addItem(tr("Contents"), OWN_WORK)
        for step in session.lab.steps:
            self.chooser.addItem(step.title, step.name)
        self.chooser.setCurrentIndex(max(self.chooser.findData(session.notebook.step), 0))
        had_focus = self.area.isAncestorOf(QApplication.focusWidget() or self)
        old = self.area.takeWidget()
        old.setParent(self)
        old.deleteLater()  # not now: one of its buttons may have turned the page
        self.page = StepPage(session) if session.step else Cover(session, self._report)
        self.area.setWidget(self.page)
        self._awaited = None
        for card in self.page.findChildren(Card):
            card.acted.connect(partial(setattr, self, "_awaited", card))
        if isinstance(self.page, Cover) and session.needs_name:
            QTimer.singleShot(0, self.page, self.page.name.setFocus)  # once the panel is in the window
        elif had_focus:
            self.area.setFocus()
        fields = [each for each in self.page.findChildren(QWidget) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        fields = [each for each in fields if not each.focusProxy()]
        for first, second in pairwise([self.close_button, self.area, *fields, self.previous]):
            self.setTabOrder(first, second)

    def _refresh(self) -> None:
        session, place = self.session, self.chooser.currentIndex()
        if not session.lab or not self.page:
            return
        done = [session.is_done(step) for step in session.lab.steps]
        for index, step in enumerate(session.lab.steps, 1):
            self.chooser.setItemText(index, f"{'✓ ' * done[index - 1]}{index}. {step.title}")
        self.chooser.view().setMinimumWidth(self.chooser.view().sizeHintForColumn(0) + theme.em(1.5))
        self.chooser.setEnabled(bool(place) or not session.needs_name)
        self.previous.setEnabled(place > 0)
        self.again.setEnabled(place > 0)
        self.next.setEnabled(place < len(done) and not session.needs_name)
        self.progress.setText(tr("Steps done: {n} of {total}", n=sum(done), total=len(done)))
        self.page.refresh()
        if self._awaited and not session.checking.busy:
            QTimer.singleShot(LAYOUT_MS, self._awaited, partial(self._scroll_to, self._awaited))
            self._awaited = None

    def _scroll_to(self, card: Card) -> None:
        """Show a card's answer or, after a prediction, what it has uncovered."""
        bar, box = self.area.verticalScrollBar(), card.geometry()
        needed = box.top() if isinstance(card, PredictionCard) else box.bottom() - self.area.viewport().height()
        bar.setValue(max(bar.value(), needed))
