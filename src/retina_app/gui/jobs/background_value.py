"""A value that is computed in the background, and again whenever its inputs change."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from .worker import Task

T = TypeVar("T")


class BackgroundValue(QObject, Generic[T]):
    """Call `follow` as often as you like: the work only starts again when `inputs` differ from the last ones.

    Inputs are compared with ==, so pass an array as bytes or inside an object. The old value is dropped
    at once, so a view never shows the answer to an earlier question.
    """

    changed = Signal()  # the value was dropped, or has arrived, or cannot be computed
    arrived = Signal(object)  # with the value

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.inputs: object = None
        self.value: T | None = None
        self.problem = ""  # why there is no value
        self.task = Task(self)
        self.task.failed.connect(self._fail)

    def follow(self, inputs: object, compute: Callable[[], T]) -> None:
        self.follow_in_steps(inputs, lambda: [compute()])

    def follow_in_steps(self, inputs: object, compute: Callable[[], Iterable[T]]) -> None:
        """For long work that yields better and better values."""
        if inputs != self.inputs:
            self._reset(inputs)
            self.task.start(compute, self._arrive)
            self.changed.emit()

    def follow_at_once(self, inputs: object, compute: Callable[[], T]) -> None:
        """For work so quick that the moment without a value would only flicker."""
        if inputs != self.inputs:
            self._reset(inputs)
            self._arrive(compute())

    def clear(self) -> None:
        """There is nothing to compute for now."""
        if self.inputs is not None:
            self._reset(None)
            self.changed.emit()

    def _reset(self, inputs: object) -> None:
        self.inputs, self.value, self.problem = inputs, None, ""
        self.task.cancel()

    def _arrive(self, value: T) -> None:
        self.value = value
        self.arrived.emit(value)
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self.problem = str(error)
        self.changed.emit()
