"""The rate explorer's search, and what it found."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from ...analysis.rates import RateMap, explored_settings, rate_maps
from ...learning.perceptron.training import Training
from ..jobs.background_value import BackgroundValue
from ..jobs.compiler import Compiler
from .document import Document


class Exploration(QObject):
    changed = Signal()

    def __init__(self, document: Document, compiler: Compiler) -> None:
        super().__init__(document)
        self._document, self._compiler = document, compiler
        self.source = ""  # the name of the data that was explored
        self._rates = BackgroundValue[RateMap](self)
        self.task = self._rates.task
        for signal in self._rates.changed, self.task.changed, document.split_changed, document.settings_changed:
            signal.connect(self.changed)

    @property
    def found(self) -> RateMap | None:
        return self._rates.value

    @property
    def out_of_date(self) -> bool:
        """Whether the data or the settings have changed since the search. Another seed does not count."""
        return self.found is not None and self._rates.inputs != self._inputs()

    def toggle(self) -> None:
        if self.task.busy:
            return self.task.cancel()
        project = self._document.project

        def explore() -> Iterator[RateMap]:
            self._compiler.wait(*Training(project.split[0], explored_settings(project.training)).stages)
            yield from rate_maps(project.split[0], project.training)

        self.source = project.data_title
        self._rates.clear()  # an exploration that was stopped starts again
        self._rates.follow_in_steps(self._inputs(), explore)

    def _inputs(self) -> object:
        project = self._document.project
        return project.split[0].fingerprint, explored_settings(project.training).changed(seed=0)
