"""The three large buttons of the first screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from ..language import tr
from .controls.widgets import column, described, icon_label, label, row
from .files.starting_points import StartingPoints
from .look import theme


class LargeButton(QPushButton):
    """A large button with a picture, a title and a sentence."""

    def __init__(self, picture: str, colour: int, title: str, sentence: str, slot: Callable[[], object]) -> None:
        super().__init__()
        described(self, title, sentence)
        self.setObjectName("way")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        texts = column(None, label(title, "heading", wrap=True), label(sentence, "muted", wrap=True), None, gap=1)
        content = row(icon_label(picture, theme.series_colour(colour)), (texts, 1), gap=10)
        content.setContentsMargins(12, 0, 8, 0)
        self.setLayout(content)
        self.setFixedHeight(theme.em(5.2))
        self.clicked.connect(slot)


class WelcomeChoices(QWidget):
    def __init__(self, starts: StartingPoints, open_course: Callable[[], None]) -> None:
        super().__init__()
        self.course = LargeButton("book", 0, tr("Follow the course"), tr("Learn by short experiments."), open_course)
        self.handwriting = LargeButton(
            "paint", 2, tr("Try handwriting"), tr("Write a number, and it reads it."), starts.try_handwriting
        )
        self.symbols = LargeButton(
            "star", 1, tr("Teach it your symbols"), tr("Draw them, name them, try them."), starts.teach_symbols
        )
        self.setLayout(row((self.course, 1), (self.handwriting, 1), (self.symbols, 1)))
