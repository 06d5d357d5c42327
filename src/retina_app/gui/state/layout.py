"""Which parts of the window are on show."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Signal

from ...project.notebook import WINDOW_PARTS


class Layout(QObject):
    changed = Signal()
    figure_wanted = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.views: tuple[str, ...] = ()  # The parts that a lab's step names, the main one first. Empty for all.
        self.is_filled = False  # one figure has the whole window
        self.is_projected = False
        self.is_welcoming = False  # the first screen, until the user goes on to something else
        self.is_lab_open = self.are_settings_open = False
        self.is_rule_open = True  # The editor is shown whenever the recipe is the student's own rule.
        self._is_retina_enlarged = False

    @property
    def figure_only(self) -> bool:
        """Whether the main figure should also get the room of the small plots around it."""
        return self.is_filled or self.is_projected

    @property
    def figures(self) -> list[str]:
        """The figures that the step names."""
        return [name for name in self.views if name not in WINDOW_PARTS]

    @property
    def is_retina_only(self) -> bool:
        """Whether the retina fills the window, with no figure beside it."""
        return not self.figures if self.views else self._is_retina_enlarged

    @property
    def shows_data(self) -> bool:
        """Whether any part of the column of the data is on show."""
        return any(map(self.shows, ["retina", "noise", "alphabet"]))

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
            self.are_settings_open = "settings" in views
            self.changed.emit()
            if self.figures:
                self.show_figure(self.figures[0])

    def show_figure(self, name: str) -> None:
        self.enlarge_retina(False)
        self.figure_wanted.emit(name)

    def fill_window(self, filled: bool) -> None:
        self.is_filled = filled
        self.changed.emit()

    def toggle_filled(self) -> None:
        self.fill_window(not self.is_filled)

    def enlarge_retina(self, enlarged: bool) -> None:
        self._is_retina_enlarged = enlarged
        if enlarged:
            self.is_filled = self.are_settings_open = False
        self.changed.emit()

    def open_settings(self, is_open: bool) -> None:
        """Settings are for training, so the figure and its Train button come with them."""
        self.are_settings_open = is_open
        self.is_filled = self.is_welcoming = self._is_retina_enlarged = False
        self.changed.emit()

    def open_lab(self, is_open: bool) -> None:
        self.is_lab_open = is_open
        self.is_filled = self.is_welcoming = self.are_settings_open = False
        self.changed.emit()

    def open_rule(self, is_open: bool) -> None:
        self.is_rule_open = is_open
        self.changed.emit()

    def welcome(self, is_welcoming: bool) -> None:
        self.is_welcoming = is_welcoming
        self.changed.emit()

    def show_usual_parts(self) -> None:
        """Leave the first screen or the large retina, because other data has been chosen."""
        self.is_welcoming = self._is_retina_enlarged = False
        self.changed.emit()
