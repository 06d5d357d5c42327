"""A teacher's Markdown, as a label. It can hold neither HTML nor pictures, so it reads no file."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLabel

from ..look import theme

FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


def prose(markdown: str) -> list[QLabel]:
    """No label for no text."""
    if not markdown:
        return []
    document = QTextDocument()
    document.setMarkdown(markdown.replace("![", "!\N{WORD JOINER}["), FEATURES)
    block = document.begin()
    while block.isValid():
        look = block.blockFormat()
        look.setTopMargin(0)
        look.setBottomMargin(theme.em(0.5) if block.next().isValid() else 0)
        look.setNonBreakableLines(False)
        if look.hasProperty(QTextBlockFormat.Property.BlockQuoteLevel):  # a formula
            look.setBackground(QColor(theme.colours.wash))
            look.setAlignment(Qt.AlignmentFlag.AlignCenter)
            look.setLeftMargin(0)
            look.setRightMargin(0)
        QTextCursor(block).setBlockFormat(look)
        block = block.next()
    label = QLabel(document.toHtml(), textFormat=Qt.TextFormat.RichText, wordWrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setAccessibleName(document.toPlainText())
    return [label]
