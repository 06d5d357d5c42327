"""What can be done to the drawing and to the alphabet. Each is one undo step."""

import numpy as np

from ...alphabet import Alphabet
from ...analysis.noise import shifted
from ...errors import RetinaError
from ...formats.alphabet_text import alphabet_text, drawing_rows
from ...language import tr
from ...raster import resized
from .document import Document
from .pad import is_pad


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

    def add(self, label: str, text: str = "") -> range:
        return self.append(text or tr("Add"), self._drawn(label))

    def collect(self, label: str) -> range:
        """Add the drawing and wipe the retina for the next one."""
        drawn = self._drawn(label)
        with self._document.one_step(tr("Add")):
            rows = self.append(tr("Add"), drawn)
            self._document.draw(tr("Clear"), np.zeros_like(self._document.drawing))
        return rows

    def add_to_test(self, label: str) -> range:
        """There is only one test set, so any share that was held out goes back to the training."""
        project, drawn = self._document.project, self._drawn(label)
        test = project.test.merged(resized(drawn, project.test.size)) if project.test else drawn
        self._document.edit(tr("Add as a test"), test=test, held_out=0.0, drawing=np.zeros_like(self._document.drawing))
        return range(0)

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
        test = self._document.project.test
        self._document.edit(text, alphabet=alphabet, drawing=None, test=test and resized(test, alphabet.size))
        return range(0)

    def as_text(self, rows: list[int]) -> str:
        return "".join(alphabet_text(self._alphabet.take(rows)))

    def _drawn(self, label: str) -> Alphabet:
        if not self._document.drawing.any() and is_pad(self._alphabet.size):
            raise RetinaError(tr("Draw something first."))
        return Alphabet(self._document.drawing[None], [label])

    def _insert(self, text: str, removed: list[int], added: Alphabet, start: int) -> range:
        places = range(start, start + len(added))
        self._document.splice(text, removed, added, places)
        return places
