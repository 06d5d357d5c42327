"""Retina's own text file for an alphabet, and the course's block of 0 and 1. See docs/formats.md."""

import json
import re
from collections.abc import Iterator

import numpy as np

from .. import limits
from ..alphabet import Alphabet
from ..arrays import Cells
from ..asides import Aside
from ..data import Size
from ..errors import RetinaError
from ..language import tr
from ..progress import blocks, report
from .reading import Found, spelled_alike

VERSION = 1
LINES_ABOVE_HEADING = 20
_HEADING = re.compile(r"\s*retina\salphabet\s(\d{1,9}),\ssize\s(.*)")
_LABEL = re.compile(r"label\s*:\s*(.*)")
_AS_CELLS = bytes.maketrans(b".#", b"\0\1")


def drawing_rows(pattern: Cells, marks: str = ".#") -> list[str]:
    return drawings_as_text(pattern[None], marks)[0].split()


def alphabet_text(alphabet: Alphabet) -> Iterator[str]:
    yield f"retina alphabet {VERSION}, size {alphabet.size.width}x{alphabet.size.height}\n"
    for block in blocks(len(alphabet), 500, counted=True):
        for label, rows in zip(alphabet.labels[block], drawings_as_text(alphabet.patterns[block]), strict=True):
            yield f"\nlabel: {json.dumps(label, ensure_ascii=False)}\n{rows}"


def course_block(alphabet: Alphabet) -> Iterator[str]:
    """The patterns side by side, as 0 and 1. It has no place for labels."""
    for row in alphabet.patterns.transpose(1, 0, 2):
        yield "".join("   " + cells for cells in drawing_rows(row, "01")) + "\n"


def is_alphabet_text(lines: list[str]) -> bool:
    return any(map(_HEADING.match, lines[:LINES_ABOVE_HEADING]))


def read_alphabet_text(lines: list[str]) -> Found:
    start, heading = next((number, match) for number, line in enumerate(lines, 1) if (match := _HEADING.match(line)))
    if int(heading[1]) > VERSION:
        raise RetinaError(tr("This alphabet is from a newer Retina (format version {n}).", n=heading[1]), start)
    size = Size.parse(heading[2])
    labels: list[str] = []
    drawings = bytearray()
    asides = [Aside.of("title", number, line) for number, line in enumerate(lines[: start - 1], 1) if line.strip()]
    number = start
    while number < len(lines):
        line, number = lines[number].strip(), number + 1
        if label := _LABEL.fullmatch(line):
            report(number / len(lines))
            limits.check_patterns(len(labels) + 1)
            labels.append(_unquoted(label[1], number))
            drawing, number = _drawing(lines, number, size)
            drawings += drawing.translate(_AS_CELLS)
        elif line.startswith(("# ", "//")) and line.strip("#. "):
            asides.append(Aside.of("note", number, line))
        elif line:
            raise RetinaError(tr("Expected “label:” here; each drawing has {n} rows.", n=size.height), number)
    patterns = np.frombuffer(drawings, np.uint8).reshape(-1, *size.shape)
    # Save would drop the user's comments, so such a file counts as imported.
    return Found(patterns, spelled_alike(labels), tuple(asides), is_own_text=not asides)


def _drawing(lines: list[str], start: int, size: Size) -> tuple[bytes, int]:
    """The marks of the drawing that follows line `start`, and the number of its last line."""
    rows: list[str] = []
    for number in range(start + 1, len(lines) + 1):
        row = lines[number - 1].strip()
        if len(row) != size.width or row.strip(".#"):
            if not row:
                continue
            if _LABEL.match(row):
                break
            if stray := row.strip(".#"):
                raise RetinaError(tr("Stray mark “{mark}”: rows are made of # and dots.", mark=stray[0]), number)
            raise RetinaError(tr("This row has {n} cells instead of {wanted}.", n=len(row), wanted=size.width), number)
        rows.append(row)
        if len(rows) == size.height:
            return "".join(rows).encode(), number
    raise RetinaError(tr("This drawing has {n} rows instead of {wanted}.", n=len(rows), wanted=size.height), start)


def _unquoted(text: str, line: int) -> str:
    try:
        label = json.loads(text) if text.startswith('"') else text.strip("“”«» \xa0")
    except ValueError:
        label = ""
    if not label:
        raise RetinaError(tr('A label is written like this: label: "A"'), line)
    return label


def drawings_as_text(patterns: Cells, marks: str = ".#") -> list[str]:
    """A text for each of the (n, height, width) patterns. `marks` has the blank, then the ink."""
    codes = np.frombuffer(marks.encode(), np.uint8)[patterns]
    ended = np.pad(codes, [(0, 0), (0, 0), (0, 1)], constant_values=ord("\n"))
    return [rows.tobytes().decode() for rows in ended]
