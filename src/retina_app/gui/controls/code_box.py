"""A box for a few lines of Python, with colours, line numbers and automatic indentation."""

import re

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from PySide6.QtCore import QMimeData, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit, QWidget

from ..look import theme

INDENT = "    "
LONGEST_COLOURED = 2000  # characters in a line
TRIPLE_QUOTES = "", '"""', "'''"  # A line's state is an index into this: the quotes that it leaves open.
Move, Key = QTextCursor.MoveOperation, Qt.Key


class PythonHighlighter(QSyntaxHighlighter):
    def __init__(self, box: QPlainTextEdit) -> None:
        super().__init__(box.document())
        self._lexer, colours = PythonLexer(), theme.colours
        self._colours: dict[object, str] = {
            Keyword: colours.accent,
            Operator.Word: colours.accent,
            Name.Function: colours.nth(6),
            Name.Builtin: colours.nth(6),
            Number: colours.warning,
            String: colours.good,
            Comment: colours.muted,
        }

    def highlightBlock(self, text: str) -> None:
        """Qt colours one line at a time, so a string that is still open is opened again before the line."""
        opening = still_open = TRIPLE_QUOTES[max(self.previousBlockState(), 0)]
        line = opening + text[:LONGEST_COLOURED]
        for start, token, piece in self._lexer.get_tokens_unprocessed(line):
            kinds = token.split()  # from the most general to the token itself
            if start >= len(opening) and String in kinds and piece in TRIPLE_QUOTES[1:]:
                still_open = "" if still_open else piece
            elif start == 0 and opening and String.Doc in kinds:
                still_open = ""
            if colour := next(filter(None, map(self._colours.get, kinds)), None):
                first = max(start - len(opening), 0)
                self.setFormat(first, start + len(piece) - len(opening) - first, QColor(colour))
        self.setCurrentBlockState(TRIPLE_QUOTES.index(still_open))


class CodeBox(QPlainTextEdit):
    """Long lines wrap, so that no code is ever out of sight to the right."""

    def __init__(self, name: str, read_only: bool = False) -> None:
        super().__init__(readOnly=read_only, tabChangesFocus=read_only)
        self.setAccessibleName(name)
        self.setObjectName("code")
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(QApplication.font().pointSizeF())
        self.setFont(font)
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance(2 * INDENT))  # as Python counts a tab
        self.marked_line: int | None = None
        self._highlighter, self._margin = PythonHighlighter(self), _LineNumbers(self)
        self.setViewportMargins(self._margin.width(), 0, 0, 0)
        self.updateRequest.connect(lambda: self._margin.update())

    def mark_line(self, number: int | None) -> None:
        """Tint this line, counted from 1, and bring it into view. None takes the tint away."""
        if number == self.marked_line:
            return
        self.marked_line, marks = number, []
        if number and (block := self.document().findBlockByNumber(number - 1)).isValid():
            mark = QTextEdit.ExtraSelection()
            mark.format.setBackground(theme.faded(theme.colours.bad, 0.16))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            cursor = QTextCursor(block)
            cursor.movePosition(Move.EndOfBlock)
            self.setTextCursor(cursor)
            mark.cursor = cursor
            marks.append(mark)
        self.setExtraSelections(marks)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor, key = self.textCursor(), event.key()
        line = self.document().findBlock(cursor.selectionStart())
        before = line.text()[: cursor.selectionStart() - line.position()]
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif key == Key.Key_Escape:  # Tab indents here, so the keyboard needs another way out.
            self.focusNextChild()
        elif key in (Key.Key_Return, Key.Key_Enter):
            indent = before[: len(before) - len(before.lstrip())]
            opens_block = before.partition("#")[0].rstrip().endswith(":")
            self.insertPlainText("\n" + indent + (INDENT if opens_block else ""))
            self.ensureCursorVisible()
        elif key == Key.Key_Backtab or (key == Key.Key_Tab and "\N{PARAGRAPH SEPARATOR}" in cursor.selectedText()):
            self._indent_lines(deeper=key == Key.Key_Tab)
        elif key == Key.Key_Tab:
            self.insertPlainText(INDENT[len(before) % len(INDENT) :])
        elif key == Key.Key_Backspace and before.endswith(INDENT) and before.isspace() and not cursor.hasSelection():
            cursor.movePosition(Move.Left, QTextCursor.MoveMode.KeepAnchor, (len(before) - 1) % len(INDENT) + 1)
            cursor.removeSelectedText()
        else:
            super().keyPressEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is left to the window, which opens it."""
        return not source.hasUrls() and super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Python refuses tabs that are mixed with spaces."""
        self.insertPlainText(source.text().expandtabs(len(INDENT)))
        self.ensureCursorVisible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        view = self.viewport().geometry()
        self._margin.setGeometry(QRect(view.left() - self._margin.width(), view.top(), 0, view.height()))

    def _indent_lines(self, deeper: bool) -> None:
        cursor, document = self.textCursor(), self.document()
        first = document.findBlock(cursor.selectionStart()).blockNumber()
        last = document.findBlock(max(cursor.selectionEnd() - 1, cursor.selectionStart())).blockNumber()
        cursor.beginEditBlock()
        for block in map(document.findBlockByNumber, range(first, last + 1)):
            line = QTextCursor(block)
            if deeper:
                line.insertText(INDENT)
            elif spaces := re.match(r" {1,4}|\t", block.text()):
                line.movePosition(Move.Right, QTextCursor.MoveMode.KeepAnchor, spaces.end())
                line.removeSelectedText()
        cursor.endEditBlock()


class _LineNumbers(QWidget):
    def __init__(self, box: CodeBox) -> None:
        super().__init__(box)
        self._box = box
        self.setFixedWidth(box.fontMetrics().horizontalAdvance("000") + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, block = self._box, self._box.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.setFont(box.font())
            while block.isValid():
                top = box.blockBoundingGeometry(block).translated(box.contentOffset()).top()
                if top > self.height():
                    break
                number = block.blockNumber() + 1
                painter.setPen(QColor(theme.colours.bad if number == box.marked_line else theme.colours.faint))
                place = QRectF(0, top, self.width() - 4, box.fontMetrics().height())
                painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(number))
                block = block.next()
