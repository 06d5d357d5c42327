"""A line that says what is wrong with the result on show, with a button that corrects it."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFrame

from ...language import tr
from ..state.workspace import Workspace
from .widgets import button, described, label, refresh_on, row

RETRY_MS = 100


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._remedy: Callable[[], None] | None = None
        self.setObjectName("banner")
        self.text = label(wrap=True)
        self.action = button("", "", lambda: self._remedy and self._remedy())
        self.setLayout(row((self.text, 1), self.action, margin=7))

    def offer(self, text: str, action: str = "", remedy: Callable[[], None] | None = None) -> None:
        self._remedy = remedy
        self.text.setText(text)
        described(self.action, action).setText(action)
        self.action.setVisible(bool(action))
        if self.parent() or not text:  # without a parent, showing it would open a window
            self.setHidden(not text)


class NetworkBanner(Banner):
    """Says why the network on show failed or is out of date."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._player, self._diagnoser, self._layout = workspace.perceptron, workspace.diagnoser, workspace.layout
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MS)
        self._retry.timeout.connect(self._refresh)
        self.offer("")
        refresh_on(self._refresh, self._diagnoser.changed, self._player.changed, self._layout.changed)

    def _refresh(self) -> None:
        player, finding, result = self._player, self._diagnoser.finding, self._player.history.current
        project = player.document.project
        is_answer_near = player.is_following or (self._diagnoser.task.busy and project.data_kind.is_edited_on_plane)
        if not self._layout.shows("run"):
            self.offer("")  # The lab's task gives the advice. The banner's could be the answer to its next question.
        elif QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._retry.start()  # appearing or vanishing now would move the figure under the pointer
        elif is_answer_near:
            return  # the answer comes in a moment, and the plane should keep still meanwhile
        elif player.playing or not result:
            self.offer("")
        elif player.is_out_of_date(result):
            text = tr("The patterns to learn have changed: this network is out of date.")
            self.offer(text, tr("Train again"), player.toggle)
        elif player.learned_other_patterns:
            text = tr("This network learned “{name}”, not the data on show.", name=result.source)
            if result.learned and not player.document.is_in_step:  # a lab's step keeps its own data
                self.offer(text, tr("Go back to it"), player.learned_wanted.emit)
            else:
                self.offer(text)
        elif self._diagnoser.task.busy:
            self.offer(tr("Checking whether this can be learned…"), tr("Cancel"), self._diagnoser.task.cancel)
        elif not finding:
            self.offer("")
        else:
            settings = result.network.settings
            marked = "" if project.data.columns else tr("the drawings marked ⚠")
            text, remedy = finding.advice(project.data.labels, settings.rule, marked)
            if remedy:
                remedied = settings.remedied(remedy, project.data, len(result.network.errors))
                self.offer(text, remedy.title, lambda: player.train(remedied))
            else:
                self.offer(text)
