"""A report's HTML on numbered A4 pages."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPageSize, QPainter, QPdfWriter, QTextBlock, QTextCursor, QTextDocument, QTextFormat

from ...formats.disk import replacing
from ...progress import report

DOTS_PER_INCH = 96  # so that a pixel is as large as in a browser
MARGIN, TYPE_SIZE = 70, 13  # pixels


def save_pdf(html: str, path: Path) -> None:
    """May run in a worker."""
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(DOTS_PER_INCH)
    width, height = writer.width(), writer.height()
    document = paged(html, width, height)
    writer.setTitle(document.metaInformation(QTextDocument.MetaInformation.DocumentTitle))
    with QPainter(writer) as painter:
        painter.setFont(document.defaultFont())
        for page in range(count := document.pageCount()):
            report(page / count)
            if page:
                writer.newPage()
            painter.resetTransform()
            painter.drawText(QRectF(0, height - MARGIN, width, MARGIN), Qt.AlignmentFlag.AlignCenter, str(page + 1))
            painter.translate(0, -page * height)
            document.drawContents(painter, QRectF(0, page * height, width, height))
    with replacing(path) as file:
        file.write(buffer.data().data())


def paged(html: str, width: int, height: int) -> QTextDocument:
    document, font = QTextDocument(), QFont()
    font.setPixelSize(TYPE_SIZE)
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)
    document.setHtml(html)
    document.setDocumentMargin(MARGIN)
    document.setPageSize(QSizeF(width, height))
    _keep_headings_with_their_text(document)
    return document


def _keep_headings_with_their_text(document: QTextDocument) -> None:
    """Qt would end a page on a title or a question, both of which are bold."""

    def is_heading(block: QTextBlock) -> bool:
        return block.isValid() and any(span.format.fontWeight() > QFont.Weight.Normal for span in block.textFormats())

    def page_of(block: QTextBlock) -> int:
        document.pageCount()  # finishes the layout
        line = block.layout().lineAt(0) if block.layout().lineCount() else None
        top = document.documentLayout().blockBoundingRect(block).top() + (line.y() if line else 0)
        return int(top // document.pageSize().height())

    block = document.begin()
    while block.isValid():
        first = block
        while is_heading(block):
            block = block.next()
        if block.isValid() and block != first and page_of(first) != page_of(block):
            look = first.blockFormat()
            look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(first).setBlockFormat(look)
        block = block.next()
