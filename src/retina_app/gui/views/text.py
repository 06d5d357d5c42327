"""Plain text on a figure."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ...arrays import Floats
from ..look import theme

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: QColor | str | None = None,
    align: Qt.AlignmentFlag = CENTRE,
    bold: bool = False,
) -> None:
    """Draws one line of plain text. Text that is too long shrinks a little, and is then cut with an ellipsis."""
    usual, font = painter.font(), painter.font()
    font.setBold(bold)
    painter.setFont(font)
    if len(text) > 2 and (excess := painter.fontMetrics().horizontalAdvance(text) / max(box.width(), 1)) > 1:
        font.setPointSizeF(font.pointSizeF() / min(1.04 * excess, 1.4))
        painter.setFont(font)
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()) + 2)
    painter.setPen(theme.adapted(colour or theme.colours.muted))
    painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)
    painter.setFont(usual)


def centred_box(centre: Floats, width: float, height: float) -> QRectF:
    """A rectangle around a (2,) point."""
    return QRectF(centre[0] - width / 2, centre[1] - height / 2, width, height)


def write_title(painter: QPainter, width: float, text: str, align: Qt.AlignmentFlag = LEFT) -> None:
    """Draws a figure's title along its top."""
    write(painter, QRectF(0, 0, width, theme.em(1.2)), text, theme.colours.text, align, bold=True)


def write_upwards(painter: QPainter, box: QRectF, text: str) -> None:
    painter.save()
    painter.rotate(-90)
    write(painter, QRectF(-box.bottom(), box.left(), box.height(), box.width()), text)
    painter.restore()


def write_over(painter: QPainter, box: QRectF, text: str, colour: QColor | str, bold: bool = False) -> None:
    """Draws text on a pale background, so that it can be read over lines and dots."""
    painter.fillRect(box, theme.faded(theme.colours.card, 0.85))
    write(painter, box, text, colour, bold=bold)


def write_hint(painter: QPainter, box: QRect | QRectF, text: str) -> None:
    """Draws what an empty view says, in the middle of `box`."""
    painter.setPen(QColor(theme.colours.muted))
    painter.drawText(box, CENTRE | Qt.TextFlag.TextWordWrap, text)


def write_paragraph(painter: QPainter, box: QRectF, text: str, colour: str, bold: bool = False) -> None:
    """Draws wrapped text at the top of `box`, then moves `box` down for the next paragraph."""
    usual, font = painter.font(), painter.font()
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    used = painter.drawText(box, Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, text)
    painter.setFont(usual)
    box.translate(0, used.height() + theme.em(0.4))


def scale_font(painter: QPainter, factor: float) -> None:
    font = painter.font()
    font.setPointSizeF(factor * font.pointSizeF())
    painter.setFont(font)
