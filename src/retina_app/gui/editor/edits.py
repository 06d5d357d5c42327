"""The commands that change the alphabet. Each is one undo step, and selects the patterns that it made."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QInputDialog

from ...alphabet import Alphabet
from ...asides import describe_asides
from ...formats.alphabet_text import alphabet_text, drawing_rows
from ...formats.reading import Imported, ReadOptions
from ...language import tr
from ...raster import resized
from ..controls.dialogs import ask_font_alphabet, ask_size
from ..controls.import_dialog import read_asking
from ..controls.opening import ask_patterns
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import confirm
from ..state.workspace import Workspace
from .gallery import Gallery


class AlphabetEdits:
    """The commands that need a selection are disabled without one: see `Gallery.offer`."""

    def __init__(self, workspace: Workspace, gallery: Gallery) -> None:
        self._workspace, self._document, self._gallery = workspace, workspace.document, gallery

    def relabel(self) -> None:
        alphabet, rows = self._document.alphabet, self._gallery.rows
        text, accepted = QInputDialog.getText(self._gallery, tr("Relabel"), tr("Label"), text=alphabet.labels[rows[0]])
        if accepted and text.strip():
            with reporting(self._gallery):
                renamed = Alphabet(alphabet.patterns[rows], [text.strip()] * len(rows))
                self._document.splice(tr("Relabel"), rows, renamed, rows)
                self._gallery.select(rows[:1])

    def duplicate(self) -> None:
        rows = self._gallery.rows
        self.insert(tr("Duplicate"), self._document.alphabet.take(rows), rows[-1] + 1)

    def delete(self) -> None:
        rows = self._gallery.rows
        self._document.splice(tr("Delete"), rows, Alphabet.empty(self._document.alphabet.size), [])
        if count := len(self._document.alphabet):
            self._gallery.select([min(rows[0], count - 1)])

    def move_before(self, before: int) -> None:
        rows = self._gallery.rows
        start = before - sum(row < before for row in rows)
        self.insert(tr("Reorder"), self._document.alphabet.take(rows), start, removed=rows)

    def move_by(self, tiles: int) -> None:
        self.move_before(self._gallery.beside(self._gallery.rows[0 if tiles < 0 else -1], tiles))

    def insert(self, text: str, added: Alphabet, start: int, removed: Sequence[int] = ()) -> None:
        with reporting(self._gallery):
            places = range(start, start + len(added))
            self._document.splice(text, removed, added, places)
            self._gallery.select(places)

    def copy(self) -> None:
        if self._gallery.hasFocus() and (rows := self._gallery.rows):
            text = "".join(alphabet_text(self._document.alphabet.take(rows)))
        else:
            text = "\n".join(drawing_rows(self._document.drawing)) + "\n"
        QApplication.clipboard().setText(text)

    def paste(self) -> None:
        """One drawing goes on the retina. Several, or any while the gallery has the focus, join the alphabet."""
        from ...formats.load import import_text

        read, size = partial(import_text, QApplication.clipboard().text()), self._document.alphabet.size
        if imported := read_asking(self._gallery, tr("Paste"), read, ReadOptions(retina=size)):
            pasted = imported.alphabet
            if len(pasted) == 1 and pasted.size == size and not self._gallery.hasFocus():
                self._document.draw(tr("Paste"), pasted.patterns[0])
            else:
                self._merge(tr("Paste"), imported)

    def add_files(self) -> None:
        if imported := ask_patterns(self._gallery, tr("Add from files"), self._document.alphabet):
            self._merge(tr("Add"), imported)

    def add_font(self) -> None:
        if patterns := ask_font_alphabet(self._gallery, self._document.alphabet.size):
            self._merge(tr("Add"), Imported(patterns))

    def resize(self) -> None:
        ours, text = self._document.alphabet, tr("Resize")
        if size := ask_size(self._gallery, text, ours.size):
            with reporting(self._gallery):
                self._replace(text, wait_for(self._gallery, text, lambda: resized(ours, size)))

    def _merge(self, text: str, imported: Imported) -> None:
        """Add patterns to the alphabet. Those of another size are fitted to the retina, if the user agrees."""
        ours, added = self._document.alphabet, imported.alphabet
        self._workspace.said.emit(describe_asides(imported.asides))
        question = tr("These patterns are {theirs}, but the retina is {ours}.", theirs=added.size, ours=ours.size)
        with reporting(self._gallery):
            if not len(ours):
                self._replace(text, added)
            elif added.size == ours.size or confirm(self._gallery, question, tr("Resize them")):
                self.insert(text, wait_for(self._gallery, text, lambda: resized(added, ours.size)), len(ours))

    def _replace(self, text: str, alphabet: Alphabet) -> None:
        """Put another alphabet, of any size, in place of this one."""
        test = self._document.project.test
        self._document.edit(text, alphabet=alphabet, drawing=None, test=test and resized(test, alphabet.size))
