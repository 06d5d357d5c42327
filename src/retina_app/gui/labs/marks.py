"""The marking window: a row for each copy, and the answers to which the teacher gives points."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from ...formats.disk import write_text
from ...labs.answers import read_number
from ...labs.marking import Copy, Marking
from ...labs.sheets import answers_page, numbered_questions, save_spreadsheet, summary_rows
from ...language import number, tr, tr_count
from ..controls.code_box import CodeBox
from ..controls.opening import ask_destination
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import Dialog, choice, column, confirm, described, label, row
from ..look import theme
from ..look.theme import plain_tip
from .prose import thumbnail


class AnswerMarker(QWidget):
    """Shows the answers to one question, one student at a time. Enter keeps the points and goes to the next."""

    def __init__(self, marking: Marking, marked: Callable[[], None]) -> None:
        super().__init__()
        self._marking, self._marked = marking, marked
        titles = {
            key: title
            for title, key, question in numbered_questions(marking.lab)
            if question.points and not question.is_scored
        }
        self.asked = {key: marking.lab.questions[key] for key in titles}
        self._copies: list[Copy] = []
        self.question = choice(tr("Question"), "", titles)
        self.students = described(QListWidget(), tr("Students"))
        self.students.setFixedWidth(theme.em(16))
        self.text = described(QPlainTextEdit(readOnly=True, tabChangesFocus=True), tr("Answer"))
        self.code = CodeBox(tr("Code"), read_only=True)
        self.picture, self.out_of, self.problem = label(), label(), label(role="problem")
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.points = described(QLineEdit(maxLength=8), tr("Points"))
        self.points.setFixedWidth(theme.em(4))
        help = label(tr("Enter goes to the next answer."), "muted")
        points = row(label(tr("Points")), self.points, self.out_of, self.problem, None, help)
        answer = column(self.picture, (self.text, 1), (self.code, 1), points)
        self.setLayout(column(self.question, (row(self.students, (answer, 1)), 1), margin=8))
        self.question.currentIndexChanged.connect(self._list_answers)
        self.students.currentRowChanged.connect(self._show_answer)
        self.students.clicked.connect(lambda: self.points.setFocus())
        self.question.activated.connect(lambda: self.points.setFocus())
        self.points.textEdited.connect(self._give)
        if self.asked:
            self.question.setCurrentIndex(next(iter(self._answered_questions()), 0))
            self._list_answers()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Without this, Enter would close the dialog."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return super().keyPressEvent(event)
        if self.problem.text():
            return
        if self.students.currentRow() + 1 < self.students.count():
            self.students.setCurrentRow(self.students.currentRow() + 1)
        elif later := [place for place in self._answered_questions() if place > self.question.currentIndex()]:
            self.question.setCurrentIndex(later[0])
        self.points.setFocus()

    def _answered_questions(self) -> list[int]:
        """Their places in the list. The others have no points to type, so the keyboard would leave the field."""
        copies = self._marking.copies
        return [place for place, key in enumerate(self.asked) if any(copy.has_answered(key) for copy in copies)]

    @property
    def _key(self) -> str:
        return str(self.question.currentData())

    def _points_of(self, copy: Copy) -> str:
        points = copy.points[self._key] if copy.points else None
        return "" if points is None else number(points)

    def _title(self, copy: Copy) -> str:
        return f"{copy.student}   ✓ {points}" if (points := self._points_of(copy)) else copy.student

    def _list_answers(self) -> None:
        self._copies = [copy for copy in self._marking.copies if copy.has_answered(self._key)]
        with QSignalBlocker(self.students):
            self.students.clear()
            self.students.addItems([self._title(copy) for copy in self._copies])
            waiting = (place for place, copy in enumerate(self._copies) if not self._points_of(copy))
            self.students.setCurrentRow(next(waiting, 0))
        self.out_of.setText(tr("out of {points:g}", points=self.asked[self._key].points))
        self._show_answer()

    def _show_answer(self) -> None:
        copy = self._copies[self.students.currentRow()] if self._copies else None
        if picture := copy and copy.replies[self._key].picture:
            self.picture.setPixmap(thumbnail(picture, 40, 19))
        self.picture.setVisible(bool(picture))
        is_code = self.asked[self._key].takes_code and copy is not None
        self.code.setVisible(is_code)
        self.text.setVisible(not is_code)
        box = self.code if is_code else self.text
        box.setPlainText(copy.checked[self._key].given if copy else tr("Nobody has answered this question."))
        self.points.setEnabled(copy is not None)
        self.points.setText(self._points_of(copy) if copy else "")
        self.points.selectAll()
        self.problem.clear()

    def _give(self, text: str) -> None:
        """Points are saved as they are typed. An empty or wrong number leaves the answer unmarked."""
        copy, points, most = self._copies[self.students.currentRow()], read_number(text), self.asked[self._key].points
        self.problem.clear()
        if text.strip() and (points is None or not 0 <= points <= most):
            self.problem.setText(tr("Type a number from 0 to {most:g}.", most=most))
            points = None
        with reporting(self):
            self._marking.give(copy, self._key, points)
        self.students.currentItem().setText(self._title(copy))
        self._marked()


class MarksDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking, say: Callable[[str], object]) -> None:
        tabs, note = QTabWidget(), label(role="muted", wrap=True)
        super().__init__(parent, marking.lab.title, (tabs, 1), note)
        self.tabs, self.note, self._marking, self._say = tabs, note, marking, say
        header = summary_rows(marking)[0]
        self.grid = grid = described(QTableWidget(len(marking.copies), len(header)), tr("Marks"))
        grid.setHorizontalHeaderLabels(header)
        grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        grid.setTabKeyNavigation(False)
        grid.verticalHeader().hide()
        grid.horizontalHeader().setStretchLastSection(True)
        self.marker = AnswerMarker(marking, self._refresh)
        tabs.addTab(grid, tr("Copies"))
        tabs.addTab(self.marker, tr("Answers to mark"))
        tabs.setTabVisible(1, bool(self.marker.asked))
        tabs.setTabBarAutoHide(True)
        tabs.currentChanged.connect(self._focus_points)
        self._refresh()
        for place in range(len(header) - 1):
            grid.resizeColumnToContents(place)
            grid.setColumnWidth(place, min(grid.columnWidth(place), theme.em(26)))
        grid.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.resize(theme.em(70), theme.em(43))
        self.ok.setText(tr("Save the marks…"))
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText(tr("Close"))

    def accept(self) -> None:
        """The dialog stays open until the marks are saved."""
        marking, name = self._marking, tr("{title} (marks)", title=self._marking.lab.title)
        if not (sheet := ask_destination(self, tr("Marks"), name, {".csv": tr("Spreadsheet")})):
            return
        page = sheet.with_name(sheet.name.removesuffix(".csv") + ".html")
        if page.exists() and not confirm(self, tr("“{name}” exists too.", name=page.name), tr("Replace it")):
            return
        with reporting(self):
            wait_for(self, sheet.name, lambda: save_spreadsheet(marking, sheet))
            wait_for(self, page.name, lambda: write_text(page, [answers_page(marking)]))
            self._say(tr("Saved {sheet} and {page}.", sheet=sheet.name, page=page.name))
            super().accept()

    def _focus_points(self) -> None:
        """Otherwise the first points typed would be lost, and Enter would save the marks."""
        if self.tabs.currentWidget() is self.marker:
            self.marker.points.setFocus()

    def _refresh(self) -> None:
        for place, texts in enumerate(summary_rows(self._marking)[1:]):
            for index, text in enumerate(texts):
                self.grid.setItem(place, index, item := QTableWidgetItem(text))
                item.setToolTip(plain_tip(text))
        sentences = [tr("Saving writes a spreadsheet, and beside it a page of the written answers.")]
        if waiting := self._marking.waiting:
            sentences.insert(0, tr_count("{n} answer has no points yet.", "{n} answers have no points yet.", waiting))
        if self.marker.asked and (path := self._marking.teacher_points.path):
            sentences.append(tr("Your points are kept in {name}, beside the lab.", name=path.name))
        self.note.setText(" ".join(sentences))
