"""The actions, the buttons and the timeline with which every tab drives its player."""

import math
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QObject, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSlider, QStyle, QWidget

from ...language import tr
from ..look import theme
from ..look.icons import icon
from ..state.player import Player
from ..views.text import LEFT, write
from .widgets import ActionButton, ElidedLabel, action, column, described, holder, keep_room, label, refresh_on, row

FULL_SPEED, NORMAL_SPEED = 20, 10  # notches of the slider


class RunActions(QObject):
    """What can be done to a run. The Run menu and the buttons share these actions."""

    def __init__(self, parent: QObject, player: Player[Any, Any], has_passes: bool = False) -> None:
        super().__init__(parent)
        self.player = player
        self.play = action(self, tr("Train or pause"), player.toggle, "F5")
        self.step = action(self, tr("Step"), player.advance, "F6")
        self.whole_pass = action(self, tr("Pass"), lambda: player.advance(whole_pass=True), "F7")
        self.stop = action(self, tr("Stop"), player.stop, "Shift+F5")
        self.reset = action(self, tr("Reset"), player.reset, "F8")
        self.all = [self.play, self.step, self.whole_pass, self.stop, self.reset]
        self.whole_pass.setVisible(has_passes)
        refresh_on(self._refresh, player.changed)

    def _refresh(self) -> None:
        player = self.player
        for each in self.play, self.step, self.whole_pass:
            each.setEnabled(player.ready or player.playing)
        self.stop.setEnabled(player.under_way or player.is_running_code)
        self.reset.setEnabled(player.has_learned)


NOTCHES = 1000  # on the timeline of a run with phases


class TrainButton(ActionButton):
    """It says Train, Pause or Resume."""

    def __init__(self, actions: RunActions) -> None:
        super().__init__(actions.play, tr("Train"), tr("Start, pause or resume the training (F5)."))
        self._player = actions.player
        self._icons = {name: icon(name, theme.colours.on_accent) for name in ("play", "pause")}
        self.setObjectName("primary")
        refresh_on(self._refresh, self._player.changed)

    def sizeHint(self) -> QSize:
        """One width suits the three words. With a minimum width, a narrow row would overlap its buttons."""
        return super().sizeHint().expandedTo(QSize(theme.em(8.5), 0))

    def _refresh(self) -> None:
        player = self._player
        self.setText(tr("Pause") if player.playing else tr("Resume") if player.under_way else tr("Train"))
        self.setIcon(self._icons["pause" if player.playing else "play"])


def run_buttons(actions: RunActions, step_help: str = "") -> dict[str, QPushButton]:
    """The buttons that follow Train."""
    buttons: dict[str, QPushButton] = {
        "step": ActionButton(actions.step, tr("Step"), step_help),
        "pass": ActionButton(actions.whole_pass, tr("Pass"), tr("Present every pattern once (F7).")),
        "stop": ActionButton(actions.stop, tr("Stop"), tr("End this run here.")),
        "reset": ActionButton(actions.reset, tr("Reset"), tr("Go back to the starting weights. This run is kept.")),
    }
    for name, each in buttons.items():
        each.setIcon(icon(name))
    return buttons


