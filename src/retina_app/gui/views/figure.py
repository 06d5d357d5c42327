"""What every plot and picture can do: be saved as PNG, SVG or CSV."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import cast

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ...errors import about_file
from ...formats.disk import replacing, write_csv
from ...formats.save import unknown_ending
from ..look import theme
from ..look.theme import plain_tip
from .text import write_hint

Rows = Iterable[Sequence[object]]
ARROWS = {Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1)}


class Figure:
    """A base class for widgets that can be exported. The accessible name of the widget is the figure's title."""

    blank = True  # It has nothing to show or to export.

    def table(self) -> Rows:
        """The numbers behind the picture, under a header."""
        raise NotImplementedError

    def print_on(self, painter: QPainter) -> None:
        raise NotImplementedError

    @property
    def widget(self) -> QWidget:
        return cast(QWidget, self)

    def image(self, zoom: int = 2) -> QImage:
        image = QImage(self.widget.size() * zoom, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(zoom)
        self._print_with_background(image)
        return image

    def svg(self) -> bytes:
        # pyqtgraph's own exporter fails on recent Qt.
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setResolution(self.widget.logicalDpiX())
        generator.setSize(self.widget.size())
        generator.setViewBox(self.widget.rect())
        generator.setTitle(self.widget.accessibleName())
        self._print_with_background(generator)
        return bytes(buffer.data().data())

    def saver(self, path: Path) -> Callable[[], None]:
        """Capture the figure now; the function returned writes it, and may run in a worker."""
        match path.suffix.lower():
            case ".csv":
                rows = self.table()
                return lambda: write_csv(path, rows)
            case ".svg":
                drawing = self.svg()
                return lambda: _write(path, drawing)
            case ".png":
                image = self.image()
                return lambda: _write(path, png(image))
        with about_file(path):
            raise unknown_ending([".png", ".svg", ".csv"])

    def _print_with_background(self, device: QImage | QSvgGenerator) -> None:
        """An exported figure may be printed, so it has the light colours whatever the theme."""
        with theme.printing(), QPainter(device) as painter:
            painter.setFont(self.widget.font())
            painter.fillRect(self.widget.rect(), QColor(theme.colours.card))
            self.print_on(painter)


class Canvas(Figure, QWidget):
    """A figure that paints itself.

    It is blank until `redraw` is called, and while it shows a hint. A blank canvas never calls `draw`, `tip_at`
    or `click_at`, so they need not check that there is something to show.
    """

    # A width and a height in text heights. In a larger widget, the whole drawing is enlarged, text included.
    usual_size: tuple[float, float] | None = None

    def __init__(self, title: str) -> None:
        super().__init__()
        self.hint = ""
        self.exposed = QRect()  # the part that needs painting
        self.setAccessibleName(title)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def tip_at(self, x: float, y: float) -> str:
        return ""

    def click_at(self, x: float, y: float) -> None:
        """Called when the left button is pressed. Like `tip_at`, it is given a point of `box`."""

    @property
    def zoom(self) -> float:
        if not self.usual_size:
            return 1
        width, height = map(theme.em, self.usual_size)
        return min(max(min(self.width() / width, self.height() / height), 1), 3)

    @property
    def box(self) -> QRectF:
        """The room in which to draw, before the zoom."""
        return QRectF(0, 0, self.width() / self.zoom, self.height() / self.zoom)

    def say(self, hint: str) -> None:
        """Show this hint in place of the figure. An empty hint shows the figure again."""
        self.hint, self.blank = hint, bool(hint)
        self.update()

    def redraw(self) -> None:
        self.say("")

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(6))

    def print_on(self, painter: QPainter, exposed: QRect | None = None) -> None:
        self.exposed = exposed or self.rect()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.blank:
            write_hint(painter, self.rect().adjusted(12, 0, -12, 0), self.hint)
        else:
            painter.scale(self.zoom, self.zoom)
            self.draw(painter)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.print_on(painter, event.rect())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.blank:
            self.click_at(*(event.position() / self.zoom).toTuple())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position() / self.zoom
        tip = "" if self.blank or event.buttons() else self.tip_at(point.x(), point.y())
        QToolTip.showText(event.globalPosition().toPoint(), plain_tip(tip), self)


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _write(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
