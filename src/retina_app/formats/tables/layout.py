"""Sorts the lines of a table into titles, header, rows and notes."""

import re
from dataclasses import dataclass

import numpy as np

from ... import limits
from ...arrays import Indices
from ...asides import Aside
from ...errors import RetinaError
from ...language import tr
from ...progress import blocks
from ...table import LABEL_NAME
from .cells import filled, is_number, is_word
from .header import find_header, header_of_words, is_comment, is_size
from .shape import COMMENT, TableLine, TableShape, find_shape, shape_of_words, split
from .totals import TOTAL_NAME

HEAD_LINES, HEAD_CHARACTERS, FEWEST_HEAD_LINES = 200, 100_000, 30
LONGEST_CELL = 20  # the most lines that one quoted cell may run over
BLOCK_LINES = 10_000
OWN_HEADER = re.compile(r'"?(?:label|sample|neuron)"?([,;\t])"?(?:r1c1|label"?\1"?neuron|row"?\1"?column)\b')
_ORDINARY_START = re.compile(r'[\s"]*[-+]?[^\W_]')  # such a line is not empty, a comment or a rule
_CONTENT = re.compile(r'[^\s,;|"]')
_OPEN_QUOTE = re.compile(r'(^|[,;\t])"([^"]|"")*$')
_RULE = re.compile(r"(?=[-=_*+:|,;\s]++$).*[-=_*]{3}.*")
_PROSE = re.compile(r":|(\w+\W+){3}\w")


@dataclass(frozen=True)
class LineSelection:
    """Some of a file's lines. An array of indices is much quicker to make than an object for each line."""

    file_lines: list[str]
    indices: Indices

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, row: int) -> TableLine:
        index = int(self.indices[row])
        return TableLine(index + 1, self.file_lines[index])

    def lines(self, rows: slice) -> list[TableLine]:
        return [TableLine(index + 1, self.file_lines[index]) for index in self.indices[rows].tolist()]

    def part(self, rows: slice) -> "LineSelection":
        return LineSelection(self.file_lines, self.indices[rows])

    def texts(self, rows: slice) -> list[str]:
        return [self.file_lines[index] for index in self.indices[rows].tolist()]


@dataclass
class TableLayout:
    shape: TableShape
    header: list[str] | None
    rows: LineSelection
    asides: list[Aside]  # every line that is neither empty nor a row

    def set_aside(self, kind: str, rows: list[int]) -> None:
        """Move these rows to the asides."""
        self.asides += [Aside.of(kind, *self.rows[row]) for row in rows]
        self.rows = LineSelection(self.rows.file_lines, np.delete(self.rows.indices, rows))


def find_layout(texts: list[str], delimiter: str | None, decimal: str | None, header: str | None) -> TableLayout:
    """`delimiter` is given when it is known. `decimal` and `header` are the user's answers."""
    limits.check_lines(len(texts), limits.MAX_ROWS)
    lines, comments, asides = _filled_lines(texts)
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?', lines[0].text)):
        delimiter = declared[1]
        asides.append(Aside.of("note", *lines[0]))
        lines = lines.part(slice(1, None))
    if not lines:
        raise RetinaError(tr("The file is empty."))
    if not delimiter and _end_in_semicolons(_head(lines)):
        lines = LineSelection([text.rstrip().removesuffix(";") for text in lines.file_lines], lines.indices)
    head = _head(lines)
    if shape := shape_of_words(head, delimiter):
        names, place, start = header_of_words(head, shape, header)
    else:
        shape = find_shape(head, delimiter, decimal)
        names, place, start = find_header(head, shape, header)
    for index, line in enumerate(head[:start]):
        if index == place:
            kind = "header"
        elif is_size(line, shape):
            kind = "size"
        else:
            kind = "units" if names and index > place else "title"
        asides.append(Aside.of(kind, *line))

    rows = lines.part(slice(start, None))
    layout = TableLayout(shape, names, rows, asides)
    if names and any(map(is_word, names)):  # a printed table repeats its header on each page
        layout.set_aside("header", _rows_equal_to(head[place].text, rows))
    labelled = bool(names and LABEL_NAME.fullmatch(names[0]))
    marked = np.flatnonzero(np.isin(layout.rows.indices, comments)).tolist()
    layout.set_aside("note", [row for row in marked if is_comment(layout.rows[row], shape, labelled)])
    while len(rows := layout.rows) > 1 and _is_footnote(rows[-1], rows[-2], shape):
        asides.append(Aside.of("total" if TOTAL_NAME.match(rows[-1].text) else "note", *rows[-1]))
        layout.rows = rows.part(slice(-1))
    if not rows:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    return layout


