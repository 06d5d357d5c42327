"""Shows a lab one page at a time, with the controls that lead from one task to the next."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from ...language import tr
from ...project.notebook import OWN_WORK
from ..controls.widgets import ElidedLabel, button, choice, column, label, row, scrolling, tool
from ..look import theme
from ..state.lab_session import LabSession
from ..state.workspace import Workspace
from .pages import ContentsPage, TaskPage

LAYOUT_MS = 30  # the time that wrapped texts need to take their new heights
TEXT_ZOOM = 1.17  # A lab has much to read, so its text is larger than that of the controls.


class TaskBar(QWidget):
    """One segment for each task of the step. It shows which are done, and a click goes to one."""

    def __init__(self, session: LabSession) -> None:
        super().__init__()
        self._session = session
        self.segments: list[QPushButton] = []
        self._row = row(gap=3)
        self._row.setContentsMargins(theme.em(0.9), 0, theme.em(0.9), 0)
        self.setLayout(self._row)

    def refresh(self) -> None:
        session, count = self._session, len(self._session.tasks)
        while len(self.segments) < count:
            place = len(self.segments)
            segment = button("", tr("Task {n}", n=place + 1), partial(session.show_task, place))
            segment.setAccessibleName(tr("Task {n}", n=place + 1))
            segment.setObjectName("task")
            segment.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.segments.append(segment)
            self._row.addWidget(segment, 1)
        done = session.tasks_done()
        for place, segment in enumerate(self.segments):
            segment.setVisible(place < count)
            if place < count:
                segment.setEnabled(place < session.open_tasks)
                _restyle(segment, "state", "current" if place == session.place else "done" if done[place] else "")


class LabPages(QWidget):
    def __init__(self, workspace: Workspace, close: Callable[[], None], report: Callable[[], None]) -> None:
        super().__init__()
        self.session = session = LabSession(workspace, self)
        self._report = report
        self.page: ContentsPage | TaskPage | None = None
        self.chooser = choice(tr("Steps of the lab"), tr("Go to a step. Your work at each one is kept."), {})
        self.chooser.setObjectName("step")
        help = tr("Bring back this step's data and settings. Your answers stay.")
        self.again = tool("reset", tr("Set up again"), session.set_up_again, help)
        self.close_button = tool("close", tr("Close"), close)
        self.task_bar = TaskBar(session)
        self.back = button(tr("Back"), tr("Go to the previous task."), session.back)
        self.back.setObjectName("link")
        self.next = button(tr("Continue"), tr("Go to the next task."), session.forward)
        self.progress = ElidedLabel("muted")
        self.progress.setAlignment(Qt.AlignmentFlag.AlignCenter)
        waiting = label(tr("Opening the course…"), "muted")
        waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.area = scrolling(waiting)
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.area.setAccessibleName(tr("Task"))
        top = row((self.chooser, 1), self.again, self.close_button, gap=2, margin=7)
        bottom = row(self.back, (self.progress, 1), self.next, margin=theme.em(0.7))
        self.setLayout(column(top, self.task_bar, (self.area, 1), bottom, gap=0))
        self.setStyleSheet(_style())
        self.chooser.activated.connect(lambda: session.go(self.chooser.currentData()))
        session.moved.connect(self._show_page)
        session.changed.connect(self._refresh)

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
        old.deleteLater()  # One of its buttons may have asked for the new page, and is still in use.
        self.page = TaskPage(session) if session.step else ContentsPage(session, self._report)
        self.area.setWidget(self.page)
        if card := self.page.card if isinstance(self.page, TaskPage) else None:
            card.answered.connect(self._after_prediction if card.question.blocks_the_rest else self._show_feedback)
        if isinstance(self.page, ContentsPage) and (session.needs_name or session.notebook.is_blank):
            QTimer.singleShot(0, self, self._focus_name)  # once the panel is in the window
        elif card and card.typing_field and (had_focus or self.next.hasFocus()):
            card.typing_field.setFocus()  # Otherwise the first space of the answer would press Skip.
        elif had_focus or (self.next.hasFocus() and session.awaits_prediction):
            self.area.setFocus()  # Skip is disabled for a prediction, and would pass the focus to Back.
        self._order_fields(self.page)

    def _focus_name(self) -> None:
        if isinstance(self.page, ContentsPage):  # The student may have gone on already.
            self.page.name.setFocus()

    def _order_fields(self, page: QWidget) -> None:
        fields = [each for each in page.findChildren(QWidget) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        fields = [each for each in fields if not each.focusProxy() and each.window() is self.window()]
        if layout := page.layout():
            layout.activate()
        fields.sort(key=lambda each: each.mapTo(page, each.rect().topLeft()).y())
        for first, second in pairwise([self.close_button, self.area, *fields, self.next, self.back]):
            self.setTabOrder(first, second)

    def _refresh(self) -> None:
        session = self.session
        if not session.lab or not self.page:
            return
        in_step = session.step is not None
        for index, title in enumerate(session.step_titles(), 1):
            self.chooser.setItemText(index, title)
        self.chooser.view().setMinimumWidth(self.chooser.view().sizeHintForColumn(0) + theme.em(1.5))
        self.chooser.setEnabled(in_step or not session.needs_name)
        for each in self.again, self.task_bar, self.back, self.next:
            each.setVisible(in_step)
        if in_step:
            self.task_bar.refresh()
            self._refresh_next()
            self.progress.setText(tr("{n} of {total}", n=session.place + 1, total=len(session.tasks)))
        else:
            done = list(map(session.is_done, session.lab.steps))
            self.progress.setText(tr("Steps done: {n} of {total}", n=sum(done), total=len(done)))
        self.page.refresh()

    def _refresh_next(self) -> None:
        session = self.session
        is_done = session.tasks_done()[session.place]
        if not is_done:
            self.next.setText(tr("Skip"))
        elif session.place + 1 < len(session.tasks):
            self.next.setText(tr("Continue"))
        else:
            self.next.setText(tr("Next step") if session.following_step else tr("Finish"))
        self.next.setEnabled(not session.awaits_prediction)
        _restyle(self.next, "objectName", "primary" if is_done else "")

    def _after_prediction(self) -> None:
        """Go straight to the next task, because a prediction has no feedback until the run is made."""
        if self.session.place + 1 < len(self.session.tasks):
            self.session.forward()

    def _show_feedback(self) -> None:
        if isinstance(self.page, TaskPage) and (card := self.page.card):
            QTimer.singleShot(LAYOUT_MS, card, lambda: self.area.ensureVisible(0, card.geometry().bottom(), 0, 8))


def _restyle(widget: QWidget, name: str, value: str) -> None:
    """Set a property that the style sheet depends on. Qt does not notice that by itself."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _style() -> str:
    colours, size = theme.colours, QApplication.font().pointSizeF() * TEXT_ZOOM
    return f"""
        QScrollArea QLabel, QScrollArea QPlainTextEdit, QListWidget {{ font-size: {size:.1f}pt; }}
        #step {{ font-weight: 600; border-color: transparent; }}
        #step:hover, #step:focus {{ border-color: {colours.edge}; }}
        #choice {{ background: {colours.card}; border: 1px solid {colours.line}; border-radius: 6px; }}
        #choice:hover {{ border-color: {colours.accent}; }}
        #link {{ border-color: transparent; background: transparent; color: {colours.accent}; padding: 4px 0; }}
        #link:hover, #link:focus {{ text-decoration: underline; }}
        #task {{ background: {colours.line}; border: none; border-radius: 3px; margin: 4px 0; padding: 0;
                 min-height: 6px; max-height: 6px; min-width: 2px; }}
        #task[state="done"] {{ background: {colours.good}; }}
        #task[state="current"] {{ background: {colours.accent}; }}
    """
