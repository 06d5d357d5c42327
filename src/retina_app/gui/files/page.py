"""The dialog that reads a photographed page, or makes an alphabet of its characters."""

from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QLabel, QLineEdit, QPlainTextEdit, QTabWidget, QWidget

from ...alphabet import Alphabet
from ...formats.examples import EXAMPLES
from ...formats.pictures.lines import Character
from ...formats.pictures.page import Page, Reading, alphabet_of, describe_turn
from ...formats.pictures.reader import Reader
from ...language import tr, tr_count
from ...learning.warm_up import HANDWRITING_STAGES
from ...project.examples import HANDWRITING_EXAMPLES, example_network
from ...raster import HANDWRITING_SIZE
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import (
    Dialog,
    button,
    choice,
    column,
    described,
    holder,
    label,
    row,
    scrolling,
    with_larger_type,
)
from ..jobs.worker import Task
from ..look import theme
from ..state.pad import is_pad
from ..state.workspace import Workspace
from ..views.page import PageView


class PageDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, pages: list[Page], title: str) -> None:
        self._workspace, self._pages, project = workspace, pages, workspace.document.project
        self._page = pages[0]
        self._turned_by_user = False
        self._reading: Reading | None = None
        self._known_labels: list[str] = []
        self.new_alphabet: Alphabet | None = None  # set if the user asks for one

        self.view, self.turn_note = PageView(), label("", "muted", wrap=True)
        numbers = {str(n): tr("Page {n}", n=n) for n in range(1, len(pages) + 1)}
        self.page_number = choice(tr("Page"), tr("The page to show."), numbers)
        self.turn = button(tr("Turn the page"), tr("Turn it a quarter turn clockwise."), self._turn)
        picture = column((self.view, 1), row(self.page_number, self.turn, (self.turn_note, 1)))

        # The user's network comes first only if it was made for handwriting.
        self._own, readers = project.network_history.latest, {name: tr(EXAMPLES[name]) for name in HANDWRITING_EXAMPLES}
        if self._own and not self._own.network.columns:
            own = {"": self._own.title()}
            readers = own | readers if self._own.network.reads(HANDWRITING_SIZE) else readers | own
        self.reader = choice(tr("Network"), tr("The network that reads the page."), readers)
        self.text = with_larger_type(described(QPlainTextEdit(readOnly=True), tr("Text")), 1.4)
        self.doubts = label(tr("A character followed by “?”, in an orange box, is only a best guess."), "muted", True)
        reading = column(label(tr("Network"), "muted"), self.reader, (self.text, 1), self.doubts)

        self.labels: list[QLineEdit] = []
        self._counts: list[QLabel] = []
        self._fields = scrolling(QWidget())
        self.create_new = button(tr("Make a new alphabet"), "", lambda: self._collect(adds=False))
        self.join = button(tr("Add to the open alphabet"), "", lambda: self._collect(adds=True))
        hint = label(tr("Give each line its label. A line left without one is not taken."), "muted", wrap=True)
        learning = column(hint, (self._fields, 1), self.create_new, self.join)

        self.modes = QTabWidget()
        self.modes.setFixedWidth(theme.em(20))
        for layout, name in (reading, tr("Read it")), (learning, tr("Learn from it")):
            layout.setContentsMargins(0, 8, 0, 0)
            self.modes.addTab(holder(layout), name)
        super().__init__(parent, title, (row((picture, 1), self.modes, gap=14), 1))
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.resize(parent.size() * 0.86)
        self.page_number.setVisible(len(pages) > 1)
        self.join.setVisible(is_pad(project.alphabet.size))
        for each in self.join, self.turn:
            each.setAutoDefault(False)
        self.create_new.setDefault(True)

        self.task = Task(self)
        self.task.failed.connect(lambda error: self.text.setPlainText(str(error)))
        self.finished.connect(self.task.cancel)
        self.reader.activated.connect(self._read)
        self.page_number.activated.connect(self._choose_page)
        self.modes.currentChanged.connect(self._refresh)
        self.modes.currentChanged.connect(lambda mode: (self.labels[0] if mode else self.text).setFocus())
        self._choose_page(0)

    def _choose_page(self, index: int) -> None:
        self._turned_by_user = False
        self._show_page(self._pages[index])
        self._read()

    def _turn(self) -> None:
        self._turned_by_user = True
        self._show_page(self._page.turned(-1))
        self._read()

    def _show_page(self, page: Page) -> None:
        """Shows the picture, with an empty label field for each of its lines."""
        self._page, self._reading = page, None
        self.view.show_picture(page.picture, page.lines)
        self.turn_note.setText("" if self._turned_by_user else describe_turn(page.turn))
        self.labels = [described(QLineEdit(), tr("Line {n}", n=index + 1)) for index in range(len(page.lines))]
        self._counts = [label("", "muted") for _ in page.lines]
        rows = []
        for field, count in zip(self.labels, self._counts, strict=True):
            field.textChanged.connect(self._refresh)
            rows.append(row(label(field.accessibleName()), (field, 1), count))
        self._fields.setWidget(holder(column(*rows, None)))

    def _read(self) -> None:
        name, own, compiler = self.reader.currentData(), self._own, self._workspace.compiler
        # Labels that are being typed belong to the lines on show, so the page is then left as it is.
        keeps_turn = self._turned_by_user or any(self._names())
        page = self._page if keeps_turn else self._pages[self.page_number.currentIndex()]

        def read() -> tuple[Page, Reading, list[str]]:
            compiler.wait(*HANDWRITING_STAGES)
            result = own if own and not name else example_network(name)
            reader = Reader(result.network, result.drawings)
            upright = page if keeps_turn else page.upright(reader)
            return upright, upright.read(reader), result.network.classes

        self._reading = None
        self.text.setPlainText(tr("Reading…"))
        self._refresh()
        self.task.call(read, self._show_reading)

    def _show_reading(self, found: tuple[Page, Reading, list[str]]) -> None:
        page, reading, self._known_labels = found
        if page.turn != self._page.turn:
            self._show_page(page)
        self._reading = reading
        self.text.setPlainText("\n".join(reading.text()))
        self._refresh()

    def _names(self) -> list[str]:
        return [field.text().strip() for field in self.labels]

    def _lines_to_learn(self) -> list[list[Character]]:
        """A network that does not know a line's label could cut its characters in two, so it is not asked."""
        read = self._reading.lines if self._reading else self._page.lines
        choices = zip(self._names(), read, self._page.lines, strict=True)
        return [by_network if name in self._known_labels else by_shape for name, by_network, by_shape in choices]

    def _refresh(self) -> None:
        lines = self._lines_to_learn()
        for each in self.create_new, self.join:
            each.setEnabled(any(self._names()))
        for count, line in zip(self._counts, lines, strict=True):
            count.setText(tr_count("{n} drawing", "{n} drawings", len(line)))
        self.doubts.setVisible(bool(self._reading and self._reading.doubtful))
        if self._reading and not self.modes.currentIndex():
            self.view.show_answers(self._reading.lines, self._reading.answers)
        else:
            self.view.show_lines(lines, self._names())

    def _collect(self, adds: bool) -> None:
        """Add the labelled lines to the open alphabet, or make a new alphabet of them."""
        names = [name for name in self._names() if name]
        lines = [line for line, name in zip(self._lines_to_learn(), self._names(), strict=True) if name]
        document, title, make = self._workspace.document, self.windowTitle(), partial(alphabet_of, lines, names)
        with reporting(self):
            if adds:
                ours = document.alphabet
                document.append(tr("Add"), wait_for(self, title, lambda: make(ours.size, ours)))
            else:
                self.new_alphabet = wait_for(self, title, make)
            self.accept()
