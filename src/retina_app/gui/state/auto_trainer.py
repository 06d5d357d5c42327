"""Trains after each new drawing, while the user teaches their own symbols or the Train button is out of sight."""

from PySide6.QtCore import QObject, QTimer, Signal

from ...language import tr
from .layout import Layout
from .network_player import NetworkPlayer

FEWEST_LABELS = 2  # with one label there is nothing to tell apart


class AutoTrainer(QObject):
    changed = Signal()

    def __init__(self, player: NetworkPlayer, layout: Layout) -> None:
        super().__init__(player)
        self._player, self._document, self._layout = player, player.document, layout
        self._is_on = False
        self._made: set[int] = set()  # the numbers of the networks that it trained
        # The timer waits for the end of an edit, which may change the alphabet several times.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._train)
        self._document.opening.connect(self._switch_off)
        self._document.alphabet_changed.connect(self._timer.start)

    @property
    def is_on(self) -> bool:
        """Whether the user is teaching their own symbols."""
        return self._is_on and not self._document.is_in_step

    def switch_on(self) -> None:
        self._is_on = True
        self.changed.emit()

    def _switch_off(self) -> None:
        self._is_on, self._made = False, set()

    def _train(self) -> None:
        """The new network replaces those that were trained here before. Those that the user trained are kept."""
        player, project = self._player, self._document.project
        is_wanted = self.is_on or (self._layout.is_retina_only and not self._document.is_in_step)
        if not is_wanted or player.playing or (player.network and not player.learned_other_patterns):
            return
        if player.code_to_run:  # A student's code runs only when they ask for it.
            return player.said.emit(tr("Press F5 to train with your rule."))
        player.reset()
        player.set_history(player.history.without(self._made))
        self._made = set()
        if len(project.alphabet.classes) >= FEWEST_LABELS:
            self._made = {player.history.last_number + 1}
            player.train(project.training, full_speed=True)
