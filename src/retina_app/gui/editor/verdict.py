"""The network's or the map's answer to what is on the retina, and what the student can do about it."""

from collections import Counter

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...alphabet import Alphabet
from ...language import tr
from ...learning.likeness import TINY, unlikeness
from ...learning.perceptron.network import Network
from ...learning.recogniser import VERDICT_TITLES, Verdicts
from ..controls.waiting import reporting
from ..controls.widgets import ElidedLabel, button, column, label, refresh_on, row, set_title_type
from ..look import theme
from ..state.auto_trainer import FEWEST_LABELS
from ..state.workspace import Tab, Workspace
from .bars import OutputBars

DRAWS = 100  # for "Ask 100×"


class VerdictPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._stimulus, self._player = workspace, workspace.stimulus, workspace.perceptron
        self._document = workspace.document
        self.headline, self.detail, self.bars = ElidedLabel("heading"), label(role="muted", wrap=True), OutputBars()
        self.teaching_hint = ElidedLabel("muted")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.teaching_hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.why = button(tr("Why?"), tr("Show the sum behind this answer."), self._explain)
        self.sample = button(
            tr("Ask 100×"), tr("Let the outputs fire by chance 100 times, and count the answers."), self._ask
        )
        self.upgrade = button(
            tr("Use the handwriting recipe"),
            tr("Train on this alphabet with a recipe that looks at strokes, wherever they are."),
            self._use_handwriting,
        )
        self.join = button(
            tr("Read it as one character"), tr("For a symbol that is made of separate parts."), workspace.pad.join
        )
        for each in self.why, self.sample, self.upgrade, self.join:
            each.setObjectName("link")
        top, middle = row((self.headline, 1), self.why, gap=0), row((self.detail, 1), self.sample, gap=0)
        self.setLayout(column(top, middle, (self.bars, 1), self.teaching_hint, self.upgrade, self.join, gap=2))
        self.bars.chosen.connect(self._teach)
        parts = workspace.layout, workspace.auto_trainer, self._stimulus, self._player
        refresh_on(self._refresh, *(part.changed for part in parts), self._player.moved, workspace.kohonen.moved)

    def set_large(self, is_large: bool) -> None:
        """The height never depends on the answer, or the retina above would move while it is drawn on."""
        set_title_type(self.headline, 2.2 if is_large else 1.45)
        self.setMinimumHeight(theme.em(10 if self._workspace.layout.is_projected else 11.5))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._refresh()

    def _refresh(self) -> None:
        player, network = self._player, self._player.network
        if (self._workspace.kohonen.is_on_show or not (network or player.playing)) and self._answer_by_map():
            return
        if self._document.project.data.columns:  # the retina is then only on show for a map
            network = None
        answers = network is not None and player.can_answer
        is_idle = not player.playing and not self._stimulus.presentation
        result, drawing = player.history.current, self._document.drawing
        is_far = bool(answers and is_idle and result and result.is_unlike_learned(drawing))
        layout, fires_by_chance = self._workspace.layout, bool(network and network.settings.fires_by_chance)
        self.why.setVisible(answers and not self._stimulus.presentation and layout.shows("why"))
        self.upgrade.setVisible(is_far and not layout.views)
        has_room = not (layout.views and layout.is_retina_only)
        self.sample.setVisible(answers and is_idle and fires_by_chance and not is_far and has_room)
        self._offer_labels(answers and is_idle and layout.shows("alphabet") and self._can_be_taught())
        if player.playing and layout.is_retina_only:  # No Pause button or curve is in sight to show it.
            self.teaching_hint.setText(tr("It is learning…"))
        self.join.setVisible(self._workspace.pad.has_several and self.upgrade.isHidden())
        if not network or not answers:
            return self._explain_no_answer(network)
        step = self._stimulus.presentation
        activations = step.activations if step else network.activations(self._stimulus.seen[None])[0]
        self.bars.show_activations(network.classes, activations, network.temperature)
        (answer,) = Verdicts(activations[None]).answers(network.classes)
        headline, colours = tr(VERDICT_TITLES[answer.verdict]), theme.colours
        if answer.candidates:
            headline = tr("{place}: {cause}", place=headline, cause=", ".join(answer.candidates))
        colour = colours.good if answer.verdict == "recognised" else colours.warning
        guess = [] if answer.verdict == "recognised" else [tr("Best guess: {label}", label=answer.best)]
        if step:
            right = answer.candidates == network.classes[max(step.target, 0) : step.target + 1]
            self._announce(headline, colours.good if right else colours.bad, tr("Its answer before the correction."))
        elif not self._stimulus.seen.any() and drawing.size > TINY:
            if network.settings.inputs.see_nothing_in(self._stimulus.seen):
                self._announce(tr("Nothing drawn"), colours.muted, "")
            else:
                self._announce(headline, colours.muted, tr("Blank: only the thresholds count."))
        elif self._workspace.pad.has_several and not self._stimulus.level:
            self._announce_text(headline)
        elif is_far:
            self._announce(headline, colours.warning, " · ".join([tr("Unlike all that it learned"), *guess]))
        else:
            self._announce(headline, colour, " · ".join([*guess, *self._remarks(network)]))

    def _announce_text(self, verdict: str) -> None:
        """The headline is all that is written on the pad. The verdict on the selected character comes under it."""
        pad, text = self._workspace.pad, ""
        answers = pad.answers()
        for character, answer in zip(pad.writing.characters, answers, strict=True):
            text += f" {answer.marked}" if character.after_space or len(answer.best) > 1 else answer.marked
        is_sure = all(answer.verdict == "recognised" for answer in answers)
        detail = tr("In the box · {verdict}. Click another character to look at it.", verdict=verdict)
        colour = theme.colours.good if is_sure else theme.colours.warning
        self._announce(tr("It reads {text}", text=text.strip()), colour, detail)

    def _offer_labels(self, offered: bool) -> None:
        self.bars.offer_labels(offered)
        self.teaching_hint.setText(tr("Wrong? Click the right label to teach it.") if offered else "")

    def _answer_by_map(self) -> bool:
        """False unless the map on show has learned labelled drawings of this size."""
        scene, seen = self._workspace.kohonen.scene, self._stimulus.seen
        if not scene or not scene.map or not scene.recogniser or (winner := scene.winner_of(seen)) is None:
            return False
        for each in self.why, self.upgrade, self.sample, self.join:
            each.hide()
        self._offer_labels(False)
        activations = scene.recogniser.activations(seen[None])
        self.bars.show_activations(scene.recogniser.classes, activations[0], of_map=True)
        (answer,) = Verdicts(activations).answers(scene.recogniser.classes)
        detail = tr("The map's answer, from {address}.", address=scene.map.address(winner))
        if seen.any() or seen.size <= TINY:
            headline = tr("{place}: {cause}", place=tr(VERDICT_TITLES["recognised"]), cause=answer.best)
            self._announce(headline, theme.colours.good, detail)
        else:
            self._announce(tr("Nothing drawn"), theme.colours.muted, "")
        return True

    def _remarks(self, network: Network) -> list[str]:
        player, remarks = self._player, []
        if network.settings.fires_by_chance and self.bars.chances is not None:
            chance = float(self.bars.chances.max())
            remarks.append(tr("fires {chance:.0%} of the time at T = {t:.2f}", chance=chance, t=network.temperature))
        if (result := player.history.current) and player.is_out_of_date(result):
            remarks.append(tr("out of date"))
        return remarks

    def _explain_no_answer(self, network: Network | None) -> None:
        if self._player.is_warming_up and (network or self._player.playing):
            headline, hint = tr("Getting ready…"), ""
        elif network and not network.columns:
            headline, hint = tr("No answer"), tr("This network reads drawings of {size} cells.", size=network.size)
        elif self._workspace.auto_trainer.is_on and len(self._document.alphabet.classes) < FEWEST_LABELS:
            headline, hint = tr("Not trained yet"), tr("It learns by itself as soon as it has two symbols.")
        else:
            headline, hint = tr("Not trained yet"), tr("Once it has learned, its answer will appear here.")
        self._announce(headline, theme.colours.muted, "")
        self.bars.say(hint or " ")

    def _announce(self, headline: str, colour: str, detail: str) -> None:
        palette = self.headline.palette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        self.headline.setPalette(palette)
        self.headline.setText(headline)
        self.detail.setText(detail)
        needed = self.headline.fontMetrics().horizontalAdvance(headline) + self.why.sizeHint().width()
        if self.isVisible() and needed > self.width():
            self.why.hide()  # The verdict matters more, and Why? is also among the figures.

    def _can_be_taught(self) -> bool:
        """Only a drawing that is not in the alphabet can be taught, and only to a network of this alphabet."""
        project, result, drawing = self._document.project, self._player.history.current, self._document.drawing
        if not result or not project.is_from_alphabet(result) or not drawing.any():
            return False
        return bool(unlikeness(project.alphabet, drawing).min(initial=1) > 0)

    def _explain(self) -> None:
        self._workspace.tab_wanted.emit(Tab.PERCEPTRON)
        self._workspace.layout.show_figure("why")

    def _teach(self, name: str) -> None:
        if network := self._player.network:
            with reporting(self):
                self._document.append(tr("Teach it"), Alphabet(self._document.drawing[None], [name]))
                # A student's code runs only when they press Train, which the banner now offers.
                if not self._workspace.auto_trainer.is_on and not network.settings.code:
                    self._player.train(network.settings, full_speed=True)

    def _use_handwriting(self) -> None:
        project = self._document.project
        self._player.train(project.training.with_recipe("handwriting", project.alphabet), full_speed=True)

    def _ask(self) -> None:
        if (chances := self.bars.chances) is not None:
            fired = np.random.default_rng().random((DRAWS, len(chances))) < chances
            answers = Counter(
                "+".join(self.bars.labels[j] for j in np.flatnonzero(draw)) or tr("none") for draw in fired
            )
            self.detail.setText("   ".join(f"{answer} ×{times}" for answer, times in answers.most_common(8)))
