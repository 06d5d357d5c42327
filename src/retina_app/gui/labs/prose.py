"""A teacher's Markdown, shown in a label. It never reads a file: its pictures come from the lab."""

import base64
from collections.abc import Mapping
from html import escape

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QPixmap, QTextDocumentFragment
from PySide6.QtWidgets import QDialog, QLabel

from ...labs.markdown import WEB_LINK, to_html
from ..controls.widgets import column, label
from ..look import theme
from ..look.theme import plain_tip
from ..views.figure import png

FITTED = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
PICTURE_LINK = "picture:"
PICTURE_EMS = 22  # the widest picture that fits the panel


class ProseLabel(QLabel):
    def __init__(self, markdown: str, pictures: Mapping[str, bytes]) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._pictures = pictures
        self._images: list[QImage] = []
        html = _with_formulas(to_html(markdown, self._write_picture))
        self.setText(f"<style>{_style()}</style>{html}")
        self.setAccessibleName(QTextDocumentFragment.fromHtml(html).toPlainText())
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.LinksAccessibleByMouse
        )
        self.linkActivated.connect(self._open)
        self.linkHovered.connect(self._show_address)

    def _write_picture(self, name: str, description: str) -> str:
        image = QImage.fromData(self._pictures.get(name, b""))
        if image.isNull():
            return escape(description)
        self._images.append(image)
        side = min(max(image.width(), image.height()), theme.em(PICTURE_EMS))
        # Qt would scale the picture without smoothing it.
        small = image.scaled(round(side * self.devicePixelRatio()), round(side * self.devicePixelRatio()), *FITTED)
        source = f"data:image/png;base64,{base64.b64encode(png(small)).decode()}"
        width = round(small.width() / self.devicePixelRatio())
        link = f"{PICTURE_LINK}{len(self._images) - 1}"
        return f'<a href="{link}"><img src="{source}" width="{width}" alt="{escape(description)}"></a>'

    def _show_address(self, link: str) -> None:
        self.setToolTip(plain_tip(link) if WEB_LINK.match(link) else "")

    def _open(self, link: str) -> None:
        if WEB_LINK.match(link):
            QDesktopServices.openUrl(QUrl(link))
        elif link.startswith(PICTURE_LINK):
            image = self._images[int(link.removeprefix(PICTURE_LINK))]
            picture, dialog = label(), QDialog(self.window())
            picture.setPixmap(QPixmap(image.scaled(image.size().boundedTo(self.window().size() * 0.9), *FITTED)))
            dialog.setLayout(column(picture))
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.open()


def prose(markdown: str, pictures: Mapping[str, bytes]) -> list[ProseLabel]:
    """A list of one label, or an empty list if there is no text."""
    return [ProseLabel(markdown, pictures)] if markdown.strip() else []


def _with_formulas(html: str) -> str:
    """A quotation is shown as a formula. Qt only gives padding to a table's cell, so the quotation becomes a table."""
    opening = '<table class="formula" width="100%" cellpadding="8"><tr><td align="center">'
    return html.replace("<blockquote>", opening).replace("</blockquote>", "</td></tr></table>")


def _style() -> str:
    gap = theme.em(0.7)
    return (
        f"p, li {{ margin-top: 0; margin-bottom: {gap}px; line-height: 112%; }}"
        f"ol, ul {{ margin-left: {theme.em(1.6)}px; -qt-list-indent: 0; }}"
        f"table {{ margin-top: {gap}px; margin-bottom: {gap}px; }} th, td {{ padding: 2px 6px; }}"
        f".formula {{ background-color: {theme.colours.wash}; }} .formula td {{ padding: {gap}px; }}"
        ".formula p { margin-bottom: 0; line-height: 100%; }"
        f"pre {{ white-space: pre-wrap; }} a {{ color: {theme.colours.accent}; }}"
    )


def thumbnail(picture: bytes, width: int, height: int) -> QPixmap:
    """A PNG, fitted to this many ems. It has twice the pixels, to stay sharp. It is null if the PNG cannot be read."""
    image = QImage.fromData(picture).scaled(theme.em(2 * width), theme.em(2 * height), *FITTED)
    image.setDevicePixelRatio(2)
    return QPixmap.fromImage(image)
