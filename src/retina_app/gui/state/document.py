"""The open project, its file, and its undo history. Views read it and listen to `changed`."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ...alphabet import Alphabet
from ...arrays import Cells, frozen
from ...language import tr
from ...project.work import Project
from ...settings import Settings
from ..controls.waiting import wait_briefly
from ..look import theme

EVERYTHING = frozenset(each.name for each in fields(Project))
MADE_BY_HAND = {"alphabet", "painted"}
RESULTS = {"network", "earlier", "map"}


class Document(QObject):
    changed = Signal(object)  # with the set of `Project` fields that changed
    opening = Signal()  # all is about to be replaced
    saving = Signal()  # a last call for work in progress
    renamed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.project = self._saved = Project()
        self.name = tr("Untitled")
        self.path: Path | None = None  # only a file that Save may write: a project, or Retina's own text
        self.saves = 0
        self.undo = QUndoStack(self, undoLimit=1000)

    @property
    def alphabet(self) -> Alphabet:
        return self.project.alphabet

    @property
    def drawing(self) -> Cells:
        drawing = self.project.drawing
        return np.zeros(self.alphabet.size.shape, np.uint8) if drawing is None else drawing

    @property
    def is_project(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == ".retina"

    @property
    def unsaved(self) -> set[str]:
        """The parts that closing would lose. The retina is a scratch pad; loose settings are not work."""
        watched = EVERYTHING - {"drawing"} if self.is_project else MADE_BY_HAND | RESULTS
        return {name for name in watched if not _same(getattr(self.project, name), getattr(self._saved, name))}

    @property
    def modified(self) -> bool:
        """Whether Save has something to write."""
        return bool(self.unsaved if self.is_project or not self.path else self.unsaved & {"alphabet"})

    def open(self, project: Project, name: str, path: Path | None = None, saved: Project | None = None) -> None:
        """`saved` is the part of the project that is safe on disk, if that is not all of it."""
        self.opening.emit()
        if project.drawing is None and len(project.alphabet):
            project = replace(project, drawing=project.alphabet.patterns[0].copy())
        self.project, self._saved = project, saved or project
        self.name, self.path = name, path
        self.undo.clear()
        theme.name_labels(project.alphabet.classes, afresh=True)
        self.changed.emit(EVERYTHING)
        self.renamed.emit()

    def mark_saved(self, project: Project, path: Path) -> None:
        self.name, self.path, self.saves = path.stem, path, self.saves + 1
        self._saved = project if self.is_project else Project(project.alphabet)
        self.renamed.emit()

    def set(self, **values: Any) -> None:
        """Change parts of the project, outside the undo history."""
        values = {
            name: value for name, value in values.items() if not _is_unchanged(getattr(self.project, name), value)
        }
        if values:
            self.project = replace(self.project, **values)
            self.changed.emit(frozenset(values))

    def edit(self, text: str, stroke: int = -1, **values: Any) -> None:
        """Change parts of the project as one undo step. Edits of the same `stroke` join up."""
        before = {name: getattr(self.project, name) for name in values}
        self.undo.push(_Edit(text, lambda: self.set(**values), lambda: self.set(**before), stroke))

    def start_map_afresh(self, text: str, **values: Any) -> None:
        """An edit that does away with the map, which Undo brings back."""
        self.saving.emit()
        self.edit(text, map=None, **values)

    def draw(self, text: str, drawing: Cells, stroke: int = -1) -> None:
        if not np.array_equal(drawing, self.drawing):
            self.edit(text, stroke, drawing=frozen(drawing.copy()))

    def splice(self, text: str, removed: Sequence[int], added: Alphabet, places: Sequence[int]) -> None:
        """Edit the alphabet. The undo step holds only the rows concerned, however large the rest."""
        taken = self.alphabet.take(removed)
        ready = [self._spliced(removed, added, places)]  # a refusal must come before the push
        self.undo.push(
            _Edit(
                text,
                lambda: self.set(alphabet=ready.pop() if ready else self._spliced(removed, added, places)),
                lambda: self.set(alphabet=self._spliced(places, taken, removed)),
            )
        )

    def _spliced(self, removed: Sequence[int], added: Alphabet, places: Sequence[int]) -> Alphabet:
        alphabet = self.alphabet

        def splice() -> Alphabet:
            return alphabet.spliced(removed, added, places).indexed()

        return wait_briefly(splice) if alphabet.patterns.size > 2_000_000 else splice()


class _Edit(QUndoCommand):
    def __init__(self, text: str, do: Callable[[], None], revert: Callable[[], None], stroke: int = -1) -> None:
        super().__init__(text)
        self._do, self._revert, self._stroke = do, revert, stroke

    def redo(self) -> None:
        self._do()

    def undo(self) -> None:
        self._revert()

    def id(self) -> int:
        return self._stroke

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _Edit)
        self._do = other._do
        return True


def _is_unchanged(old: object, new: object) -> bool:
    return old is new or (isinstance(old, Settings | tuple | float) and old == new)


def _same(old: object, new: object) -> bool:
    return _is_unchanged(old, new) or (isinstance(old, Alphabet) and old == new)
