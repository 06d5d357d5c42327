"""The network's answer to what is on the retina, and a bar for each output."""

from collections import Counter

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QPen
from PySide6.QtWidgets import QWidget

from ...arrays import Cells, Floats
from ...language import number, tr
from ...learning.perceptron.network import Network
from ...learning.recogniser import VERDICT_TITLES
from ..controls.widgets import ElidedLabel, button, column, row
from ..look import theme
from ..state.network_player import NetworkPlayer
from ..state.stimulus import Stimulus
from ..views.figure import Canvas, Rows, write

MOST_BARS = 36
DRAWS = 100


class OutputBars(Canvas):
    """Each output's sum against its threshold. A filled bar fires."""

    def __init__(self) -> None:
        super().__init__(tr("Outputs"))
        self.labels: list[str] = []
        self.activations: Floats = np.zeros(0)
        self.chances: Floats | None = None
        self.setMinimumHeight(theme.em(3.6))

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(5.5))

    def show_answer(self, network: Network, pattern: Cells) -> None:
        self.labels, self.activations = network.classes, network.activations(pattern[None])[0]
        by_chance = network.settings.temperature or network.settings.hidden
        self.chances = network.probabilities(pattern[None])[0] if by_chance else None
        self.say("")

    def table(self) -> Rows:
        chances = [None] * len(self.labels) if self.chances is None else self.chances.tolist()
        return [
            ["label", "activation", "probability"],
            *zip(self.labels, self.activations.tolist(), chances, strict=True),
        ]

    def draw(self, painter: QPainter) -> None:
        shown, line = self._shown(), theme.em(1.05)
        if not shown:
            return
        # Chances rise from the floor, past the mark at one half; sums stand or hang from the threshold.
        values = np.nan_to_num(self.activations if self.chances is None else self.chances)[shown]
        level = 0 if self.chances is None else 0.5
        low, high = (min(values.min(), 0), max(values.max(), -0.4 * values.min(), 1e-9)) if not level else (0, 1)
        height, slot = self.height() - line - 3, self.width() / len(shown)
        ys = 1 + height * (high - np.append(values, [0, level])) / (high - low)
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * np.clip(slot / line, 0.7, 1))
        painter.setFont(font)
        for place, output in enumerate(shown):
            colour, fires = theme.label_colour(self.labels[output]), bool(self.activations[output] > 0)
            width = min(0.7 * slot, theme.em(2))
            bar = QRectF((place + 0.5) * slot - width / 2, ys[place], width, ys[-2] - ys[place]).normalized()
            painter.setPen(QPen(theme.faded(colour, 0.6), 1))
            painter.setBrush(colour if fires else theme.faded(colour, 0.15))
            painter.drawRoundedRect(bar, 2, 2)
            write(painter, QRectF(place * slot, height + 3, slot, line), self.labels[output], colour, bold=fires)
        painter.setPen(QPen(QColor(theme.colours.muted), 1, Qt.PenStyle.DashLine))
        painter.drawLine(0, int(ys[-1]), self.width(), int(ys[-1]))

    def tip_at(self, x: float, y: float) -> str:
        if not (shown := self._shown()):
            return ""
        output = shown[min(int(x / self.width() * len(shown)), len(shown) - 1)]
        tip = tr("{label}: sum − threshold = {value:+.2f}", label=self.labels[output], value=self.activations[output])
        return tip if self.chances is None else f"{tip}, B = {number(self.chances[output], '.0%')}"

    def _shown(self) -> list[int]:
        return sorted(np.argsort(-self.activations)[:MOST_BARS].tolist())


class Verdict(QWidget):
    def __init__(self, stimulus: Stimulus, player: NetworkPlayer) -> None:
        super().__init__()
        self._stimulus, self._player = stimulus, player
        self.headline, self.detail, self.bars = ElidedLabel("heading"), ElidedLabel("muted"), OutputBars()
        font = self.headline.font()
        font.setPointSizeF(1.45 * font.pointSizeF())
        self.headline.setFont(font)
        self.sample = button(
            tr("Ask 100×"), tr("Let the outputs fire by chance 100 times, and count the answers."), self._ask
        )
        self.setLayout(column(row((self.headline, 1), self.sample), self.detail, (self.bars, 1), gap=3))
        stimulus.changed.connect(self._refresh)
        player.moved.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        network, seen, colours = self._player.network, self._stimulus.seen, theme.colours
        usable = network is not None and network.reads(self._player.document.alphabet.size)
        self.sample.setVisible(
            bool(usable and network and network.settings.temperature and not network.settings.hidden)
        )
        if network and not usable:
            self._announce(tr("No answer"), colours.muted, "")
            self.bars.say(tr("This network reads drawings of {size} cells.", size=network.size))
            return
        if not network:
            self._announce(tr("Not trained yet"), colours.muted, "")
            self.bars.say(tr("Press Train, then draw on the retina: the answer appears here."))
            return
        answer = network.answers(seen[None])[0]
        self.bars.show_answer(network, seen)
        title = tr(VERDICT_TITLES[answer.verdict])
        if answer.candidates:
            title = tr("{place}: {cause}", place=title, cause=", ".join(answer.candidates))
        detail = tr("Best guess: {label}", label=answer.best)
        if self.bars.chances is not None:
            warmth = "" if network.settings.hidden else f", T = {number(network.settings.temperature)}"
            detail += f" (B = {number(self.bars.chances.max(), '.0%')}{warmth})"
        if (result := self._player.shelf.current) and self._player.is_out_of_date(result):
            detail += " · " + tr("out of date")
        if not seen.any() and seen.size > 4:  # on a tiny retina, blank is a drawing like any other
            self._announce(title, colours.muted, tr("The retina is blank: only the thresholds count."))
        else:
            self._announce(title, colours.good if answer.verdict == "recognised" else colours.warning, detail)

    def _announce(self, headline: str, colour: str, detail: str) -> None:
        palette = self.headline.palette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        self.headline.setPalette(palette)
        self.headline.setText(headline)
        self.detail.setText(detail)

    def _ask(self) -> None:
        if (chances := self.bars.chances) is not None:
            fired = np.random.default_rng().random((DRAWS, len(chances))) < chances
            answers = Counter(
                "+".join(self.bars.labels[j] for j in np.flatnonzero(draw)) or tr("none") for draw in fired
            )
            self.detail.setText("   ".join(f"{answer} ×{times}" for answer, times in answers.most_common(8)))
