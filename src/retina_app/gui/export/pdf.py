"""A report's HTML on numbered A4 pages."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QRegularExpression, Qt
from PySide6.QtGui import QFont, QPageSize, QPainter, QPdfWriter, QTextBlock, QTextCursor, QTextDocument, QTextOption

from ...formats.disk import replacing
from ...progress import report

DOTS_PER_INCH = 96  # so that a pixel is as large as in a browser
MARGIN, TYPE_SIZE = 70, 13  # pixels
LONGEST_WORD = 30  # letters; anything longer, such as an address, may be split so that it stays on the page
Span = tuple[float, float]  # a top and a bottom


def save_pdf(html: str, path: Path) -> None:
    """Write the report as a PDF. This may run in a worker."""
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(DOTS_PER_INCH)
    width, height = writer.width(), writer.height()
    document = lay_out(html, width - 2 * MARGIN)
    writer.setTitle(document.metaInformation(QTextDocument.MetaInformation.DocumentTitle))
    pages = page_spans(document, height - 2 * MARGIN)
    with QPainter(writer) as painter:
        painter.setFont(document.defaultFont())
        for page, (top, bottom) in enumerate(pages):
            report(page / len(pages))
            if page:
                writer.newPage()
            painter.resetTransform()
            painter.drawText(QRectF(0, height - MARGIN, width, MARGIN), Qt.AlignmentFlag.AlignCenter, str(page + 1))
            painter.translate(MARGIN, MARGIN - top)
            document.drawContents(painter, QRectF(0, top, width - MARGIN, bottom - top - 0.5))
    with replacing(path) as file:
        file.write(buffer.data().data())


def lay_out(html: str, width: int) -> QTextDocument:
    """The whole report as one long page. Qt's own pages would split the rows of tables."""
    document, font, option = QTextDocument(), QFont(), QTextOption()
    font.setPixelSize(TYPE_SIZE)
    option.setWrapMode(QTextOption.WrapMode.WordWrap)
    option.setUseDesignMetrics(True)
    document.setDefaultFont(font)
    document.setDefaultTextOption(option)
    document.setHtml(html)
    document.setDocumentMargin(0)
    long_word, cursor = QRegularExpression(rf"[^\s\x{{200b}}]{{{LONGEST_WORD}}}(?=\S)"), QTextCursor(document)
    while not (cursor := document.find(long_word, cursor)).isNull():
        cursor.clearSelection()
        cursor.insertText("\N{ZERO WIDTH SPACE}")
    document.setTextWidth(width)
    return document


def page_spans(document: QTextDocument, page_height: float) -> list[Span]:
    """Cuts the long page as low as possible each time, but never through something that must stay whole."""
    end, cuts = document.size().height(), [0.0]
    whole = sorted(_unbreakable(document), reverse=True)
    while end - cuts[-1] > page_height:
        cut = cuts[-1] + page_height
        for top, bottom in whole:
            if cuts[-1] < top < cut < bottom - 0.5 and bottom - top <= page_height:
                cut = top
        cuts.append(cut)
    return list(pairwise([*cuts, end]))


def _unbreakable(document: QTextDocument) -> Iterator[Span]:
    """Each line, each figure with its caption, each row of a table, and each title with the line after it."""
    rows: dict[tuple[int, int], Span] = {}
    title_top: float | None = None
    block = document.begin()
    while block.isValid():
        box, layout = document.documentLayout().blockBoundingRect(block), block.layout()
        lines = [layout.lineAt(k).rect().translated(0, box.top()) for k in range(layout.lineCount())]
        yield from ((line.top(), line.bottom()) for line in lines)
        if "\N{OBJECT REPLACEMENT CHARACTER}" in block.text():
            yield box.top(), box.bottom()
        if table := QTextCursor(block).currentTable():
            row = table.firstPosition(), table.cellAt(block.position()).row()
            if table.format().headerRowCount():  # the header stays with the first row
                row = row[0], max(row[1], 1)
            top, bottom = rows.get(row, (box.top(), box.bottom()))
            rows[row] = min(top, box.top()), max(bottom, box.bottom())
        if block.text() and lines:
            if title_top is not None:
                yield title_top, lines[0].bottom()
            title_top = box.top() if _is_title(block) else None
        block = block.next()
    yield from rows.values()


def _is_title(block: QTextBlock) -> bool:
    """Titles and questions are bold."""
    return any(span.format.fontWeight() > QFont.Weight.Normal for span in block.textFormats())