def _filled_lines(texts: list[str]) -> tuple[LineSelection, list[int], list[Aside]]:
    """The lines that hold something, the indices of those that start like a comment, and the rules left out.

    The lines that a quoted cell runs over are joined into the first of them, in `texts` itself.
    """
    kept = np.ones(len(texts), bool)
    comments, rules = [], []
    for block in blocks(len(texts), BLOCK_LINES):
        numbered = enumerate(texts[block], block.start)
        unusual = [
            k for k, text in numbered if not _ORDINARY_START.match(text) or ('"' in text and text.count('"') % 2)
        ]
        for index in unusual:
            text = texts[index]
            if not kept[index] or not _CONTENT.search(text):
                kept[index] = False
            elif _RULE.fullmatch(text):
                kept[index] = False
                rules.append(Aside.of("rule", index + 1, text))
            elif text.count('"') % 2 and _OPEN_QUOTE.search(text):
                following = enumerate(texts[index + 1 : index + LONGEST_CELL], index + 1)
                end = next((k for k, later in following if later.count('"') % 2), index) + 1
                texts[index] = " ".join(texts[index:end])
                kept[index + 1 : end] = False
            if COMMENT.match(text):
                comments.append(index)
    return LineSelection(texts, np.flatnonzero(kept)), comments, rules


def _head(lines: LineSelection) -> list[TableLine]:
    """The first lines. Comments at the top of the file come as well, however many there are."""
    start = next((row for row in range(len(lines)) if not COMMENT.match(lines[row].text)), 0)
    longest = max(1, *map(len, lines.texts(slice(start, start + HEAD_LINES))))
    return lines.lines(slice(start + min(HEAD_LINES, max(FEWEST_HEAD_LINES, HEAD_CHARACTERS // longest))))


def _end_in_semicolons(head: list[TableLine]) -> bool:
    """Whether semicolons end the rows and do not separate cells, as in MATLAB's "0.5, 0.2;"."""
    parts = [line.text.rstrip().partition(";") for line in head if not COMMENT.match(line.text)]
    ended = sum(bool(semicolon) and not after and not is_number(before) for before, semicolon, after in parts)
    return 2 * ended > len(parts) and not any(after for _, _, after in parts)


def _rows_equal_to(text: str, rows: LineSelection) -> list[int]:
    parts = blocks(len(rows), BLOCK_LINES)
    return [row for block in parts for row, other in enumerate(rows.texts(block), block.start) if other == text]


def _is_footnote(line: TableLine, before: TableLine, shape: TableShape) -> bool:
    """Whether the last line is a remark: words that do not fill a row, or one cell that is not a row's label."""
    full = shape.fitted(line)
    cells = full or split(line, shape.delimiter)
    first = next((index for index, cell in enumerate(cells) if cell.strip()), 0)
    if not is_word(cells[first]):
        return False
    numbers = sum(map(is_number, cells))
    is_prose = bool(_PROSE.search(cells[first] if shape.delimiter else line.text))
    if not full or (not shape.delimiter and shape.has_word_among_numbers(full)):
        return not numbers or (is_prose and 2 * numbers <= len(cells)) or bool(not full and TOTAL_NAME.match(line.text))
    return len(filled(cells)) == 1 and (is_prose or line.number > before.number + 1 or first not in shape.worded)
