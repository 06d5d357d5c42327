"""Chooses the patterns to test on: none, a set drawn or read from a file, or a share kept out of training."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox, QWidget

from ...alphabet import Alphabet
from ...asides import describe_asides
from ...errors import RetinaError
from ...language import tr, tr_count
from ..controls.opening import ask_patterns
from ..controls.widgets import (
    DISCARD,
    ask,
    button,
    choice,
    column,
    complain,
    described,
    label,
    refresh_on,
    row,
)
from ..state.document import Document
from ..views.tiles import Tiles

USUAL_SHARE = 0.25


class PatternChooser(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._asides: tuple[Alphabet | None, str] = None, ""  # a test set, and what else its file held
        titles = {"none": tr("None"), "file": tr("A file…"), "share": tr("Held out")}
        self.source = choice(tr("Test patterns"), tr("Patterns that the network has not learned from."), titles)
        self.share = QSpinBox(minimum=1, maximum=99, suffix=" %")
        self.share.setKeyboardTracking(False)
        described(self.share, tr("Held out"), tr("The share of each label's drawings kept out of training."))
        self.note = label(role="muted", wrap=True)
        self.tiles = Tiles(tr("Test patterns"))
        self.tiles.compact = True
        self.tiles.setFixedHeight(self.tiles.sizeHint().height())
        self.remove = button(tr("Remove"), tr("Take the chosen pattern out of the test."), self._remove)
        self.tiles.selectionModel().selectionChanged.connect(self._offer_removal)
        heading, source = label(tr("Test patterns"), "heading"), row((self.source, 1), self.share)
        self.setLayout(column(heading, source, self.tiles, self.remove, self.note, gap=4))
        self.source.activated.connect(self._choose)
        self.share.valueChanged.connect(lambda percent: document.set(held_out=percent / 100))
        refresh_on(self._follow, document.split_changed)

    def _choose(self) -> None:
        source, ours = self.source.currentData(), self._document.alphabet
        if source == "own" or not self._may_drop_test():
            return self._follow()
        if source != "file":
            dropped: dict[str, Any] = {self._document.project.data_kind.test_field: None}
            self._document.edit(tr("Test patterns"), held_out=USUAL_SHARE if source == "share" else 0.0, **dropped)
        elif imported := ask_patterns(self, tr("Test patterns"), ours):
            test, self._asides = imported.alphabet, (imported.alphabet, describe_asides(imported.asides))
            try:
                if not self._document.project.training.inputs.can_test(test.size, ours.size):
                    test.require_size(ours.size)
                test.require_labels_among(ours.classes)
                self._document.edit(tr("Test patterns"), test=test, held_out=0.0)
            except RetinaError as error:
                complain(self, error)
        self._follow()

    def _may_drop_test(self) -> bool:
        """Asks first, because drawings that were made for the test are saved nowhere else."""
        test = self._document.project.test_data
        if not isinstance(test, Alphabet) or not test or test is self._asides[0]:
            return True
        question = tr_count("Remove the test pattern?", "Remove the {n} test patterns?", len(test))
        return ask(self, question, discard=tr("Remove")) == DISCARD

    def _offer_removal(self) -> None:
        self.remove.setVisible(bool(self.tiles.selectedIndexes()))

    def _remove(self) -> None:
        if test := self._document.project.test:
            kept = test.take(row for row in range(len(test)) if row != self.tiles.currentIndex().row())
            self._document.edit(tr("Remove"), test=kept or None)

    def _follow(self) -> None:
        project = self._document.project
        own, tested = project.test_data, project.split[1]
        source = "own" if own else "share" if project.held_out else "none"
        self.source.view().setRowHidden(self.source.findData("file"), not project.data_kind.uses_retina)  # type: ignore[attr-defined]
        self.source.removeItem(self.source.findData("own"))
        if own:
            self.source.addItem(tr("These"), "own")
        if isinstance(own, Alphabet):
            self.tiles.show_patterns(own.patterns, own.labels)
        self.tiles.setVisible(isinstance(own, Alphabet))
        self.remove.hide()
        self.source.setCurrentIndex(self.source.findData(source))
        self.share.setVisible(source == "share")
        with QSignalBlocker(self.share):
            self.share.setValue(round(100 * project.held_out))
        count = tr_count("{n} pattern", "{n} patterns", len(tested)) if tested else ""
        count += f". {self._asides[1]}" if self._asides[1] and tested is self._asides[0] else ""
        self.note.setText(count or tr("This needs several different drawings per label."))
        self.note.setHidden(source == "none")
