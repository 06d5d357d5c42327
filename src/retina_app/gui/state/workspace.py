"""The state of the application. It stays when the views are rebuilt for another language or theme."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from PySide6.QtCore import QObject, Signal

from ...analysis.holdout import share_that_leaves
from ...project.own_rules import MAP_RULE, PERCEPTRON_RULE
from ..jobs.compiler import Compiler
from .auto_trainer import AutoTrainer
from .consent import Consent
from .document import Document
from .layout import Layout
from .map_player import MapPlayer
from .network_jobs import Exploration, FailureDiagnoser
from .network_player import NetworkPlayer
from .pad import Pad
from .rule_draft import RuleDraft
from .stimulus import Stimulus


class Tab(StrEnum):
    PERCEPTRON = "perceptron"
    NOISE = "noise"
    KOHONEN = "kohonen"


class Workspace(QObject):
    said = Signal(str)  # for the status bar
    # With the signals below, a view asks the window to do something.
    tab_wanted = Signal(object)
    table_wanted = Signal()
    exports_wanted = Signal(object)  # with the point of the screen where the menu should open
    data_menu_wanted = Signal(object)  # a menu that is about to open, to be filled with things to learn
    file_wanted = Signal(object)  # with its path

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tab = Tab.PERCEPTRON  # on show
        self.figure = "errors"  # the figure chosen in the Perceptron tab
        self._map_spoke_last = False
        self.layout = Layout(self)
        self.compiler = Compiler(self)
        self.document = Document(self)
        self.consent = Consent(self)
        self.perceptron = NetworkPlayer(self.document, self.compiler, self.consent)
        self.stimulus = Stimulus(self.perceptron)
        self.auto_trainer = AutoTrainer(self.perceptron, self.layout)
        self.pad = Pad(self.perceptron, self.auto_trainer)
        self.diagnoser = FailureDiagnoser(self.perceptron)
        self.exploration = Exploration(self.document, self.compiler)
        self.kohonen = MapPlayer(self.document, self.compiler, self.consent)
        self.drafts = {
            Tab.PERCEPTRON: RuleDraft(PERCEPTRON_RULE, self.perceptron),
            Tab.KOHONEN: RuleDraft(MAP_RULE, self.kohonen),
        }
        self.document.opened.connect(self.layout.show_usual_parts)
        self.perceptron.said.connect(self.said)
        self.kohonen.said.connect(self._say_for_map)
        self.said.connect(self._note_message)
        self.exploration.task.failed.connect(lambda error: self.said.emit(str(error)))

    def learn(self, text: str, changes: dict[str, Any]) -> None:
        """Give the perceptron other data, as one undo step. Its latest network on that data comes on show."""
        self.perceptron.reset()
        after = replace(self.document.project, **changes)
        earlier = [each.learned for each in after.network_history.results if each.source == after.data_title]
        share = share_that_leaves(after.data, earlier[-1]) if earlier and earlier[-1] else None
        if share is None:
            share = after.data_kind.usual_held_out(after)
        self.document.edit(text, **changes, held_out=share)
        if own := self.perceptron.results_on_data:
            self.perceptron.choose(own[-1].number)
        self.stimulus.set_level(0)
        self.layout.show_usual_parts()
        self.tab_wanted.emit(Tab.PERCEPTRON)
        self.layout.show_figure(after.data_kind.usual_figure)

    @property
    def is_inviting(self) -> bool:
        """Whether this is the first screen, before any training."""
        return self.layout.is_welcoming and not self.perceptron.playing and not self.document.project.networks

    def _say_for_map(self, text: str) -> None:
        """The map only wipes its own message. Its samples arrive late, after the notice about their file."""
        if text or self._map_spoke_last:
            self.said.emit(text)
            self._map_spoke_last = True

    def _note_message(self) -> None:
        self._map_spoke_last = False
