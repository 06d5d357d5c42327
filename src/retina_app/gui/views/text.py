"""Plain text on a figure."""

from PySide6.QtCore import QRectF, Qt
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


def write_paragraph(painter: QPainter, box: QRectF, text: str, colour: str | None = None) -> float:
    """Draws wrapped plain text from the top of `box`, and returns the height that it took."""
    painter.setPen(QColor(colour or theme.colours.text))
    flags = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
    painter.drawText(box, flags, text)
    return painter.boundingRect(box, flags, text).height()
