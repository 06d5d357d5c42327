"""What the first screen shows in place of an empty chart: what Retina is for, and how to begin."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QWidget

from ...language import tr
from ...project.examples import example
from ...project.work import file_title
from ..controls.widgets import button, column, label, row, with_larger_type
from ..look import preferences, theme
from ..state.workspace import Workspace
from ..views.pixels import Scale, cell_box, draw_cells
from ..views.text import write

DIGIT, OUTPUTS = 2, 5  # The picture has this many outputs, and shows this digit being recognised.
LONGEST_NAME = 40


class Invitation(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title = with_larger_type(label(tr("Watch a neural network learn to read"), "heading", wrap=True), 1.9)
        how = tr("Press Train to show it the ten digits, and see its errors fall.")
        how += "\n" + tr("Then draw a digit of your own.")
        self.how = with_larger_type(label(how, "muted", wrap=True), 1.15)
        for each in self.title, self.how:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        content = column(None, _Picture(), self.title, self.how, margin=16, gap=16)
        self.resume = None
        if path := preferences.last_project():
            text = tr("Continue “{name}”", name=file_title(path)[:LONGEST_NAME]).replace("&", "&&")
            self.resume = button(text, str(path), partial(workspace.file_wanted.emit, path))
            content.addLayout(row(None, self.resume, None))
        content.addStretch(1)
        self.setLayout(content)


class _Picture(QWidget):
    """A digit whose cells are linked to a few outputs. It is an illustration, not a trained network."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(theme.em(12))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, pattern, height = theme.colours, example("digits").patterns[DIGIT], self.height()
        side, middle, radius = height // 8, self.width() / 2, height / 12.5
        retina = QRectF(middle - 8.5 * side, side, 5 * side, 6 * side)
        outputs = [QPointF(middle + 7.5 * side, height * (place + 0.5) / OUTPUTS) for place in range(OUTPUTS)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, output in enumerate(outputs):
                is_answer = place == DIGIT
                link = theme.faded(colours.positive, 0.75) if is_answer else theme.faded(colours.negative, 0.2)
                painter.setPen(QPen(link, 1.5 if is_answer else 1))
                for line in range(len(pattern)):
                    painter.drawLine(cell_box(retina, pattern.shape, line, 4).center() + QPointF(side / 2, 0), output)
                painter.setPen(QPen(QColor(colours.accent if is_answer else colours.edge), 1.5))
                painter.setBrush(QColor(colours.accent if is_answer else colours.card))
                painter.drawEllipse(output, radius, radius)
                box = QRectF(output.x() - radius, output.y() - radius, 2 * radius, 2 * radius)
                write(painter, box, str(place), colours.on_accent if is_answer else colours.muted, bold=is_answer)
            draw_cells(painter, retina, Scale.ink().pixels(pattern))
