"""A report's HTML on numbered A4 pages."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QRegularExpression, Qt
from PySide6.QtGui import (
    QFont,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextOption,
    QTextTable,
)

from ...formats.disk import replacing
from ...progress import report

DOTS_PER_INCH = 96  # so that a pixel is as large as in a browser
MARGIN, TYPE_SIZE = 70, 13  # pixels
LONGEST_WORD = 30  # letters; anything longer, such as an address, may be split so that it stays on the page
TALLEST_HEADER = 200  # pixels; a taller one is not repeated, because it would crowd out the rows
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
    pages, headers = page_spans(document, height - 2 * MARGIN), table_headers(document)
    with QPainter(writer) as painter:
        painter.setFont(document.defaultFont())
        for page, (top, bottom) in enumerate(pages):
            report(page / len(pages))
            if page:
                writer.newPage()
            painter.resetTransform()
            painter.drawText(QRectF(0, height - MARGIN, width, MARGIN), Qt.AlignmentFlag.AlignCenter, str(page + 1))
            painter.translate(MARGIN, MARGIN)
            for start, end in filter(None, [header_above(top, headers), (top, bottom)]):
                painter.translate(0, -start)
                document.drawContents(painter, QRectF(0, start, width - MARGIN, end - start - 0.5))
                painter.translate(0, end)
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
    whole, headers = sorted(_unbreakable(document), reverse=True), table_headers(document)

    def lowest_cut() -> float:
        top, bottom = header_above(cuts[-1], headers) or (0, 0)
        return cuts[-1] + page_height - (bottom - top)

    while (cut := lowest_cut()) < end:
        for top, bottom in whole:
            if cuts[-1] < top < cut < bottom - 0.5 and bottom - top <= page_height:
                cut = top
        cuts.append(cut)
    return list(pairwise([*cuts, end]))


def table_headers(document: QTextDocument) -> dict[Span, Span]:
    """The span of each table's header, by the span of the rows under it."""
    layout, headers = document.documentLayout(), {}
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable) and table.format().headerRowCount() and table.rows() > 1:
            cells = (table.cellAt(row, 0).firstCursorPosition().block() for row in (0, 1, table.rows() - 1))
            header, first, last = (layout.blockBoundingRect(cell).top() for cell in cells)
            if first - header <= TALLEST_HEADER:
                headers[first, last] = header, first
    return headers


def header_above(top: float, headers: dict[Span, Span]) -> Span | None:
    """The header to repeat on a page that starts at `top`, if that is inside a table."""
    return next((header for (first, last), header in headers.items() if first <= top <= last), None)


def _unbreakable(document: QTextDocument) -> Iterator[Span]:
    """Each line, each figure with its caption, each row of a table, and each title with the line after it."""
    rows: dict[tuple[int, int], Span] = {}
    title_top: float | None = None
    line_top: float | None = None  # of the last line of text, if it is not in a table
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
            if line_top is not None:  # a table stays with the line that introduces it
                yield line_top, box.bottom()
            top, bottom = rows.get(row, (box.top(), box.bottom()))
            rows[row] = min(top, box.top()), max(bottom, box.bottom())
        if block.text() and lines:
            if title_top is not None:
                yield title_top, lines[0].bottom()
            title_top = box.top() if _is_title(block) else None
            line_top = None if table else lines[-1].top()
        block = block.next()
    yield from rows.values()


def _is_title(block: QTextBlock) -> bool:
    """Titles and questions are bold."""
    return any(span.format.fontWeight() > QFont.Weight.Normal for span in block.textFormats())