class SpeedSlider(QSlider):
    def __init__(self, player: Player[Any, Any]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(FULL_SPEED)
        self.setPageStep(2)
        self._player = player
        described(self, tr("Speed"), tr("From slow motion to full speed. The result is the same at any speed."))
        refresh_on(self._refresh, player.changed)
        self.valueChanged.connect(self._set_speed)

    def _set_speed(self, notch: int) -> None:
        self._player.speed = math.inf if notch == FULL_SPEED else 2 ** ((notch - NORMAL_SPEED) / 2)

    def _refresh(self) -> None:
        speed = self._player.speed
        self.setValue(FULL_SPEED if math.isinf(speed) else NORMAL_SPEED + round(2 * math.log2(speed)))


class RunControls(QWidget):
    """Train, Step and the tab's own `extras`. The other controls appear once there is a run to work on."""

    def __init__(self, actions: RunActions, step_help: str, *extras: QWidget) -> None:
        super().__init__()
        self.player, self._actions, self._extras = actions.player, actions, extras
        self.play, self.speed = TrainButton(actions), SpeedSlider(self.player)
        self._buttons = run_buttons(actions, step_help)
        self.step, self.whole_pass, self.stop, self.reset = self._buttons.values()
        self._speed = holder(row(label(tr("Speed"), "muted"), (self.speed, 1), gap=6))
        self._speed.setMaximumWidth(theme.em(11))
        self._speed.setContentsMargins(0, 0, 8, 0)
        self.setLayout(row(self.play, *self._buttons.values(), None, (self._speed, 9), *extras, gap=6))
        refresh_on(self._refresh, self.player.changed)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(22), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """A very narrow row, between a lab and the editor of a rule, keeps only Train, Step and Stop."""
        has_run = self.player.has_learned
        shows_all = has_run and self.width() > theme.em(36)
        self.whole_pass.setVisible(shows_all and self._actions.whole_pass.isVisible())
        self.stop.setVisible(has_run)
        self.reset.setVisible(shows_all)
        taken = sum(each.sizeHint().width() for each in self._extras)
        self._speed.setVisible(shows_all and self.width() - taken > theme.em(33))
        for each in self._buttons.values():  # In a narrow row, the buttons keep only their icons.
            has_room = self.width() > theme.em(46 if each is self.step else 60) or not has_run
            each.setText(each.accessibleName() if has_room else "")


class Timeline(QWidget):
    """Drag it to any moment of the run."""

    def __init__(self, player: Player[Any, Any]) -> None:
        super().__init__()
        self.player = player
        self._phases: list[tuple[float, str]] = []
        self.slider = described(
            _JumpingSlider(Qt.Orientation.Horizontal), tr("Timeline"), tr("Drag to go back and forth through the run.")
        )
        keep_room(self.slider)
        self.slider.valueChanged.connect(self._seek)
        self.position = ElidedLabel("muted")
        self.position.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        self.position.setFixedWidth(theme.em(10.5))
        self.setLayout(row((self.slider, 1), column(self.position, None, margin=2)))
        refresh_on(self._refresh, player.moved, player.changed)

    def _notch(self, step: int) -> int:
        """The slider's position for a step. In a run with phases, the early steps get more room."""
        if not (playback := self.player.playback):
            return 0
        if self.player.timeline()[1]:
            return round(NOTCHES * playback.pace.share(step))
        return step // playback.pace.pass_length

    def _seek(self, notch: int) -> None:
        if playback := self.player.playback:
            pace, has_phases = playback.pace, self.player.timeline()[1]
            self.player.seek(pace.step(notch / NOTCHES) if has_phases else notch * pace.pass_length)

    def _refresh(self) -> None:
        player = self.player
        last, phases = player.timeline() if player.playback else (0, [])
        self.slider.setEnabled(last > 0)
        self.slider.setVisible(last > 0)
        self._name_phases([(self._notch(step) / NOTCHES, name) for step, name in phases if name])
        self.position.setText(player.position() if player.playback else "")
        if not self.slider.isSliderDown() and (player.playing or not player.task.busy):
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(self._notch(last))
                self.slider.setSingleStep(10 if phases else 1)
                self.slider.setValue(self._notch(player.step))

    def _name_phases(self, phases: list[tuple[float, str]]) -> None:
        if phases != self._phases:
            self._phases = phases
            self.setContentsMargins(0, 0, 0, theme.em(1) if phases else 0)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The names go under the slider; the last may run on past its end."""
        edges = [8 + share * (self.slider.width() - 16) for share, _ in self._phases] + [self.width()]
        with QPainter(self) as painter:
            for (left, right), (_, name) in zip(pairwise(edges), self._phases, strict=True):
                if right - left > 1:
                    box = QRectF(left + 3, self.height() - theme.em(1.1), right - left - 3, theme.em(1.1))
                    painter.fillRect(QRectF(left, box.top(), 1, box.height()), QColor(theme.colours.edge))
                    write(painter, box, name, align=LEFT)


class _JumpingSlider(QSlider):
    """Its handle jumps to where the user clicks."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(
            QStyle.sliderValueFromPosition(0, self.maximum(), int(event.position().x()) - 8, self.width() - 16)
        )
        super().mousePressEvent(event)
