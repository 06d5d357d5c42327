"""The side panel that shows a lesson, sets up its experiment and checks its task."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QShowEvent, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

from ...errors import RetinaError
from ...language import tr
from ...project.examples import example
from ..controls.widgets import button, choice, column, label, row, tool
from ..look import preferences, theme
from ..state.workspace import Tab, Workspace
from .checks import CHECKS
from .lesson import Lesson, lesson_files, read_lesson


class LessonPanel(QFrame):
    def __init__(self, workspace: Workspace, open_example: Callable[[str], bool], close: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._open_example = workspace, open_example
        self._lessons: list[Lesson | RetinaError] = []
        self.setObjectName("card")
        self.chooser = choice(tr("Lessons"), tr("Choose a lesson."), {})
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName(tr("Lessons"))
        self.text.document().setDocumentMargin(0)
        self.set_up = button(
            tr("Set up"),
            tr("Prepare this lesson's experiment. Unsaved work is never dropped without asking."),
            self._set_up,
        )
        self.check = button(tr("Check"), tr("See whether the task is done."), self._check)
        self.next = tool(
            "right", tr("Next lesson"), lambda: self.chooser.setCurrentIndex(self.chooser.currentIndex() + 1)
        )
        self.close_button = tool("close", tr("Close"), close)
        self.feedback = label(wrap=True)
        buttons = row((self.set_up, 1), (self.check, 1), self.next, gap=4)
        self.setLayout(
            column(row((self.chooser, 1), self.close_button, gap=2), (self.text, 1), self.feedback, buttons, margin=10)
        )

    @property
    def lesson(self) -> Lesson | None:
        lesson = self._lessons[self.chooser.currentIndex()] if self._lessons else None
        return lesson if isinstance(lesson, Lesson) else None

    def showEvent(self, event: QShowEvent) -> None:
        if self._lessons:
            return
        for index, path in enumerate(lesson_files(), 1):
            try:
                self._lessons.append(lesson := read_lesson(path))
                self.chooser.addItem(f"{index}. {lesson.title}")
            except RetinaError as error:  # a teacher's slip in one file must not hide the others
                self._lessons.append(error)
                self.chooser.addItem(path.name)
        self.chooser.view().setMinimumWidth(self.chooser.view().sizeHintForColumn(0) + theme.em(1.5))
        self.chooser.setCurrentIndex(min(int(preferences.text("lesson", "0")), len(self._lessons) - 1))
        self.chooser.currentIndexChanged.connect(self._show_lesson)
        self._show_lesson()

    def _show_lesson(self) -> None:
        lesson, index = self.lesson, self.chooser.currentIndex()
        preferences.remember("lesson", max(index, 0))
        self.feedback.hide()
        self.next.setEnabled(index < len(self._lessons) - 1)
        for each in self.set_up, self.check:
            each.setEnabled(lesson is not None)
        if not lesson:
            return self.text.setPlainText(str(self._lessons[index]) if self._lessons else "")
        self.text.document().setMarkdown(
            f"### {lesson.title}\n\n{lesson.text}", QTextDocument.MarkdownFeature.MarkdownNoHTML
        )
        block = self.text.document().begin()
        while block.isValid():
            look = block.blockFormat()
            look.setBottomMargin(theme.em(0.55))
            if look.hasProperty(QTextBlockFormat.Property.BlockQuoteLevel):  # a formula
                look.setBackground(QColor(theme.colours.wash))
                look.setAlignment(Qt.AlignmentFlag.AlignCenter)
                look.setLeftMargin(0)
                look.setRightMargin(0)
            QTextCursor(block).setBlockFormat(look)
            block = block.next()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _set_up(self) -> None:
        workspace, lesson = self._workspace, self.lesson
        if not lesson:
            return
        document, wanted = workspace.document, lesson.alphabet
        if wanted and example(wanted) != document.alphabet and not self._open_example(wanted):
            return
        player = workspace.kohonen if lesson.tab == Tab.KOHONEN else workspace.perceptron
        player.pause()
        document.edit(tr("Set up"), **lesson.settings)
        player.speed = 1
        player.reset()
        workspace.stimulus.set_level(0)
        workspace.tab_wanted.emit(lesson.tab)
        self._tell(tr("Ready: your turn."), theme.colours.muted)

    def _check(self) -> None:
        if lesson := self.lesson:
            if CHECKS[lesson.check](self._workspace):
                self._tell(f"✓ {lesson.success}", theme.colours.good)
            else:
                self._tell(tr("Not yet. {hint}", hint=lesson.hint), theme.colours.warning)

    def _tell(self, text: str, colour: str) -> None:
        self.feedback.setStyleSheet(f"color: {colour}")
        self.feedback.setText(text)
        self.feedback.show()
