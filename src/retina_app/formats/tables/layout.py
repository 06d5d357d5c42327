"""Sorts the lines of a table. Above the header are titles; a full-width row under it is data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ... import limits
from ...asides import Aside
from ...errors import RetinaError
from ...language import tr
from ...progress import report
from ...table import LABEL_NAME
from .cells import filled, is_number, is_word
from .header import find_header, is_comment, is_size
from .shape import COMMENT, Line, Shape, find_shape, split
from .totals import TOTAL_NAME

HEAD_LINES, HEAD_CHARACTERS, FEWEST_HEAD_LINES = 200, 100_000, 30
LONGEST_CELL = 20  # in lines, within quotes
OWN_HEADER = re.compile(r'"?(?:label|sample|neuron)"?([,;\t])"?(?:r1c1|label"?\1"?neuron|row"?\1"?column)\b')
_CONTENT = re.compile(r'[^\s,;|"]')
_OPEN_QUOTE = re.compile(r'(^|[,;\t])"([^"]|"")*$')
_RULE = re.compile(r"(?=[-=_*+:|,;\s]++$).*[-=_*]{3}.*")
_PROSE = re.compile(r":|(\w+\W+){3}\w")


@dataclass
class Layout:
    shape: Shape
    header: list[str] | None
    rows: list[Line]
    asides: list[Aside]  # with `rows`, every line that is not empty


def find_layout(texts: list[str], delimiter: str | None, decimal: str | None, header: str | None) -> Layout:
    """`delimiter` is given when it is known; `decimal` and `header` are the user's answers."""
    limits.check_lines(len(texts), limits.MAX_ROWS)
    lines: list[Line] = []
    asides: list[Aside] = []
    for line in _records(texts):
        if not lines and (declared := re.fullmatch(r'"?sep=(.)"?', line.text)):
            delimiter = declared[1]
            asides.append(Aside.of("note", *line))
        elif _RULE.fullmatch(line.text):
            asides.append(Aside.of("rule", *line))
        else:
            lines.append(line)
    if not lines:
        raise RetinaError(tr("The file is empty."))
    head = _head(lines)
    shape = find_shape(head, delimiter, decimal)
    names, place, start = find_header(head, shape, header)
    for index, line in enumerate(lines[:start]):
        kind = "header" if index == place else "units" if names and index > place else "title"
        asides.append(Aside.of("size" if is_size(line, shape) and index != place else kind, *line))

    labelled = bool(names and LABEL_NAME.fullmatch(names[0]))
    rows = []
    for line in lines[start:]:
        if names and line.text == lines[place].text and any(map(is_word, names)):  # again on each page
            asides.append(Aside.of("header", *line))
        elif COMMENT.match(line.text) and is_comment(line, shape, labelled):
            asides.append(Aside.of("note", *line))
        else:
            rows.append(line)
    while len(rows) > 1 and _is_footnote(rows[-1], rows[-2], shape):
        asides.append(Aside.of("total" if TOTAL_NAME.match(rows[-1].text) else "note", *rows.pop()))
    if not rows:
        raise RetinaError(tr("There is no column of numbers to learn from."))
    return Layout(shape, names, rows, asides)


def _records(texts: list[str]) -> Iterator[Line]:
    """The lines that hold something, those that a quoted cell runs over being joined into one."""
    resume = 0
    for index, text in enumerate(texts):
        if index % 10_000 == 0:
            report()
        if index >= resume and _CONTENT.search(text):
            if '"' in text and text.count('"') % 2 and _OPEN_QUOTE.search(text):
                following = enumerate(texts[index + 1 : index + LONGEST_CELL], index + 1)
                resume = next((end for end, later in following if later.count('"') % 2), index) + 1
                text = " ".join(texts[index:resume])
            yield Line(index + 1, text)


def _head(lines: list[Line]) -> list[Line]:
    """The first lines, however long the comments that open the file."""
    start = next((index for index, line in enumerate(lines) if not COMMENT.match(line.text)), 0)
    longest = max(len(line.text) for line in lines[start : start + HEAD_LINES])
    return lines[: start + min(HEAD_LINES, max(FEWEST_HEAD_LINES, HEAD_CHARACTERS // longest))]


def _is_footnote(line: Line, before: Line, shape: Shape) -> bool:
    """A source or a remark: words that do not fill a row, or a lone cell that is no row's label."""
    full = shape.fitted(line)
    cells = full or split(line, shape.delimiter)
    first = next((index for index, cell in enumerate(cells) if cell.strip()), 0)
    numbers, prose = sum(map(is_number, cells)), bool(_PROSE.search(cells[first] if shape.delimiter else line.text))
    if not is_word(cells[first]):
        return False
    if not full or (not shape.delimiter and any(is_word(full[index]) for index in shape.numeric)):
        return not numbers or (prose and 2 * numbers <= len(cells)) or bool(not full and TOTAL_NAME.match(line.text))
    return len(filled(cells)) == 1 and (prose or line.number > before.number + 1 or first not in shape.worded)
