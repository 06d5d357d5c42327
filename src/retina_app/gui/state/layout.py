"""Which parts of the window are on show."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Signal

# The parts of the window that a lab's step can name. Any other name is that of a figure.
PARTS = "retina", "noise", "alphabet", "run", "timeline", "settings"


class Layout(QObject):
    changed = Signal()
    figure_wanted = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.views: tuple[str, ...] = ()  # named by a lab's step, its subject first
        self.is_filled = False  # one figure has the whole window
        self.is_projected = False

    @property
    def figure_only(self) -> bool:
        """Whether the main figure should also get the room of the small plots around it."""
        return self.is_filled or self.is_projected

    @property
    def figures(self) -> list[str]:
        """The figures that the step names."""
        return [name for name in self.views if name not in PARTS]

    def shows(self, name: str) -> bool:
        return not self.views or name in self.views

    def offered(self, names: Iterable[str]) -> list[str]:
        """Those of these figures that the step names, in its order. All of them if it names none of them."""
        names = list(names)
        return [name for name in self.views if name in names] or names

    def show_only(self, views: Sequence[str]) -> None:
        """With no name, the whole window comes back."""
        if tuple(views) != self.views:
            self.views, self.is_filled = tuple(views), False
            self.changed.emit()
            if self.figures:
                self.show_figure(self.figures[0])

    def show_figure(self, name: str) -> None:
        self.figure_wanted.emit(name)

    def fill_window(self, filled: bool) -> None:
        self.is_filled = filled
        self.changed.emit()
