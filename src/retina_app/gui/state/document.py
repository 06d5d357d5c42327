"""The open project, its file, and its undo history. Views read it, and listen for the parts that they show."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal, SignalInstance
from PySide6.QtGui import QUndoCommand, QUndoStack

from ...alphabet import Alphabet
from ...analysis.clouds import CLOUDS, starting_points
from ...analysis.columns import Columns
from ...analysis.noise_kinds import shifted
from ...arrays import Cells, frozen
from ...data import Data, Dataset
from ...language import tr
from ...project.experiment import SETTINGS_FIELDS, Experiment
from ...project.notebook import OWN_WORK, Notebook
from ...project.work import Project, file_title, is_project
from ...settings import Settings
from ..jobs.worker import wait_briefly
from ..look import theme

Parts = Callable[[Project], Sequence[object]]
Stamp = tuple[int, int] | None
strokes = count(1)  # Each drag of the mouse takes a number, so that all its edits are undone together.
NO_STROKE = -1


def stamp_of(path: Path) -> Stamp:
    """The file's time and size, which change whenever it is written. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _work_beyond_alphabet(project: Project) -> Sequence[object]:
    """The work that only a project's file can hold. Settings alone do not count as work."""
    results = project.network_history.results, project.map_history.results
    data = [value for source in project.all_sources for value in source.data().values()]
    data.append(tuple(project.own_code.items()))
    step_alphabet = project.alphabet if project.notebook.step != OWN_WORK else None
    return step_alphabet, project.test, _own_points(project), project.test_rows, *data, *results, project.notebook


def _own_points(project: Project) -> Dataset | None:
    """A built-in set of points is not the user's work until they change it."""
    built_in = (starting_points(name) for name, cloud in CLOUDS.items() if cloud.usual_count == len(project.points))
    return None if not len(project.points) or project.points in built_in else project.points


def _own_work(project: Project) -> Experiment:
    """The user's own data, which is put aside during a lab's step."""
    notebook = project.notebook
    return project if notebook.step == OWN_WORK else notebook.step_states.get(OWN_WORK, project)


def _choices(project: Project) -> Sequence[object]:
    """Everything that the forms and lists of settings show."""
    sources = tuple(tuple(source.values().values()) for source in project.all_sources)
    return (
        project.data_kind,
        project.held_out,
        project.grow,
        tuple(project.own_code.items()),
        (project.source_name, sources),
        *map(project.settings, SETTINGS_FIELDS),
    )


