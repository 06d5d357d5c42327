"""The left column when the perceptron learns a table: the columns to learn, and how well the network does."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ...data import Data
from ...language import number, tr, tr_count
from ...learning.perceptron.network import Network
from ..controls.choices import DataButton, HeldOutShare
from ..controls.table_panel import NetworkTablePanel
from ..controls.widgets import ElidedLabel, button, card, column, label, row, set_title_type, show_text
from ..jobs.background_value import BackgroundValue
from ..state.workspace import Workspace
from .new_rows import recognise_new_rows


class TableColumn(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._player, self._document = workspace.perceptron, workspace.document
        self.title, self.summary = DataButton(workspace), label(role="muted")
        self.panel, self.held_out = NetworkTablePanel(self._document), HeldOutShare(self._document)
        self.notice = label(role="muted", wrap=True)
        self.headline, self.detail = ElidedLabel("heading"), label(role="muted", wrap=True)
        set_title_type(self.headline, 1.45)
        self.recognise = button(
            tr("Recognise new rows") + "…",
            tr("Open another table with the same column names, and see the network's answer for each row."),
            self._recognise,
        )
        choices = card(row(self.title, None, self.summary), (self.panel, 1), self.held_out, self.notice)
        self.setLayout(column((choices, 1), card(self.headline, self.detail, self.recognise, gap=6)))
        self._score = BackgroundValue[tuple[str, str]](self)
        self._score.arrived.connect(self._show_score)
        for signal in self._document.split_changed, self._player.changed, self._player.moved:
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        project, network = self._document.project, self._player.network
        self.title.show_name(project.data_title)
        self.summary.setText(tr_count("{n} row", "{n} rows", len(project.data)))
        show_text(self.notice, project.data_kind.notice(project))
        self.recognise.setEnabled(bool(network and network.columns) and not self._player.playing)
        if network and not self._player.playing and not self._player.learned_other_patterns:
            learned, tested = project.split
            self._score.follow((network, tested), lambda: _score_in_words(network, learned, tested))
        else:
            self._score.clear()
            headline = tr("Learning…") if self._player.playing else tr("Not trained yet")
            self._show_score((headline, tr("Its score will appear here.")))

    def _show_score(self, texts: tuple[str, str]) -> None:
        self.headline.setText(texts[0])
        self.detail.setText(texts[1])

    def _recognise(self) -> None:
        if network := self._player.network:
            recognise_new_rows(self, network)


def _score_in_words(network: Network, learned: Data, tested: Data | None) -> tuple[str, str]:
    """A headline and the sentence under it. The score on rows that it has never seen comes first."""
    on_learned = network.accuracy(learned)
    if not tested:
        detail = tr("On the rows that it learned. Hold some out for a fairer score.")
        return tr("{share} right", share=number(on_learned, ".1%")), detail
    detail = tr(
        "On the {n} rows that it has never seen. On those that it learned: {share:.1%}.",
        n=len(tested),
        share=on_learned,
    )
    return tr("{share} right", share=number(network.accuracy(tested), ".1%")), detail
