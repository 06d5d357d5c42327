"""Says what is wrong with the network on show, and offers the cure."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QFrame

from ...language import tr
from ...learning.perceptron.recipes import MAX_PASSES, RECIPES, TrainingSettings
from ..state.doctor import Doctor
from ..state.network_player import PerceptronPlayer
from .widgets import button, label, row


class Banner(QFrame):
    def __init__(self, player: PerceptronPlayer, doctor: Doctor) -> None:
        super().__init__()
        self._player, self._doctor = player, doctor
        self._remedy: Callable[[], None] | None = None
        self.setObjectName("banner")
        self.text = label(wrap=True)
        self.action = button("", "", lambda: self._remedy and self._remedy())
        self.setLayout(row((self.text, 1), self.action, margin=7))
        doctor.changed.connect(self._refresh)
        player.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        player, finding = self._player, self._doctor.finding
        network = player.document.project.network
        if player.playing or not network or network is not player.latest:
            self._offer("")
        elif player.out_of_date:
            self._offer(
                tr("The patterns to learn have changed: this network is out of date."), tr("Train again"), player.toggle
            )
        elif self._doctor.task.busy:
            self._offer(tr("Checking whether this alphabet can be learned…"), tr("Cancel"), self._doctor.task.cancel)
        elif not finding:
            self._offer("")
        else:
            settings = network.settings
            text = finding.explain(player.document.alphabet.labels, bool(settings.hidden))
            if finding.identical:
                self._offer(text)
            elif finding.separable:
                passes = min(max(10 * len(network.errors), 1000), MAX_PASSES)
                longer = replace(settings, max_passes=passes, floor=max(settings.floor, TrainingSettings().floor))
                self._offer(text, tr("Train longer"), lambda: self._train(longer))
            else:
                hidden = replace(RECIPES["hidden"], seed=settings.seed)
                self._offer(text, tr("Use a hidden layer"), lambda: self._train(hidden))

    def _offer(self, text: str, action: str = "", remedy: Callable[[], None] | None = None) -> None:
        self._remedy = remedy
        self.text.setText(text)
        self.action.setText(action)
        self.action.setAccessibleName(action)
        self.action.setVisible(bool(action))
        self.setHidden(not text)

    def _train(self, settings: TrainingSettings) -> None:
        self._player.document.set(training=settings)
        self._player.toggle()