class Document(QObject):
    opening = Signal()  # another project is about to be opened
    opened = Signal()  # it has been opened; the signals below are sent next
    changed = Signal()  # anything at all, including a run's progress and a save
    alphabet_changed = Signal()
    drawing_changed = Signal()
    split_changed = Signal()  # the patterns to train on, or to test on
    samples_changed = Signal()  # the map's samples, or the table
    settings_changed = Signal()
    networks_changed = Signal()
    maps_changed = Signal()
    notebook_changed = Signal()  # the notebook or the lab

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.project = self._saved = Project()
        self._announced = self.project  # as it was when the views were last told
        self.name = tr("Untitled")
        self.file: Path | None = None  # only set if Save may write to it: a project, or Retina's own text format
        self.stamp: Stamp = None  # of that file, when it was read or written
        self.stroke = NO_STROKE  # of the edit under way
        self.is_opening = False  # the signals being sent are about a whole new project, not an edit
        self._label_orders: dict[str, tuple[str, ...]] = {}  # the colour order of earlier data, by the data's title
        self.undo = QUndoStack(self, undoLimit=1000)
        self._watched: list[tuple[SignalInstance, Parts]] = [
            (self.alphabet_changed, lambda project: [project.alphabet]),
            (
                self.split_changed,
                lambda project: [project.data_kind, project.data, project.test_data, project.held_out],
            ),
            (self.networks_changed, lambda project: [project.network_history]),
            (self.maps_changed, lambda project: [project.map_history]),
            (self.samples_changed, lambda project: [project.source.inputs(project), project.table_source]),
            (self.settings_changed, _choices),
            (self.drawing_changed, lambda project: [project.drawing, project.alphabet, project.row]),
            (self.notebook_changed, lambda project: [project.notebook, project.lab]),
        ]

    @property
    def alphabet(self) -> Alphabet:
        return self.project.alphabet

    @property
    def is_in_step(self) -> bool:
        """Whether the data on show is that of a lab's step, rather than the user's own."""
        return self.project.notebook.step != OWN_WORK

    @property
    def path(self) -> Path | None:
        """Where Save writes. During a lab's step it is never a text file, which is for the user's own alphabet."""
        return None if self.is_in_step and not self.is_project else self.file

    @property
    def title(self) -> str:
        """The document's name. Work that has no file is named after its lab, or after the data that is learned."""
        project = self.project
        if not self.is_project and (self.is_in_step or (project.lab and project.notebook.student)):
            lab = project.lab.title if project.lab else tr("Course")
            return " – ".join(filter(None, [lab, project.notebook.student.strip()]))
        if not self.path and not self.patterns_unsaved and (title := project.data_kind.work_title(project)):
            return title
        has_alphabet_work = self.path or project.network_history.results or self.patterns_unsaved
        return self.name if has_alphabet_work or not project.source.has_data else project.samples_title

    @property
    def drawing(self) -> Cells:
        drawing = self.project.drawing
        return np.zeros(self.alphabet.size.shape, np.uint8) if drawing is None else drawing

    @property
    def project_to_save(self) -> Project:
        """The project with its labels' colours, which the theme chooses as each label is first drawn."""
        return replace(self.project, label_order=theme.label_order())

    @property
    def is_project(self) -> bool:
        return self.file is not None and is_project(self.file)

    @property
    def patterns_unsaved(self) -> bool:
        own, saved = _own_work(self.project), _own_work(self._saved)
        return own.alphabet != saved.alphabet or own.test != saved.test

    @property
    def needs_project(self) -> bool:
        """Whether something is unsaved that an alphabet's file could not hold. The drawing does not count."""
        watched = [_work_beyond_alphabet, _choices] if self.is_project else [_work_beyond_alphabet]
        return any(_differ(parts, self.project, self._saved) for parts in watched)

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose anything."""
        return self.patterns_unsaved or self.needs_project

    @property
    def modified(self) -> bool:
        """Whether Save has something to write."""
        return self.unsaved if self.is_project or not self.path else self.alphabet != self._saved.alphabet

    def open(
        self, project: Project, name: str, path: Path | None = None, stamp: Stamp = None, saved: Project | None = None
    ) -> None:
        """`saved` is the part of the project that is safe on disk, if that is not all of it."""
        self.opening.emit()
        if project.drawing is None and len(project.alphabet):
            project = replace(project, drawing=project.alphabet.patterns[0].copy())
        self.project, self._announced, self._saved = project, project, saved or project
        self.name, self.file, self.stamp = name, path, stamp
        self.undo.clear()
        self._label_orders.clear()
        theme.name_labels([*project.label_order, *project.data.classes], restart=True)
        self.is_opening = True
        for signal in self.opened, *(signal for signal, _ in self._watched), self.changed:
            signal.emit()
        self.is_opening = False

    def mark_saved(self, project: Project, path: Path) -> None:
        self.name, self.file, self.stamp = file_title(path), path, stamp_of(path)
        self._saved = project if self.is_project else Project(project.alphabet)
        self.changed.emit()

    def note(self, **values: Any) -> None:
        """Record a run's progress, so that it can be saved at any time. Views are only told at the next `set`."""
        self.project = replace(self.project, **values)
        self.changed.emit()

    def set(self, **values: Any) -> None:
        """Change parts of the project, outside the undo history."""
        self.project = now = replace(self.project, **values)
        before, self._announced = self._announced, now
        if now.data_title != before.data_title:  # other data starts again from the first colours
            self._label_orders[before.data_title] = theme.label_order()
            theme.name_labels([*self._label_orders.get(now.data_title, ()), *now.data.classes], restart=True)
        for signal, parts in self._watched:
            if _differ(parts, before, now):
                signal.emit()
        self.changed.emit()

    def set_settings(self, settings: Settings) -> None:
        self.set(**self.project.changes_for(settings))

    def edit(self, text: str, stroke: int = NO_STROKE, **values: Any) -> None:
        """Change parts of the project as one undo step. Edits with the same `stroke` are undone together."""
        before = {name: getattr(self.project, name) for name in values}
        self.push(text, lambda: self.set(**values), lambda: self.set(**before), stroke)

    def push(self, text: str, do: Callable[[], None], revert: Callable[[], None], stroke: int = NO_STROKE) -> None:
        self.stroke = stroke
        self.undo.push(_Edit(text, do, revert, stroke))
        self.stroke = NO_STROKE

    @contextmanager
    def one_step(self, text: str) -> Iterator[None]:
        """The edits made inside are undone together."""
        self.undo.beginMacro(text)
        try:
            yield
        finally:
            self.undo.endMacro()

    def draw(self, text: str, drawing: Cells, stroke: int = NO_STROKE) -> None:
        if not np.array_equal(drawing, self.drawing):
            self.edit(text, stroke, drawing=frozen(drawing.copy()))

    def shift_drawing(self, down: int, across: int) -> None:
        self.draw(tr("Shift"), shifted(self.drawing, down, across))

    def append(self, text: str, added: Alphabet) -> range:
        """Add patterns at the end of the alphabet, and return their rows."""
        rows = range(len(self.alphabet), len(self.alphabet) + len(added))
        self.splice(text, [], added, rows)
        return rows

    def splice(self, text: str, removed: Sequence[int], added: Alphabet, places: Sequence[int]) -> None:
        """Remove some rows of the alphabet, then put `added` at `places`. The undo step keeps only these rows."""
        taken = self.alphabet.take(removed)
        ready = [self._spliced(removed, added, places)]  # Computed first, so that an error leaves no undo step.
        self.push(
            text,
            lambda: self.set(alphabet=ready.pop() if ready else self._spliced(removed, added, places)),
            lambda: self.set(alphabet=self._spliced(places, taken, removed)),
        )

    def _spliced(self, removed: Sequence[int], added: Alphabet, places: Sequence[int]) -> Alphabet:
        alphabet = self.alphabet

        def splice() -> Alphabet:
            return alphabet.spliced(removed, added, places).precomputed()

        return wait_briefly(splice) if alphabet.patterns.size > 2_000_000 else splice()


class _Edit(QUndoCommand):
    def __init__(self, text: str, do: Callable[[], None], revert: Callable[[], None], stroke: int) -> None:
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


def _differ(parts: Parts, first: Project, second: Project) -> bool:
    ours, theirs = parts(first), parts(second)
    return len(ours) != len(theirs) or not all(map(_same, ours, theirs))


def _same(old: object, new: object) -> bool:
    return old is new or (isinstance(old, Settings | Columns | Data | Notebook | tuple | float) and old == new)
