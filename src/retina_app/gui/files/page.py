"""A photographed page: its characters in boxes, to be read or to be made into an alphabet."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QPlainTextEdit, QTabWidget, QWidget

from ...alphabet import Alphabet
from ...errors import RetinaError
from ...formats.examples import EXAMPLES
from ...formats.pictures.page import Page, read_page
from ...formats.reading import ReadOptions
from ...language import tr, tr_count
from ...learning.perceptron.training import Training
from ...learning.recogniser import Answer
from ...project.alphabets import import_sources
from ...project.examples import example_project
from ...project.results import NetworkResult
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import Dialog, button, choice, column, described, holder, label, row, scrolling
from ..jobs.worker import Task
from ..look import theme
from ..state.pen import is_pad
from ..state.workspace import Workspace
from ..views.page import PageView

READERS = "handwriting", "handwriting-letters"
SMALLEST_PAGE = 200  # pixels a side: anything smaller is one drawing


def page_in(path: Path) -> Page | None:
    """The page, if this picture shows several characters rather than one drawing or an alphabet's sheet."""
    try:
        page = read_page(path)
        is_page = len(page.characters) > 1 and max(page.picture.shape) >= SMALLEST_PAGE
    except RetinaError:
        return None
    try:
        return page if is_page and len(import_sources([path], ReadOptions()).alphabet) == 1 else None
    except RetinaError:
        return page


@cache
def _bundled_reader(name: str) -> NetworkResult:
    project = example_project(name)
    return NetworkResult(
        Training.on(project.alphabet, project.training).finish().network, project.alphabet, source=name
    )


@dataclass(frozen=True)
class CollectedDrawings:
    alphabet: Alphabet
    joins: bool  # the open alphabet, rather than making a new one


class PageDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, page: Page, title: str) -> None:
        self._workspace, self._page, project = workspace, page, workspace.document.project
        self.collected: CollectedDrawings | None = None
        self.view = PageView(page.picture, [[each.box for each in line] for line in page.lines])

        # The course's networks cannot read a hand, so one of them is offered, but not chosen.
        self._own, readers = project.network_history.latest, {name: tr(EXAMPLES[name]) for name in READERS}
        if self._own:
            own = {"": self._own.title()}
            readers = own | readers if self._own.network.settings.handwriting else readers | own
        self.reader = choice(tr("Network"), tr("The network that reads the page."), readers)
        self.text = described(QPlainTextEdit(readOnly=True), tr("Text"))
        font = self.text.font()
        font.setPointSizeF(1.4 * font.pointSizeF())
        self.text.setFont(font)
        doubts = label(tr("An orange box is only a best guess."), "muted", wrap=True)
        reading = column(label(tr("Network"), "muted"), self.reader, (self.text, 1), doubts)

        self.labels = [described(QLineEdit(), tr("Line {n}", n=index + 1)) for index in range(len(page.lines))]
        lines = [
            row(
                label(field.accessibleName()),
                (field, 1),
                label(tr_count("{n} drawing", "{n} drawings", len(line)), "muted"),
            )
            for field, line in zip(self.labels, page.lines, strict=True)
        ]
        self.create_new = button(tr("Make a new alphabet"), "", lambda: self._gather(joins=False))
        self.join = button(tr("Add to the open alphabet"), "", lambda: self._gather(joins=True))
        hint = label(tr("Give each line its label. A line left without one is not taken."), "muted", wrap=True)
        learning = column(hint, (scrolling(holder(column(*lines, None))), 1), self.create_new, self.join)

        self.modes = QTabWidget()
        self.modes.setFixedWidth(theme.em(20))
        for layout, name in (reading, tr("Read it")), (learning, tr("Learn from it")):
            layout.setContentsMargins(0, 8, 0, 0)
            self.modes.addTab(holder(layout), name)
        super().__init__(parent, title, (row((self.view, 1), self.modes, gap=14), 1))
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.resize(parent.size() * 0.86)
        self.join.setVisible(is_pad(project.alphabet.size))
        self.join.setAutoDefault(False)
        self.create_new.setDefault(True)

        self._answers: list[list[Answer]] | None = None
        self.task = Task(self)
        self.task.failed.connect(lambda error: self.text.setPlainText(str(error)))
        self.finished.connect(self.task.cancel)
        self.reader.activated.connect(self._read)
        self.modes.currentChanged.connect(self._refresh)
        self.modes.currentChanged.connect(lambda mode: (self.labels[0] if mode else self.text).setFocus())
        for field in self.labels:
            field.textChanged.connect(self._refresh)
        self._read()

    def _read(self) -> None:
        name, own, page, compiler = self.reader.currentData(), self._own, self._page, self._workspace.compiler

        def read() -> list[list[Answer]]:
            compiler.wait("handwriting")
            result = own if own and not name else _bundled_reader(name)
            return page.read(result.network, result.learned)

        self._show_answers(None)
        self.task.call(read, self._show_answers)

    def _show_answers(self, answers: list[list[Answer]] | None) -> None:
        self._answers = answers
        self.text.setPlainText("\n".join(self._page.text(answers)) if answers else tr("Reading…"))
        self._refresh()

    def _refresh(self) -> None:
        names = [field.text().strip() for field in self.labels]
        for each in self.create_new, self.join:
            each.setEnabled(any(names))
        if self.modes.currentIndex():
            self.view.show_lines(names)
        else:
            self.view.show_answers(self._answers)

    def _gather(self, joins: bool) -> None:
        named = [
            (line, name)
            for line, field in zip(self._page.lines, self.labels, strict=True)
            if (name := field.text().strip())
        ]
        page, names = Page(self._page.picture, [line for line, _ in named]), [name for _, name in named]
        ours = self._workspace.document.alphabet
        with reporting(self):
            alphabet = wait_for(
                self,
                self.windowTitle(),
                lambda: page.alphabet(names, ours.size, ours) if joins else page.alphabet(names),
            )
            self.collected = CollectedDrawings(alphabet, joins)
            self.accept()
