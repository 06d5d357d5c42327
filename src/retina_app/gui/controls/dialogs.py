"""Small questions about an alphabet: its size, or the font to make it from."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QImage, QPainter
from PySide6.QtWidgets import QFontComboBox, QLineEdit, QSpinBox, QWidget

from ...alphabet import COURSE_SIZE, Alphabet
from ...arrays import Cells
from ...data import Size
from ...language import tr
from ...limits import MAX_SIDE
from ...raster import HANDWRITING_SIZE, fit
from ..look import theme
from ..views.tiles import Tiles
from .widgets import Dialog, button, described, label, row


def ask_size(parent: QWidget, title: str, size: Size) -> Size | None:
    width, height = (
        described(QSpinBox(minimum=1, maximum=MAX_SIDE, value=value), name)
        for name, value in ((tr("Width"), size.width), (tr("Height"), size.height))
    )
    fields = row(label(tr("Width")), width, label(tr("Height")), height)

    def preset(text: str, usual: Size) -> QWidget:
        def take() -> None:
            width.setValue(usual.width)
            height.setValue(usual.height)

        (choice := button(f"{text} ({usual})", "", take)).setAutoDefault(False)
        return choice

    presets = row(preset(tr("The course's"), COURSE_SIZE), preset(tr("For handwriting"), HANDWRITING_SIZE))
    accepted = Dialog(parent, title, label(tr("The size of the retina, in cells."), "muted"), presets, fields).ask()
    return Size(width.value(), height.value()) if accepted else None


def ask_font_alphabet(parent: QWidget, size: Size) -> Alphabet | None:
    fonts, preview = described(QFontComboBox(), tr("Font")), Tiles(tr("Preview"))
    characters = described(QLineEdit("ABCDEFGHIJKLMNOPQRSTUVWXYZ", maxLength=200), tr("Characters"))
    preview.setMinimumSize(theme.em(33), theme.em(13))

    def render() -> Alphabet:
        labels = [each for each in dict.fromkeys(characters.text()) if each.isprintable() and each != " "]
        patterns = np.array([_glyph(fonts.currentFont(), each, size) for each in labels]).reshape(-1, *size.shape)
        preview.show_patterns(patterns, labels)
        return Alphabet(patterns, labels)

    fonts.currentFontChanged.connect(render)
    characters.textChanged.connect(render)
    render()
    dialog = Dialog(parent, tr("Letters from a font"), row(fonts, (characters, 1)), (preview, 1))
    return render() if dialog.ask() else None


def _glyph(font: QFont, character: str, size: Size) -> Cells:
    page = QImage(256, 256, QImage.Format.Format_Grayscale8)
    page.fill(Qt.GlobalColor.white)
    font.setPixelSize(128)
    with QPainter(page) as painter:
        painter.setFont(font)
        painter.setPen(Qt.GlobalColor.black)
        painter.drawText(page.rect(), Qt.AlignmentFlag.AlignCenter, character)
    return fit(np.frombuffer(page.constBits(), np.uint8).reshape(256, 256) < 128, size)
