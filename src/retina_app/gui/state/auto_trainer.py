"""Trains by itself while the user teaches their own symbols."""

from PySide6.QtCore import QObject, QTimer, Signal

from .network_player import NetworkPlayer

FEWEST_LABELS = 2  # with one label there is nothing to tell apart


class AutoTrainer(QObject):
    changed = Signal()

    def __init__(self, player: NetworkPlayer) -> None:
        super().__init__(player)
        self._player, self._document = player, player.document
        self._is_on = False
        self._made: set[int] = set()  # the numbers of the networks that it trained
        # The timer waits for the end of an edit, which may change the alphabet several times.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._train)
        self._document.opening.connect(self._switch_off)
        self._document.alphabet_changed.connect(self._timer.start)

    @property
    def is_on(self) -> bool:
        """It rests during a lab's step, where the data is not the user's."""
        return self._is_on and not self._document.project.notebook.step

    def switch_on(self) -> None:
        self._is_on = True
        self.changed.emit()

    def _switch_off(self) -> None:
        self._is_on, self._made = False, set()

    def _train(self) -> None:
        """Its new network replaces its earlier ones. Those that the user trained are kept."""
        player, project = self._player, self._document.project
        if not self.is_on:
            return
        player.reset()
        self._document.set(network_history=player.history.without(self._made))
        self._made = set()
        if len(project.alphabet.classes) >= FEWEST_LABELS:
            self._made = {player.history.last_number + 1}
            player.train(project.training, full_speed=True)
