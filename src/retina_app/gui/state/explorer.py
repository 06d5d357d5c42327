"""The rate explorer's search, and what it found."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from ...analysis.rates import RateMap, rate_maps
from ..jobs.compiler import Compiler
from ..jobs.worker import Task
from .document import Document


class Exploration(QObject):
    changed = Signal()

    def __init__(self, document: Document, compiler: Compiler) -> None:
        super().__init__(document)
        self._document, self._compiler = document, compiler
        self.found: RateMap | None = None
        self.source = ""  # the name of the alphabet explored
        self._answered: object = None
        self.task = Task(self)
        for signal in self.task.changed, document.split_changed, document.settings_changed:
            signal.connect(self.changed)

    @property
    def out_of_date(self) -> bool:
        """Whether the alphabet, the floor or the limit is no longer the one explored."""
        return self.found is not None and self._answered != self._question()

    def toggle(self) -> None:
        if self.task.busy:
            return self.task.cancel()
        project, question = self._document.project, self._question()

        def explore() -> Iterator[RateMap]:
            self._compiler.wait("perceptron")
            yield from rate_maps(project.split[0], project.training)

        def arrive(found: RateMap) -> None:
            self.found, self.source, self._answered = found, project.alphabet_title, question
            self.changed.emit()

        self.task.start(explore, arrive)

    def _question(self) -> object:
        project = self._document.project
        return project.split[0].fingerprint, project.training.floor, project.training.max_passes
