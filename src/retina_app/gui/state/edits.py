"""What can be done to the drawing and to the alphabet. Each is one undo step."""

import numpy as np

from ...alphabet import Alphabet
from ...analysis.noise import shifted
from ...errors import RetinaError
from ...formats.alphabet_text import alphabet_text, drawing_rows
from ...language import tr
from .document import Document


class DrawingEdits:
    def __init__(self, document: Document) -> None:
        self._document = document

    def clear(self) -> None:
        self._document.draw(tr("Clear"), np.zeros_like(self._document.drawing))

    def invert(self) -> None:
        self._document.draw(tr("Invert"), 1 - self._document.drawing)

    def flip(self, axis: int) -> None:
        self._document.draw(tr("Flip"), np.flip(self._document.drawing, axis))

    def shift(self, down: int, across: int) -> None:
        self._document.draw(tr("Shift"), shifted(self._document.drawing, down, across))

    def as_text(self) -> str:
        return "\n".join(drawing_rows(self._document.drawing)) + "\n"


class AlphabetEdits:
    """Each returns the rows to select afterwards, and may raise `RetinaError`."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @property
    def _alphabet(self) -> Alphabet:
        return self._document.alphabet

    def add(self, label: str) -> range:
        return self.append(tr("Add"), self._drawn(label))

    def append(self, text: str, patterns: Alphabet) -> range:
        return self._insert(text, [], patterns, len(self._alphabet))

    def update(self, row: int, label: str) -> range:
        return self._insert(tr("Update"), [row], self._drawn(label), row)

    def relabel(self, rows: list[int], label: str) -> range:
        renamed = Alphabet(self._alphabet.patterns[rows], [label] * len(rows))
        self._document.splice(tr("Relabel"), rows, renamed, rows)
        return range(rows[0], rows[0] + 1)

    def duplicate(self, rows: list[int]) -> range:
        return self._insert(tr("Duplicate"), [], self._alphabet.take(rows), rows[-1] + 1)

    def delete(self, rows: list[int]) -> range:
        self._document.splice(tr("Delete"), rows, Alphabet.empty(self._alphabet.size), [])
        return range(len(self._alphabet))[min(rows[0], len(self._alphabet) - 1) :][:1]

    def move(self, rows: list[int], before: int) -> range:
        before = min(max(before, 0), len(self._alphabet))
        start = before - sum(row < before for row in rows)
        return self._insert(tr("Reorder"), rows, self._alphabet.take(rows), start)

    def replace(self, text: str, alphabet: Alphabet) -> range:
        """Put another alphabet, of any size, in place of this one."""
        self._document.edit(text, alphabet=alphabet, drawing=None, test=None)
        return range(0)

    def as_text(self, rows: list[int]) -> str:
        return "".join(alphabet_text(self._alphabet.take(rows)))

    def _drawn(self, label: str) -> Alphabet:
        if not label.strip():
            raise RetinaError(tr("Type a label for this drawing first."))
        return Alphabet(self._document.drawing[None], [label])

    def _insert(self, text: str, removed: list[int], added: Alphabet, start: int) -> range:
        places = range(start, start + len(added))
        self._document.splice(text, removed, added, places)
        return places
